package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"approx/internal/limits"
)

const (
	// headroom is how much garbage may gather however little is alive, so that small runs seldom collect.
	headroom = 16 << 20
	// garbagePercent is how much may gather beyond that, of what is alive. Large networks are flat
	// arrays, which cost little to mark and much to map afresh.
	garbagePercent = 50
	// roomForBallast is the least memory that can spare it: untouched or not, it counts against a resource limit.
	roomForBallast = 512 << 20
)

// ballast counts as live memory but is never touched, so it takes none.
var ballast atomic.Pointer[[]byte]

// tuneCollector sets both allowances. The ballast would itself start a collection, so it waits for the first.
func tuneCollector() {
	if isTuned() {
		return
	}
	const leastHeap = 4 << 20 // the runtime's first goal at 100 percent
	debug.SetGCPercent(100 * headroom / leastHeap)
	runtime.AddCleanup(new([64]byte), func(size int) {
		if limits.Process.Bytes() > roomForBallast {
			ballast.Store(new(make([]byte, size)))
		}
		debug.SetGCPercent(garbagePercent)
		capGarbage(math.MaxInt64)
	}, headroom*100/garbagePercent)
}

// limitGarbage has the collector work harder before garbage doubles the memory of a large
// answer. Gradescope's default machine has 768 MB. Needing more only makes the run slower.
func limitGarbage(jobs, students int) {
	const largestAnswer, ordinaryAnswer, marksAndPlots = 400 << 20, 40 << 20, 256 << 10
	if !isTuned() {
		capGarbage(largestAnswer + int64(min(jobs, students)-1)*ordinaryAnswer + int64(students)*marksAndPlots)
	}
}

// capGarbage has the collector keep the heap within so many bytes, and within what the process may use.
func capGarbage(bytes int64) {
	debug.SetMemoryLimit(min(bytes, debug.SetMemoryLimit(-1), int64(limits.Process.Bytes())))
}

func isTuned() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }
