package eval

// A guard such as abs(u) < 1 says that u never equals an end of its range. The rules here carry that on to
// 1 − u², so that the guarded 1/(1 − u²) is known to be defined. An interval's ends are rounded outwards, so a
// value that stays short of the exact end stays short of the rounded one.

// Longer sums are layers of networks, where nothing is guarded and the rule would only cost time.
const maxOpenTerms = 4

// openEnds reports which ends of n's interval its value never equals, given the same of its arguments.
func (g *Graph) openEnds(n *Node, facts []Fact) (aboveLo, belowHi bool) {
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
	}
	return aboveLo, belowHi
}
