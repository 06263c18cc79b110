package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"approx/spec"
)

// A linter looks at tokens for what people type from habit, and says what to type instead.
type linter struct {
	source *spec.Value
	tokens []token
	here   int
}

// lint returns each unknown function, and the first mistake of syntax, after
// which the rest of the text has no certain meaning.
func lint(v *spec.Value, tokens []token) error {
	if len(tokens) == 0 {
		return v.Errorf("the formula is empty")
	}
	l := &linter{source: v, tokens: tokens}
	if err := l.first(l.foreignSyntax); err != nil {
		return err
	}
	var mistakes spec.Diagnostics
	for l.here = 0; l.here < len(tokens) && !mistakes.Full(); l.here++ {
		mistakes.Add(l.errorHere(l.unknownFunction()))
	}
	if mistakes.Add(l.first(l.misplacedSymbol, l.badNumber, l.bareFunction, l.missingOperator)) && mistakes.Add(l.brackets()) {
		mistakes.Add(l.first(l.missingValue))
	}
	return mistakes.Err()
}

// first returns the complaint of any rule about the earliest token that draws one.
func (l *linter) first(rules ...func() string) error {
	for l.here = range l.tokens {
		for _, rule := range rules {
			message := rule()
			if message != "" {
				return l.errorHere(message)
			}
		}
	}
	return nil
}

func (l *linter) errorHere(message string) error {
	if message == "" {
		return nil
	}
	at := l.token(0).at
	return l.source.ErrorAt(at.offset, at.width, "%s", message)
}

// token returns the token at a distance from the current one.
func (l *linter) token(distance int) token {
	i := l.here + distance
	if 0 <= i && i < len(l.tokens) {
		return l.tokens[i]
	}
	return token{}
}

func isFunction(t token) bool { return t.kind == nameToken && IsFunction(t.text) }

func (l *linter) unknownFunction() string {
	t := l.token(0)
	if t.kind != nameToken || !l.token(1).is("(") || isFunction(t) || t.callsNetwork {
		return ""
	}
	if l.token(-1).endsValue() && l.token(-1).touches(t) {
		return "" // 2x(x + 1) lacks an operator first of all
	}
	hint := functionHint(t.text)
	if hint != "" {
		return fmt.Sprintf("there is no function %s; %s", t.text, hint)
	}
	return fmt.Sprintf("%[1]s is not a function; to multiply write %[1]s*(...), and for an entry of a list %[1]s[...]", t.text)
}

func (l *linter) badNumber() string {
	t := l.token(0)
	if t.kind != numberToken {
		return ""
	}
	if _, err := strconv.ParseFloat(t.text, 64); err != nil {
		return fmt.Sprintf("%s is too large for a float64, whose limit is 1.8e308", spec.Clip(t.text))
	}
	before := l.token(-1)
	if before.is("?") && before.touches(t) && t.text[0] == '.' {
		return fmt.Sprintf("?. reads as one symbol; write ? 0%s", t.text)
	}
	return ""
}

func (l *linter) bareFunction() string {
	t, next := l.token(0), l.token(1)
	switch {
	case !isFunction(t) || next.is("(") || l.bindsHere() || isOperatorWord(t.text) && l.token(-1).endsValue():
		return ""
	case mayNameAValue(t.text) && next.kind != nameToken && next.kind != numberToken:
		return ""
	case l.followedByInverse() && functions()["a"+t.text].Usage != "":
		return fmt.Sprintf("write a%[1]s(x) for the inverse function, or 1/%[1]s(x) for the reciprocal", t.text)
	case next.is("^", "**"):
		return fmt.Sprintf("a power goes after the argument: write %s(x)^2", t.text)
	case next.is("["):
		return fmt.Sprintf("a function takes round brackets: write %s", functions()[t.text].Usage)
	case next.kind == nameToken || next.kind == numberToken:
		return fmt.Sprintf("a function needs parentheses: write %s(%s)", t.text, next.text)
	}
	return fmt.Sprintf("%s is a function, and needs its arguments in parentheses: %s", t.text, functions()[t.text].Usage)
}

func (l *linter) followedByInverse() bool {
	return l.token(1).is("^", "**") && (l.token(2).is("-") || l.token(2).is("(") && l.token(3).is("-"))
}

