package main

import (
	"io"
	"os"

	"golang.org/x/term"
)

// isTerminal reports whether w is a terminal that understands escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// wantsColour follows no-color.org and force-color.org. CI logs show colour but are no terminals.
func wantsColour(w io.Writer) bool {
	forced := os.Getenv("FORCE_COLOR")
	return os.Getenv("NO_COLOR") == "" && (forced != "" && forced != "0" || isTerminal(w))
}

// terminalWidth returns the columns of standard output, or 0 if it is no terminal.
func terminalWidth() int {
	columns, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return 0
	}
	return columns
}
