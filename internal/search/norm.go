package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/measure"
)

// L1 returns ∫|p| dm, summed over p's outputs.
func L1(p *eval.Program, m *measure.Measure, s Settings) *Quantity {
	newPlain := func() *norm { return newNorm(p.SumOfMagnitudes(), true, m, s) }
	return &Quantity{search: escalatingNorm(p, m, newPlain), length: p.Len()}
}

// Mean returns ∫p dm.
func Mean(p *eval.Program, m *measure.Measure, s Settings) *Quantity {
	return &Quantity{search: newNorm(p, false, m, s), length: p.Len()}
}

// L2 returns the root of ∫p² dm, summed over p's outputs.
func L2(p *eval.Program, m *measure.Measure, s Settings) *Quantity {
	unit := roughSize(p.Where(m.Where), m.Domain)
	squares := p.SumOver(func(b *eval.Builder, output eval.Ref) eval.Ref {
		value := b.Product(b.Const(1/unit), output)
		return b.Product(value, value)
	})
	newPlain := func() *norm {
		n := newNorm(squares, true, m, s)
		n.rootUnit = unit
		return n
	}
	return &Quantity{search: escalatingNorm(p, m, newPlain), length: p.Len()}
}

// spikeWork is spent on looking for a peak whose square would overflow.
const spikeWork = 1e6

// roughSize returns 1, or a power of two near p's size if p² would leave float64.
func roughSize(p *eval.Program, domain eval.Box) float64 {
	special, size := bound.Of(p).Specialise(domain), 0.0
	for _, share := range []float64{0.13, 0.42, 0.77, 0.96} {
		x := make([]float64, len(domain))
		for axis, side := range domain {
			x[axis] = math.FMA(share, side.Hi-side.Lo, side.Lo)
		}
		size = max(size, math.Abs(fast.From(special).At(x...)))
	}
	span, _ := special.Range(domain)
	if span.Mag() > 0x1p500 && span.IsFinite() { // a spike may be that high
		peak := newSup(p, domain, nil, 1)
		if _, err := peak.advance(context.Background(), turn{work: spikeWork, precision: 1}); err == nil {
			size = max(size, peak.lower)
		}
	}
	if size < 1 {
		size = min(span.Mag(), 1)
	}
	_, exponent := math.Frexp(size)
	if exponent < -300 || exponent > 300 {
		return math.Ldexp(1, min(max(exponent, -1000), 1000))
	}
	return 1
}

// norm is a sum over the parts of a measure.
type norm struct {
	parts     []*expectation
	magnitude bool
	// If not 0, the quantity is this times the root of the sum.
	rootUnit float64
	// mass, unless nil, divides the sum. It is that of the region to which the measure is restricted.
	mass *norm
}

func newNorm(p *eval.Program, magnitude bool, m *measure.Measure, s Settings) *norm {
	n := sumOverParts(p, magnitude, m, s)
	if m.IsRescaled() {
		n.mass = newMass(m, s)
	}
	return n
}

func sumOverParts(p *eval.Program, magnitude bool, m *measure.Measure, s Settings) *norm {
	n := &norm{magnitude: magnitude}
	for k := range m.Parts {
		n.parts = append(n.parts, newExpectation(p, magnitude, m, k, s))
	}
	return n
}

func (n *norm) bounds() (b Bounds) {
	var sum interval.Interval
	widest := 0.0
	for _, part := range n.parts {
		mean, statistical := part.enclosure()
		sum, b.Statistical = sum.Add(mean), b.Statistical || statistical
		if part.numerator != nil && mean.Width() > widest {
			widest, b.Doubt = mean.Width(), part.numerator.doubt()
		}
	}
	if math.IsInf(sum.Hi, 1) && slices.ContainsFunc(n.parts, (*expectation).isInfinite) {
		return Bounds{Lower: sum.Hi, Upper: sum.Hi, Value: sum.Hi}
	}
	if n.mass != nil {
		var drawn bool
		sum, drawn = n.rescaled(sum)
		b.Statistical = b.Statistical || drawn
	}
	if n.magnitude {
		sum = sum.Max(interval.Point(0))
	}
	if n.rootUnit != 0 {
		sum = interval.Sqrt(sum).Scale(n.rootUnit)
	}
	b.Lower, b.Upper, b.Value = sum.Lo, sum.Hi, boundsOf(sum).Value
	return b
}

func (n *norm) scale() (size float64) {
	for _, part := range n.parts {
		if part.numerator != nil && part.normalisers == nil && n.rootUnit == 0 {
			size += float64(part.numerator.size * part.weight.Hi)
		}
	}
	return size
}

func (n *norm) advance(ctx context.Context, t turn) (int64, error) {
	if n.mass != nil {
		return n.advanceWithMass(ctx, t)
	}
	return n.advanceParts(ctx, t)
}

func (n *norm) advanceParts(ctx context.Context, t turn) (int64, error) {
	t.precision /= 2 // the parts' gaps add up, and are relative to the lower bound
	return loosestFirst(slices.Clone(n.parts),
		func(e *expectation) float64 {
			mean, _ := e.enclosure()
			return mean.Width()
		},
		func(e *expectation) (int64, error) { return e.advance(ctx, t) })
}

// loosestFirst advances the first of the items, by falling gap, that does any work. It reorders them.
func loosestFirst[T any](items []T, gap func(T) float64, advance func(T) (int64, error)) (int64, error) {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(gap(a), gap(b)) })
	for _, item := range slices.Backward(items) {
		if done, err := advance(item); done > 0 || err != nil {
			return done, err
		}
	}
	return 0, nil
}
