package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"approx/internal/limits"
)

const (
	// headroom is how much garbage may gather however little is alive, so that small runs seldom collect.
	headroom = 16 << 20
	// Beyond that, garbage may come to a share of what is alive. A collection takes time only for
	// what holds pointers, so the flat arrays of a large network earn far less.
	garbagePercent, flatGarbagePercent = 50, 10
)

// mostPercent makes headroom the runtime's least goal, which at 100 percent is 4 MB.
const mostPercent = 100 * headroom / (4 << 20)

// tuneCollector sets both allowances. Asking the system for its memory waits for the first collection.
func tuneCollector() {
	if !isTuned() {
		debug.SetGCPercent(mostPercent)
		afterCollection(func() {
			capGarbage(math.MaxInt64)
			followLiveHeap()
		})
	}
}

// followLiveHeap turns the allowances into the one percentage that the runtime takes, now and after each collection.
func followLiveHeap() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	live := max(heap[0].Value.Uint64(), 1)
	withPointers := min(heap[1].Value.Uint64(), live)
	percent := (100*headroom + garbagePercent*withPointers + flatGarbagePercent*(live-withPointers)) / live
	debug.SetGCPercent(int(min(percent, mostPercent)))
	afterCollection(followLiveHeap)
}

func afterCollection(f func()) { runtime.AddCleanup(new([64]byte), func(f func()) { f() }, f) }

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
