package oracle

import (
	"math"
	"slices"
)

// band is the widest that the leniency at a jump may be, as a share of a variable's largest magnitude.
const band = 0x1p-48

// attained returns an error that occurs at some real point. It looks at corners, at random points, and
// on and beside the places where a switch turns or a square vanishes.
func (d dice) attained(difference *tree, domain []side) number {
	nodes := difference.nodes()
	var points [][]number
	for range 6 {
		points = append(points, d.point(domain))
	}
	turning := turningArguments(nodes)
	d.Shuffle(len(turning), func(i, j int) { turning[i], turning[j] = turning[j], turning[i] })
	for _, argument := range turning[:min(len(turning), 5)] {
		points = append(points, d.nearZero(argument, domain)...)
	}
	worst := exact(0)
	for _, x := range points {
		if magnitude(at(x).of(difference)).Cmp(worst) > 0 {
			worst = larger(worst, lenientError(difference, nodes, x, domain))
		}
	}
	return worst
}

func turningArguments(nodes []*tree) (arguments []*tree) {
	for _, n := range nodes {
		isSquare := n.op == "*" && n.args[0] == n.args[1]
		if n.jumps() || n.op == "relu" || n.op == "abs" || isSquare {
			arguments = append(arguments, n.args[0])
		}
	}
	return arguments
}

func (d dice) point(domain []side) []number {
	x := make([]number, len(domain))
	for axis, s := range domain {
		share := pick(d, 0, 1, d.Float64())
		x[axis] = plus(exact(s.lo), times(exact(share), s.length()))
	}
	return x
}

// nearZero bisects a random segment to far below the spacing of floats, and returns points around
// the place where argument changes sign.
func (d dice) nearZero(argument *tree, domain []side) (points [][]number) {
	from, to := d.point(domain), d.point(domain)
	sign := func(x []number) int { return at(x).of(argument).Sign() }
	first := sign(from)
	for tries := 0; sign(to) == first; tries++ {
		if tries == 6 {
			return nil
		}
		to = d.point(domain)
	}
	along := func(share number) []number {
		share = smaller(larger(share, exact(0)), exact(1))
		x := make([]number, len(from))
		for axis := range x {
			x[axis] = plus(from[axis], times(share, minus(to[axis], from[axis])))
		}
		return x
	}
	share := exact(0)
	for halving := 1; halving <= 72; halving++ {
		next := plus(share, exact(math.Ldexp(1, -halving)))
		if sign(along(next)) == first {
			share = next
		}
	}
	for _, offset := range []float64{0, 0x1p-71, 0x1p-55, -0x1p-55, 0x1p-45, -0x1p-45, 0x1p-35, -0x1p-35} {
		points = append(points, along(plus(share, exact(offset))))
	}
	return points
}

// lenientError returns the least error at x over all ways to take either side of each jump within the band.
func lenientError(difference *tree, nodes []*tree, x []number, domain []side) number {
	const mostChoices = 6
	here := at(x)
	var neighbours [][2]evaluation
	for axis, s := range domain {
		step := exact(band * max(-s.lo, s.hi))
		below, above := slices.Clone(x), slices.Clone(x)
		below[axis] = minus(x[axis], step)
		above[axis] = plus(x[axis], step)
		neighbours = append(neighbours, [2]evaluation{at(below), at(above)})
	}
	var open []*tree
	var sides [][2]number
	for _, n := range nodes {
		if !n.jumps() {
			continue
		}
		argument, reach := here.of(n.args[0]), ownError(n.args[0])
		for _, pair := range neighbours {
			reach = plus(reach, larger(magnitude(minus(pair[0].of(n.args[0]), argument)), magnitude(minus(pair[1].of(n.args[0]), argument))))
		}
		low, high := unaries[n.op](minus(argument, reach)), unaries[n.op](plus(argument, reach))
		if minus(high, low).Cmp(exact(1)) > 0 {
			return exact(0) // several stairs of a floor lie in the band
		}
		if low.Cmp(high) != 0 {
			open = append(open, n)
			sides = append(sides, [2]number{low, high})
		}
	}
	if len(open) > mostChoices {
		return exact(0)
	}
	least := magnitude(here.of(difference))
	for choice := range 1 << len(open) {
		forced := at(x)
		for k, n := range open {
			forced.values[n] = sides[k][choice>>k&1]
		}
		least = smaller(least, magnitude(forced.of(difference)))
	}
	return least
}

// ownError is how far the oracle may be off on t. It cannot tell the side of a jump that is nearer than that.
func ownError(t *tree) number {
	isRounded := func(n *tree) bool { return slices.Contains([]string{"/", "sqrt", "exp", "log", "sin", "tanh"}, n.op) }
	if slices.ContainsFunc(t.nodes(), isRounded) {
		return exact(0x1p-200)
	}
	return exact(0)
}
