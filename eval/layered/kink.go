package layered

import (
	"math"

	"approx/eval"
	"approx/eval/interval"
)

// kink is the function below·z for z < 0 and above·z for z ≥ 0.
type kink struct{ below, above float64 }

// local describes a function f on the arguments c + t with |t| ≤ reach, but for rounding:
//
//	f = centre + slope·t + d,   |d| ≤ defect,   |d − shift − bend·t²| ≤ rest.
//
// size bounds the magnitudes of the terms from which those were computed.
type local struct {
	centre, slope, defect float64
	shift, bend, rest     float64
	size                  float64
}

// across describes k where |c| < reach, so that the kink lies inside.
func (k kink) across(c, reach float64) local {
	// Take relu(p + θ) for θ in [−1, 1]. These are about the first terms of its Chebyshev series, though any would do.
	p := c / reach
	inside := 1 - float64(p*p)
	slope := 0.5 + float64(p*(0.5+float64(0.14*inside)))
	bend := float64(0.36*inside)*math.Sqrt(inside) + 0x1p-20

	// Less slope·θ it is a V, which is least and greatest at its ends and its corner.
	left, corner, right := slope, float64(slope*p), p+1-slope
	lo, hi := min(left, corner, right), max(left, corner, right)
	// Less bend·θ² too it is two concave arcs, least at those same places. Each arc's top is at its vertex, or as near as it gets.
	least := min(left-bend, corner-float64(bend*p*p), right-bend)
	fall := min(max(-slope/(2*bend), -1), -p)
	rise := min(max((1-slope)/(2*bend), -p), 1)
	most := max(-float64(fall*(slope+float64(bend*fall))), p+float64(rise*(1-slope-float64(bend*rise))))

	// k(z) is below·z + turn·relu(z).
	turn := k.above - k.below
	scale := float64(turn * reach)
	return local{
		centre: float64(k.below*c) + float64(scale*(lo+hi)/2),
		slope:  k.below + float64(turn*slope),
		defect: math.Abs(scale) * (hi - lo) / 2,
		shift:  scale * (least + most - lo - hi) / 2,
		bend:   turn * bend / reach,
		rest:   math.Abs(scale) * (most - least) / 2,
		size:   4 * (math.Abs(k.below) + math.Abs(k.above)) * reach,
	}
}

// rays is a function that is 0 at 0, by its slopes on either side.
type rays struct{ below, above interval.Interval }

func (r rays) plus(weight interval.Interval, other rays) rays {
	return rays{r.below.Add(weight.Mul(other.below)), r.above.Add(weight.Mul(other.above))}
}

func (r rays) relu() rays {
	return rays{r.below.Min(interval.Point(0)), r.above.Max(interval.Point(0))}
}

// asKink recognises a function that is 0 at 0 and linear on either side, as a leaky ReLU is.
func asKink(f *eval.Program) (kink, bool) {
	one := interval.Point(1)
	all := make([]rays, len(f.Nodes))
	for r := range f.Nodes {
		n := &f.Nodes[r]
		args := f.ArgsOf(n)
		switch {
		case n.Form == eval.FormVar:
			all[r] = rays{one, one}
		case n.Form == eval.FormAffine && n.Bias.Is(0):
			for k, arg := range args {
				all[r] = all[r].plus(f.Weight(n, k).Interval(), all[arg])
			}
		case n.Form == eval.FormRelu:
			all[r] = all[args[0]].relu()
		case n.Form == eval.FormAbs:
			all[r] = rays{all[args[0]].below.Abs().Neg(), all[args[0]].above.Abs()}
		case n.Form == eval.FormMax:
			all[r] = all[args[2]].plus(one, all[args[0]].relu())
		default:
			return kink{}, false
		}
	}
	last := all[f.Result()]
	k := kink{below: last.below.Mid(), above: last.above.Mid()}
	// The slopes may be off by a few roundings, which a unit's allowance has room for.
	return k, last.below.Rad() <= 0x1p-48*last.below.Mig() && last.above.Rad() <= 0x1p-48*last.above.Mig()
}
