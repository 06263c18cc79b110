package bound

import (
	"approx/eval"
	"approx/eval/interval"
)

// Descent bounds a search that follows the kinks of a program of one variable, of which a deep
// Descent has exponentially many. Both figures are in units of Program.Len.
type Descent struct {
	work int // what is left
	held int // by the programs on the way down
}

func NewDescent(p *Program, kinks int) Descent {
	const least, perKink, most = 1 << 22, 256, 1 << 27
	return Descent{work: min(least+perKink*kinks, most) + p.Len()}
}

// Within calls visit with parent specialised to side, and reports false if that is past the bounds.
func (d *Descent) Within(parent *Program, side interval.Interval, visit func(*Program) bool) bool {
	const overhead, mostHeld = 32, 1 << 21
	if d.work < 0 || d.held > mostHeld {
		return false
	}
	p := parent.Specialise(eval.Box{side})
	d.work, d.held = d.work-overhead-parent.Len(), d.held+p.Len()
	ok := visit(p)
	d.held -= p.Len()
	return ok
}
