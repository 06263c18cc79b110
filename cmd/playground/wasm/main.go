//go:build js && wasm

// Command wasm is package engine as WebAssembly. It defines one function in the worker that runs it:
//
//	serve(request, files, answers, send, finish)
//
// The request is JSON, and files and answers map names to bytes. send gets each event as JSON,
// and finish then gets the error's text, or "".
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"approx/cmd/playground/engine"
	"approx/internal/limits"
)

func main() {
	// There is one thread, so every collection is a pause. Most runs then need none.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(limits.Process.Bytes()))

	var e engine.Engine
	js.Global().Set("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { // a function that JavaScript calls must not block
			failure := ""
			err := serve(&e, args[0], args[1], args[2], args[3])
			if err != nil {
				failure = err.Error()
			}
			args[4].Invoke(failure)
		}()
		return nil
	}))
	select {}
}

func serve(e *engine.Engine, request, files, answers, send js.Value) error {
	r := engine.Request{Files: copyFiles(files), Answers: copyFiles(answers)}
	err := json.Unmarshal([]byte(request.String()), &r)
	if err != nil {
		return err
	}
	return e.Serve(context.Background(), r, func(event engine.Event) {
		text, err := json.Marshal(event)
		if err != nil {
			panic(err) // Serve returns it
		}
		send.Invoke(string(text))
	})
}

// copyFiles reads a Map of Uint8Arrays.
func copyFiles(files js.Value) engine.Files {
	copied := engine.Files{}
	entries := js.Global().Get("Array").Call("from", files)
	for i := range entries.Length() {
		name := entries.Index(i).Index(0).String()
		contents := entries.Index(i).Index(1)
		copied[name] = make([]byte, contents.Length())
		js.CopyBytesToGo(copied[name], contents)
	}
	return copied
}
