package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/extended"
	"approx/eval/interval"
)

// Effort says how many digits [Program.Resolve] may use.
type Effort uint8

const (
	// Brief takes microseconds. It sees past overflow and underflow.
	Brief Effort = iota
	// Thorough may take milliseconds, and also sees past the cancelling of 1200 digits.
	Thorough
)

// precisions lists those of a thorough effort. A long program gets fewer.
func (p *Program) precisions() []extended.Precision {
	const long = 1 << 12
	if p.Cost() > long {
		return []extended.Precision{256}
	}
	return []extended.Precision{256, 1024, 4096}
}

// Resolve returns p(x) to within tolerance, or else to about 13 digits, however its parts overflow, underflow
// or cancel. The value is NaN where p is proved undefined, and infinite where it is proved to be past the
// largest float64. If the effort proves none of these, Resolve returns NaN and false.
func (p *Program) Resolve(x []float64, tolerance float64, effort Effort) (float64, bool) {
	plain := p.passAt(x)
	value, ok := plain.settledValue(tolerance)
	if !ok {
		value, ok = p.extendedPassAt(x, extended.Quick, nil).settledValue(tolerance)
	}
	if !ok && plain.blurred {
		span, definedness := plain.result()
		value, ok = settledValue(span, definedness, tolerance)
	}
	for _, precision := range p.precisions() {
		if !ok && effort == Thorough {
			value, ok = p.extendedPassAt(x, precision, nil).settledValue(tolerance)
		}
	}
	if ok {
		return value, true
	}
	span, definedness := p.rangeFromZero(x)
	value, ok = settledValue(span, definedness, tolerance)
	if !ok {
		return math.NaN(), false
	}
	return value, true
}

func (e *pointPass) settledValue(tolerance float64) (float64, bool) {
	f := e.facts[e.Result()]
	return settledValue(f.Interval, f.Definedness, tolerance)
}

// settledValue returns what Resolve would, and whether the enclosure is narrow enough for that.
func settledValue(span interval.Interval, definedness eval.Definedness, tolerance float64) (float64, bool) {
	switch {
	case definedness != eval.Defined:
		return math.NaN(), definedness == eval.Undefined
	case span.Mig() >= math.MaxFloat64 && !span.IsFinite():
		return math.Copysign(math.Inf(1), span.Lo), true
	case span.Contains(0):
		return 0, span.Width() <= max(tolerance, 2*math.SmallestNonzeroFloat64)
	default:
		return span.Mid(), span.Width() <= max(tolerance, 0x1p-44*span.Mig(), 2*math.SmallestNonzeroFloat64)
	}
}

// extendedPassAt evaluates p in extended intervals. Their facts decide where each node is defined, by the same
// rules as in float64. slack is that of [eval.ExtendedPass].
func (p *Program) extendedPassAt(x []float64, precision extended.Precision, slack func(float64) float64) *pointPass {
	e := &pointPass{Program: p, box: eval.PointBox(x), facts: make([]eval.Fact, len(p.Nodes))}
	pass := eval.ExtendedPass{Graph: &p.Graph, Precision: precision, Values: make([]extended.Interval, len(p.Nodes)), Facts: e.facts, Slack: slack}
	for i := range p.Nodes {
		n := &p.Nodes[i]
		f := e.factOf(n)
		if slack != nil && n.Form == eval.FormAffine {
			f = eval.Fact{Interval: interval.Entire, Definedness: f.Definedness} // the fact knows nothing of the slack
		}
		value := extended.Of(f.Interval)
		if f.Definedness != eval.Undefined && !f.IsPoint() {
			value = pass.Value(n, f).Within(f.Interval)
			f = narrowed(f, value)
		}
		e.facts[i] = f
		pass.Values[i] = value
	}
	return e
}

// narrowed returns f with what a value inside it shows.
func narrowed(f eval.Fact, value extended.Interval) eval.Fact {
	span, aboveLo, belowHi := value.Floats()
	f.Narrow(span)
	f.AboveLo = f.AboveLo || aboveLo && f.Lo == span.Lo
	f.BelowHi = f.BelowHi || belowHi && f.Hi == span.Hi
	return f
}
