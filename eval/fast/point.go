package fast

import (
	"math"

	"approx/eval"
	"approx/eval/bound"
)

// At returns p(x), the same on every processor. An argument outside a function's domain by no more than
// rounding is on its edge. A result that is not finite in float64 is worked out again with a wider exponent, so
// NaN or an infinity means that p has no finite value at x, or that a brief effort found none.
func (p Program) At(x ...float64) float64 {
	var few [32]float64
	values := p.floats(few[:0], x)
	result := values[len(values)-1]
	if result*0 != 0 {
		result, _ = p.source.Resolve(x, p.roundingOfSum(values), bound.Brief)
	}
	return result
}

// Plain returns p(x) as float64 arithmetic leaves it, overflows and all.
func (p Program) Plain(x ...float64) float64 {
	var few [32]float64
	return p.floats(few[:0], x)[p.source.Result()]
}

// floats returns the value of each node, in buffer if they fit.
func (p Program) floats(buffer, x []float64) []float64 {
	g := p.source.Program
	values := append(buffer, make([]float64, len(g.Nodes))...)
	for i := range g.Nodes {
		values[i] = g.Float(&g.Nodes[i], values, x)
	}
	return values
}

// Accurate is At, but also makes up for cancellation and underflow, and makes a thorough effort.
// Ask [bound.Program.Resolve] whether a result that is not finite is proved.
func (p Program) Accurate(x ...float64) float64 {
	e := p.newEstimator()
	value, doubt := e.at(x)
	tolerance := p.roundingOfSum(e.values)
	if doubt <= max(tolerance, lostShare*math.Abs(value)) && value*0 == 0 {
		return value
	}
	better, ok := p.source.Resolve(x, tolerance, bound.Thorough)
	if !ok && doubt <= lostShare*p.largestTerm(e.values) && value*0 == 0 {
		return value // f − g is as good as f and g are
	}
	if !ok && p.slack() > tolerance {
		better, _ = p.source.Resolve(x, p.slack(), bound.Thorough)
	}
	return better
}

// slack returns the width of what an original program leaves open, as [eval.Builder.AddSigmoids] does. No more digits can narrow it.
func (p Program) slack() (width float64) {
	if p.source.Box() != nil {
		return 0
	}
	for i := range p.source.Nodes {
		width += 4 * p.source.Nodes[i].Bias.Err
	}
	return width
}

// lostShare is the error, relative to the size of the values, from which they are worked out again.
const lostShare = 0x1p-42

// roundingOfSum returns the error that is to be expected of a program that is a sum, such as f − g, whatever is
// left of its terms. Terms over 1 earn no more, since it is their cancelling that destroys a value.
func (p Program) roundingOfSum(values []float64) float64 {
	largest := p.largestTerm(values)
	if !(largest < 1) {
		largest = 1
	}
	return 0x1p-46 * largest
}

// largestTerm returns the size of the largest term of a program that is a sum, and else 0.
func (p Program) largestTerm(values []float64) float64 {
	return p.source.LargestTerm(func(r eval.Ref) float64 { return math.Abs(values[r]) })
}

// estimator evaluates a program in float64, and carries along an estimate of each node's rounding error.
type estimator struct {
	*eval.Program
	values, errors []float64
}

func (p Program) newEstimator() *estimator {
	count := len(p.source.Nodes)
	return &estimator{p.source.Program, make([]float64, count), make([]float64, count)}
}

// at returns the value at x and about how far off it may be, which is NaN or infinite if there is no telling.
func (e *estimator) at(x []float64) (value, doubt float64) {
	for i := range e.Nodes {
		n := &e.Nodes[i]
		e.values[i] = e.Float(n, e.values, x)
		e.errors[i] = e.errorOf(n, e.values[i])
	}
	return e.values[e.Result()], e.errors[e.Result()]
}

func (e *estimator) errorOf(n *eval.Node, value float64) float64 {
	// The side of a jump is taken as it comes out, which is what a person would expect of floor(10*x) at 0.3.
	if n.Count == 0 || e.MayJumpAt(n) {
		return 0
	}
	if n.Form == eval.FormSelect {
		return e.errors[e.Arg(n, 2-int(eval.Truth(e.values[e.Arg(n, 0)] != 0)))]
	}
	total := 0x1p-53 * math.Abs(value)
	if value == 0 && n.Form != eval.FormAffine && !n.Form.IsSwitch() {
		total = math.SmallestNonzeroFloat64 // it may have underflowed
	}
	for k, arg := range e.ArgsOf(n) {
		switch {
		case e.errors[arg] == 0:
		case n.Form == eval.FormAffine:
			total += float64(math.Abs(e.Weight(n, k).Hi) * e.errors[arg])
		case n.Count > 3: // a log-sum-exp or a Chebyshev series, which magnify no error much
			total += e.errors[arg]
		default:
			total += math.Abs(e.valueWithError(n, arg) - value)
		}
	}
	return total
}

// valueWithError returns n if arg were off by its error, and by at least one float.
func (e *estimator) valueWithError(n *eval.Node, arg eval.Ref) float64 {
	kept := e.values[arg]
	e.values[arg] = max(kept+e.errors[arg], math.Nextafter(kept, math.Inf(1)))
	value := e.Float(n, e.values, nil)
	e.values[arg] = kept
	return value
}

// Noise estimates how far rounding moves p's values near a point of box. It takes second differences over steps so short
// that nothing else is left in them.
func (p Program) Noise(box eval.Box, x []float64) (noise float64) {
	const steps, stepShare = 5, 0x1p-40
	var values [steps]float64
	near := make([]float64, len(x))
	for k := range values {
		for axis, side := range box {
			near[axis] = x[axis] + float64(float64(k+1)*stepShare*(side.Mid()-x[axis])) // x itself may lie at a jump
		}
		values[k] = p.Plain(near...)
	}
	for k := 2; k < steps; k++ {
		bend := math.Abs((values[k] - values[k-1]) - (values[k-1] - values[k-2]))
		if bend > noise && bend <= math.MaxFloat64 {
			noise = bend
		}
	}
	return noise
}
