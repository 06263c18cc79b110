package formula

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"approx/spec"
)

// expr's lexer drops comments, stops at the first oddity and knows no pasted
// symbols. So the text is first cut into tokens that forgive everything; lint
// explains what is wrong with them, and only a clean sequence reaches expr.

type tokenKind uint8

const (
	noToken tokenKind = iota // before the first token and after the last
	numberToken
	nameToken
	symbolToken // an operator, a bracket, a keyword or a stray character
)

// A span is a piece of a formula's text, in characters.
type span struct{ offset, width int }

func (s span) end() int { return s.offset + s.width }

type token struct {
	kind  tokenKind
	text  string // in the spelling of the language: "-" for "−"
	at    span
	depth int // how many brackets are open

	callsNetwork bool
}

func (t token) is(symbols ...string) bool {
	for _, s := range symbols {
		if t.kind == symbolToken && t.text == s {
			return true
		}
	}
	return false
}

func (t token) startsValue() bool { return t.kind == numberToken || t.kind == nameToken || t.is("(") }
func (t token) endsValue() bool {
	return t.kind == numberToken || t.kind == nameToken || t.is(")", "]")
}

func (t token) compares() bool {
	_, ok := comparison(t.text)
	return ok
}

// touches reports whether next follows t with no space between.
func (t token) touches(next token) bool { return t.at.end() == next.at.offset }

func isKeyword(word string) bool {
	switch word {
	case "and", "or", "not", "let", "if", "else", "in", "nil", "matches", "contains", "startsWith", "endsWith":
		return true
	}
	return false
}

// pasted returns the plain spelling of a typeset symbol, or "".
func pasted(r rune) string {
	switch r {
	case '−', '–', '‐', '‑':
		return "-"
	case '×', '·', '⋅', '∙', '∗':
		return "*"
	case '÷', '⁄', '∕':
		return "/"
	case '≤', '⩽':
		return "<="
	case '≥', '⩾':
		return ">="
	case '≠':
		return "!="
	case 'ˆ':
		return "^"
	}
	return ""
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"

type scanner struct {
	text   []rune
	next   int
	depth  int
	tokens []token
}

func scan(text string) []token {
	s := scanner{text: []rune(text)}
	for i, r := range s.text {
		if isMathLetter(r) {
			s.text[i] = []rune(norm.NFKC.String(string(r)))[0]
		}
	}
	for s.next < len(s.text) {
		s.scanToken()
	}
	return s.tokens
}

// isMathLetter reports whether r is an italic or bold letter, as PDFs have them.
func isMathLetter(r rune) bool { return r == 'ℎ' || 0x1D400 <= r && r <= 0x1D7FF }

func (s *scanner) scanToken() {
	start, r := s.next, s.text[s.next]
	switch {
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		s.next++
	case s.startsHexadecimal():
		s.scanHexadecimal()
	case isDigit(r) || r == '.' && isDigit(s.peek(1)):
		s.scanNumber()
	case r == 'π':
		s.next++
		s.emit(nameToken, "pi", start)
	case pasted(r) != "":
		s.next++
		s.emit(symbolToken, pasted(r), start)
	case isSuperscript(r):
		s.scanPower()
	case isLetter(r):
		word, kind := s.take(func(r rune) bool { return isLetter(r) || isDigit(r) }), nameToken
		if isKeyword(word) {
			kind = symbolToken
		}
		s.emit(kind, word, start)
	default:
		s.scanSymbol()
	}
}

func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isSuperscript(r rune) bool { return r > unicode.MaxASCII && strings.ContainsRune(superscripts, r) }
func isLetter(r rune) bool {
	return r == '_' || r != 'π' && unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r)
}

func (s *scanner) peek(ahead int) rune {
	if s.next+ahead < len(s.text) {
		return s.text[s.next+ahead]
	}
	return 0
}

func (s *scanner) take(accept func(rune) bool) string {
	start := s.next
	for s.next < len(s.text) && accept(s.text[s.next]) {
		s.next++
	}
	return string(s.text[start:s.next])
}

func (s *scanner) emit(kind tokenKind, text string, start int) {
	if text == ")" || text == "]" {
		s.depth--
	}
	s.tokens = append(s.tokens, token{kind: kind, text: text, at: span{start, s.next - start}, depth: s.depth})
	if text == "(" || text == "[" {
		s.depth++
	}
}

func (s *scanner) scanNumber() {
	start := s.next
	digits := func(r rune) bool { return isDigit(r) || r == '_' && isDigit(s.peek(1)) }
	text := s.take(digits)
	if s.peek(0) == '.' && s.peek(1) != '.' {
		s.next++
		text += "." + s.take(digits)
	}
	text += s.takeExponent('e')
	s.emit(numberToken, strings.ReplaceAll(text, "_", ""), start)
}

// takeExponent reads an exponent that starts with that letter, in either case, if one comes next.
func (s *scanner) takeExponent(letter rune) string {
	sign := s.peek(1)
	switch {
	case unicode.ToLower(s.peek(0)) != letter:
	case isDigit(sign):
		s.next++
		return string(letter) + s.take(isDigit)
	case (sign == '+' || sign == '-' || pasted(sign) == "-") && isDigit(s.peek(2)):
		s.next += 2
		if sign != '+' {
			sign = '-'
		}
		return string(letter) + string(sign) + s.take(isDigit)
	}
	return ""
}

func isHexDigit(r rune) bool { return isDigit(r) || 'a' <= r && r <= 'f' || 'A' <= r && r <= 'F' }

func (s *scanner) startsHexadecimal() bool {
	return s.peek(0) == '0' && unicode.ToLower(s.peek(1)) == 'x' && (isHexDigit(s.peek(2)) || s.peek(2) == '.' && isHexDigit(s.peek(3)))
}

// scanHexadecimal reads 0x1.8p-3 or 0xff, and spells it in decimal for expr.
func (s *scanner) scanHexadecimal() {
	start := s.next
	s.next += len("0x")
	digits := func(r rune) bool { return isHexDigit(r) || r == '_' && isHexDigit(s.peek(1)) }
	text := "0x" + s.take(digits)
	if s.peek(0) == '.' && s.peek(1) != '.' {
		s.next++
		text += "." + s.take(digits)
	}
	text += cmp.Or(s.takeExponent('p'), "p0")
	text = strings.ReplaceAll(text, "_", "")
	value, ok := spec.ParseNumber(text)
	if ok { // else it is too large, which lint reports
		text = spec.NewNumber(value).Text
	}
	s.emit(numberToken, text, start)
}

// scanPower reads "²" as "^(2)".
func (s *scanner) scanPower() {
	start := s.next
	exponent := scan(norm.NFKC.String(s.take(isSuperscript)))
	s.emit(symbolToken, "^", start)
	s.emit(symbolToken, "(", start)
	for _, t := range exponent {
		s.emit(t.kind, t.text, start)
	}
	s.emit(symbolToken, ")", start)
}

func (s *scanner) scanSymbol() {
	start := s.next
	text := string(s.text[start:min(start+2, len(s.text))])
	switch text {
	case "**", "<=", ">=", "==", "!=", "&&", "||", "//", "/*", "..", "=<", "=>", "<>", "~=", "??", "->":
		s.next += 2
	default:
		text = string(s.text[start])
		s.next++
	}
	s.emit(symbolToken, text, start)
}
