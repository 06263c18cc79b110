package fast

import (
	"approx/eval"
	"approx/eval/interval"
)

// IsCrowded guesses whether a program of one variable has far more than limit kinks and jumps on
// side, from two short stretches of it. That is much quicker than finding limit of them.
func (p Program) IsCrowded(side interval.Interval, limit int) bool {
	const stretches, far = 128, 2
	if p.source.Box() == nil {
		p = p.Specialise(eval.Box{side})
	}
	for _, k := range []float64{37, 90} {
		lo := side.Lo + float64(k*side.Width()/stretches)
		if _, complete := p.Breaks(lo, min(lo+side.Width()/stretches, side.Hi), far*limit/stretches); complete {
			return false
		}
	}
	return true
}
