package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// headroom is how much garbage may gather on top of what the collector allows by itself.
const headroom = 8 << 20

// ballast counts as live memory but is never touched, so it takes none.
var ballast []byte //nolint:unused // holding it is its use

// tuneCollector spares small runs a collection every few specs. Raising GOGC
// would do so too, but would multiply the memory of large runs.
func tuneCollector() {
	if isTuned() {
		return
	}
	// Allocating the ballast would itself start a collection, so it waits for the first one.
	const firstGoal = 4 << 20
	usual := debug.SetGCPercent(100 * 2 * headroom / firstGoal)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		ballast = make([]byte, headroom)
		debug.SetGCPercent(percent)
	}, usual)
}

// limitGarbage has the collector work harder before garbage doubles the memory of a large
// answer. Gradescope's default machine has 768 MB. Needing more only makes the run slower.
func limitGarbage(jobs, students int) {
	const largestAnswer, ordinaryAnswer, marksAndPlots = 400 << 20, 40 << 20, 256 << 10
	if !isTuned() {
		debug.SetMemoryLimit(largestAnswer + int64(min(jobs, students)-1)*ordinaryAnswer + int64(students)*marksAndPlots)
	}
}

func isTuned() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }
