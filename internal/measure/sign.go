package measure

import (
	"fmt"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// This file proves that a density is not negative, but for the rounding of its constants.
//
// The domain is halved until each part has a lower bound that is 0, or no further below 0 than rounding can move
// the formula there. That fails where a density touches 0 along a whole curve. The formula is then taken apart:
// a product or a sum of parts that are not negative is not negative, and a branch is held to that only where it is taken.

// signWork is the most work for one attempt by halving. All the attempts on a formula's parts share four times that.
const signWork = 3e7

// signProof is the state of the proof for one density.
type signProof struct {
	formula  *eval.Program
	domain   eval.Box
	analyser bound.Analyser
	work     int64 // what is left
	// dips says that the formula may be below 0 by rounding.
	dips bool
}

// notNegative returns the density that formula stands for, which is 0 where only rounding makes the formula negative.
func notNegative(formula *eval.Program, domain eval.Box) (*eval.Program, error) {
	s := &signProof{formula: formula, domain: domain, work: 5 * signWork}
	doubt, negative := s.byHalving(formula)
	switch {
	case negative:
		value, _ := bound.Of(formula).Enclose(doubt...)
		return nil, fmt.Errorf("the density is negative at %s, where it is %.6g; it must be non-negative on the whole domain",
			pointText(doubt), value.Mid())
	case doubt != nil && !s.byParts(formula.Result(), nil):
		return nil, fmt.Errorf("the density could not be proved non-negative near %s; if it only touches 0 there, "+
			"write it as max(0, ...)", pointText(doubt))
	case !s.dips:
		return formula, nil
	}
	b := eval.NewBuilder(formula.Dim())
	return b.Program(b.Apply(eval.Relu, b.Inline(formula, b.Vars()))), nil
}

// byHalving returns nil if it proves p not negative. Otherwise it returns a point of doubt, and whether p is negative there.
func (s *signProof) byHalving(p *eval.Program) (doubt []float64, negative bool) {
	stop := max(s.work-signWork, 0)
	var queue cellQueue
	boxes := []eval.Box{s.domain}
	for {
		for _, box := range boxes {
			values := s.enclose(p, box)
			if !s.isAllowed(values.Lo, p, box) {
				queue.push(cell{box: box, priority: -values.Lo})
			}
		}
		if len(queue) == 0 {
			return nil, false
		}
		box := queue.pop().box
		for _, x := range cornersAndCentre(box) {
			value, definedness := bound.Of(p).Enclose(x...)
			if definedness == eval.Defined && value.Hi < -s.rounding(p, eval.PointBox(x)) {
				return x, true
			}
		}
		s.work -= int64(2000 + 600*p.Len())
		boxes = s.halve(p, box)
		if s.work <= stop || boxes == nil {
			return box.Centre(), false
		}
	}
}

func cornersAndCentre(box eval.Box) [][]float64 {
	points := box.Diagonal()
	return [][]float64{points[0], points[2], points[1]}
}

// enclose bounds p on box, by a Taylor model if intervals allow a negative value.
func (s *signProof) enclose(p *eval.Program, box eval.Box) interval.Interval {
	values, _ := p.Range(box)
	if values.Lo >= 0 {
		return values
	}
	c := bound.NewCell(bound.Of(p), box.Clone())
	if s.analyser.Enter(&c) {
		values = values.Intersect(s.analyser.Enclose(min(4, bound.MaxOrder(len(box)))).Range)
	}
	s.work -= s.analyser.TakeWork()
	return values
}

func (s *signProof) isAllowed(least float64, p *eval.Program, box eval.Box) bool {
	if least >= 0 {
		return true
	}
	allowed := least >= -s.rounding(p, box)
	s.dips = s.dips || allowed
	return allowed
}

// halve cuts box across the widest axis that p reads. It returns nil if no such axis has a float inside.
func (s *signProof) halve(p *eval.Program, box eval.Box) []eval.Box {
	axis, widest := -1, 0.0
	for _, n := range p.Nodes {
		if n.Form != eval.FormVar {
			continue
		}
		side := box[n.Index]
		share := side.Width() / s.domain[n.Index].Width()
		if share > widest && side.Lo < side.Mid() && side.Mid() < side.Hi {
			axis, widest = int(n.Index), share
		}
	}
	if axis < 0 {
		return nil
	}
	lower, upper := box.Halves(axis)
	return []eval.Box{lower, upper}
}

// rounding returns how far p moves, at the least on box and to first order, if each constant and each end of the
// domain is off by a few units in its last place. This defines what counts as 0; no error bound rests on it.
func (s *signProof) rounding(p *eval.Program, box eval.Box) float64 {
	const share = 0x1p-50
	facts := p.Facts(box)
	moves := make([]float64, len(p.Nodes))
	for r := range p.Nodes {
		n := &p.Nodes[r]
		args := p.ArgsOf(n)
		move := 0.0
		switch n.Form {
		case eval.FormVar:
			move = share * s.domain[n.Index].Mag()
		case eval.FormAffine:
			move = share * math.Abs(n.Bias.Hi)
			for k, w := range p.WeightsOf(n) {
				move = math.FMA(math.Abs(w), math.FMA(share, facts[args[k]].Mig(), moves[args[k]]), move)
			}
		case eval.FormMul:
			a, b := args[0], args[1]
			move = math.FMA(facts[a].Mig()+moves[a], moves[b], facts[b].Mig()*moves[a])
		case eval.FormDiv:
			move = moves[args[0]] / facts[args[1]].Mag()
		case eval.FormFunction:
			slope := eval.FunctionFact(&eval.Node{Form: eval.FormFunction, Op: n.Op, Index: n.Index + 1}, facts[args[0]])
			// A steep feature moves far with its position, but is no less negative for that.
			move = slope.Mig() * min(moves[args[0]], 0x1p-40)
		case eval.FormAbs:
			move = moves[args[0]]
		case eval.FormSelect, eval.FormMax, eval.FormRelu:
			arg, _, passes := p.PassesThrough(n, facts)
			if passes {
				move = moves[arg]
			} else if n.Form != eval.FormRelu {
				move = min(moves[args[1]], moves[args[2]])
			}
		}
		if move <= math.MaxFloat64 {
			moves[r] = move
		}
	}
	return moves[p.Result()]
}

// A condition says that sign times a node is not negative.
type condition struct {
	node eval.Ref
	sign float64
}

// byParts reports whether node r is proved not negative wherever the conditions hold.
func (s *signProof) byParts(r eval.Ref, given []condition) bool {
	if s.work <= 0 {
		return false
	}
	s.work -= 1000
	n := &s.formula.Nodes[r]
	args := s.formula.ArgsOf(n)
	proved := false
	switch n.Form {
	case eval.FormMul, eval.FormDiv:
		// Where one factor is a comparison, the other counts only if that is true.
		proved = s.byParts(args[0], s.with(given, args[1], true)) && s.byParts(args[1], s.with(given, args[0], true))
	case eval.FormSelect:
		proved = s.byParts(args[1], s.with(given, args[0], true)) && s.byParts(args[2], s.with(given, args[0], false))
	case eval.FormAffine:
		proved = n.Bias.Hi >= 0 && !slices.ContainsFunc(s.formula.WeightsOf(n), func(w float64) bool { return w < 0 }) &&
			!slices.ContainsFunc(args, func(arg eval.Ref) bool { return !s.byParts(arg, given) })
	}
	if proved {
		return true
	}
	// Where a condition holds, r is at least r less the condition's value. A sign of 0 tries r itself.
	return slices.ContainsFunc(append(slices.Clip(given), condition{r, 0}), func(c condition) bool {
		b := eval.NewBuilder(s.formula.Dim())
		terms := []eval.Ref{b.Inline(s.formula.Part(r), b.Vars()), b.Inline(s.formula.Part(c.node), b.Vars())}
		doubt, _ := s.byHalving(b.Program(b.Affine(0, []float64{1, -c.sign}, terms)))
		return doubt == nil
	})
}

// with adds to the conditions what follows from node r being true, or false, if it is a comparison.
func (s *signProof) with(given []condition, r eval.Ref, truth bool) []condition {
	p := s.formula
	n := &p.Nodes[r]
	switch {
	case n.Form == eval.FormStep && truth:
		return append(slices.Clip(given), condition{p.Arg(n, 0), 1})
	case n.Form == eval.FormStep:
		return append(slices.Clip(given), condition{p.Arg(n, 0), -1})
	case n.Form == eval.FormAffine && n.Count == 1 && n.Bias.Is(1) && p.Weight(n, 0).Is(-1) && p.Nodes[p.Arg(n, 0)].Form == eval.FormStep:
		return s.with(given, p.Arg(n, 0), !truth)
	}
	return given
}
