package pieces

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// countSeparateKinks is a shortcut for one hidden layer, which may have millions of units. If their
// kinks are well apart from each other and from the ends, none can cancel or be due to rounding.
func countSeparateKinks(p *eval.Program, side interval.Interval) (kinks int, ok bool) {
	// A root near the domain is computed to 2⁻⁵² of its magnitude, or of the least normal float. So
	// roots that seem this far apart are further apart than twice widestReach.
	apart := 4 * widestReach * max(side.Mag(), 0x1p-1022)
	output := &p.Nodes[p.Result()]
	if output.Form != eval.FormAffine {
		return 0, false
	}
	roots := append(make([]float64, 0, output.Count+2), side.Lo)
	for k, arg := range p.ArgsOf(output) {
		unit := &p.Nodes[arg]
		if unit.Form == eval.FormVar || p.Weight(output, k).Is(0) {
			continue
		}
		if unit.Form != eval.FormRelu {
			return 0, false
		}
		z := &p.Nodes[p.Arg(unit, 0)]
		if z.Form != eval.FormAffine || z.Count != 1 || p.Nodes[p.Arg(z, 0)].Form != eval.FormVar || p.Weight(z, 0).Is(0) {
			return 0, false
		}
		slope := p.Weight(z, 0).Hi
		root := -z.Bias.Hi / slope
		isAtAnEnd := math.Abs(slope) == 1 && (root == side.Lo || root == side.Hi)
		if !isAtAnEnd && side.Lo-apart <= root && root <= side.Hi+apart {
			roots = append(roots, root)
		}
	}
	roots = append(roots, side.Hi)
	slices.Sort(roots)
	for i := 1; i < len(roots); i++ {
		if roots[i]-roots[i-1] <= apart {
			return 0, false
		}
	}
	return len(roots) - 2, true
}
