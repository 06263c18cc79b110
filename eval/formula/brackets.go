package formula

import (
	"fmt"
	"strings"
)

// brackets checks that each ( and [ is closed, that each ? has its : and each let its ;.
func (l *linter) brackets() error {
	closers := map[string]string{"(": ")", "[": "]", "?": ":", "let": ";"}
	var open []int
	for l.here = range l.tokens {
		t := l.token(0)
		switch {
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
			message := l.strayComma(open)
			if message != "" {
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
		opener := l.tokens[last]
		switch {
		case opener.is("["):
			return "each index has its own brackets: write W[i][j]"
		case !opener.is("("):
			return unclosed(opener.text)
		case last > 0 && l.tokens[last-1].kind == nameToken && !l.hidesDecimalComma(last):
			return ""
		}
	}
	if l.joinsDigits() {
		return fmt.Sprintf("a number has a decimal point and no commas: write %[1]s.%[2]s or %[1]s%[2]s; separate arguments with a comma and a space, and put a list in [square brackets]",
			l.token(-1).text, l.token(1).text)
	}
	return "a comma only separates a function's arguments; a list goes in [square brackets], and conditions are joined with and"
}

// joinsDigits reports whether the current comma could be part of a number.
func (l *linter) joinsDigits() bool {
	before, t, next := l.token(-1), l.token(0), l.token(1)
	return before.kind == numberToken && next.kind == numberToken && t.touches(next) && !strings.ContainsAny(before.text, ".e") && !strings.Contains(next.text, ".")
}

// hidesDecimalComma recognises min(x, 0,5) by its spacing. Any other function would have too many arguments.
func (l *linter) hidesDecimalComma(opener int) bool {
	if functions()[l.tokens[opener-1].text].form != reduction || !l.joinsDigits() {
		return false
	}
	const reach = 16 // tokens, so that a long list of arguments takes linear time
	for i := max(opener+1, l.here-reach); i < min(len(l.tokens)-1, l.here+reach) && l.tokens[i].depth > l.tokens[opener].depth; i++ {
		t := l.tokens[i]
		if t.is(",") && t.depth == l.token(0).depth && !t.touches(l.tokens[i+1]) {
			return true
		}
	}
	return false
}
