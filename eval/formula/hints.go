package formula

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// foreignSyntax recognises another language's notation, which explains a whole formula's oddities at once.
func (l *linter) foreignSyntax() string {
	t, next := l.token(0), l.token(1)
	switch {
	case t.is(`\`):
		return latexHint(next.text)
	case t.is("$"):
		return "a formula has no $ signs, and is not LaTeX: write it plainly, as in sin(pi*x)/2"
	case t.is("if", "else") || t.text == "IF" && next.is("(") || t.text == "then" && next.startsValue():
		return `a choice is written "condition ? a : b", in quotes`
	case slices.Contains([]string{"lambda", "def", "return", "function"}, t.text) && next.kind == nameToken,
		t.is("->", "→", "↦"), t.is("=>") && l.here == 1 && next.text == l.token(-1).text, t.is("@") && next.is("("):
		return "write only the function's body, as in x^2 + 1"
	case t.text == "for" && next.kind == nameToken && t.depth > 0, t.is("=") && l.token(-2).is("(") && functions()[l.token(-3).text].form == series:
		return "a sum is written sum(k, 1, n, body), and a product prod(k, 1, n, body)"
	case l.token(-1).endsValue() && (t.text == "for" && next.kind == nameToken || t.text == "on" && next.is("[")):
		return "write only the formula here; a variable's interval goes in domain"
	case l.token(-1).endsValue() && t.text == "where" && next.kind == nameToken, t.is("=") && !l.token(-2).is("let") && l.defines():
		return "give a constant a name in params, or define each name in turn, as in let a = 2; let b = a*x; b^2"
	case t.kind == nameToken && next.is(".") && l.token(2).kind == nameToken:
		return l.prefixHint()
	case t.is("=") && !l.token(-2).is("let"):
		return "= is not an operator: compare with ==, and for a definition such as f(x) = x^2 write only the right-hand side"
	}
	return ""
}

func (l *linter) defines() bool {
	return l.token(-1).kind == nameToken && (l.here == 1 || l.token(-2).is(",", ";")) &&
		slices.ContainsFunc(l.tokens, func(t token) bool { return t.is(";") })
}

func latexHint(command string) string {
	const start = "a formula is not LaTeX, and has no backslashes: write "
	switch {
	case strings.HasSuffix(command, "frac"):
		return start + "(a)/(b) for a fraction"
	case command == "cdot" || command == "times":
		return start + "*"
	case command == "le" || command == "leq":
		return start + "<="
	case command == "ge" || command == "geq":
		return start + ">="
	case command == "pi" || command == "epsilon":
		return start + command
	case functions()[command].Usage != "":
		return start + functions()[command].Usage
	}
	return start + "it plainly, as in sin(pi*x)/2"
}

func (l *linter) prefixHint() string {
	last := 2
	for l.token(last+1).is(".") && l.token(last+2).kind == nameToken {
		last += 2
	}
	name := l.token(last).text
	hint := "write " + name
	other := functionHint(name)
	if f, ok := functions()[name]; ok {
		hint = "write " + f.Usage
	} else if other != "" && Reserved(name) == "" {
		hint = other
	}
	return fmt.Sprintf("names have no prefix such as %s. (and a dot does not multiply); %s", l.token(0).text, hint)
}

// followsCallWithOutputs reports whether the token before ends a call of target or of a network, which may take an index.
func (l *linter) followsCallWithOutputs() bool {
	open := 0
	for distance := -1; l.token(-1).is(")") && l.token(distance).kind != noToken; distance-- {
		if l.token(distance).is(")") {
			open++
		} else if l.token(distance).is("(") {
			open--
		}
		if open == 0 {
			name := l.token(distance - 1)
			return name.callsNetwork || name.text == "target"
		}
	}
	return false
}

// misplacedSymbol complains of a symbol that the language lacks, or has only elsewhere.
func (l *linter) misplacedSymbol() string {
	before, t, next := l.token(-1), l.token(0), l.token(1)
	switch {
	case t.kind != symbolToken:
		return ""
	case t.is("!") && before.endsValue():
		return "write factorial(n) for n!, and != for inequality"
	case t.is("not") && before.endsValue():
		return "not goes before a condition in parentheses, as in not (0 <= x <= 1)"
	case t.is("||") && !before.endsValue():
		return "write abs(x) for an absolute value; the norms of the error are called sup, l1 and l2"
	case t.is("[") && before.kind != nameToken && !before.is("]") && !l.followsCallWithOutputs():
		return "square brackets only pick an entry of a list, as in h[1]: group with ( ), and give a list a name in params"
	case t.is("?") && next.is(":"):
		return "a value is missing between ? and :"
	case t.is("let") && (next.kind != nameToken || !l.token(2).is("=")):
		return "a definition is written let a = x^2; a + 1"
	case t.is("let") && before.kind != noToken && !before.is("(", "[", ",", ";", "?", ":", "="):
		return "put this let and what follows it in parentheses"
	case t.is("+", "-", "*", "/", "^", "**", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or", "not",
		"&&", "||", "!", "?", ":", "(", ")", "[", "]", ",", ";", "let", "="):
		return ""
	}
	return symbolHint(t.text)
}

func symbolHint(symbol string) string {
	switch symbol {
	case "//":
		return "there is no // operator: write floor(a/b) to divide and round down; a comment starts with #"
	case "/*":
		return "/* is not an operator; a comment starts with #"
	case "#":
		return "a comment needs a space before its #, and goes outside any quotes"
	case "|", "∣", "‖":
		return "bars are not part of a formula: write abs(x) for |x|, and a or b for either of two conditions"
	case "&", "∧":
		return "write a and b for both of two conditions"
	case "{", "}":
		return "braces are not part of a formula: group with ( ), as in x^(2*n)"
	case "in", "∈":
		return "there is no membership test: write 0 <= x <= 1"
	case "..":
		return "a range such as 1..10 can only be a whole value of sweep or from; to add terms write sum(k, 1, 10, body)"
	case ".":
		return "this dot belongs to no number: write * / ^ without one, and a finite number in place of .inf or .nan"
	case "=<":
		return "write <="
	case "=>":
		return "write >="
	case "<>", "~=":
		return "write != for inequality, or near(a, b) in a claim"
	case "~", "≈":
		return "write near(a, b) to claim that two numbers are close, or not (...) to negate"
	case "'", `"`, "`", "‘", "’", "“", "”", "′":
		return `quotes go around the whole formula or nowhere, and are straight ones: "..."; there is no ' for a derivative`
	case "—":
		return "this is a long dash: write -"
	case "√":
		return "write sqrt(x)"
	case "∞":
		return "every number must be finite"
	case "∑":
		return "write sum(k, 1, n, body)"
	case "∏":
		return "write prod(k, 1, n, body)"
	case "⌊", "⌋", "⌈", "⌉":
		return "write floor(x) or ceil(x)"
	case "\ufffd":
		return "this character is not valid UTF-8; retype it, and save the file as UTF-8"
	case "°":
		return "angles are in radians: multiply by pi/180"
	}
	if strings.ContainsAny(symbol, "₀₁₂₃₄₅₆₇₈₉") {
		return "an index goes in square brackets: write x[1]"
	}
	plain := strings.ReplaceAll(norm.NFKC.String(symbol), "⁄", "/")
	if plain != symbol {
		if unicode.Is(unicode.Lm, []rune(symbol)[0]) || strings.Contains("⁽⁾", symbol) {
			return "only digits can be raised: write a power with ^, as in x^(2*n)"
		}
		return fmt.Sprintf("%#U has no meaning in a formula; write %s", []rune(symbol)[0], plain)
	}
	if len(symbol) > 1 && len([]rune(symbol)) == 1 {
		return fmt.Sprintf("%#U has no meaning in a formula; retype it in plain characters", []rune(symbol)[0])
	}
	return fmt.Sprintf("%s has no meaning in a formula", symbol)
}

func isOperatorWord(word string) bool {
	return slices.Contains([]string{"and", "or", "not", "mod"}, strings.ToLower(word))
}

func operatorWordHint(word string) string {
	if strings.EqualFold(word, "mod") {
		return "write a % b or mod(a, b)"
	}
	return fmt.Sprintf("write %s in lower case", strings.ToLower(word))
}
