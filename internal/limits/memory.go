package limits

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sync/semaphore"
)

// A MemoryError says that something is within the limits, but too large for this machine.
// A grader must not hold it against the student.
type MemoryError struct {
	Needed, Available float64 // in bytes
	Bound             string  // what sets Available, such as "this container"
}

func (e MemoryError) Error() string {
	return fmt.Sprintf("about %s of memory, past the limit of %s that %s allows", showBytes(e.Needed), showBytes(e.Available), e.Bound)
}

func showBytes(bytes float64) string {
	if bytes < 10<<30 {
		return fmt.Sprintf("%.0f MB", bytes/(1<<20))
	}
	return fmt.Sprintf("%.0f GB", bytes/(1<<30))
}

// Memory is what the cases that run at once have to share. It is safe to share.
type Memory struct {
	pool func() *pool // made on first use, so that a run of small cases asks the system nothing
}

type pool struct {
	capacity
	free *semaphore.Weighted
}

// A capacity is some bytes, and what sets them.
type capacity struct {
	bytes float64
	bound string
}

// Process is the memory of this process: most of the least that the machine, its container and
// any resource limit allow.
var Process = newMemory(processCapacity)

// NewMemory returns a memory of so many bytes. Messages name bound as what sets them.
func NewMemory(bytes float64, bound string) *Memory {
	return newMemory(func() capacity { return capacity{bytes, bound} })
}

func newMemory(measure func() capacity) *Memory {
	return &Memory{pool: sync.OnceValue(func() *pool {
		c := measure()
		return &pool{c, semaphore.NewWeighted(int64(c.bytes))}
	})}
}

const (
	// usableShare leaves room for the program itself, and for errors of prediction.
	usableShare = 0.8
	// negligibleBytes fit in that room.
	negligibleBytes = 4 << 20
)

func processCapacity() capacity {
	capacities := resourceLimits()
	physical, err := memlimit.FromSystem()
	if err == nil {
		capacities = append(capacities, capacity{float64(physical), "this machine"})
	}
	container, err := memlimit.FromCgroup()
	if err == nil {
		capacities = append(capacities, capacity{float64(container), "this container"})
	}
	least := capacity{min(math.MaxInt/2, addressableBytes()), "this platform"}
	for _, c := range capacities {
		if c.bytes < least.bytes {
			least = c
		}
	}
	least.bytes = max(usableShare*least.bytes, 0)
	return least
}

// addressableBytes allows for WebAssembly, which has 64-bit integers but 32-bit addresses.
func addressableBytes() float64 {
	if runtime.GOARCH == "wasm" {
		return 2 << 30
	}
	return math.Inf(1)
}

// Bytes returns how much there is in all.
func (m *Memory) Bytes() float64 { return m.pool().bytes }

// Check returns a [MemoryError] if so many bytes would not fit even with nothing else running.
func (m *Memory) Check(bytes float64) error {
	if bytes <= negligibleBytes || bytes <= m.Bytes() {
		return nil
	}
	return MemoryError{Needed: bytes, Available: m.Bytes(), Bound: m.pool().bound}
}

// A Reservation is the memory that one case holds while it runs. It serves one goroutine.
type Reservation struct {
	memory     *Memory
	wantedJobs int
	jobs       int
	needed     float64 // on one goroutine
	held       int64   // with the copies of all its jobs
}

// NewReservation returns an empty reservation for a case that would like so many goroutines.
func (m *Memory) NewReservation(jobs int) *Reservation {
	return &Reservation{memory: m, wantedJobs: jobs, jobs: jobs}
}

// Grow waits until the case can have so many bytes in all. The error is a [MemoryError], or ctx's.
func (r *Reservation) Grow(ctx context.Context, bytes float64) error {
	if bytes <= max(r.needed, negligibleBytes) {
		return nil
	}
	if err := r.memory.Check(bytes); err != nil {
		return err
	}
	r.Release() // two cases that held some and waited for more would wait for ever
	p := r.memory.pool()
	furtherJobs := min(float64(r.wantedJobs-1), math.Floor((p.bytes/bytes-1)/sharePerJob))
	total := min(bytes*(1+sharePerJob*furtherJobs), p.bytes)
	if err := p.free.Acquire(ctx, int64(total)); err != nil {
		return err
	}
	r.needed = bytes
	r.held = int64(total)
	r.jobs = 1 + int(furtherJobs)
	if total > p.bytes/4 {
		runtime.GC() // what earlier cases released is garbage until it is collected
	}
	return nil
}

// Jobs returns how many goroutines the case has room for. That changes no digit of its result.
func (r *Reservation) Jobs() int { return r.jobs }

// Release lets other cases have the memory.
func (r *Reservation) Release() {
	if r.held > 0 {
		r.memory.pool().free.Release(r.held)
	}
	r.needed = 0
	r.held = 0
}
