package quantity

import (
	"context"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
	"approx/internal/norm"
	"approx/internal/search"
)

// meanLoss starts the reading of f's mean loss, which may take either sign.
func (m *Meter) meanLoss(ctx context.Context, f *eval.Program) (*Reading, error) {
	if m.Loss == nil || f == nil {
		return nil, nil
	}
	loss := m.Loss(f)
	if m.Target.Program == nil {
		return m.meanOnRows(loss)
	}
	err := m.Target.Region.NeedMass(ctx, m.Target.Measure)
	switch {
	case err != nil:
		return nil, err
	case m.settings.Prove:
		return m.proving(&Reading{}, search.Mean(loss, m.Target.Measure, m.proverSettings())), nil
	}
	total := 0.0
	for _, sign := range []float64{1, -1} {
		part := positivePart(loss, sign)
		seen, err := m.sample(ctx, part)
		if err != nil {
			return nil, err
		}
		value, _, err := m.estimateIntegral(ctx, seen, norm.L1)
		if err != nil {
			return nil, err
		}
		total += sign * value
	}
	return Exact(total), nil
}

// positivePart returns max(0, sign·p).
func positivePart(p *eval.Program, sign float64) *eval.Program {
	b := eval.NewBuilder(p.Dim())
	return b.Program(b.Apply(eval.Relu, b.Apply(eval.Mul, b.Const(sign), b.Inline(p, b.Vars()))))
}

func (m *Meter) meanOnRows(p *eval.Program) (*Reading, error) {
	var sum interval.Interval
	for i := range m.Outputs[0] {
		at := m.row(i)
		value, definedness := bound.Of(p).Enclose(at...)
		if definedness == eval.Undefined || !value.IsFinite() {
			return nil, &eval.UndefinedError{At: at}
		}
		sum = sum.Add(value)
	}
	mean := sum.Div(interval.Point(float64(len(m.Outputs[0]))))
	return &Reading{Bounds: search.Bounds{Lower: mean.Lo, Upper: mean.Hi, Value: mean.Mid()}, Bare: !m.settings.Prove}, nil
}
