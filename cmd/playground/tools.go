package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/andybalholm/brotli"
)

const enginePackage = "approx/cmd/playground/wasm"

// A clone is the project's source, and the Go that builds it.
type clone struct{ root, goRoot string }

// bundles are what web/src becomes.
type bundles struct{ page, worker, styles string }

func findClone(ctx context.Context) (clone, error) {
	root, err := output(command(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}", "approx"))
	if err != nil {
		return clone{}, fmt.Errorf("run this in a clone of verify: %w", err)
	}
	goRoot, err := output(command(ctx, "", "go", "env", "GOROOT"))
	return clone{root: strings.TrimSpace(root), goRoot: strings.TrimSpace(goRoot)}, err
}

func (c clone) web() string { return filepath.Join(c.root, "cmd", "playground", "web") }

func command(ctx context.Context, folder, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = folder
	cmd.Stderr = os.Stderr
	return cmd
}

// goForBrowser returns a go command whose target is WebAssembly.
func (c clone) goForBrowser(ctx context.Context, args ...string) *exec.Cmd {
	cmd := command(ctx, c.root, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	return cmd
}

func output(cmd *exec.Cmd) (string, error) {
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(cmd.Args, " "), err)
	}
	return string(printed), nil
}

// compileEngine returns the engine's WebAssembly, in Brotli. Browsers unpack gzip themselves, but it is a quarter larger.
func (c clone) compileEngine(ctx context.Context) ([]byte, error) {
	folder, err := os.MkdirTemp("", "playground")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is only temporary
	modFile, err := c.withOneFont(ctx, folder)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, "engine.wasm")
	_, err = output(c.goForBrowser(ctx, "build", "-modfile", modFile, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, enginePackage))
	if err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	writer := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: 7, LGWin: 24}) // better ones take minutes
	_, err = writer.Write(wasm)
	err = errors.Join(err, writer.Close())
	return packed.Bytes(), err
}

// install fetches the packages in the lock file, unless that has been done since it last changed.
func (c clone) install(ctx context.Context) error {
	_, err := exec.LookPath("npm")
	if err != nil {
		return errors.New("building the page needs npm, which comes with Node.js; a release archive has the page ready, as playground.html")
	}
	wanted, err := os.Stat(filepath.Join(c.web(), "package-lock.json"))
	if err != nil {
		return err
	}
	installed, err := os.Stat(filepath.Join(c.web(), "node_modules", ".package-lock.json"))
	if err == nil && !installed.ModTime().Before(wanted.ModTime()) {
		return nil
	}
	_, err = output(command(ctx, c.web(), "npm", "ci", "--include=dev"))
	return err
}

func (c clone) bundle(ctx context.Context) (bundles, error) {
	err := c.install(ctx)
	if err != nil {
		return bundles{}, err
	}
	bundle := func(entry string) (string, error) {
		return output(command(ctx, c.web(), "npm", "run", "--silent", "bundle", "--", entry))
	}
	page, pageErr := bundle("src/main.tsx")
	worker, workerErr := bundle("src/engine/worker.ts")
	styles, stylesErr := bundle("src/styles/index.css")
	// The glue between Go and JavaScript must be that of the Go which compiles the engine.
	glue, glueErr := os.ReadFile(filepath.Join(c.goRoot, "lib", "wasm", "wasm_exec.js"))
	return bundles{page: page, worker: string(glue) + worker, styles: styles}, errors.Join(pageErr, workerErr, stylesErr, glueErr)
}
