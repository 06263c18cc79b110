package construct

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/polynomial"
	"approx/internal/chebyshev"
	"approx/internal/model"
	"approx/internal/sawtooth"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "relu-deep", Help: "a deep sawtooth network with skips, for polynomials and smooth targets", Options: []spec.Option{
			sizeOption("levels", "sawteeth in each square; every level quarters the error"),
		}},
		Theorem: `The function 2·relu(t) − 4·relu(t − 1/2) is one tooth on [0, 1]. Applied k times, it gives a
sawtooth s_k. Subtract s_k(t)/4^k from t, for each k up to m, the number of levels. The result has 2m
nodes, and misses t² by exactly 4^(−m−1). Two such squares make x·y with 4m+4 nodes. For abs(x) ≤ A and abs(y)
≤ B, its error is at most A·B·4^(−m−1).

Squares and products make any polynomial, with a size that grows like log(1/epsilon). verify builds it
from powers or from Chebyshev polynomials, whichever takes fewer nodes. It first replaces any other
target by its Chebyshev series, and leaves out the terms that are too small for the levels to resolve.
The bound adds up the errors of the squares and the terms left out. The last of those terms are only
estimated, so there is no bound if the proved error exceeds it.`,
		Example: `# Depth buys accuracy exponentially: two more nodes, a quarter of the error.
target: x^2
domain: [0, 1]
sweep: {m: 1..8}
architecture: {kind: relu-deep, levels: m}
expect:
  - nodes == 2*m
  - pieces == 2^m
  - near(error, 4^(-m-1))
`,
		Tolerance: transformTolerance,
		Check:     checkDeep,
		Size:      "levels",
		Most:      26, // 4^-27 is below the rounding of float64
		SupBound:  deepBound,
		SizeFor:   deepSize,
		Predict:   predictDeep,
		Build:     buildDeep,
	})
}

// expansion is the target as a sum of terms.
type expansion struct {
	domain    eval.Box
	terms     []polynomial.Monomial
	chebyshev bool    // the terms are in Chebyshev polynomials, not in powers
	series    bool    // the target is no polynomial, and the terms come largest first
	tail      float64 // about how far the sum of the terms is from the target
}

// recipe returns the terms that are worth building at these levels, and the error of leaving out the rest.
func (e expansion) recipe(levels int) (*sawtooth.Recipe, float64) {
	if !e.chebyshev {
		return sawtooth.InPowers(e.domain, e.terms), 0
	}
	// Squares of error δ give T_k an error of about k²δ, so from k = 1/√δ it is better left out.
	delta := math.Ldexp(1, -2*min(levels, 1<<10)-2)
	var kept []polynomial.Monomial
	left := e.tail + absoluteSum(e.terms)
	squares := 0.0
	highest := 1
	for _, t := range e.terms {
		degree, size := slices.Max(t.Powers), math.Abs(t.Coefficient)
		growth := float64(degree) * float64(degree) * delta
		if t.Degree() > 1 {
			if growth > 1 || e.series && left-e.tail <= squares {
				continue
			}
			squares, highest = math.FMA(size, growth, squares), max(highest, degree)
		}
		kept = append(kept, t)
		left = left - size
	}
	recipe := sawtooth.InChebyshev(e.domain, kept)
	if len(kept) == len(e.terms) {
		left = e.tail
	}
	if e.series {
		recipe.Economise(levels - bits.Len(uint(highest)) + 1)
	}
	return recipe, max(left, e.tail)
}

func (e expansion) bound(levels int) float64 {
	recipe, left := e.recipe(levels)
	return recipe.Estimate(levels).Error + left
}

// nodesFor returns how many nodes reach an error.
func (e expansion) nodesFor(epsilon float64) float64 {
	levels, _ := leastSize(0, epsilon, e.bound)
	recipe, _ := e.recipe(levels)
	return recipe.Estimate(levels).Nodes
}

func absoluteSum(terms []polynomial.Monomial) (sum float64) {
	for _, t := range terms {
		sum += math.Abs(t.Coefficient)
	}
	return sum
}

