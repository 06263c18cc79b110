package eval

import (
	"math"

	"approx/eval/interval"
)

// A guard such as abs(u) < 1 says that u never equals an end of its range. The rules here carry that on to
// 1 − u², so that the guarded 1/(1 − u²) is known to be defined. An interval's ends are rounded outwards, so a
// value that stays short of the exact end stays short of the rounded one.

// Longer sums are layers of networks, where nothing is guarded and the rule would only cost time.
const maxOpenTerms = 4

// IsLogOrRoot reports whether n is one of the strictly rising functions that a floor is often taken of.
func (n *Node) IsLogOrRoot() bool {
	return n.Form == FormFunction && n.Index == 0 && (n.Op == Log || n.Op == Log2 || n.Op == Log10 || n.Op == Sqrt || n.Op == Cbrt)
}

// openEnds reports which ends of n's span its value never equals, given the same of its arguments.
func (g *Graph) openEnds(n *Node, span interval.Interval, facts []Fact) (aboveLo, belowHi bool) {
	switch {
	case n.Form == FormAffine && n.Count <= maxOpenTerms:
		for k, arg := range g.ArgsOf(n) {
			x := &facts[arg]
			if !x.AboveLo && !x.BelowHi {
				continue
			}
			w := g.Weight(n, k).Interval()
			aboveLo = aboveLo || w.Lo > 0 && x.AboveLo || w.Hi < 0 && x.BelowHi
			belowHi = belowHi || w.Lo > 0 && x.BelowHi || w.Hi < 0 && x.AboveLo
		}
	case n.Form == FormDiv && facts[g.Arg(n, 1)].IsPoint():
		x, divisor := &facts[g.Arg(n, 0)], facts[g.Arg(n, 1)].Lo
		aboveLo = divisor > 0 && x.AboveLo || divisor < 0 && x.BelowHi
		belowHi = divisor > 0 && x.BelowHi || divisor < 0 && x.AboveLo
	case n.Form == FormAbs || n.Form == FormMul && g.Arg(n, 0) == g.Arg(n, 1):
		// Both rise with the magnitude.
		x := &facts[g.Arg(n, 0)]
		aboveLo = x.Lo >= 0 && x.AboveLo || x.Hi <= 0 && x.BelowHi
		belowHi = (x.BelowHi || x.Hi < -x.Lo) && (x.AboveLo || -x.Lo < x.Hi)
	case n.IsLogOrRoot():
		// It rises strictly. So log2(x) is under 2 at the float before 4, although it is rounded up to 2: at the next float
		// it is still at most 2. Only whole ends are tried, since those are where a floor jumps.
		x, enclose := &facts[g.Arg(n, 0)], n.Smooth().enclose
		aboveLo = x.Lo > 0 && span.Lo == math.Trunc(span.Lo) && (x.AboveLo || enclose(interval.Point(interval.Down(x.Lo))).Lo >= span.Lo)
		belowHi = x.Lo > 0 && span.Hi == math.Trunc(span.Hi) && (x.BelowHi || enclose(interval.Point(interval.Up(x.Hi))).Hi <= span.Hi) && span.IsFinite()
	}
	return aboveLo, belowHi
}
