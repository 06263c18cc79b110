package formula

import (
	"fmt"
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
			if message := rule(); message != "" {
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
	if i := l.here + distance; 0 <= i && i < len(l.tokens) {
		return l.tokens[i]
	}
	return token{}
}

func isFunction(t token) bool {
	_, ok := functions()[t.text]
	return ok && t.kind == nameToken
}

func (l *linter) unknownFunction() string {
	t := l.token(0)
	if t.kind != nameToken || !l.token(1).is("(") || isFunction(t) {
		return ""
	}
	if l.token(-1).endsValue() && l.token(-1).touches(t) {
		return "" // 2x(x + 1) lacks an operator first of all
	}
	if hint := functionHint(t.text); hint != "" {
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
	if before := l.token(-1); before.is("?") && before.touches(t) && t.text[0] == '.' {
		return fmt.Sprintf("?. reads as one symbol; write ? 0%s", t.text)
	}
	return ""
}

func (l *linter) bareFunction() string {
	t, next := l.token(0), l.token(1)
	switch {
	case !isFunction(t) || next.is("(") || l.bindsHere():
		return ""
	case next.is("^", "**"):
		return fmt.Sprintf("a power goes after the argument: write %s(x)^2", t.text)
	case next.is("["):
		return fmt.Sprintf("a function takes round brackets: write %s", functions()[t.text].Usage)
	case next.kind == nameToken || next.kind == numberToken:
		return fmt.Sprintf("a function needs parentheses: write %s(%s)", t.text, next.text)
	}
	return fmt.Sprintf("%s is a function, and needs its arguments in parentheses: %s", t.text, functions()[t.text].Usage)
}

func (l *linter) bindsHere() bool { return l.token(-1).is("let") }

func (l *linter) missingOperator() string {
	before, t := l.token(-1), l.token(0)
	switch {
	case !before.endsValue() || !t.startsValue() || before.kind == nameToken && t.is("("):
		return ""
	case before.kind == numberToken && t.kind == numberToken && before.touches(t):
		return fmt.Sprintf("%s%s is not a number: it has two decimal points", before.text, t.text)
	case before.kind == numberToken && t.kind == numberToken:
		return fmt.Sprintf("an operator such as * is missing between %s and %s; a number has no spaces in it", before.text, t.text)
	case before.kind == numberToken && strings.EqualFold(t.text, "e") && before.touches(t):
		return fmt.Sprintf("write %[1]s*e to multiply by e, or an exponent such as %[1]se-3", before.text)
	case isOperatorWord(t.text):
		return operatorWordHint(t.text)
	}
	return fmt.Sprintf("a product needs its * sign: write %s*%s", before.text, t.text)
}

func (l *linter) missingValue() string {
	t, next := l.token(0), l.token(1)
	opens := next.startsValue() || next.is("-", "+", "!", "not", "let")
	switch {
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

// brackets checks that each ( and [ is closed, that each ? has its : and each let its ;.
func (l *linter) brackets() error {
	closers := map[string]string{"(": ")", "[": "]", "?": ":", "let": ";"}
	var open []int
	for l.here = range l.tokens {
		switch t := l.token(0); {
		case t.is("(", "[", "?", "let"):
			open = append(open, l.here)
		case t.is(")", "]", ":", ";"):
			if len(open) == 0 || t.is(":", ";") && l.tokens[open[len(open)-1]].is("(", "[") {
				return l.errorHere(unopened(t.text))
			}
			last := open[len(open)-1]
			if closers[l.tokens[last].text] != t.text {
				l.here = last
				return l.errorHere(unclosed(l.token(0).text))
			}
			open = open[:len(open)-1]
		case t.is(","):
			if message := l.strayComma(open); message != "" {
				return l.errorHere(message)
			}
		}
	}
	if len(open) > 0 {
		l.here = open[len(open)-1]
		return l.errorHere(unclosed(l.token(0).text))
	}
	return nil
}

func unopened(closer string) string {
	switch closer {
	case ":":
		return "this : has no ? before it; a choice is written c ? a : b"
	case ";":
		return "a formula is one expression, and ; only ends a definition, as in let a = x^2; a + 1"
	}
	return fmt.Sprintf("this %s closes no bracket; remove it, or add the opening one", closer)
}

func unclosed(opener string) string {
	switch opener {
	case "?":
		return "this ? has no : after it; a choice is written c ? a : b, in quotes"
	case "let":
		return "a definition ends in ; as in let a = x^2; a + 1"
	case "[":
		return "this [ is never closed; add ]"
	}
	return "this ( is never closed; add )"
}

// strayComma complains of a comma that does not separate a function's arguments.
func (l *linter) strayComma(open []int) string {
	if len(open) > 0 {
		last := open[len(open)-1]
		switch opener := l.tokens[last]; {
		case opener.is("["):
			return "each index has its own brackets: write W[i][j]"
		case !opener.is("("):
			return unclosed(opener.text)
		case last > 0 && l.tokens[last-1].kind == nameToken:
			return ""
		}
	}
	before, t, next := l.token(-1), l.token(0), l.token(1)
	if before.kind == numberToken && next.kind == numberToken && t.touches(next) {
		return fmt.Sprintf("a number has a decimal point and no commas: write %[1]s.%[2]s or %[1]s%[2]s; a list goes in [square brackets]", before.text, next.text)
	}
	return "a comma only separates a function's arguments; a list goes in [square brackets], and conditions are joined with and"
}
