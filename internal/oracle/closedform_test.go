package oracle

import (
	"fmt"
	"math"
	"math/bits"
)

// Each family returns a problem whose target is the error, and whose norm is known.
var families = []func(dice) problem{thinTent, thinBell, halfSpace, rampForStep, powerSingularity, pole, betaMoment, densityMoment, exchangeable}

// known sets the error from its sup, its mean magnitude and its mean square, whichever the norm asks for.
func (p problem) known(sup, mean, meanSquare number) problem {
	switch p.norm {
	case "sup":
		p.least = sup
	case "L1":
		p.least = mean
	default:
		p.least = root(meanSquare)
	}
	p.most = p.least
	return p
}

func (d dice) anyNorm() problem {
	return problem{domain: d.domain(d.dim()), norm: pick(d, "sup", "L1", "L2")}
}

// thinTent has height 1 and half-width 1/k. Its tip need not be a float.
func thinTent(d dice) problem {
	p := d.anyNorm()
	axis := d.IntN(len(p.domain))
	k := d.steepness()
	t := shift(scale(k, shift(variable(axis), -d.inside(p.domain[axis]))), pick(d, 0, 0.3, 2.5))
	p.target = call("relu", subtract(constant(1), call("abs", t)))
	if d.oneIn(2) {
		p.target = affine([]float64{1, -2, 1}, []*tree{call("relu", shift(t, 1)), call("relu", t), call("relu", shift(t, -1))}, 0)
	}
	area := over(exact(1), times(exact(k), p.domain[axis].length()))
	return p.known(exact(1), area, over(times(exact(2), area), exact(3)))
}

// thinBell is 1 on a plane, or where a square is 2.
func thinBell(d dice) problem {
	p := problem{domain: d.domain(d.dim()), norm: "sup"}
	t := d.crossing(p.domain)
	if d.oneIn(3) {
		p.domain[0] = side{1, 2}
		t = shift(multiply(variable(0), variable(0)), -2)
	}
	t = scale(d.steepness(), t)
	square := multiply(t, t)
	p.target = pick(d, call("exp", scale(-1, square)), call("/", constant(1), shift(square, 1)))
	return p.known(exact(1), nil, nil)
}

// halfSpace is a step or a ReLU of an affine function, whose weights may be tiny.
func halfSpace(d dice) problem {
	p := d.anyNorm()
	weights, bias := d.plane(p.domain)
	t := affine(weights, variables(len(weights)), bias)
	if d.oneIn(2) {
		p.target = call("step", scale(pick(d, 1, 1e-305, 1e300), t))
		share := meanPositivePower(p.domain, weights, bias, 0)
		return p.known(exact(1), share, share)
	}
	p.target = call("relu", t)
	top := exact(bias)
	for axis, s := range p.domain {
		top = plus(top, larger(times(exact(weights[axis]), exact(s.lo)), times(exact(weights[axis]), exact(s.hi))))
	}
	return p.known(top, meanPositivePower(p.domain, weights, bias, 1), meanPositivePower(p.domain, weights, bias, 2))
}

// meanPositivePower returns the mean of relu(w·x + b)^n. Integrating along each axis in turn raises the
// power by one and leaves a signed sum over the corners.
func meanPositivePower(domain []side, weights []float64, bias float64, n int) number {
	sum := exact(0)
	for corner := range uint(1) << len(domain) {
		t := exact(bias)
		for axis, s := range domain {
			t = plus(t, times(exact(weights[axis]), exact([]float64{s.hi, s.lo}[corner>>axis&1])))
		}
		term := wholePower(larger(t, exact(0)), n+len(domain))
		sum = plus(sum, times(exact(float64(1-bits.OnesCount(corner)%2*2)), term))
	}
	for axis, s := range domain {
		sum = over(sum, times(times(exact(weights[axis]), s.length()), exact(float64(n+axis+1))))
	}
	return sum
}

