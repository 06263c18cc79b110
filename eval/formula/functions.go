package formula

import (
	"math"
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
		{Function{"diff", "diff(f, x, n)", "the n-th derivative of f in the variable x; n is 1 if left out"}, diffCall, 0, 2, 3},
		{Function{"target", "target(a, ...)", "inside architecture: the target at a constant point; target(a, ...)[k] is its k-th output"}, targetCall, 0, 1, math.MaxInt},
		{Function{"near", "near(a, b, tol)", "in a claim: abs(a - b) <= tol*abs(b); tol is 1e-3 if left out"}, nearCall, 0, 2, 3},
	} {
		all[f.Name] = f
	}
	return all
})

func functionOf(op eval.Op) function {
	f := function{Function{Name: op.Name(), Help: op.Help()}, operation, op, op.Arity() - len(op.Defaults()), op.Arity()}
	arguments := op.Arguments()
	if len(op.Wholes()) > 0 {
		f.form = numbered
	}
	switch op {
	case eval.Min, eval.Max:
		f.form = reduction
		f.most = math.MaxInt
		arguments = "x, y, ..."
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

// mayNameAValue reports whether a param or a variable may share a function's name. The name then means
// the function only before a round bracket.
func mayNameAValue(name string) bool {
	switch name {
	case "erfc", "asinh", "acosh", "atanh", "atan2", "gamma", "lgamma", "besselj", "chebyshev", "legendre",
		"leaky_relu", "elu", "silu", "random", "randn", "diff":
		return true
	}
	return false
}

// Reserved says what name means in every formula, such as "a function", or "" if it is free.
func Reserved(name string) string {
	if _, ok := constantOf(name); ok || name == "π" {
		return "a constant"
	}
	if _, ok := functions()[name]; ok && !mayNameAValue(name) {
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
