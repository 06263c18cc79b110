package bound

import (
	"approx/eval"
	"approx/eval/internal/scratch"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
)

// pass finds a Taylor model and a plain interval for every node, and keeps the better of what they show.
func (a *Analyser) pass(assumed assumption) (eval.Fact, taylor.Model) {
	p := a.program
	a.Graph, a.Shape = &p.Graph, a.shape()
	a.Centre, a.Radius = a.region.centre, a.region.radius
	if cap(a.Models) >= max(hugeProgram, 2*len(p.Nodes)) {
		a.Facts, a.Models = nil, nil
	}
	a.Facts, a.Models = scratch.Zeroed(a.Facts, len(p.Nodes)), scratch.Zeroed(a.Models, len(p.Nodes))
	a.assumed, a.OpenSteps = assumed, a.OpenSteps[:0]
	a.constraint = taylor.Model{}
	expansions := 0
	for r := range p.Result() + 1 {
		n, f, m := &p.Nodes[r], &a.Facts[r], &a.Models[r]
		*f = a.region.deduce(&p.Graph, r, a.Facts)
		if f.IsPoint() || f.Definedness == eval.Undefined {
			*m = taylor.Flat(f.Interval, taylor.Blame{})
			continue
		}
		*m = a.modelOf(r)
		if !m.IsFinite() {
			if expansions < maxExpansions && a.mayHideALimit(r) {
				expansions++
				a.narrowByExpansion(r)
			}
			*m = taylor.Flat(f.Interval, a.culprit(n, m.Blame))
		} else if n.Form != eval.FormVar {
			f.Narrow(a.Space.Range(m, a.shape()))
		}
		a.assumed.apply(&p.Graph, r, f)
		if assumed.holds {
			a.narrowByMultiplier(r)
		}
		switch {
		case p.lossy && f.IsFinite() && m.Centre.Err >= f.Rad(): // as a tail, the loss would look like something that a cut can mend
			*m = taylor.Constant(wide.Enclosing(f.Interval))
		case m.Tail+m.Centre.Err > f.Rad():
			*m = taylor.Flat(f.Interval, a.culprit(n, m.Blame))
		}
		if f.Definedness == eval.Doubtful {
			m.Blame = a.doubtful(n)
		}
	}
	a.Space.Work += int64(60*len(p.Nodes) + 15*p.Reads() + eval.TableWork*len(p.Tables))
	return a.Facts[p.Result()], a.Models[p.Result()]
}

// culprit returns blame if it names an axis, else the axis that an argument of n varies along most.
func (a *Analyser) culprit(n *eval.Node, blame taylor.Blame) taylor.Blame {
	args := a.program.ValueArgs(n)
	for k := len(args) - 1; k >= 0 && blame.Axis == 0; k-- {
		found := a.Space.Culprit(&a.Models[args[k]])
		blame = taylor.Blame{Axis: found.Axis, Kink: blame.Kink || found.Kink}
	}
	return blame
}

// doubtful blames what may make n undefined, since nothing else matters until that is settled.
func (a *Analyser) doubtful(n *eval.Node) taylor.Blame {
	args := a.program.ArgsOf(n)
	if n.Form == eval.FormSelect && !a.Facts[args[0]].IsPoint() {
		return a.Models[args[0]].Blame
	}
	for _, arg := range args {
		if a.Facts[arg].Definedness == eval.Doubtful {
			return a.Models[arg].Blame
		}
	}
	if n.Form == eval.FormDiv {
		return a.Space.Culprit(&a.Models[args[1]])
	}
	return a.Space.Culprit(&a.Models[args[0]])
}

// modelOf is the form's own rule, unless a quotient has a common zero to cancel.
func (a *Analyser) modelOf(r eval.Ref) taylor.Model {
	n := &a.program.Nodes[r]
	if n.Form == eval.FormDiv {
		if m, ok := a.cancelFactor(a.program.Arg(n, 0), a.program.Arg(n, 1), maxFactorDepth); ok {
			a.Facts[r].Definedness = eval.Defined
			return m
		}
	}
	return a.ModelOf(r)
}
