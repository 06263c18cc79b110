package layered

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/interval"
)

func exact(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }

func sum(terms ...*big.Rat) *big.Rat {
	total := new(big.Rat)
	for _, term := range terms {
		total.Add(total, term)
	}
	return total
}

func product(factors ...*big.Rat) *big.Rat {
	total := big.NewRat(1, 1)
	for _, factor := range factors {
		total.Mul(total, factor)
	}
	return total
}

func exceeds(x *big.Rat, bound float64) bool { return new(big.Rat).Abs(x).Cmp(exact(bound)) > 0 }

// exactValues returns each slot's value at the point u of the cube.
func exactValues(plan *Plan, box eval.Box, u []float64) []*big.Rat {
	values := make([]*big.Rat, plan.slots)
	for _, l := range plan.layers {
		for k, unit := range l.units {
			value := exact(unit.bias)
			switch unit.kind {
			case variableUnit:
				side := box[unit.axis]
				value = sum(exact(side.Mid()), product(exact(side.Rad()), exact(u[unit.axis])))
			case sumUnit:
				for j, arg := range unit.args {
					value.Add(value, product(exact(unit.weights[j]), values[arg]))
				}
			case kinkUnit:
				slope := unit.kink.above
				if values[unit.args[0]].Sign() < 0 {
					slope = unit.kink.below
				}
				value = product(exact(slope), values[unit.args[0]])
			case productUnit:
				value = product(values[unit.args[0]], values[unit.args[1]])
			}
			values[l.first+k] = value
		}
	}
	return values
}

// shortProgram is a few sums, products and kinks of three variables. Each may come first, where no other's allowance hides its own.
func shortProgram(r *rand.Rand) *eval.Program {
	b := eval.NewBuilder(3)
	refs := b.Vars()
	for range 1 + r.IntN(3) {
		x, y := refs[len(refs)-1], refs[r.IntN(2)]
		bias := math.Ldexp(r.NormFloat64(), 40*r.IntN(2))
		refs = append(refs, [...]eval.Ref{
			b.Affine(bias, []float64{r.NormFloat64(), r.NormFloat64()}, []eval.Ref{x, y}),
			b.Apply(eval.Mul, x, y),
			b.Apply(eval.LeakyRelu, x, b.Const(0.3)),
		}[r.IntN(3)])
	}
	return b.Program(refs[len(refs)-1])
}

// What the package's comment says of each unit, and of the output's quadratic, holds with no tolerance.
func TestThePassesHoldInExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 11))
	for trial := range 1000 {
		plan, ok := Compile(shortProgram(r))
		if !ok || len(plan.curves) > 0 {
			continue
		}
		box, u := make(eval.Box, 3), make([]float64, 3)
		for axis := range box {
			box[axis] = interval.Point(r.NormFloat64()).Widen(math.Ldexp(r.Float64(), -30*(trial%3)))
			u[axis] = float64(2*r.IntN(2) - 1)
		}
		b := NewBounder(plan)
		if !b.forward(box) {
			t.Fatalf("trial %d has no bound", trial)
		}
		values := exactValues(plan, box, u)
		for slot, value := range values {
			if value == nil {
				continue
			}
			s := &b.states[slot]
			deviation, spread := sum(value, exact(-s.centre)), new(big.Rat)
			for axis := range u {
				slope := product(exact(s.factor), exact(b.linear[axis*plan.slots+int(s.source)]))
				deviation.Sub(deviation, product(slope, exact(u[axis])))
				spread.Add(spread, slope.Abs(slope))
			}
			if exceeds(deviation, s.deviation) || exceeds(spread, s.spread) || exceeds(sum(exact(s.spread), exact(s.deviation)), s.reach()) {
				t.Fatalf("trial %d: %+v misses the deviation %v or the spread %v", trial, *s, deviation, spread)
			}
		}
		output, q := plan.outputs[0], &b.quadratic
		b.backward(output, q)
		if rest := new(big.Rat).Sub(values[output], q.exactlyAt(u)); exceeds(rest, q.rest) {
			t.Fatalf("trial %d: %+v misses the rest %v", trial, *q, rest)
		}
		for _, enough := range []float64{0, math.Inf(1)} {
			if upper := b.Peak(box, enough).Upper; exceeds(values[output], upper) {
				t.Fatalf("trial %d: %v is above the bound %v", trial, values[output], upper)
			}
		}
	}
}

func (q *quadratic) exactlyAt(u []float64) *big.Rat {
	total := exact(q.value)
	for i, slope := range q.slope {
		total.Add(total, product(exact(slope), exact(u[i])))
		for j, bend := range q.row(i) {
			total.Add(total, product(exact(bend), exact(u[i]), exact(u[j])))
		}
	}
	return total
}

func TestTheHighestOfAQuadraticIsRoundedUp(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 12))
	for trial := range 200 {
		// With no negative coefficient it is highest at (1, 1).
		var q quadratic
		q.reset(2, math.Ldexp(r.Float64(), 40*(trial%2)))
		q.slope, q.bends = []float64{r.Float64(), r.Float64()}, []float64{r.Float64(), r.Float64(), r.Float64() / 3}
		if highest := q.highest(1, make([]float64, 2)); exceeds(q.exactlyAt([]float64{1, 1}), highest) {
			t.Fatalf("%+v passes %v", q, highest)
		}
	}
}
