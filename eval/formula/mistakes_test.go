package formula

import (
	"strings"
	"testing"

	"approx/spec"
)

// The caret of each mistake is at the start of at's first occurrence.
var mistakes = []struct{ text, at, want string }{
	{"x // 2 + 1", "//", "floor(a/b)"},
	{"x /* half */", "/*", "comment"},
	{"x in [0,1]", "in", "0 <= x <= 1"},
	{"x; 1", ";", "one expression"},
	{"x;", ";", "one expression"},
	{"x - 1 | abs()", "|", "abs(x)"},
	{"x ?? 1", "??", "no meaning"},
	{"x ?: 1", "?", "between ? and :"},
	{"now()", "now", "no function now"},
	{"len(h)", "len", "no function len"},
	{"$env", "$", "no $"},
	{"nil", "nil", "no meaning"},
	{"'x'", "'", "quotes"},
	{"0xy", "xy", "0*xy"},
	{"0x1p9999", "0x1p9999", "too large"},
	{"legendre(x, 2)", "legendre", "the n of legendre must be a constant"},
	{"chebyshev(1.5, x)", "chebyshev", "whole number from 0 to 10000, but is 1.5"},
	{"chebyshev(-1, x)", "chebyshev", "whole number from 0"},
	{"random(1, 0.5)", "random", "the seed of random(k, seed)"},
	{"erfc + 1", "erfc", "erfc(x)"},
	{"2x", "x", "2*x"},
	{"sin(2πx)", "π", "sin(2*π*x)"},
	{"1/2x", "x", "under the /"},
	{"sin(x) cos(x)", "cos", "sin(x)*cos(x)"},
	{"xe^x", "xe", "x*e"},
	{"1x10^-3", "x", "1e-3"},
	{"1 e-3", "e", "no spaces"},
	{"1e3.5", ".5", "whole exponent"},
	{"x mod 2", "mod", "a % b"},
	{"sin^-1(x)", "sin", "asin(x)"},
	{"Exp[x]", "Exp", "exp(x)"},
	{"IF(x > 0, 1, 0)", "IF", "condition ? a : b"},
	{"min(x, 0,5)", ",5", "0.5"},
	{"max(1,000, x)", ",", "1000"},
	{"n == 5 or 6", "6", "its own comparison"},
	{"x < 1 n < 2", "n", "join two conditions"},
	{"<= 0.01", "<=", "the number alone"},
	{"xⁿ", "ⁿ", "with ^"},
	{"½*x", "½", "write 1/2"},
	{"x＋1", "＋", "write +"},
	{"х^2", "х", "Cyrillic"},
	{"x => x^2", "=>", "body"},
	{"return x", "return", "body"},
	{"x^2 on [0, 1]", "on", "domain"},
	{"a*x where a = 2", "where", "params"},
	{"a = 2; a*x", "=", "let a = 2"},
	{"sum(k=1, 3, k)", "=", "sum(k, 1, n, body)"},
	{"2 sin(x)", "sin", "2*sin"},
	{"2(x + 1)", "(", "2*("},
	{"(x + 1)(x - 1)", "(x -", ")*("},
	{"x(x+1)", "x", "x*(...)"},
	{"xsin(x)", "xsin", "x*sin(x)"},
	{"nx + 1", "nx", "n*x"},
	{"sinx", "sinx", "sin(x)"},
	{"sin x", "sin", "sin(x)"},
	{"sin^2(x)", "sin", "sin(x)^2"},
	{"sin²(x)", "sin", "sin(x)^2"},
	{"sin[x]", "sin", "round brackets"},
	{"Sin(x)", "Sin", "sin(x)"},
	{"sqr(x)", "sqr", "sqrt"},
	{"arctan(x)", "arctan", "atan(x)"},
	{"log(x, 2)", "log", "log(x)/log(b)"},
	{"max(x)", "max", "max(x, y, ...)"},
	{"sin()", "(", "sin(x)"},
	{"1 + |x|", "|", "abs(x)"},
	{"n!", "!", "factorial(n)"},
	{"x^{2}", "{", "x^(2*n)"},
	{`\sin(x)`, `\`, "sin(x)"},
	{`\frac{1}{x}`, `\`, "(a)/(b)"},
	{"np.sin(x)", "np", "write sin(x)"},
	{"math.pi*x", "math", "write pi"},
	{"np.maximum(x, 0)", "np", "max(x, y)"},
	{"x.^2", ".", "without one"},
	{"x>0?.5:1", ".5", "? 0.5"},
	{"1 if x > 0 else 0", "if", "condition ? a : b"},
	{"if x > 0 { 1 } else { 0 }", "if", "condition ? a : b"},
	{"lambda x: x", "lambda", "body"},
	{"f(x) = x^2", "=", "right-hand side"},
	{"x = 1 ? 1 : 0", "=", "=="},
	{"x =< 1", "=<", "<="},
	{"x > 0 AND x < 1", "AND", "lower case"},
	{"not x > 1", "not", "not (a > b)"},
	{"not x + 1 > 1", "not", "not (a > b)"},
	{"x > 0 ? 1", "?", "no : after"},
	{"0,5*x", ",", "0.5"},
	{"1.2.3", ".3", "two decimal points"},
	{"1e999", "1e999", "too large"},
	{"5%", "%", "5/100"},
	{"x +", "+", "missing after +"},
	{"* x", "*", "missing before *"},
	{"sin(2*(x + 1)", "(2", "never closed"},
	{"x + 1)", ")", "closes no bracket"},
	{"√x", "√", "sqrt(x)"},
	{"x + ∞", "∞", "finite"},
	{"x + inf", "inf", "finite"},
	{"sum(k for k in h)", "for", "sum(k, 1, n, body)"},
	{"sum(1, 2, 3, 4)", "1", "new name"},
	{"sum(e, 1, 2, 3)", "e", "e is a constant"},
	{"let sin = 1; 2", "sin", "sin is a function"},
	{"let a = 1", "let", "ends in ;"},
	{"sin(t)", "t", "the variable is x"},
	{"X", "X", "did you mean x?"},
	{"n > 5 ? y : 1", "y", "unknown name y"},
	{"h_1", "h_1", "h[1]"},
	{"h + 1", "h", "h[1] to h[3]"},
	{"W[1]", "W", "W[i][j]"},
	{"W[1, 2]", ",", "W[i][j]"},
	{"x[1]", "x", "not a list"},
	{"[1, 2][1]", "[", "params"},
	{"1 + h[0]", "h", "count from 1"},
	{"h[4]", "h", "from 1 to 3"},
	{"h[1.5]", "h", "whole number"},
	{"h[x]", "h", "cannot depend on a variable"},
	{"factorial(x)", "factorial", "cannot depend on a variable"},
	{"factorial(2.5)", "factorial", "whole numbers"},
	{"sum(k, 1, x, k)", "sum", "cannot depend on a variable"},
	{"sum(k, 1, 2.5, k)", "sum", "whole numbers"},
	{"iterate(t, x, -1, t)", "iterate", "from 0"},
	{"x + 1/(n - 3)", "/", "1 / 0 is a division by 0"},
	{"x*max(0, log(-1))", "log", "log(-1) is undefined"},
	{"sqrt(-1) > 0 ? 1 : 0", "sqrt", "undefined"},
	{"sqrt(0.3 - 0.1 - 0.2)", "sqrt", "max(0, ...)"},
	{"sqrt(-1)^0", "sqrt", "undefined"},
	{"(-8)^(1/3)", "^", "(-8) ^ 0.333"},
	{"x*exp(1000)", "exp", "too large"},
	{"target(0)", "target", "only inside architecture"},
	{"near(x, 1)", "near", "for claims"},
	{"sum(k, 1, 1e15, x)", "sum", "1e6 operations"},
	{"sum(p, 1, 1000, sum(q, 1, 1000, sum(r, 1, 1000, x)))", "sum(r", "1e6 operations"},
	{"iterate(t, 1, 1e4, iterate(u, t, 1e4, u))", "iterate(u", "1e6 operations"},
}

func compileInFile(text string) error {
	v := spec.Documents("a.yaml", []byte("f: |\n "+text))[0].Root.Get("f")
	f, err := Parse(v)
	if err == nil {
		_, err = f.Program(testScope())
	}
	return err
}

func TestMistakes(t *testing.T) {
	for _, test := range mistakes {
		t.Run(test.text, func(t *testing.T) {
			got := spec.AsDiagnostics(compileInFile(test.text))
			t.Log(got)
			column := 2 + len([]rune(test.text[:strings.Index(test.text, test.at)]))
			if len(got) != 1 || got[0].Line != 2 || got[0].Column != column || !strings.Contains(got[0].Message, test.want) {
				t.Errorf("want one mistake, with %q at 2:%d", test.want, column)
			}
		})
	}
}

func TestSeveralMistakesInOneFormula(t *testing.T) {
	for _, text := range []string{"sqr(x) + coss(x) + 2x", "a + b*a + c"} {
		if got := spec.AsDiagnostics(compileInFile(text)); len(got) != 3 {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
