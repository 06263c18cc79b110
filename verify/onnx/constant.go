package onnx

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
)

// numbers are the elements of a constant array.
type numbers struct {
	at    func(i int) float64
	exact bool // otherwise some are only close to the real values, and may not enter a program
}

// largestWhole is the magnitude below which a float64 holds every integer.
const largestWhole = 1 << 53

// unrounded holds the operations whose result is always a float64.
var unrounded = []eval.Op{
	eval.Neg, eval.Abs, eval.Relu, eval.Step, eval.Sign, eval.Floor, eval.Ceil, eval.Max, eval.Min, eval.Select,
	eval.Less, eval.LessEqual, eval.Greater, eval.GreaterEqual, eval.Equal, eval.NotEqual, eval.Not, eval.And, eval.Or,
}

// calculate returns op of constants in float64, and whether that is its exact value.
// An infinity, such as a mask of attention holds, stays exact through sums and products.
func calculate(op eval.Op, x ...float64) (result float64, exact bool) {
	result = op.Value(x...)
	switch op {
	case eval.Add, eval.Sub, eval.Mul, eval.Div:
		if math.IsInf(x[0], 0) || math.IsInf(x[1], 0) {
			return result, true
		}
		return result, result*0 == 0 && enclose(op, interval.Point(x[0]), interval.Point(x[1])).IsPoint()
	case eval.Sqrt:
		return result, result*0 == 0 && interval.Sqrt(interval.Point(x[0])).IsPoint()
	case eval.Exp:
		return result, x[0] == 0 || math.IsInf(x[0], -1)
	case eval.Pow:
		return result, isExactPower(x[0], x[1], result)
	}
	return result, slices.Contains(unrounded, op)
}

func enclose(op eval.Op, x, y interval.Interval) interval.Interval {
	switch op {
	case eval.Add:
		return x.Add(y)
	case eval.Sub:
		return x.Sub(y)
	case eval.Mul:
		return x.Mul(y)
	}
	return x.Div(y)
}

// isExactPower recognises a small whole power that repeated products give without rounding.
func isExactPower(base, exponent, result float64) bool {
	const largestExponent = 64
	if !(exponent >= 0 && exponent <= largestExponent) || exponent != math.Trunc(exponent) {
		return false
	}
	power, exact := 1.0, true
	for k := 0; k < int(exponent) && exact; k++ {
		power, exact = calculate(eval.Mul, power, base)
	}
	return exact && power == result
}

// numbersOf works a constant out. After a failure, which the reader keeps, its elements are 0.
func (r *reader) numbersOf(a *array) *numbers {
	if a.numbers != nil {
		return a.numbers
	}
	args := make([]*numbers, len(a.args))
	exact := true
	for k, arg := range a.args {
		args[k] = r.numbersOf(arg)
		exact = exact && args[k].exact
	}
	a.numbers = &numbers{at: func(int) float64 { return 0 }, exact: true}
	list, isListed := a.rule.(listed)
	if isListed && list.stored != nil && list.stored.external && r.err == nil {
		r.fail(r.files.load(list.stored, a.size))
	}
	how, isApplied := a.rule.(applied)
	if isApplied && how.integers != 0 && !exact {
		r.fail(fmt.Errorf("%s: %w", how.maker, errRounded))
	}
	if !r.spend(a.work()) {
		return a.numbers
	}
	if isListed {
		a.numbers.at = list.at
		return a.numbers
	}
	element := r.calculator(a.rule, args)
	values := make([]float64, a.size)
	for i := range values {
		x, isExact := element(i)
		values[i] = x
		exact = exact && isExact
	}
	a.numbers = &numbers{at: func(i int) float64 { return values[i] }, exact: exact}
	return a.numbers
}

// calculator returns the function that gives an element, and says whether it rounded.
func (r *reader) calculator(how rule, args []*numbers) func(i int) (float64, bool) {
	switch how := how.(type) {
	case picked:
		return func(i int) (float64, bool) {
			arg, index := how(i)
			return args[arg].at(index), true
		}
	case converted:
		return func(i int) (float64, bool) { return r.convert(how, args[0].at(i), args[0].exact), true }
	case reduced:
		var terms []term
		return func(i int) (float64, bool) {
			terms = how.terms(i, terms[:0])
			return how.calculate(terms, args)
		}
	}
	apply := how.(applied)
	if apply.formula != nil {
		at := fast.Of(apply.formula.Program()).At
		return func(i int) (float64, bool) { return at(args[0].at(i)), false }
	}
	x := make([]float64, len(args))
	return func(i int) (float64, bool) {
		for k, arg := range args {
			x[k] = arg.at(apply.places[k](i))
		}
		if apply.integers != 0 {
			return r.calculateWhole(apply, x), true
		}
		return calculate(apply.op, x...)
	}
}