func (l *linter) bindsHere() bool { return l.token(-1).is("let") }

// lacksOperator reports whether two tokens are values with nothing between them.
func lacksOperator(before, t token) bool {
	return before.endsValue() && t.startsValue() && (before.kind != nameToken || !t.is("("))
}

func (l *linter) missingOperator() string {
	before, t := l.token(-1), l.token(0)
	afterNumber := before.kind == numberToken
	switch {
	case !lacksOperator(before, t):
		return ""
	case afterNumber && t.kind == numberToken && before.touches(t) && strings.Contains(before.text, "e"):
		return fmt.Sprintf("%s%s is not a number: after e comes a whole exponent; for any other write 10^(...)", before.text, t.text)
	case afterNumber && t.kind == numberToken && before.touches(t):
		return fmt.Sprintf("%s%s is not a number: it has two decimal points", before.text, t.text)
	case afterNumber && t.kind == numberToken:
		return fmt.Sprintf("an operator such as * is missing between %s and %s; a number has no spaces in it", before.text, t.text)
	case afterNumber && strings.EqualFold(t.text, "e") && !l.token(1).is("^", "**"):
		return fmt.Sprintf("write %[1]s*e to multiply by e, or an exponent with no spaces, such as %[1]se-3", before.text)
	case afterNumber && t.text == "x10" && l.token(1).is("^", "**"):
		return fmt.Sprintf("x is not a multiplication sign: write %[1]s*10^-3, or %[1]se-3", before.text)
	case isOperatorWord(t.text):
		return operatorWordHint(t.text)
	case !before.touches(t) && slices.ContainsFunc(l.tokens[:l.here], token.compares) && slices.ContainsFunc(l.tokens[l.here:], token.compares):
		return `an operator is missing here: join two conditions with and, or list them with "- " before each; a product needs its *`
	case l.token(-2).is("/", "^", "**"):
		return fmt.Sprintf("a product needs its * sign, and parentheses if all of it comes under the %s before it: write %s, or group with ( )", l.token(-2).text, l.withProducts())
	}
	return "a product needs its * sign: write " + l.withProducts()
}

// withProducts returns the text around the current token, with * wherever an operator is missing.
func (l *linter) withProducts() string {
	const around = 12 // tokens
	text, first, last := []rune(l.source.Text), max(l.here-around, 0), min(l.here+around, len(l.tokens)-1)
	var out strings.Builder
	if first > 0 {
		out.WriteString("…")
	}
	copied := l.tokens[first].at.offset
	for i := first + 1; i <= last; i++ {
		before, t := l.tokens[i-1], l.tokens[i]
		if lacksOperator(before, t) {
			out.WriteString(string(text[copied:before.at.end()]) + "*")
			copied = t.at.offset
		}
	}
	out.WriteString(string(text[copied:l.tokens[last].at.end()]))
	if last < len(l.tokens)-1 {
		out.WriteString("…")
	}
	return out.String()
}

func (l *linter) missingValue() string {
	t, next := l.token(0), l.token(1)
	opens := next.startsValue() || next.is("-", "+", "!", "not", "let")
	switch {
	case l.here == 0 && t.compares():
		return fmt.Sprintf("a value is missing before %s; where a key takes a limit, as epsilon does, write the number alone", t.text)
	case l.here == 0 && !t.startsValue() && !t.is("-", "+", "!", "not", "let"):
		return fmt.Sprintf("a value is missing before %s", t.text)
	case t.endsValue() || opens:
		return ""
	case t.is("%") && l.token(-1).kind == numberToken:
		return fmt.Sprintf("%% is the remainder, and needs a value after it; for a percentage write %s/100", l.token(-1).text)
	case t.is("(") && next.is(")") && isFunction(l.token(-1)):
		return fmt.Sprintf("the arguments are missing: write %s", functions()[l.token(-1).text].Usage)
	case t.is("(") && next.is(")") && l.token(-1).kind == nameToken:
		return "" // an unknown function, which is mistake enough
	case t.is(";") && next.kind == noToken:
		return "nothing follows this ; so remove it, or finish the formula as in let a = x^2; a + 1"
	}
	return fmt.Sprintf("a value is missing after %s", t.text)
}
