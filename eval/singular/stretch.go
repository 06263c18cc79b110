package singular

import (
	"approx/eval"
	"approx/eval/internal/expansion"
	"approx/eval/interval"
)

// Stretch is the real numbers between two exact ends, of which Lo is the lower.
type Stretch struct{ Lo, Hi End }

// End is an end of a stretch.
type End struct {
	At expansion.Number
	// Open says that the end itself is left out.
	Open bool
}

// Between returns the stretch that a finite fact allows.
func Between(f eval.Fact) Stretch {
	return Stretch{End{expansion.Float(f.Lo), f.AboveLo}, End{expansion.Float(f.Hi), f.BelowHi}}
}

// Within returns the part of s that a finite fact allows.
func (s Stretch) Within(f eval.Fact) Stretch {
	allowed := Between(f)
	return Stretch{s.Lo.further(allowed.Lo, 1), s.Hi.further(allowed.Hi, -1)}
}

// On returns the part of s on a half line.
func (s Stretch) On(h eval.HalfLine) Stretch {
	end := End{constant(h.Intercept).Neg().Div(constant(h.Slope)), h.Strict}
	if h.Slope.Hi > 0 {
		return Stretch{s.Lo.further(end, 1), s.Hi}
	}
	return Stretch{s.Lo, s.Hi.further(end, -1)}
}

// further returns the end that cuts off more, where what is kept lies in that direction.
// The enclosure of an exact fraction never holds both signs.
func (e End) further(other End, direction float64) End {
	lead := other.At.Sub(e.At).Span().Scale(direction)
	switch {
	case lead.Hi > 0:
		return other
	case lead.Lo == 0:
		e.Open = e.Open || other.Open
	}
	return e
}

func (s Stretch) hull() interval.Interval { return s.Lo.At.Span().Hull(s.Hi.At.Span()) }

// isProper reports whether s is exact and has some length.
func (s Stretch) isProper() bool {
	return s.Lo.At.IsExact() && s.Hi.At.IsExact() && s.Hi.At.Sub(s.Lo.At).Span().Hi > 0
}
