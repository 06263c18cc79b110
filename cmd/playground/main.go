// Command playground builds the playground: one HTML file that runs verify in a browser.
//
//	go run ./cmd/playground -o playground.html
//
// It needs a clone, Go and npm. The page is web/page.html with these put in:
//
//   - the engine: package wasm, compiled to WebAssembly and compressed (tools.go), less the fonts that it never uses (fonts.go)
//   - the script and styles in web/src, bundled (tools.go), with their libraries' licences (licences.go)
//   - the lessons in specs/ (lessons.go), and the words that the editor completes (vocabulary.go)
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"approx/internal/atomicfile"
)

func main() {
	output := flag.String("o", "", "write the page to `FILE`, which ends in .html")
	flag.Parse()
	if flag.NArg() > 0 || *output == "" {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/playground -o FILE.html")
		os.Exit(2)
	}
	err := run(*output)
	if err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}

func run(output string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := checkOutput(output)
	if err != nil {
		return err
	}
	page, err := buildPage(ctx)
	if err != nil {
		return err
	}
	err = atomicfile.Write(output, page)
	if err != nil {
		return fmt.Errorf("%s: %w", output, err)
	}
	fmt.Printf("wrote %s, %.1f MB\n", output, float64(len(page))/1e6)
	return nil
}
