package polyhedral

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/fraction"
)

// Walk goes through the polyhedra of a program, depth first. It serves one goroutine.
type Walk struct {
	counter
	steps   []step
	outputs [][]term
	// values has each atom as a function of the variables, on the polyhedron at hand. A waiting branch needs only
	// those before its step, which stay as they are until its turn comes.
	values  []affine
	waiting []branch

	highest fraction.Number
	peak    *Peak
	// failed says that a polyhedron had too many constraints, or that a certificate did not hold.
	failed bool
}

// step is an atom that the outputs depend on.
type step struct {
	kind        atomKind
	atom        int
	arg, factor []term
}

// branch is a polyhedron on which the steps before next go one way.
type branch struct {
	polyhedron
	next int
}

// Peak is a polyhedron on which the magnitude comes as near to Height as one likes, at At or between there and Inside.
// These are rounded, and so only guide a search.
type Peak struct {
	Height     float64
	At, Inside []float64
}

// NewWalk starts on the largest magnitude of p's outputs on a finite box. It reports false if p is not piecewise linear, or is
// too large. Either way it returns about the nanoseconds that it took.
func NewWalk(p *eval.Program, box eval.Box) (w *Walk, work int64, ok bool) {
	r, outputs, ok := rewrite(p)
	if !ok {
		return nil, r.work, false
	}
	w = &Walk{values: make([]affine, len(r.atoms))}
	for place := range 1 + len(box) {
		w.values[place] = make(affine, 1+len(box))
		w.values[place][place] = one
	}
	needed := make([]bool, len(r.atoms))
	use := func(s sum) []term {
		for place := range s {
			needed[place] = true
		}
		return s.terms()
	}
	for _, output := range outputs {
		w.outputs = append(w.outputs, use(output))
	}
	for place, a := range slices.Backward(r.atoms) {
		if needed[place] && a.kind != givenAtom {
			w.steps = append(w.steps, step{a.kind, place, use(a.arg), use(a.factor)})
		}
	}
	slices.Reverse(w.steps)
	w.waiting = []branch{{polyhedron: w.boxOf(box)}}
	return w, r.work, true
}

// IsDone reports whether no more work would help.
func (w *Walk) IsDone() bool { return len(w.waiting) == 0 || w.failed }

// Upper bounds the magnitude. It is the sup itself, rounded up, once the walk is done, and +Inf before.
func (w *Walk) Upper() float64 {
	if len(w.waiting) > 0 || w.failed {
		return math.Inf(1)
	}
	return w.highest.Ceiling()
}

// Advance works for about that many nanoseconds, and returns how many. It stops early at a polyhedron
// that is higher than all before, and returns its peak.
func (w *Walk) Advance(work int64) (int64, *Peak) {
	w.work, w.peak = 0, nil
	for !w.IsDone() && w.work < work && w.peak == nil {
		last := len(w.waiting) - 1
		b := w.waiting[last]
		w.waiting = w.waiting[:last]
		if b.next == len(w.steps) {
			w.finish(b.polyhedron)
		} else {
			w.take(b)
		}
	}
	return w.work, w.peak
}

func (w *Walk) valueOf(terms []term) affine {
	total := make(affine, len(w.values[0]))
	for _, t := range terms {
		w.addTo(total, t.weight, w.values[t.atom])
	}
	w.work += 100
	return total
}

// take settles the branch's next step, or else cuts the branch in two. What is left to do goes back on the stack.
func (w *Walk) take(b branch) {
	s := &w.steps[b.next]
	arg := w.valueOf(s.arg)
	value := make(affine, len(arg))
	switch s.kind {
	case productAtom:
		value = w.scaled(w.valueOf(s.factor)[0], arg)
	case reluAtom, stepAtom:
		side := w.sideOf(b, arg, s.kind == reluAtom)
		switch {
		case side == both:
			return
		case side == above && s.kind == reluAtom:
			value = arg
		case side == above:
			value[0] = one
		}
	case floorAtom:
		// The value is level, if the argument is nowhere below that and everywhere below the next.
		r := w.rowOf(b.polyhedron, arg)
		level := r[0].Floor()
		if level.Cmp(r[0]) == 0 && r[1].Sign() < 0 {
			level = level.Add(one.Neg())
		}
		excess := shifted(arg, level.Neg())
		if !w.isOn(b, excess, above) || !w.isOn(b, shifted(excess, one.Neg()), below) {
			return
		}
		value[0] = level
	}
	w.values[s.atom] = value
	b.next++
	w.waiting = append(w.waiting, b)
}

type side uint8

const (
	above side = iota // 0 or more
	below
	both
)

// isOn is sideOf, where the vertex shows that f is not wholly on the other side.
func (w *Walk) isOn(b branch, f affine, want side) bool {
	got := w.sideOf(b, f, false)
	w.failed = w.failed || got != want && got != both
	return got == want
}

// sideOf returns the side of 0 that f is on throughout the branch. If there is none, it puts the branch's two
// parts on the stack. If zeroIsEither, an f that is never positive is below.
func (w *Walk) sideOf(b branch, f affine, zeroIsEither bool) side {
	if f.isConstant() {
		if f[0].Sign() < 0 {
			return below
		}
		return above
	}
	negative, ok := w.part(b.polyhedron, constraint{w.scaled(one.Neg(), f), true})
	if !ok {
		return above
	}
	rest, ok := w.part(b.polyhedron, constraint{f, zeroIsEither})
	if !ok {
		return below
	}
	if zeroIsEither {
		rest, _ = w.cut(b.polyhedron, constraint{f, false})
	}
	w.waiting = append(w.waiting, branch{negative, b.next}, branch{rest, b.next})
	return both
}

// maxConstraints bounds the memory of the waiting branches, which is about its cube.
const maxConstraints = 300

// part reports false if no point of p meets the constraint.
func (w *Walk) part(p polyhedron, c constraint) (polyhedron, bool) {
	p, emptiness := w.cut(p, c)
	w.failed = w.failed || len(p.constraints) > maxConstraints || emptiness != nil && !w.provesEmpty(p.constraints, emptiness)
	return p, emptiness == nil
}

// finish bounds the outputs on a polyhedron where they are affine.
func (w *Walk) finish(p polyhedron) {
	for _, output := range w.outputs {
		f := w.valueOf(output)
		if f.isConstant() && f[0].IsZero() {
			continue
		}
		for _, signed := range [...]affine{f, w.scaled(one.Neg(), f)} {
			top, multiples := w.climb(p, signed)
			height, _, ok := w.ceiling(signed, p.constraints, multiples)
			w.failed = w.failed || !ok
			if height.Cmp(w.highest) > 0 {
				w.highest = height
				w.peak = &Peak{height.Float(), floats(top.vertex()), floats(w.middle(top))}
			}
		}
	}
}

func floats(x []fraction.Number) []float64 {
	rounded := make([]float64, len(x))
	for i, v := range x {
		rounded[i] = v.Float()
	}
	return rounded
}