// rampForStep is a step less a steep ramp. Halfway up, the ramp is 1/2 from either side of the step.
func rampForStep(d dice) problem {
	p := problem{domain: d.domain(d.dim()), norm: "sup", least: exact(0.5), most: exact(1)}
	t := d.crossing(p.domain)
	steep := shift(scale(d.steepness(), t), pick(d, 0, 0.5, 1))
	p.target = subtract(call("step", t), subtract(call("relu", steep), call("relu", shift(steep, -1))))
	return p
}

// powerSingularity is |w·x + b|^q, which is integrable only for q > −1.
func powerSingularity(d dice) problem {
	p := problem{domain: d.domain(pick(d, 1, 1, 1, 2)), norm: pick(d, "L1", "L2")}
	s := p.domain[0]
	weights, bias := d.plane(p.domain[:1])
	if d.oneIn(3) {
		weights[0] = 1
		bias = -pick(d, s.lo, s.hi)
	}
	q := pick(d, -0.1, -0.25, -0.45, -0.5, -0.9, -0.999, -1, -1.001, 0.01)
	distance := call("abs", affine(weights, variables(1), bias))
	p.target = branch(distance, call("^", distance, constant(q)), constant(0))
	mean := func(q float64) number {
		if q <= -1 {
			return exact(math.Inf(1))
		}
		raised := plus(exact(q), exact(1))
		primitive := func(x float64) number { return realPower(at([]number{exact(x)}).of(distance), raised) }
		return over(plus(primitive(s.lo), primitive(s.hi)), times(times(raised, exact(math.Abs(weights[0]))), s.length()))
	}
	return p.known(nil, mean(q), mean(2*q))
}

// pole is unbounded, and not integrable, at a point that is no float.
func pole(d dice) problem {
	p := d.anyNorm()
	p.domain[0] = side{1, 2}
	x := variable(0)
	vanishing := pick(d, shift(multiply(x, x), -2), shift(scale(3, x), -4), call("sin", scale(2, x)), shift(call("exp", x), -5))
	p.target = call("/", constant(pick(d, 1, 1e-30)), vanishing)
	if d.oneIn(4) {
		p.target = call("tan", x)
	}
	if p.norm == "sup" && d.oneIn(3) {
		p.target = call("log", call("abs", vanishing))
	}
	infinite := exact(math.Inf(1))
	return p.known(infinite, infinite, infinite)
}

func (d dice) unitCube(dim int) problem {
	p := problem{domain: make([]side, dim), norm: pick(d, "L1", "L2")}
	for axis := range p.domain {
		p.domain[axis] = side{0, 1}
	}
	return p
}

func (d dice) shape() float64 { return pick(d, 0.001, 0.02, 0.3, 0.5, 1, 2, 7.5, 400) }

// product sets the target to the product of the variables, given the first two moments of each.
func (p problem) product(mean, meanSquare number) problem {
	p.target = variable(0)
	for _, x := range variables(len(p.domain))[1:] {
		p.target = multiply(p.target, x)
	}
	return p.known(nil, wholePower(mean, len(p.domain)), wholePower(meanSquare, len(p.domain)))
}

// betaMoment has E x = α/(α + β) and E x² = E x·(α + 1)/(α + β + 1) on each axis.
func betaMoment(d dice) problem {
	p := d.unitCube(d.dim())
	alpha, beta := d.shape(), d.shape()
	p.measure = fmt.Sprintf("{kind: beta, alpha: %v, beta: %v}", alpha, beta)
	total := plus(exact(alpha), exact(beta))
	mean := over(exact(alpha), total)
	return p.product(mean, times(mean, over(plus(exact(alpha), exact(1)), plus(total, exact(1)))))
}

