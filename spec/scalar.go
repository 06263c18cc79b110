package spec

import (
	"math"
	"strconv"
	"strings"
)

// NewNumber returns a scalar that reads back as exactly x.
func NewNumber(x float64) *Value { return NewScalar(string(appendNumber(nil, x))) }

func appendNumber(text []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(text, x, 'g', -1, 64)
}

// ParseNumber reads a plain, finite number such as -1.5e3, 0xff or 0x1.8p-3. A leading 0 does not mean octal.
func ParseNumber(text string) (float64, bool) {
	for i := range len(text) {
		if !isNumberByte(text[i]) {
			return parseHexadecimal(text)
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil
}

func parseHexadecimal(text string) (float64, bool) {
	digits := strings.TrimLeft(text, "+-")
	if !strings.HasPrefix(digits, "0x") && !strings.HasPrefix(digits, "0X") {
		return 0, false
	}
	if !strings.ContainsAny(text, "pP") { // which Go insists on
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil
}

func isNumberByte(c byte) bool {
	return '0' <= c && c <= '9' || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E'
}

// Bool returns the truth that a scalar spells, and whether it spells one.
func (v *Value) Bool() (truth, ok bool) {
	if !v.IsScalar() {
		return false, false
	}
	switch strings.ToLower(v.Text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// isEmpty reports whether v is a blank, or YAML's null.
func (v *Value) isEmpty() bool {
	return v.IsScalar() && (strings.TrimSpace(v.Text) == "" || !v.quoted && (v.Text == "~" || strings.EqualFold(v.Text, "null")))
}

// Describe says what v is, for a message: "a list of 3 items", or a scalar's text.
func (v *Value) Describe() string {
	switch {
	case v == nil || v.isEmpty():
		return "nothing"
	case v.IsList():
		return "a list of " + Plural(v.Len(), "item")
	case v.IsMap():
		return "a map of keys and values"
	}
	return `"` + Clip(strings.TrimSpace(v.Text)) + `"`
}
