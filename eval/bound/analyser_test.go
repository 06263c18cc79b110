package bound_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

// randomShallow is a sum of ReLUs or steps of one line, less a smooth function.
func randomShallow(r *rand.Rand, dim int) *eval.Program {
	return example.Build(dim, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		along := x[0]
		if dim > 1 {
			along = b.Affine(0, []float64{0.75, 0.25}, x)
		}
		activation, size := []eval.Op{eval.Relu, eval.Relu, eval.Step}[r.IntN(3)], math.Pow(10, float64(r.IntN(7)-4))
		weights, args := []float64{-1}, []eval.Ref{b.Apply([]eval.Op{eval.Sin, eval.Exp, eval.Atan}[r.IntN(3)], example.Line(b, r.NormFloat64()*3, x[0], 0))}
		for range 2 + r.IntN(100) {
			sign := float64(1 - 2*r.IntN(2))
			weights, args = append(weights, size*r.NormFloat64()), append(args, b.Apply(activation, example.Line(b, sign, along, -sign*(1.2*r.Float64()-0.1))))
		}
		return b.Affine(r.NormFloat64(), weights, args)
	})
}

func TestModelsOfTablesHoldEveryValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	var a bound.Analyser
	for trial := range 600 {
		dim := 1 + trial%2
		p, box := randomShallow(r, dim), eval.Box{example.Unit[0], example.Unit[0]}[:dim]
		cell := bound.NewCell(bound.Of(p).Specialise(box), box)
		for axis := range cell.Box {
			side := &cell.Box[axis]
			side.Lo = r.Float64() / 2
			side.Hi = side.Lo + math.Ldexp(0.5, -r.IntN(5))
		}
		a.Enter(&cell)
		span := a.Enclose(7).Range
		upper, x := a.Magnitude(), make([]float64, dim)
		for range 50 {
			for axis, side := range cell.Box {
				x[axis] = side.Lo + min(max(1.2*r.Float64()-0.1, 0), 1)*(side.Hi-side.Lo)
			}
			if v, _ := bound.Of(p).Enclose(x...); cell.Box.Contains(x) && (v.Lo > span.Hi || v.Hi < span.Lo || v.Mig() > upper) {
				t.Fatalf("trial %d: %v at %v is outside %v or above %v", trial, v, x, span, upper)
			}
		}
	}
}

func TestOnePassBoundsEveryPieceOfAnInterpolant(t *testing.T) {
	const cells = 1024
	square := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref { return b.Apply(eval.Mul, x[0], x[0]) })
	cell := bound.NewCell(bound.Of(eval.Difference(example.HatSquare(cells), square)), example.Unit)
	var a bound.Analyser
	a.Enter(&cell)
	a.Enclose(7)
	upper := a.Magnitude()
	if peak, want := a.Peak(), 0.25/cells/cells; upper < want || upper > want*(1+1e-6) || peak.Likely < want*(1-1e-6) {
		t.Errorf("got %+v, want %v", peak, want)
	}
}

func TestASeamIsCutOutWhole(t *testing.T) {
	const margin = 0x1p-10
	p := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		sum := x[1]
		for _, at := range []float64{0.5 - margin, 0.5, 0.5 + margin} {
			sum = b.Apply(eval.Mul, sum, b.Apply(eval.Exp, b.Apply(eval.Relu, example.Line(b, 1, x[0], -at))))
		}
		return sum
	})
	box := eval.Box{example.Unit[0], example.Unit[0]}
	for _, want := range []float64{0.5 - margin, 0.5 + margin} {
		axis, at, ok := bound.Of(p).Specialise(box).Cut()
		if !ok || axis != 0 || at != want {
			t.Fatalf("%v is cut at %v on axis %d (%v), want %v", box, at, axis, ok, want)
		}
		box[0].Lo = at
	}
}

func TestTheKinksOfAVeryDeepNetworkAreGivenUp(t *testing.T) {
	p := example.SawtoothSquare(400)
	if _, complete := fast.Of(p).Breaks(0, 1, 1000); complete {
		t.Error("listed the kinks")
	}
}
