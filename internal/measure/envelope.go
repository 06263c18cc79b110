package measure

import (
	"container/heap"
	"errors"
	"fmt"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// envelope is a step function above a density, from interval arithmetic.
// Drawing under it and rejecting what lies above the density is exact.
type envelope struct {
	cells      []cell
	cumulative []float64 // running sums of the volumes under the cells
	peak       float64   // the largest value seen
}

// cell is a box made by bisecting the domain depth times, an axis at a time.
type cell struct {
	box      eval.Box
	depth    int
	values   interval.Interval
	doubtful bool // the density may be undefined somewhere in box
	// singular says that the density has no bound on box, which is a few floats wide. values.Hi is then its mean.
	singular bool
	priority float64
}

// share is the cell's part of the domain's volume.
func (c *cell) share() float64 { return math.Ldexp(1, -c.depth) }

// isFinest reports whether the cell is only a few floats wide.
func (c *cell) isFinest() bool {
	const deepestPerAxis, deepest = 48, 960
	return c.depth >= min(deepestPerAxis*len(c.box), deepest)
}

func (s *survey) cell(box eval.Box, depth int) cell {
	values, definedness := s.formula.Range(box)
	return cell{box: box, depth: depth, values: values, doubtful: definedness != eval.Defined}
}

// halves bisects a cell, or returns nothing if it is among the finest.
func (s *survey) halves(c cell) []cell {
	if c.isFinest() {
		return nil
	}
	lower, upper := c.box.Halves(c.depth % len(c.box))
	return []cell{s.cell(lower, c.depth+1), s.cell(upper, c.depth+1)}
}

// budget is how many bisections a search may make.
func (s *survey) budget() int {
	const work, fewest, most = 1 << 19, 16, 8192
	return min(max(work/(s.formula.Cost()+len(s.domain)), fewest), most)
}

// cover bisects where the envelope is loosest, until most of the volume under it
// is also under the density.
func (s *survey) cover() (*envelope, error) {
	var queue cellQueue
	var finest []cell
	add := func(c cell) {
		c.priority = (max(c.values.Hi, 0) - max(c.values.Lo, 0)) * c.share()
		queue.push(c)
	}
	add(s.cell(s.domain, 0))
	for splits, budget := 0, s.budget(); splits < budget && len(queue) > 0; splits++ {
		if splits%(1+splits/8) == 0 && isTight(queue) {
			break
		}
		c := queue.pop()
		halves := s.halves(c)
		if halves == nil {
			finest = append(finest, c)
		}
		for _, half := range halves {
			add(half)
		}
	}
	return s.assemble(append(finest, queue...))
}

func isTight(cells []cell) bool {
	gap, under := 0.0, 0.0
	for i := range cells {
		gap += cells[i].priority
		under += float64(max(cells[i].values.Lo, 0) * cells[i].share())
	}
	return gap <= under/4
}

// assemble keeps the cells that may hold mass. A cell with neither a finite enclosure nor a finite
// integral, as at a guarded 0/0 in two variables, gets its height from the values seen, if it is negligible.
func (s *survey) assemble(cells []cell) (*envelope, error) {
	const negligible, suspect = 1e-9, 100
	cells = slices.DeleteFunc(cells, func(c cell) bool { return c.values.Hi <= 0 })
	unbounded, isolated := 0.0, 0.0
	volumes := make([]float64, len(cells))
	for i := range cells {
		c := &cells[i]
		seen, err := s.probe(c.box)
		if err != nil {
			return nil, err
		}
		if math.IsInf(c.values.Hi, 1) && c.isFinest() {
			c.values.Hi = s.boundBesideGuard(c)
		}
		if math.IsInf(c.values.Hi, 1) && c.isFinest() {
			mean, ok := s.meanAroundPole(c)
			if ok {
				c.values.Hi, c.singular = mean, true
				volumes[i] = mean * c.share()
				continue
			}
		}
		if math.IsInf(c.values.Hi, 1) {
			unbounded += c.share()
			if unbounded > negligible || seen > suspect*s.typical {
				return nil, fmt.Errorf("the density has no finite bound near %s, so its mass may be infinite", pointText(c.box.Centre()))
			}
			c.values.Hi = max(seen, s.typical)
		}
		volumes[i] = c.values.Hi * c.share()
		if c.isFinest() && c.values.Lo <= 0 {
			isolated += volumes[i]
		}
	}
	if isolated > sum(volumes)/100 {
		return nil, fmt.Errorf("the density has no mass but at isolated points, such as %s; use the points measure", pointText(s.greatestAt))
	}
	if math.IsInf(sum(volumes), 1) {
		return nil, errors.New("the density is too large for float64; divide it by a constant")
	}
	return &envelope{cells: cells, cumulative: runningSums(volumes), peak: s.greatest}, nil
}

// cellQueue yields the cell of highest priority first.
type cellQueue []cell

func (q *cellQueue) push(c cell) { heap.Push(q, c) }
func (q *cellQueue) pop() cell   { return heap.Pop(q).(cell) }

func (q cellQueue) Len() int           { return len(q) }
func (q cellQueue) Less(i, j int) bool { return q[i].priority > q[j].priority }
func (q cellQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *cellQueue) Push(c any)        { *q = append(*q, c.(cell)) }

func (q *cellQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
