package search

import (
	"cmp"
	"container/heap"
	"context"
	"sync"
	"sync/atomic"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/parallel"
	"approx/internal/proof"
)

// frontier holds the open cells of a cover, worst first.
type frontier struct {
	cover  *proof.Cover
	pieces queue
	bytes  int // of the pieces, without their long programs
	// The long programs, each counted once.
	longBytes int
	// How many pieces hold each long program.
	holders map[*bound.Program]int
	// Past this many bytes the frontier stops growing, and its pieces are searched depth first.
	maxBytes int
	// A long program needs room for a few copies of itself, whatever they take.
	heaviest int
	serial   int64
	round    []task
	jobs     int
	// What a task took in the last round.
	taskWork int64

	// The worst of the pieces that were closed because nothing more could be done for them.
	stuckPriority float64
	stuckWhere    eval.Box
}

// strategy is how one kind of search treats a piece. Its methods run on any goroutine, and change only their arguments.
type strategy interface {
	// refine proposes a step for the task's piece, and bounds its parts.
	refine(a *bound.Analyser, t *task)
	// goal returns the priority down to which a dive into p is to refine.
	goal(p *piece) float64
	// surface returns the piece that takes the place of p after its dive. Its cell has the dive's bound.
	surface(p *piece, cell *proof.Cell) *piece
}

const (
	pieceBytes = 330
	// A shorter program is counted for each piece that holds it, which is quicker.
	minCountedOnce = 8 << 10
	frontierBytes  = 160 << 20
	maxRoundTasks  = 256
	maxRoundWork   = 2e7
	// A round shorter than this is quicker on one core.
	minSharedWork = 1e5
	// taskOverhead is the work of the queue and the allocations around a task.
	taskOverhead = 1200
)

func newFrontier(cover *proof.Cover, root *proof.Cell, jobs int) frontier {
	f := frontier{cover: cover, holders: map[*bound.Program]int{}, maxBytes: frontierBytes, jobs: jobs}
	f.push(firstPiece(root))
	return f
}

type queue []*piece

// Among equals the newest goes first, which closes in on a pole or a jump instead of circling it.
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
	p.serial = f.serial
	f.count(p, 1)
	heap.Push(&f.pieces, p)
}

func (f *frontier) pop() *piece {
	p := heap.Pop(&f.pieces).(*piece)
	f.count(p, -1)
	return p
}

// count adds the memory of a piece that comes, for a change of 1, or takes away that of one that goes, for −1.
func (f *frontier) count(p *piece, change int) {
	own, program := p.Bytes()
	f.heaviest = max(f.heaviest, program)
	if program >= minCountedOnce {
		before := f.holders[p.Program()]
		f.holders[p.Program()] = before + change
		if before+change == 0 {
			delete(f.holders, p.Program())
		}
		if before == 0 || before+change == 0 {
			f.longBytes += change * program
		}
		program = 0
	}
	f.bytes += change * (pieceBytes + own + program)
}

// worst returns the first piece, or nil.
func (f *frontier) worst() *piece {
	if len(f.pieces) == 0 {
		return nil
	}
	return f.pieces[0]
}

// isFull does not let small pieces take the room that is kept for long programs.
func (f *frontier) isFull() bool {
	return f.bytes > f.maxBytes || f.bytes+f.longBytes > max(f.maxBytes, f.heaviest*5/2)
}

// closeUpTo closes the pieces whose priority is at most level.
func (f *frontier) closeUpTo(level float64) error {
	kept := f.pieces[:0]
	for _, p := range f.pieces {
		if p.priority > level {
			kept = append(kept, p)
			continue
		}
		f.count(p, -1)
		err := f.cover.Close(p.Cell)
		if err != nil {
			return err
		}
	}
	clear(f.pieces[len(kept):])
	f.pieces = kept
	heap.Init(&f.pieces)
	return nil
}

// giveUp closes a piece that no step can improve.
func (f *frontier) giveUp(p *piece) error {
	if p.priority > f.stuckPriority {
		f.stuckPriority, f.stuckWhere = p.priority, p.Box()
	}
	return f.cover.Close(p.Cell)
}

// doubt returns the region that adds most to the gap.
func (f *frontier) doubt() eval.Box {
	worst := f.worst()
	if worst != nil && worst.priority > f.stuckPriority {
		return worst.Box()
	}
	return f.stuckWhere
}

// take applies a task's step. It keeps the parts whose priority is above floor, and closes the others.
func (f *frontier) take(t *task, floor float64) error {
	if t.step.IsZero() { // its dive is under way
		f.push(t.parent)
		return nil
	}
	return t.applyTo(f.cover, floor, f.push)
}

// task is the work on one piece.
type task struct {
	parent   *piece
	step     proof.Step
	children [proof.MaxParts]*piece // nil where the step has no part, or an empty one
	final    bool                   // the parent cannot be improved
	work     int64
	err      error
}

// follow makes step the task's, and examines its parts.
func (t *task) follow(a *bound.Analyser, step proof.Step, examine func(*bound.Analyser, *piece) bool) {
	t.step = step
	for k, part := range step.Parts() {
		if part == nil {
			continue
		}
		child := t.parent.child(part)
		if examine(a, child) {
			t.children[k] = child
		}
	}
}

func (t *task) applyTo(cover *proof.Cover, floor float64, keep func(*piece)) error {
	err := cover.Apply(t.step)
	for _, child := range t.children {
		switch {
		case child == nil || err != nil:
		case child.priority > floor:
			keep(child)
		default:
			err = cover.Close(child.Cell)
		}
	}
	return err
}

var analysers = sync.Pool{New: func() any { return new(bound.Analyser) }}

// nextRound takes the worst pieces above floor and does each one's task. Which they are does not
// depend on the number of jobs.
func (f *frontier) nextRound(ctx context.Context, floor float64, s strategy) (_ []task, work int64, _ error) {
	size := min(len(f.pieces)/4, maxRoundTasks, int(maxRoundWork/(f.taskWork+1)))
	full := f.isFull()
	if full {
		size = min(size, maxRoundWork/diveWork)
	}
	f.round = f.round[:0]
	for len(f.round) <= size && f.worst() != nil && f.worst().priority > floor {
		f.round = append(f.round, task{parent: f.pop()})
	}
	var next atomic.Int64
	worker := func() error {
		a := analysers.Get().(*bound.Analyser)
		for i := int(next.Add(1)) - 1; i < len(f.round); i = int(next.Add(1)) - 1 {
			t := &f.round[i]
			if t.parent.dive != nil || full && t.parent.isWorthADive() {
				descend(a, t, s)
			} else {
				s.refine(a, t)
			}
			t.work += a.TakeWork()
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
		work += f.round[i].work + taskOverhead
		err = cmp.Or(err, f.round[i].err)
	}
	f.taskWork = work / int64(max(len(f.round), 1))
	return f.round, work, err
}
