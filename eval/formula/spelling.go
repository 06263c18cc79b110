package formula

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"approx/spec"
)

// functionHint says what to write in place of a function that does not exist, or "".
func functionHint(name string) string {
	lower := strings.ToLower(name)
	if f, ok := functions()[lower]; ok {
		return "names are in lower case: write " + f.Usage
	}
	spelling := otherSpelling(lower)
	if spelling != "" {
		return "write " + spelling
	}
	if len(name) < 3 || name == "epsilon" {
		return ""
	}
	for _, f := range Functions() {
		if factor, ok := strings.CutSuffix(name, f.Name); ok && (len(factor) == 1 && factor != "a" && factor != name[1:2] || factor == "pi") {
			return fmt.Sprintf("to multiply write %s*%s", factor, f.Usage)
		}
	}
	nearest := spec.Nearest(name, slices.Sorted(maps.Keys(functions())))
	if nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return "docs/reference/formulas.md lists the functions; to multiply write " + name + "*(...)"
}

// otherSpelling writes, in this language, a function that others have.
func otherSpelling(name string) string {
	return map[string]string{
		"arcsin": "asin(x)", "arccos": "acos(x)", "arctan": "atan(x)", "arctg": "atan(x)", "tg": "tan(x)",
		"cot": "cos(x)/sin(x)", "sec": "1/cos(x)", "csc": "1/sin(x)", "coth": "1/tanh(x)",
		"arcsinh": "asinh(x)", "arccosh": "acosh(x)", "arctanh": "atanh(x)", "arsinh": "asinh(x)", "arcosh": "acosh(x)", "artanh": "atanh(x)",
		"chebyt": "chebyshev(n, x)", "chebyshevt": "chebyshev(n, x)", "legendrep": "legendre(n, x)",
		"rand": "random(k, seed)", "uniform": "random(k, seed)", "normal": "randn(k, seed)",
		"sinc": `"x == 0 ? 1 : sin(x)/x"`, "lg": "log10(x) or log2(x)", "exp2": "2^x",
		"sgn": "sign(x)", "heaviside": "step(x)", "logistic": "sigmoid(x)", "expit": "sigmoid(x)", "sigma": "sigmoid(x)",
		"σ": "sigmoid(x)", "swish": "silu(x)", "leakyrelu": "leaky_relu(x)", "prelu": "leaky_relu(x, slope)",
		"fabs": "abs(x)", "absolute": "abs(x)", "norm": "sqrt(x^2 + y^2)", "hypot": "sqrt(x^2 + y^2)",
		"maximum": "max(x, y)", "minimum": "min(x, y)", "clip": "clamp(x, lo, hi)", "fmod": "mod(x, y)",
		"power": "x^y", "square": "x^2", "root": "sqrt(x), or x^(1/n)", "frac": "x - floor(x)",
		"int": "floor(x)", "trunc": "sign(x)*floor(abs(x))", "ceiling": "ceil(x)",
		"fact": "factorial(n)", "tgamma": "gamma(x)", "γ": "gamma(x)", "gammaln": "lgamma(x)", "loggamma": "lgamma(x)",
		"j0": "besselj(0, x)", "j1": "besselj(1, x)", "jn": "besselj(n, x)", "jv": "besselj(n, x)", "bessel": "besselj(n, x)",
		"choose": "binomial(n, k)", "comb": "binomial(n, k)", "binom": "binomial(n, k)", "product": "prod(k, 1, n, body)",
		"where": `"c ? a : b"`, "ifelse": `"c ? a : b"`, "piecewise": `"c ? a : b"`, "indicator": "(0 <= x <= 1)",
		"arctan2": "atan2(y, x)", "len": "the length as a number, or as a param", "mean": "sum(k, 1, n, x[k])/n",
		"isclose": "near(a, b, tol)", "approx": "near(a, b, tol)",
	}[name]
}

var subscripted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL+)_?(\d+|_\pL)$`) })

// unknown explains a name that the scope lacks.
func (s *Scope) unknown(name string) string {
	switch strings.ToLower(name) {
	case "inf", "infinity", "infty", "nan", "oo":
		return fmt.Sprintf("%s is not allowed: every number must be finite", name)
	case "epsilon", "eps", "ε", "ϵ":
		if _, ok := s.Lookup("epsilon"); ok {
			return fmt.Sprintf("unknown name %s; write epsilon", name)
		}
		return fmt.Sprintf("unknown name %s; epsilon has a value only once the key epsilon is given", name)
	}
	if s.networks[name].program != nil {
		return fmt.Sprintf("%[1]s is a network, and needs its inputs in parentheses: %[1]s(...)", name)
	}
	start := fmt.Sprintf("unknown name %s; ", spec.Clip(name))
	m := subscripted().FindStringSubmatch(name)
	if m != nil && s.meaning(m[1]).array.Rank > 0 {
		return start + fmt.Sprintf("write %s[%s]", m[1], strings.TrimPrefix(m[2], "_"))
	}
	if f, ok := functions()[strings.ToLower(name)]; ok {
		if mayNameAValue(f.Name) {
			return start + "define it in params, or for the function write " + f.Usage
		}
		return start + "the function is written " + f.Usage
	}
	product := s.asProduct(name)
	if product != "" {
		return start + "did you mean " + product + "?"
	}
	constants := s.constantNames()
	nearest := spec.Nearest(name, slices.Concat(s.variables, constants, []string{"pi", "e", "true", "false"}))
	if nearest != "" {
		return start + "did you mean " + nearest + "?"
	}
	count := len(s.variables)
	switch {
	case s.compare != nil:
		return start + "a claim can use params and " + spec.Alternatives(s.variables, "and")
	case len(s.indices) > 0:
		return start + "this formula can use params and " + spec.Alternatives(s.indices, "and")
	case count == 0 || s.constantOnly:
		return start + "only numbers and params can be used here"
	case count == 1 && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.Is(unicode.Cyrillic, r) }):
		return start + "it is in Cyrillic letters, and the variable is " + s.variables[0]
	case count == 1:
		return start + "the variable is " + s.variables[0] + ", and constants are defined in params"
	case strings.HasSuffix(s.variables[0], "]"):
		return start + "the variables are " + s.variables[0] + " to " + s.variables[count-1] + "; to name them write domain: {x: [0, 1], y: [0, 1]}, and define constants in params"
	}
	return start + "the variables are " + spec.Alternatives(s.variables, "and") + ", and constants are defined in params"
}

// asProduct reads a name such as "xy", "pix" or "sinx" as two things written together, or returns "".
func (s *Scope) asProduct(name string) string {
	known := func(name string) bool { return name == "pi" || s.meaning(name).known }
	for cut := 1; cut < min(len(name), 16); cut++ {
		left, right := name[:cut], name[cut:]
		switch {
		case known(left) && (known(right) || right == "e" && cut == 1):
			return left + "*" + right
		case functions()[left].most == 1 && known(right):
			return left + "(" + right + ")"
		}
	}
	return ""
}
