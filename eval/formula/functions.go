package formula

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"

	"approx/eval"
)

// A Function documents one function of the formula language.
type Function struct{ Name, Usage, Help string }

// A function is a Function with what the parser needs.
type function struct {
	Function
	form        form
	op          eval.Op
	least, most int // arguments
}

// Functions lists the functions of the formula language.
func Functions() []Function {
	var all []Function
	for _, f := range functions() {
		all = append(all, f.Function)
	}
	slices.SortFunc(all, func(a, b Function) int { return strings.Compare(a.Name, b.Name) })
	return all
}

var functions = sync.OnceValue(func() map[string]function {
	all := map[string]function{}
	for _, op := range eval.Functions() {
		all[op.Name()] = functionOf(op)
	}
	for _, f := range []function{
		{Function{"sum", "sum(k, lo, hi, body)", "the sum of body for k = lo, ..., hi; 0 if hi < lo"}, series, eval.Add, 4, 4},
		{Function{"prod", "prod(k, lo, hi, body)", "the product of body for k = lo, ..., hi; 1 if hi < lo"}, series, eval.Mul, 4, 4},
		{Function{"iterate", "iterate(t, start, n, body)", "body applied to t n times, from t = start"}, iteration, 0, 4, 4},
		{Function{"factorial", "factorial(n)", "n!, of a constant"}, counting, 0, 1, 1},
		{Function{"binomial", "binomial(n, k)", "n choose k, of constants"}, counting, 0, 2, 2},
		{Function{"target", "target(a, ...)", "inside architecture: the target at a constant point"}, targetCall, 0, 1, math.MaxInt},
		{Function{"near", "near(a, b, tol)", "in a claim: abs(a - b) <= tol*abs(b); tol is 1e-3 if left out"}, nearCall, 0, 2, 3},
	} {
		all[f.Name] = f
	}
	return all
})

func functionOf(op eval.Op) function {
	f := function{Function{Name: op.Name(), Help: op.Help()}, operation, op, op.Arity(), op.Arity()}
	arguments := [...]string{1: "x", 2: "x, y", 3: "x, lo, hi"}[op.Arity()]
	switch op {
	case eval.Min, eval.Max:
		f.form, f.most, arguments = reduction, math.MaxInt, "x, y, ..."
	case eval.Ceil, eval.Floor:
		f.form = rounding
	}
	f.Usage = f.Name + "(" + arguments + ")"
	return f
}

// constantOf returns the value of one of the language's own constants.
func constantOf(name string) (float64, bool) {
	switch name {
	case "pi":
		return math.Pi, true
	case "e":
		return math.E, true
	case "true":
		return 1, true
	case "false":
		return 0, true
	}
	return 0, false
}

// Reserved says what name means in every formula, such as "a function", or "" if it is free.
func Reserved(name string) string {
	if _, ok := constantOf(name); ok || name == "π" {
		return "a constant"
	}
	if _, ok := functions()[name]; ok {
		return "a function"
	}
	if isKeyword(name) {
		return "a keyword"
	}
	return ""
}

// IsName reports whether text is a single name: a letter or _, then letters, digits and _.
func IsName(text string) bool {
	tokens := scan(text)
	return len(tokens) == 1 && tokens[0].text == text && (tokens[0].kind == nameToken || isKeyword(text))
}

// Snap returns the integer within one part in 1e12 of x if there is one, and else x.
func Snap(x float64) float64 {
	if whole := math.Round(x); math.Abs(x-whole) <= 1e-12*math.Abs(whole) {
		return whole
	}
	return x
}

// whole returns x as an integer, if it snaps to one that a float64 counts exactly.
func whole(x float64) (int, bool) {
	if n := int(x); float64(n) == x && math.Abs(x) <= 1<<53 {
		return n, true
	}
	x = Snap(x)
	return int(x), x == math.Round(x) && math.Abs(x) <= 1<<53
}

// factorials holds each n! that is finite, correctly rounded.
var factorials = sync.OnceValue(func() (table [171]float64) {
	product := big.NewInt(1)
	for n := range table {
		table[n], _ = product.Mul(product, big.NewInt(int64(max(n, 1)))).Float64()
	}
	return table
})

func factorial(x float64) float64 {
	n, ok := whole(x)
	switch {
	case !ok || n < 0:
		return math.NaN()
	case n >= len(factorials()):
		return math.Inf(1)
	}
	return factorials()[n]
}

// binomial returns n choose k, correctly rounded, and the work that it took.
func binomial(x, y float64) (value float64, work int) {
	n, okN := whole(x)
	k, okK := whole(y)
	if !okN || !okK || n < 0 {
		return math.NaN(), 1
	}
	if k < 0 || k > n {
		return 0, 1
	}
	var product, factor big.Int
	product.SetInt64(1)
	for i := 0; i < min(k, n-k) && product.BitLen() <= 1024; i++ {
		product.Mul(&product, factor.SetInt64(int64(n-i)))
		product.Quo(&product, factor.SetInt64(int64(i+1)))
		work += 2 * functionCost
	}
	value, _ = product.Float64()
	return value, work
}
