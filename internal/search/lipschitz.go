package search

import (
	"context"
	"math"
	"strconv"

	"approx/eval"
	"approx/eval/continuity"
	"approx/eval/interval"
	"approx/eval/singular"
)

// Constant encloses a Lipschitz constant. Where a target's branches meet only up to the rounding of
// their constants, it is that of the function with those jumps closed.
type Constant struct {
	// Upper is +Inf where no bound was proved.
	Upper float64
	// Lower is reached at At. A jump or a cusp there makes it +Inf.
	Lower float64
	At    []float64
	// OutOfBudget says that the search for the steepest slope was cut short, so more effort would do more.
	OutOfBudget bool
}

const (
	// Tight enough that ⌈L·W/ε⌉ costs no node, since counts snap within one part in 1e12.
	constantPrecision = 1e-13
	constantBudget    = 1e8
	minConstantBudget = 2e5
	// A proof of continuity is all or nothing, so even a quick derivation gives it this much.
	minContinuityBudget = 1e7
	// The second derivatives of more variables than this are too many.
	maxHessianDim = 8
)

// Lipschitz encloses g's Lipschitz constant in the max norm. If g is continuous, that is the sup of
// the sum of its partial derivatives' magnitudes.
func Lipschitz(ctx context.Context, g *eval.Program, domain eval.Box, s Settings) (Constant, error) {
	return steepest(ctx, []*eval.Program{g}, continuity.Of(g, domain, continuityWork(s)), domain, s)
}

// LipschitzDerivative encloses the sup of the sum of g's second partial derivatives' magnitudes, if g
// and its gradient are continuous.
func LipschitzDerivative(ctx context.Context, g *eval.Program, domain eval.Box, s Settings) (Constant, error) {
	jumps := continuity.Of(g, domain, continuityWork(s))
	if len(domain) > maxHessianDim {
		return unprovedWhere(jumps, domain, s), nil
	}
	gradient, ok := g.Gradient()
	if !ok {
		return unprovedWhere(jumps, domain, s), nil
	}
	for _, partial := range gradient {
		kinks := continuity.OfDerivative(partial, domain, continuityWork(s)/int64(len(domain)))
		jumps = jumps.And(kinks)
	}
	return steepest(ctx, gradient, jumps, domain, s)
}

func constantWork(s Settings) int64 {
	if s.Effort == 0 {
		return constantBudget
	}
	return int64(min(max(constantBudget*s.Effort, minConstantBudget), 1e17))
}

func continuityWork(s Settings) int64 { return max(10*constantWork(s), minContinuityBudget) }

// unproved is all that is known of a constant without looking at slopes.
func unproved(jumps continuity.Report) Constant {
	if jumps.Verdict == continuity.Jumps {
		return Constant{Lower: math.Inf(1), Upper: math.Inf(1), At: jumps.At}
	}
	return Constant{Upper: math.Inf(1)}
}

// steepest encloses the sup of the summed magnitudes of all the functions' partial derivatives.
func steepest(ctx context.Context, functions []*eval.Program, jumps continuity.Report, domain eval.Box, s Settings) (Constant, error) {
	slope, ok := summedSlopes(functions, domain)
	if ok && s.Where != nil {
		return steepestWhere(ctx, slope, jumps, domain, s)
	}
	if !ok || jumps.Verdict == continuity.Jumps {
		return unprovedWhere(jumps, domain, s), nil
	}
	search := newExactSup(slope, domain, s.Jobs)
	done, err := search.advance(ctx, turn{work: constantWork(s), precision: max(s.Precision, constantPrecision)})
	found := search.bounds()
	if math.IsInf(found.Upper, 1) && len(domain) == 1 && found.Doubt != nil {
		at, ok := findCusp(slope, found.Doubt[0], domain[0])
		if ok {
			return Constant{Lower: math.Inf(1), Upper: math.Inf(1), At: []float64{at}}, err
		}
	}
	k := Constant{Upper: found.Upper, Lower: found.Lower, At: found.At, OutOfBudget: done >= constantWork(s)}
	if slope.MayJump() {
		k.Lower, k.At = attained(slope, domain, found)
	}
	if jumps.Verdict == continuity.MayJump {
		k.Upper = math.Inf(1)
	}
	return k, err
}