// densityMoment has the density c + x on each axis, so E xⁿ = (c/(n + 1) + 1/(n + 2))/(c + 1/2).
func densityMoment(d dice) problem {
	p := d.unitCube(d.dim())
	c := pick(d, 0, 0.1, 3)
	density := constant(pick(d, 1, 1e-200, 1e200))
	for _, x := range variables(len(p.domain)) {
		density = multiply(density, shift(x, c))
	}
	p.measure = fmt.Sprintf("{kind: density, formula: %q}", density)
	moment := func(n float64) number {
		return over(plus(over(exact(c), exact(n+1)), over(exact(1), exact(n+2))), plus(exact(c), exact(0.5)))
	}
	return p.product(moment(1), moment(2))
}

// exchangeable is 1 where the first of n variables with one continuous law is the largest, which has probability 1/n.
func exchangeable(d dice) problem {
	p := d.unitCube(2 + d.IntN(5))
	p.measure = pick(d, "uniform",
		fmt.Sprintf("{kind: beta, alpha: %v, beta: %v}", d.shape(), d.shape()),
		fmt.Sprintf("{kind: normal, mean: %v, sd: %v}", pick(d, 0, 0.3, 1, 2), pick(d, 1e-5, 0.1, 10)))
	rest := variable(1)
	for _, x := range variables(len(p.domain))[2:] {
		rest = call("max", rest, x)
	}
	p.target = branch(subtract(variable(0), rest), constant(1), constant(0))
	share := over(exact(1), exact(float64(len(p.domain))))
	return p.known(nil, share, share)
}

// closedForm returns a problem of some family, disguised.
func closedForm(d dice) problem {
	p := pick(d, families...)(d)
	p.approximant = constant(0)
	if d.oneIn(3) {
		p.target = multiply(p.target, d.alwaysOne(p.domain))
	}
	if d.oneIn(3) {
		p.approximant = d.alwaysZero(p.domain)
	}
	if d.oneIn(3) {
		common := call(pick(d, "sin", "abs", "tanh"), d.crossing(p.domain))
		p.target = add(p.target, common)
		p.approximant = add(common, p.approximant)
	}
	if d.oneIn(2) {
		p.target, p.approximant = p.approximant, p.target
	}
	if d.oneIn(3) {
		p.rescale(pick(d, 1e-300, 1e-170, 1e-30, 1e160, 1e300))
	}
	return p
}

// rescale multiplies the error by c. A constant is 0 here, so its product is exact.
func (p *problem) rescale(c float64) {
	p.target = scale(c, p.target)
	p.approximant = scale(c, p.approximant)
	p.least = times(exact(c), p.least)
	p.most = times(exact(c), p.most)
}

// alwaysOne is a switch whose argument is constant, or nearly so, and within rounding of 0.
func (d dice) alwaysOne(domain []side) *tree {
	x := variable(d.IntN(len(domain)))
	// Three times the float 0.1 lies between the float 0.3 and the next one.
	threeTenths := scale(3, shift(scale(pick(d, 0, 1e-300, 1e-20), x), 0.1))
	return pick(d,
		call("step", shift(threeTenths, -0.3)),
		subtract(constant(1), call("step", shift(threeTenths, -math.Nextafter(0.3, 1)))),
		call("floor", shift(scale(1e-30, multiply(x, x)), 1)),
		call("step", subtract(shift(x, 0.1), shift(x, 0.1))))
}

// alwaysZero is a sum of terms that cancel, with weights up to 2²⁰⁰.
func (d dice) alwaysZero(domain []side) *tree {
	t := d.crossing(domain)
	big := pick(d, 1e8, 0x1p53, 0x1p100, 0x1p200)
	wave := call("sin", t)
	return pick(d,
		affine([]float64{big, -big, -big}, []*tree{call("relu", t), call("relu", scale(-1, t)), t}, 0),
		affine([]float64{big, 0x1p60, 1, -0x1p60, -big, -1}, []*tree{wave, wave, wave, wave, wave, wave}, 0),
		subtract(shift(shift(t, big), -big), t))
}
