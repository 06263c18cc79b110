package spec

import (
	"bytes"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Encode writes v as YAML, without comments or anchors. A list of scalars goes on one line.
func Encode(v *Value) ([]byte, error) {
	var e encoder
	var out bytes.Buffer
	y := yaml.NewEncoder(&out)
	y.SetIndent(2)
	if err := y.Encode(e.node(v)); err != nil {
		return nil, err
	}
	if err := y.Close(); err != nil {
		return nil, err
	}
	return e.fillIn(out.Bytes()), nil
}

// EncodedBytes returns how long Encode makes a list of numbers.
func EncodedBytes(numbers []float64) (bytes int) {
	var digits [32]byte
	for _, x := range numbers {
		bytes += len(appendNumber(digits[:0], x)) + len(", ")
	}
	return bytes
}

// An encoder keeps lists of plain numbers from yaml.v3, which is slow on long
// ones, and leaves a mark in place of each.
type encoder struct{ lists [][]float64 }

// listMark is a tag and a value that no scalar is written as, since Values have no tags.
const listMark = "!numbers-fb6e2d _"

func (e *encoder) node(v *Value) *yaml.Node {
	switch {
	case v.IsMap():
		n := &yaml.Node{Kind: yaml.MappingNode}
		for _, f := range v.Fields {
			n.Content = append(n.Content, e.node(f.Key), e.node(f.Value))
		}
		return n
	case v.Numbers() != nil:
		e.lists = append(e.lists, v.numbers)
		tag, value, _ := strings.Cut(listMark, " ")
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: value}
	case v.IsList():
		n := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, item := range v.items {
			n.Content = append(n.Content, e.node(item))
			if !item.IsScalar() {
				n.Style = 0
			}
		}
		return n
	case v == nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case v.quoted && !v.isEmpty() && NewScalar(v.Text).isEmpty() || lacksCommas(v.Text):
		return &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text, Style: yaml.SingleQuotedStyle}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text}
}

func (e *encoder) fillIn(text []byte) []byte {
	var out []byte
	for _, numbers := range e.lists {
		before, after, _ := bytes.Cut(text, []byte(listMark))
		out, text = append(append(out, before...), '['), after
		for i, x := range numbers {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = appendNumber(out, x)
		}
		out = append(out, ']')
	}
	return append(out, text...)
}

// Same reports whether two values mean the same, whatever their layout, key order and key case.
func Same(a, b *Value) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.Shape != b.Shape || a.Len() != b.Len() || len(a.Fields) != len(b.Fields):
		return false
	case a.IsScalar():
		x, isNumber := ParseNumber(a.Text)
		y, isNumberToo := ParseNumber(b.Text)
		squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
		return isNumber && isNumberToo && x == y || squeeze(a.Text) == squeeze(b.Text)
	case a.IsList():
		return slices.EqualFunc(a.Items(), b.Items(), Same)
	}
	return slices.EqualFunc(SortedFields(a), SortedFields(b), func(f, g Field) bool {
		return equalWords(f.Key.Text, g.Key.Text) && Same(f.Value, g.Value)
	})
}

// SortedFields returns a map's entries in the order of their keys.
func SortedFields(v *Value) []Field {
	return slices.SortedFunc(slices.Values(v.Entries()), func(a, b Field) int {
		return strings.Compare(strings.ToLower(a.Key.Text)+"\x00"+a.Key.Text, strings.ToLower(b.Key.Text)+"\x00"+b.Key.Text)
	})
}