// summedSlopes returns a program whose magnitude is the sum of those of the functions' partial derivatives.
func summedSlopes(functions []*eval.Program, domain eval.Box) (*eval.Program, bool) {
	b := eval.NewBuilder(len(domain))
	sum := b.Const(0)
	for _, f := range functions {
		partials, ok := f.Gradient()
		if !ok {
			return nil, false
		}
		if len(domain) == 1 {
			return partials[0].GuardRoots(domain), true
		}
		for _, partial := range partials {
			magnitude := b.Apply(eval.Abs, b.Inline(partial, b.Vars()))
			sum = b.Affine(0, []float64{1, 1}, []eval.Ref{sum, magnitude})
		}
	}
	return b.Program(sum).ByCases(domain), true
}

// findCusp looks beside a place for a point near which a slope is proved to have no bound.
// If it had one, each of its powers would have a finite integral.
func findCusp(slope *eval.Program, place, domain interval.Interval) (at float64, ok bool) {
	const squarings = 5
	precision := 0x1p-44 * domain.Mag()
	place = place.Widen(precision).Intersect(domain)
	b := eval.NewBuilder(1)
	power := b.Inline(slope, b.Vars())
	for range squarings {
		power = b.Apply(eval.Mul, power, power)
		f := singular.OfProgram(b.Program(power))
		if !divergesOn(f, place) {
			continue
		}
		for place.Width() > precision && place.Gaps() > 2 {
			lower := interval.Interval{Lo: place.Lo, Hi: place.Mid()}
			if divergesOn(f, lower) {
				place = lower
			} else {
				place.Lo = lower.Hi
			}
		}
		return shortestIn(place), true
	}
	return 0, false
}

// shortestIn returns a number of side that takes few digits to write.
func shortestIn(side interval.Interval) float64 {
	if side.Contains(0) {
		return 0
	}
	for digits := 1; ; digits++ { // 17 digits give the middle itself
		x, _ := strconv.ParseFloat(strconv.FormatFloat(side.Mid(), 'g', digits, 64), 64)
		if side.Contains(x) {
			return x
		}
	}
}

func divergesOn(f *singular.Function, side interval.Interval) bool {
	integral, ok := f.Integrate(singular.Between(eval.Fact{Interval: side}), true)
	return ok && integral.Diverges
}

// attained is attainedNear, but also tries the cell that is still in doubt. A slope that is steepest
// beside a kink, as elu's second is, has no witness on it.
func attained(slope *eval.Program, domain eval.Box, found Bounds) (lower float64, at []float64) {
	lower, at = attainedNear(slope, domain, found)
	if found.Doubt == nil || lower >= found.Upper*(1-constantPrecision) {
		return lower, at
	}
	lowest, highest := make([]float64, len(domain)), make([]float64, len(domain))
	for axis, side := range found.Doubt {
		lowest[axis] = side.Lo
		highest[axis] = side.Hi
	}
	for _, corner := range [][]float64{lowest, highest} {
		own, place := attainedNear(slope, domain, Bounds{Lower: found.Upper, At: corner})
		if own > lower {
			lower, at = own, place
		}
	}
	return lower, at
}

// attainedNear returns a slope that the target really has, at or beside the point that the search found.
// At the point itself the slope's program may follow a branch that holds nowhere else: it gives
// 5 for x == 0 ? 5*x : 0.
func attainedNear(slope *eval.Program, domain eval.Box, found Bounds) (lower float64, at []float64) {
	if found.At == nil {
		return 0, nil
	}
	try := func(x []float64) {
		limits, definedness := continuity.Limits(slope, x)
		if definedness == eval.Defined && limits.Mig() > lower {
			lower, at = limits.Mig(), x
		}
	}
	try(found.At)
	const directions = 8
	for _, distance := range []float64{0x1p-60, 0x1p-50, 0x1p-40, 0x1p-20} {
		for k := 1; k <= directions && lower < found.Lower*(1-constantPrecision); k++ {
			try(stepped(found.At, distance, domain, k))
		}
	}
	return lower, at
}

// stepped moves x by up to a share of each side, in the k-th of some scattered directions.
func stepped(x []float64, share float64, domain eval.Box, k int) []float64 {
	moved := domain.Scattered(k)
	for axis, side := range domain {
		step := float64(share * (moved[axis] - side.Mid()))
		moved[axis] = min(max(x[axis]+step, side.Lo), side.Hi)
	}
	return moved
}
