package main

import (
	"os"
	"runtime/debug"
)

// headroom is how much garbage may gather on top of what the collector allows by itself.
const headroom = 16 << 20

// ballast counts as live memory but is never touched, so it takes none.
var ballast []byte //nolint:unused // holding it is its use

// tuneCollector spares small runs a collection every few specs. Raising GOGC
// would do so too, but would multiply the memory of large runs.
func tuneCollector() {
	if !isTuned() {
		ballast = make([]byte, headroom)
	}
}

// answerMemory is about what the largest answer keeps alive. Gradescope's default machine has 768 MB.
const answerMemory = 400 << 20

// limitGarbage has the collector work harder before garbage doubles the memory of this many answers at once.
func limitGarbage(answers int) {
	if !isTuned() {
		debug.SetMemoryLimit(int64(answers) * answerMemory)
	}
}

func isTuned() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }
