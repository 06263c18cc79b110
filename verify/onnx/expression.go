package onnx

import (
	"fmt"
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/formula"
	"approx/spec"
)

// step is one of ONNX's operators applied to earlier steps, or else a variable or a constant.
type step struct {
	operator string
	args     []eval.Ref
	variable bool
	axis     int
	value    float64
	// accurate, if not nil, adds the same step in a form that keeps the digits of small values.
	accurate func() eval.Ref
}

// expression is a formula in ONNX's operators. It is an [eval.Algebra].
type expression struct {
	steps []step
	// portable keeps to the operators that onnxruntime has in float64.
	portable bool
	err      error
}

// direct holds the functions that are one operator.
var direct = map[string]string{
	"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "pow": "Pow", "max": "Max", "min": "Min",
	"abs": "Abs", "sign": "Sign", "floor": "Floor", "ceil": "Ceil", "sqrt": "Sqrt", "relu": "Relu",
	"exp": "Exp", "log": "Log", "sin": "Sin", "tanh": "Tanh", "sigmoid": "Sigmoid",
}

// float32Only holds more of them, which onnxruntime lacks in float64.
var float32Only = map[string]string{"cos": "Cos", "erf": "Erf", "softplus": "Softplus"}

var comparisons = map[string]string{">=": "GreaterOrEqual", "<=": "LessOrEqual", ">": "Greater", "<": "Less", "==": "Equal"}

// rewritten gives every other function of a, b and c in terms of simpler ones, to within rounding.
var rewritten = map[string]string{
	"!=": "1 - (a == b)", "not": "a == 0", "and": "a ? (b != 0) : 0", "or": "a ? 1 : (b != 0)",
	"step": "a >= 0", "mod": "a - b*floor(a/b)", "clamp": "min(max(a, b), c)",
	"cbrt": "sign(a)*abs(a)^(1/3)", "log2": "log(a)/log(2)", "log10": "log(a)/log(10)",
	"log1p": "let u = 1 + a; u == 1 ? a : log(u)*(a/(u - 1))",
	"expm1": "let t = tanh(a/2); abs(a) < 1 ? 2*t/(1 - t) : exp(a) - 1",
	"cosh":  "(exp(a) + exp(-a))/2", "sinh": "tanh(a)*cosh(a)", "sech": "1/cosh(a)",
	"asinh": "let t = abs(a); sign(a)*(t > 1e100 ? log(t) + log(2) : log1p(t + t*t/(1 + sqrt(1 + t*t))))",
	"cos":   "let s = sin(a*0.5); 1 - s*s*2", "tan": "sin(a)/cos(a)",
	// Newton's method on sin(y) = a·cos(y), which triples the digits each time.
	"atan": "let t = clamp(a, -1e20, 1e20); iterate(y, t/(1 + abs(t))*(pi/2), 4, let s = sin(y); let k = cos(y); y - (s - t*k)/(k + t*s))",
	"asin": "2*atan(a/(1 + sqrt((1 - a)*(1 + a))))", "acos": "4*atan(sqrt((1 - a)/2)/(1 + sqrt((1 + a)/2)))",
	// The trapezoid rule on erf(t) = 2/π ∫ exp(−u²)·sin(2ut)/u du, with step 1/4, is exact to 1e-17 on [−6, 6].
	"erf":      "let t = clamp(a, -6, 6); (sum(n, 1, 24, sin(t*(n/2))*(exp(-n^2/16)/n)) + t*0.25)*(2/pi)",
	"gelu":     "a*(erf(a/sqrt(2)) + 1)*0.5",
	"softplus": "relu(a) + log(exp(-abs(a)) + 1)",
	"logcosh":  "abs(a) < 1 ? -log1p(-tanh(a)^2)/2 : abs(a) + log((exp(-2*abs(a)) + 1)/2)",
	// Laplace's continued fraction, which 60 levels bring to rounding from 2 on.
	"erfc": "let t = max(a, 2); a < 2 ? 1 - erf(a) : exp(-t*t)/sqrt(pi)/" + erfcFraction(),

	accurately + "sigmoid":  "1/(1 + exp(-a))",
	accurately + "softplus": "relu(a) + log1p(exp(-abs(a)))",
}

func erfcFraction() string {
	fraction := "t"
	for level := 60; level > 0; level-- {
		fraction = fmt.Sprintf("(t + %d/2/%s)", level, fraction)
	}
	return fraction
}

