package prove

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"approx/eval/bound"
	"approx/internal/parallel"
)

// frontier holds the pieces that may yet be split, worst first.
type frontier struct {
	pieces queue
	bytes  int
	// A long program needs room for a few copies of itself, whatever they take.
	heaviest int
	serial   int64
	round    []task
	jobs     int
	// What a task took in the last round.
	taskWork int64
}

type queue []*piece

// Among equals the newest goes first, which dives to a pole or a jump instead of circling it.
func worstFirst(a, b *piece) int {
	if a.priority != b.priority {
		return cmp.Compare(b.priority, a.priority)
	}
	return cmp.Compare(b.serial, a.serial)
}

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return worstFirst(q[i], q[j]) < 0 }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(*piece)) }

func (q *queue) Pop() any {
	last := len(*q) - 1
	p := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return p
}

func (f *frontier) push(p *piece) {
	f.serial++
	p.serial, f.bytes = f.serial, f.bytes+pieceBytes+p.Weight()
	f.heaviest = max(f.heaviest, p.Weight())
	heap.Push(&f.pieces, p)
}

func (f *frontier) pop() *piece {
	p := heap.Pop(&f.pieces).(*piece)
	f.bytes -= pieceBytes + p.Weight()
	return p
}

// worst returns the first piece, or nil.
func (f *frontier) worst() *piece {
	if len(f.pieces) == 0 {
		return nil
	}
	return f.pieces[0]
}

const (
	pieceBytes    = 250
	maxBytes      = 160 << 20
	maxRoundTasks = 256
	maxRoundWork  = 2e7
	// A round shorter than this is quicker on one core.
	minSharedWork = 1e5
)

// shed gives up the better pieces once the frontier is too large. Their bounds stand as they are.
func (f *frontier) shed(retire func(*piece)) {
	if f.bytes <= max(maxBytes, f.heaviest*5/2) {
		return
	}
	slices.SortFunc(f.pieces, worstFirst) // which leaves it a heap
	for _, p := range f.pieces[len(f.pieces)/2:] {
		f.bytes -= pieceBytes + p.Weight()
		retire(p)
	}
	f.pieces = slices.Delete(f.pieces, len(f.pieces)/2, len(f.pieces))
}

// task is the work on one piece.
type task struct {
	parent   *piece
	children [2]*piece // nil where there is none
	final    bool      // the parent cannot be improved
	work     int64
	err      error
}

var analysers = sync.Pool{New: func() any { return new(bound.Analyser) }}

// nextRound takes the worst pieces above floor and does each one's task. Which they are does not
// depend on the number of jobs.
func (f *frontier) nextRound(ctx context.Context, floor float64, do func(*bound.Analyser, *task)) (_ []task, work int64, _ error) {
	size := min(len(f.pieces)/4, maxRoundTasks, int(maxRoundWork/(f.taskWork+1)))
	f.round = f.round[:0]
	for len(f.round) <= size && f.worst() != nil && f.worst().priority > floor {
		f.round = append(f.round, task{parent: f.pop()})
	}
	var next atomic.Int64
	worker := func() error {
		a := analysers.Get().(*bound.Analyser)
		for i := int(next.Add(1)) - 1; i < len(f.round); i = int(next.Add(1)) - 1 {
			do(a, &f.round[i])
			f.round[i].work += a.TakeWork()
		}
		analysers.Put(a)
		return ctx.Err()
	}
	failures := make([]error, max(1, min(f.jobs, len(f.round), int(f.taskWork*int64(len(f.round))/minSharedWork))))
	var wait sync.WaitGroup
	for k := 1; k < len(failures); k++ {
		wait.Go(func() { failures[k] = parallel.Protect(worker) })
	}
	failures[0] = parallel.Protect(worker)
	wait.Wait()
	err := cmp.Or(failures...)
	for i := range f.round {
		work, err = work+f.round[i].work+taskOverhead, cmp.Or(err, f.round[i].err)
	}
	f.taskWork = work / int64(max(len(f.round), 1))
	return f.round, work, err
}

// taskOverhead is the work of the queue and the allocations around a task.
const taskOverhead = 1200
