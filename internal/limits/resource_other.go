//go:build !linux

package limits

// resourceLimits returns none: of the supported systems, only Linux applies them to Go's heap.
func resourceLimits() []capacity { return nil }
