package eval

import "approx/eval/interval"

// descent bounds a search that follows the kinks of a program of one variable, of which a deep
// network has exponentially many. Both figures are in units of Program.Len.
type descent struct {
	work int // what is left
	held int // by the programs on the way down
}

func newDescent(p *Program, kinks int) descent {
	const least, perKink, most = 1 << 22, 256, 1 << 27
	return descent{work: min(least+perKink*kinks, most) + p.Len()}
}

// within calls visit with parent specialised to side, and reports false if that is past the bounds.
func (d *descent) within(parent *Program, side interval.Interval, visit func(*Program) bool) bool {
	const overhead, mostHeld = 32, 1 << 21
	if d.work < 0 || d.held > mostHeld {
		return false
	}
	p := parent.Specialise(Box{side})
	d.work, d.held = d.work-overhead-parent.Len(), d.held+p.Len()
	ok := visit(p)
	d.held -= p.Len()
	return ok
}
