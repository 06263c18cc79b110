package eval

import (
	"math"
	"math/big"
	"testing"

	"approx/eval/interval"
)

func TestClosedSlopesAgreeWithTheSeries(t *testing.T) {
	for i, record := range operations {
		if record.function == nil {
			continue
		}
		b := NewBuilder(1)
		x := b.Var(0)
		f := b.Apply(Op(i), x)
		for order := int32(1); order <= 3; order++ {
			f = b.Apply(Diff, f, x)
			at := interval.Point(0.375)
			want := FunctionFact(&Node{Form: FormFunction, Op: Op(i), Index: order}, Fact{Interval: at})
			got, definedness := b.Program(f).Range(Box{at})
			if definedness != Defined || got.Lo > want.Hi || got.Hi < want.Lo || got.Width() > 1e-10*got.Mag() {
				t.Errorf("derivative %d of %s is in %v, want %v", order, record.name, got, want.Interval)
			}
		}
	}
}

func TestADerivativeNodeHasAValue(t *testing.T) {
	values := []float64{0.5, -1}
	(&Node{Form: FormFunction, Op: Log, Index: 2}).ApplyToEach(values, values)
	if math.Abs(values[0]+4) > 1e-14 || !math.IsNaN(values[1]) {
		t.Errorf("the second derivative of log is %v at 0.5 and -1, want -4 and none", values)
	}
}

// At 1 each T_k is 1, and has the slope k².
func TestTheSlopeOfAChebyshevSeriesIsExact(t *testing.T) {
	series := []float64{7, 0.1, -1.0 / 3, 1e-30, math.Pi, 1e-300, 0.7}
	want, got := new(big.Rat), new(big.Rat)
	for k, c := range series {
		want.Add(want, new(big.Rat).Mul(big.NewRat(int64(k*k), 1), new(big.Rat).SetFloat64(c)))
	}
	for _, part := range slopeSeries(series) {
		for _, c := range part {
			got.Add(got, new(big.Rat).SetFloat64(c))
		}
	}
	if got.Cmp(want) != 0 {
		t.Errorf("the slope at 1 is off by %v", got.Sub(got, want).FloatString(40))
	}
}

func TestAKinkAtAFixedValueKeepsBothSides(t *testing.T) {
	b := NewBuilder(2)
	time := b.Var(0)
	slope := b.Program(b.Apply(DiffAcross, b.Apply(Abs, time), time))
	domain := Box{interval.Point(0), {Hi: 1}}
	if got, _ := slope.Fixed(domain).Range(domain.Free()); !got.Contains(-1) || !got.Contains(1) {
		t.Errorf("the slope of abs at 0 is in %v, want both -1 and 1", got)
	}
}