// accurately marks the form of a function that keeps the digits of its small values. The usual one is 0 from
// about −37 down, which a logarithm, a root or a division would magnify.
const accurately = "accurately "

// parsedRewritings parses each on first use.
var parsedRewritings = func() map[string]func() *formula.Formula {
	parsed := map[string]func() *formula.Formula{}
	for name, text := range rewritten {
		parsed[name] = sync.OnceValue(func() *formula.Formula { return mustParse(text) })
	}
	return parsed
}()

func mustParse(text string) *formula.Formula {
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		panic(err)
	}
	return f
}

func variables(names ...string) *formula.Scope { return (*formula.Scope)(nil).WithVariables(names...) }

func (e *expression) add(s step) eval.Ref {
	e.steps = append(e.steps, s)
	return eval.Ref(len(e.steps) - 1)
}

func (e *expression) operate(operator string, args ...eval.Ref) eval.Ref {
	return e.add(step{operator: operator, args: slices.Clone(args)})
}

func (e *expression) Var(axis int) eval.Ref        { return e.add(step{variable: true, axis: axis}) }
func (e *expression) Const(value float64) eval.Ref { return e.add(step{value: value}) }

// Constant returns the value of r, if it is a constant.
func (e *expression) Constant(r eval.Ref) (float64, bool) {
	s := &e.steps[r]
	return s.value, s.operator == "" && !s.variable
}

func (e *expression) Apply(op eval.Op, args ...eval.Ref) eval.Ref {
	args = slices.Clone(args)
	k := magnifiedArg(op)
	if k >= 0 && e.steps[args[k]].accurate != nil {
		args[k] = e.steps[args[k]].accurate()
	}
	result := e.translate(op, args)
	name := accurately + op.Name()
	if rewritten[name] != "" {
		e.steps[result].accurate = func() eval.Ref { return e.rewrite(name, args) }
	}
	return result
}

// magnifiedArg returns the place of the argument whose small values matter to op, or −1.
func magnifiedArg(op eval.Op) int {
	switch op {
	case eval.Log, eval.Log2, eval.Log10, eval.Sqrt, eval.Cbrt, eval.Pow:
		return 0
	case eval.Div:
		return 1
	}
	return -1
}

func (e *expression) translate(op eval.Op, args []eval.Ref) eval.Ref {
	name := op.Name()
	switch {
	case op == eval.Neg:
		return e.operate("Neg", args...)
	case op == eval.Select:
		return e.choose(args[0], args[1], args[2])
	case op == eval.Mul && e.portable && e.steps[args[0]].operator == "Sigmoid":
		return e.timesSigmoid(args[1], args[0])
	case op == eval.Mul && e.portable && e.steps[args[1]].operator == "Sigmoid":
		return e.timesSigmoid(args[0], args[1])
	case direct[name] != "":
		return e.operate(direct[name], args...)
	case float32Only[name] != "" && !e.portable:
		return e.operate(float32Only[name], args...)
	case comparisons[name] != "":
		return e.operate("Cast", e.operate(comparisons[name], args...))
	case rewritten[name] == "":
		result, ok := op.Expand(e, args...)
		if !ok {
			e.err = fmt.Errorf("%s has no form in ONNX: export to .yaml", name)
		}
		return result
	}
	return e.rewrite(op.Name(), args)
}

func (e *expression) rewrite(name string, args []eval.Ref) eval.Ref {
	result, err := parsedRewritings[name]().Lower(variables("a", "b", "c"), substitution{e, args})
	if err != nil {
		e.err = err
	}
	return result
}

// timesSigmoid keeps onnxruntime from fusing the product into an operator that it lacks in float64.
func (e *expression) timesSigmoid(factor, sigmoid eval.Ref) eval.Ref {
	return e.operate("Neg", e.operate("Mul", e.operate("Neg", factor), sigmoid))
}

func (e *expression) choose(condition, yes, no eval.Ref) eval.Ref {
	s := e.steps[condition]
	if s.operator == "Cast" {
		return e.operate("Where", s.args[0], yes, no)
	}
	return e.operate("Where", e.operate("Equal", condition, e.Const(0)), no, yes)
}

// substitution is an expression in which the variables stand for some of its steps.
type substitution struct {
	*expression
	args []eval.Ref
}

func (s substitution) Var(axis int) eval.Ref { return s.args[axis] }