// expand writes the target in the terms that suit a sawtooth network best.
func expand(ctx context.Context, r *Request) (expansion, error) {
	const mostPoints, mostDegree = 37_500, 1024 // so the degrees are 1024, 192, 32, 12: quick to transform
	reach := min(int(elementary.Pow(mostPoints, 1/float64(r.Dim())))-1, mostDegree)
	monomials, isPolynomial := polynomial.Expand(r.Target)
	if !isPolynomial {
		return seriesOf(ctx, r, reach)
	}
	powers, degree := expansion{domain: r.Domain, terms: monomials}, 0
	var curved []polynomial.Monomial
	for _, t := range monomials {
		if t.Degree() > 1 {
			degree = max(degree, slices.Max(t.Powers))
			curved = append(curved, t)
		}
	}
	if degree == 0 || degree > reach {
		return powers, nil
	}
	other, err := chebyshevTerms(ctx, r, degree)
	if err != nil {
		return other, err
	}
	scale := absoluteSum(other.terms)
	recipe, _ := powers.recipe(0)
	cancels := recipe.Magnitude() > 1024*scale
	oneGate := len(curved) == 1 && curved[0].Degree() == 2
	if cancels || !oneGate && other.nodesFor(1e-4*scale) < powers.nodesFor(1e-4*scale) {
		return other, nil
	}
	return powers, nil
}

func chebyshevTerms(ctx context.Context, r *Request, degree int) (expansion, error) {
	e := expansion{domain: r.Domain, chebyshev: true}
	err := r.check(r.chebyshevCost(degree))
	if err != nil {
		return e, err
	}
	tensor, err := r.chebyshevInterpolant(ctx, degree, chebyshev.Extrema)
	if err != nil {
		return e, err
	}
	for degrees, c := range tensor.Terms() {
		e.terms = append(e.terms, polynomial.Monomial{Coefficient: c, Powers: slices.Clone(degrees)})
	}
	return e, nil
}

func seriesOf(ctx context.Context, r *Request, degree int) (expansion, error) {
	if degree < 2 {
		return expansion{}, r.Options.Errorf("", "in %d variables relu-deep builds only polynomials, "+
			"since a Chebyshev series has too many terms: use trained", r.Dim())
	}
	e, err := chebyshevTerms(ctx, r, degree)
	e.series = true
	slices.SortStableFunc(e.terms, func(a, b polynomial.Monomial) int {
		return cmp.Compare(math.Abs(b.Coefficient), math.Abs(a.Coefficient))
	})
	// Even if the coefficients fall only as 1/k², as at a kink, this covers those beyond the last.
	for _, t := range e.terms {
		if slices.Max(t.Powers) >= degree-degree/4 {
			e.tail = math.FMA(8, math.Abs(t.Coefficient), e.tail)
		}
	}
	return e, err
}

// checkDeep refuses to size a network for a target whose series does not reach epsilon.
func checkDeep(r *Request) error {
	err := needTarget(r)
	if err != nil || r.Epsilon == nil || r.Options.Has("levels") && r.Options.Choice("levels") == "" {
		return err
	}
	e, err := expand(context.Background(), r)
	tail := e.tail * r.normOfOne()
	if err == nil && tail > *r.Epsilon && e.tail > 1e-12*absoluteSum(e.terms) {
		return r.Options.Errorf("", "the target is too rough for relu-deep: its Chebyshev series converges only to about %s, "+
			"which is above epsilon; use relu", show.Number(tail))
	}
	return err
}

func deepBound(r *Request, levels int) float64 {
	e, err := expand(context.Background(), r)
	if err != nil {
		return math.Inf(1)
	}
	return e.bound(levels)
}

func deepSize(r *Request, epsilon float64) (int, bool) {
	e, err := expand(context.Background(), r)
	if err != nil {
		return 0, false
	}
	levels, ok := leastSize(0, epsilon/r.normOfOne(), e.bound)
	return levels, ok && levels < hugeSize
}

func predictDeep(r *Request, levels int) (Cost, error) {
	e, err := expand(context.Background(), r)
	if err != nil {
		return Cost{}, nil // Build reports it
	}
	recipe, _ := e.recipe(levels)
	estimate := recipe.Estimate(levels)
	return plainNetwork(estimate.Nodes, estimate.Weights), nil
}

func buildDeep(ctx context.Context, r *Request, levels int) (model.Model, error) {
	e, err := expand(ctx, r)
	if err != nil {
		return nil, err
	}
	recipe, _ := e.recipe(levels)
	return recipe.Network(levels), nil
}
