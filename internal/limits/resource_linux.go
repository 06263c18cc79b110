package limits

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// heapStep is how much Go maps at a time, so a heap can fail that far short of a resource limit.
const heapStep = 64 << 20

// resourceLimits returns what is left under the limits on address space and on data. Go maps
// over a gigabyte of addresses as it starts, which count against the first though it uses few.
func resourceLimits() []capacity {
	var addressPages, dataPages, skipped float64
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(text), &addressPages, &skipped, &skipped, &skipped, &skipped, &dataPages) // what is not read stays 0
	}
	left := func(resource int, usedPages float64) float64 {
		limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
		_ = unix.Getrlimit(resource, &limit) // on failure it stays infinite
		return float64(limit.Cur) - usedPages*float64(os.Getpagesize())
	}
	return []capacity{
		{left(unix.RLIMIT_AS, addressPages) - heapStep, "ulimit -v"},
		{left(unix.RLIMIT_DATA, dataPages), "ulimit -d"},
	}
}
