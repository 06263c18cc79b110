package measure

import (
	"sort"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/floating"
)

// chunk is how many candidates rejection sampling tries at once.
const chunk = 512

// Stream draws independent points. The zero value is ready for Seed, and one
// goroutine may reuse it for any number of measures.
type Stream struct {
	random                     simd.Random
	t, density, height, chance [chunk]float64
	candidates                 [][]float64
	evaluator                  fast.Evaluator
}

// Seed starts the numbered stream of a seed.
func (s *Stream) Seed(seed, stream uint64) { s.random = simd.NewRandom(seed, stream) }

// Fill fills columns, one for each axis, with draws from the part. A product
// part is restricted to box, and any other ignores it.
func (s *Stream) Fill(columns [][]float64, p *Part, box eval.Box) {
	switch {
	case p.Atoms != nil:
		s.fillAtoms(columns, p)
	case p.Density != nil:
		s.fillDensity(columns, p)
	case p.Factors != nil:
		for axis, side := range box {
			s.fillLaw(columns[axis], p.Factors[axis].law, side)
		}
	default:
		for axis, side := range box {
			s.random.Uniform(columns[axis], side.Lo, side.Hi-side.Lo)
		}
	}
}

func (s *Stream) fillAtoms(columns [][]float64, p *Part) {
	s.random.Uniform(columns[0], 0, 1)
	for i, u := range columns[0] {
		for axis, v := range p.Atoms[choose(p.cumulative, u)] {
			columns[axis][i] = v
		}
	}
}

// choose turns u, uniform on [0, 1], into an index, given running sums of weights.
func choose(cumulative []float64, u float64) int {
	last := len(cumulative) - 1
	return sort.SearchFloat64s(cumulative[:last], u*cumulative[last])
}

func (s *Stream) fillLaw(dst []float64, l *law, side interval.Interval) {
	ends, areas := s.t[:2], s.density[:2]
	l.coordinates(ends, append(s.height[:0], side.Lo, interval.Up(side.Hi)))
	l.area.Eval(areas, ends)
	first, last := max(areas[0], 0), min(areas[1], l.total)
	if last > first {
		for rest := dst; len(rest) > 0; {
			rest = rest[copy(rest, s.accepted(l, first, last, min(chunk, len(rest)+len(rest)/4+8))):]
		}
	} else {
		simd.Fill(dst, ends[0])
	}
	l.place(dst, dst)
	for i, x := range dst {
		dst[i] = floating.Clamp(x, side.Lo, side.Hi)
	}
}

// accepted tries n candidates from a range of the proposal's area.
func (s *Stream) accepted(l *law, first, last float64, n int) []float64 {
	t, density, height, chance := s.t[:n], s.density[:n], s.height[:n], s.chance[:n]
	s.random.Uniform(t, first, last-first)
	s.random.Uniform(chance, 0, 1)
	l.quantile.Eval(t, t)
	l.height.Eval(height, t)
	l.density(density, t)
	kept := 0
	for i, v := range t {
		t[kept] = v
		if chance[i]*height[i] <= density[i] {
			kept++
		}
	}
	return t[:kept]
}

func (s *Stream) fillDensity(columns [][]float64, p *Part) {
	for kept, want := 0, len(columns[0]); kept < want; {
		for i, density := range s.try(p, len(columns)) {
			if s.height[i] < density && kept < want {
				for axis, column := range columns {
					column[kept] = s.candidates[axis][i]
				}
				kept++
			}
		}
	}
}

// try proposes a batch of candidates and returns the density at them.
func (s *Stream) try(p *Part, dim int) []float64 {
	s.evaluator.Load(fast.Of(p.Density))
	s.candidates = s.candidates[:0]
	for axis := range dim {
		s.candidates = append(s.candidates, s.evaluator.Input(axis))
	}
	n := min(chunk, fast.BatchSize)
	s.propose(p.envelope, n)
	return s.evaluator.Run(n)
}

// propose draws n candidates, with their heights, uniformly under the envelope.
func (s *Stream) propose(e *envelope, n int) {
	s.random.Uniform(s.chance[:n], 0, 1)
	s.random.Uniform(s.height[:n], 0, 1)
	for _, column := range s.candidates {
		s.random.Uniform(column[:n], 0, 1)
	}
	for i, u := range s.chance[:n] {
		c := &e.cells[choose(e.cumulative, u)]
		s.height[i] *= c.values.Hi
		if c.singular { // its share is its mass, so every candidate is kept
			s.height[i] = 0
		}
		for axis, side := range c.box {
			x := &s.candidates[axis][i]
			*x = floating.Clamp(float64(*x*(side.Hi-side.Lo))+side.Lo, side.Lo, side.Hi)
		}
	}
}

// Draw returns n independent points from the normalised measure, as a column
// for each axis. They are fewer if it is restricted to a region that draws seldom hit.
func (m *Measure) Draw(n int, seed uint64) [][]float64 {
	if m.Where != nil {
		return m.drawWhere(n, seed)
	}
	const stream = 1 << 63 // apart from the streams that noise or initial weights would use
	s := new(Stream)
	s.Seed(seed, stream)
	masses := make([]float64, len(m.Parts))
	for k := range m.Parts {
		masses[k] = m.Parts[k].Mass(m.Domain)
	}
	cumulative := runningSums(masses)
	chance, rows := make([]float64, n), make([][]int, len(m.Parts))
	s.random.Uniform(chance, 0, 1)
	for i, u := range chance {
		k := choose(cumulative, u)
		rows[k] = append(rows[k], i)
	}
	columns := newColumns(len(m.Domain), n)
	for k := range m.Parts {
		drawn := newColumns(len(m.Domain), len(rows[k]))
		s.Fill(drawn, &m.Parts[k], m.Domain)
		for axis, column := range drawn {
			for i, x := range column {
				columns[axis][rows[k][i]] = x
			}
		}
	}
	return columns
}

func newColumns(dim, n int) [][]float64 {
	columns := make([][]float64, dim)
	for axis := range columns {
		columns[axis] = make([]float64, n)
	}
	return columns
}

// AtomColumns returns the part's atoms as a column for each axis.
func (p *Part) AtomColumns() [][]float64 {
	columns := newColumns(len(p.Atoms[0]), len(p.Atoms))
	for i, x := range p.Atoms {
		for axis, v := range x {
			columns[axis][i] = v
		}
	}
	return columns
}
