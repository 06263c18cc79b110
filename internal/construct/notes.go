package construct

import (
	"fmt"
	"math"

	"approx/internal/floating"
	"approx/internal/leastsquares"
	"approx/internal/show"
)

// note tells the user where the model being built falls short of what its kind promises.
func (r *Request) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

// noteFit says if a fit may be worse than the best combination of its features, whose largest values are sizes.
func (r *Request) noteFit(solution leastsquares.Solution, sizes []float64, s samples) {
	// With fewer rows than features, it is no loss to keep one for each row.
	kept := len(sizes) - solution.Dropped
	if kept < min(len(sizes), len(s.outputs)) {
		r.note("the fit dropped %d of its %d features as dependent, or nearly so: it is the best in the %d directions that are left",
			solution.Dropped, len(sizes), kept)
	}
	r.noteCancelling(solution.X, sizes, floating.Largest(s.outputs))
}

// noteCancelling says if a sum's terms are so much larger than the target that rounding its weights costs over half the digits.
func (r *Request) noteCancelling(weights, sizes []float64, targetSize float64) {
	terms := 0.0
	for j, size := range sizes {
		terms = math.FMA(math.Abs(weights[j]), size, terms)
	}
	if terms > 0x1p27*targetSize {
		r.note("float64 weights cannot hold this fit: they reach %s and cancel, so rounding them may move it by about %s",
			show.Rounded(floating.Largest(weights), 1), show.Rounded(0x1p-53*terms, 1))
	}
}