func (how reduced) calculate(terms []term, args []*numbers) (total float64, exact bool) {
	exact = true
	step := func(op eval.Op, x ...float64) float64 {
		result, isExact := calculate(op, x...)
		exact = exact && isExact
		return result
	}
	for k, t := range terms {
		x := args[0].at(t.first)
		if len(args) == 2 {
			x = step(eval.Mul, x, args[1].at(t.second))
		}
		switch {
		case k == 0:
			total = x
		case how.reduction == sumOf:
			total = step(eval.Add, total, x)
		case how.reduction == productOf:
			total = step(eval.Mul, total, x)
		case how.reduction == largestOf || math.IsInf(min(total, x), -1):
			total = max(total, x)
		default:
			total = max(total, x) + step(eval.Softplus, -math.Abs(total-x))
		}
	}
	return total, exact
}

// calculateWhole does arithmetic on integers. It fails where a runtime would wrap around, and where a
// float64 may not hold a number: the ends of int64, which stand for the ends of an axis, can only be passed on.
func (r *reader) calculateWhole(how applied, x []float64) float64 {
	if how.op == eval.Select || how.op == eval.Max || how.op == eval.Min {
		return how.op.Value(x...)
	}
	result := how.op.Value(x...)
	if how.op == eval.Div {
		result = (x[0] - math.Mod(x[0], x[1])) / x[1]
	}
	isHuge := func(x float64) bool { return !(math.Abs(x) < largestWhole) }
	if slices.ContainsFunc(x, isHuge) || isHuge(result) || result != math.Trunc(result) || !how.integers.holds(result) {
		r.failOutOfRange(how.maker, how.integers)
	}
	return result
}

func (t dataType) holds(x float64) bool {
	if t == int32Type {
		return x >= math.MinInt32 && x <= math.MaxInt32
	}
	return x >= math.MinInt64 && x <= math.MaxInt64
}

func (r *reader) failOutOfRange(c *call, t dataType) {
	if r.err == nil {
		r.fail(fmt.Errorf("%s: a number is out of the range of %v that can be read", c, t))
	}
}

// convert rounds a constant as Cast does. One that is not exactly a float64 stays the real number that it is.
func (r *reader) convert(how converted, x float64, exact bool) float64 {
	switch {
	case how.to.isInteger() && (!exact || how.from == float32Type && math.Trunc(x) != math.Trunc(float64(float32(x)))):
		if r.err == nil {
			r.fail(fmt.Errorf("%s: %w", how.maker, errRounded))
		}
	case how.to.isInteger():
		x = math.Trunc(x)
		if !how.to.holds(x) {
			r.failOutOfRange(how.maker, how.to)
		}
	case how.from.isInteger() && math.Abs(x) >= largestWhole:
		r.failOutOfRange(how.maker, how.from)
	case how.to == float32Type && exact:
		return float64(float32(x))
	}
	return x
}

var errRounded = errors.New("it needs a whole number that depends on how a runtime rounds: export with constants folded")

// isSmall reports whether every type holds the integers of a constant, so that no later Cast can change them.
func (r *reader) isSmall(v *value) bool {
	const largestInFloat32 = 1 << 24
	if !r.spend(float64(v.size)) {
		return false
	}
	at := r.numbersOf(v.array).at
	for i := range v.size {
		if math.Abs(at(i)) > largestInFloat32 {
			return false
		}
	}
	return true
}

// scalar returns the value of a constant of one element, if that is exactly a float64.
func (r *reader) scalar(v *value) (float64, bool) {
	if v == nil || v.err != nil || v.varies || v.size != 1 {
		return 0, false
	}
	n := r.numbersOf(v.array)
	return n.at(0), n.exact
}

// wholeNumbers returns the elements of a constant that serves as a shape or as indices.
func (r *reader) wholeNumbers(v *value, what string) (at func(i int) int, err error) {
	if v.varies {
		return nil, fmt.Errorf("its %s cannot depend on the input", what)
	}
	n := r.numbersOf(v.array)
	if !n.exact {
		return nil, errRounded
	}
	return func(i int) int { return whole(n.at(i)) }, r.err
}

// whole converts an index. The ends of int64, which stand for the ends of an axis, stay beyond any length.
func whole(x float64) int {
	if math.IsNaN(x) {
		return mostElements
	}
	return int(min(max(x, -mostElements), mostElements))
}
