package main

import (
	"os"
)

// headroom is how much garbage may gather on top of what the collector allows by itself.
const headroom = 16 << 20

// ballast counts as live memory but is never touched, so it takes none.
var ballast []byte

// tuneCollector spares small runs a collection every few specs. Raising GOGC
// would do so too, but would multiply the memory of large runs.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, headroom)
	}
}
