package search

import (
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
)

// Constant encloses a Lipschitz constant.
type Constant struct {
	// Upper is +Inf where no bound was proved.
	Upper float64
	// Lower is reached at At. A jump there makes it +Inf.
	Lower float64
	At    []float64
}

const (
	// Tight enough that ⌈L·W/ε⌉ costs no node, since counts snap within one part in 1e12.
	constantPrecision = 1e-13
	constantBudget    = 1e8
	minConstantBudget = 2e5
	// Continuity is checked at up to this many kinks and jumps.
	maxBreaks = 20000
	// The second derivatives of more variables than this are too many.
	maxHessianDim = 8
)

// Lipschitz encloses g's Lipschitz constant in the max norm: the sup of the sum of its partial
// derivatives' magnitudes, if g is continuous.
func Lipschitz(ctx context.Context, g *eval.Program, domain eval.Box, s Settings) (Constant, error) {
	return steepest(ctx, []*eval.Program{g}, domain, s)
}

// LipschitzDerivative encloses the sup of the sum of g's second partial derivatives' magnitudes, if g
// and its gradient are continuous.
func LipschitzDerivative(ctx context.Context, g *eval.Program, domain eval.Box, s Settings) (Constant, error) {
	broken, continuous := findJump(g, domain)
	if !continuous || len(domain) > maxHessianDim {
		return broken, nil
	}
	gradient, ok := g.Gradient()
	if !ok {
		return Constant{Upper: math.Inf(1)}, nil
	}
	return steepest(ctx, gradient, domain, s)
}

// steepest encloses the sup of the summed magnitudes of all the functions' partial derivatives.
func steepest(ctx context.Context, functions []*eval.Program, domain eval.Box, s Settings) (Constant, error) {
	b := eval.NewBuilder(len(domain))
	sum, continuous := b.Const(0), true
	for _, f := range functions {
		broken, ok := findJump(f, domain)
		if broken.At != nil {
			return broken, nil
		}
		partials, differentiable := f.Gradient()
		if continuous = continuous && ok; !differentiable {
			return Constant{Upper: math.Inf(1)}, nil
		}
		for _, partial := range partials {
			slope := b.Inline(partial, b.Vars())
			if len(domain) > 1 { // Sup takes the magnitude of a lone one
				slope = b.Apply(eval.Abs, slope)
			}
			sum = b.Affine(0, []float64{1, 1}, []eval.Ref{sum, slope})
		}
	}
	search := newExactSup(b.Program(sum), domain, s.Jobs)
	budget := int64(constantBudget)
	if s.Effort != 0 {
		budget = int64(min(max(constantBudget*s.Effort, minConstantBudget), 1e18))
	}
	_, err := search.advance(ctx, turn{work: budget, precision: max(s.Precision, constantPrecision)})
	found := search.bounds()
	if !continuous || (found.At != nil && isCusp(search.original, domain, found)) {
		found.Upper = math.Inf(1)
	}
	return Constant{Upper: found.Upper, Lower: found.Lower, At: found.At}, err
}

// isCusp reports whether the steepest slope holds for only a few floats. It is then infinite
// between them, as that of sqrt(abs(x)) is at 0.
func isCusp(slope *eval.Program, domain eval.Box, steepest Bounds) bool {
	for axis, side := range domain {
		x, falls := slices.Clone(steepest.At), true
		centre := x[axis]
		for _, sign := range []float64{-1, 1} {
			x[axis] = math.FMA(sign*0x1p16, interval.Up(math.Abs(centre))-math.Abs(centre), centre)
			if side.Contains(x[axis]) {
				near, _ := bound.Of(slope).Enclose(x...)
				falls = falls && near.Mag() < steepest.Lower*0.9
			}
		}
		if falls {
			return true
		}
	}
	return false
}

// findJump reports whether f is continuous to within rounding. If not, it returns an infinite
// constant, with the point where it found a jump. In several variables a program that
// may jump is never found continuous.
func findJump(f *eval.Program, domain eval.Box) (broken Constant, continuous bool) {
	broken.Upper = math.Inf(1)
	special := bound.Of(f).Specialise(domain)
	if !special.MayJump() {
		return broken, true
	} else if len(domain) > 1 {
		return findJumpOnLines(f, domain), false
	}
	side := domain[0]
	breaks, complete := fast.From(special).Breaks(side.Lo, side.Hi, maxBreaks)
	at := func(x float64) float64 { return fast.From(special).At(min(max(x, side.Lo), side.Hi)) }
	size := 0.0
	for k := range 17 {
		size = max(size, math.Abs(at(math.FMA(float64(k)/16, side.Width(), side.Lo))))
	}
	for _, x := range breaks {
		// A slope changes f between neighbouring floats about as much as between the next ones out. A jump does not.
		step := max(interval.Up(math.Abs(x))-math.Abs(x), 0x1p-60*side.Width())
		before, left, right, after := at(x-8*step), at(x-4*step), at(x+4*step), at(x+8*step)
		allowed := math.FMA(0x1p-44, max(size, math.Abs(left)), 16*(math.Abs(left-before)+math.Abs(after-right)))
		for _, near := range []float64{x + 4*step, x, interval.Down(x)} {
			if change := math.Abs(at(near) - left); change > allowed && !bound.Of(f).Open(near) {
				return Constant{Upper: math.Inf(1), Lower: math.Inf(1), At: []float64{x}}, false
			} else if math.IsNaN(change + allowed) {
				complete = false
			}
		}
	}
	return broken, complete
}

// findJumpOnLines looks along a few lines parallel to each axis.
func findJumpOnLines(f *eval.Program, domain eval.Box) Constant {
	for axis := range min(len(domain), maxHessianDim) {
		for _, share := range []float64{0.47, 0.09, 0.88} {
			b := eval.NewBuilder(1)
			x, args := make([]float64, len(domain)), make([]eval.Ref, len(domain))
			for j, side := range domain {
				x[j] = min(math.FMA(share+float64(0.01*float64(j%8)), side.Width(), side.Lo), side.Hi)
				args[j] = b.Const(x[j])
			}
			args[axis] = b.Var(0)
			if broken, _ := findJump(b.Program(b.Inline(f, args)), domain[axis:axis+1]); broken.At != nil {
				x[axis], broken.At = broken.At[0], x
				return broken
			}
		}
	}
	return Constant{Upper: math.Inf(1)}
}
