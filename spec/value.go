package spec

import (
	"strings"
	"unicode/utf8"
)

// Shape says what a Value holds.
type Shape uint8

// The shapes of a Value. A key with nothing after it holds an empty scalar.
const (
	ScalarShape Shape = iota
	ListShape
	MapShape
)

// A Value is a piece of YAML that knows where it was written. Scalars are kept
// as typed, never converted. A Value is not changed once loaded, and the methods
// that only read accept a nil one, which stands for a key left out.
type Value struct {
	Text   string  // of a scalar
	Fields []Field // of a map, in order
	Shape  Shape

	quoted bool

	items   []*Value
	numbers []float64 // in place of items, for a long list of plain numbers; Text is then its source

	source       *source
	line, column int32

	// mistake marks the stand-in for a value that could not be read. Whatever is
	// later said about it is this mistake again, so that one slip draws one message.
	mistake *Diagnostic
}

// A Field is one entry of a map.
type Field struct{ Key, Value *Value }

// NewScalar returns a scalar that belongs to no file.
func NewScalar(text string) *Value { return &Value{Text: text} }

// NewList returns a list that belongs to no file.
func NewList(items ...*Value) *Value { return &Value{Shape: ListShape, items: items} }

// NewNumbers returns a list of numbers, without the cost of a Value for each.
func NewNumbers(numbers []float64) *Value { return &Value{Shape: ListShape, numbers: numbers} }

// NewMap returns a map that belongs to no file.
func NewMap(fields ...Field) *Value { return &Value{Shape: MapShape, Fields: fields} }

// NewField returns the entry key: value.
func NewField(key string, value *Value) Field { return Field{NewScalar(key), value} }

// IsScalar reports whether v is present and a scalar.
func (v *Value) IsScalar() bool { return v != nil && v.Shape == ScalarShape }

// IsList reports whether v is present and a list.
func (v *Value) IsList() bool { return v != nil && v.Shape == ListShape }

// IsMap reports whether v is present and a map.
func (v *Value) IsMap() bool { return v != nil && v.Shape == MapShape }

// Len returns the length of a list, and 0 for anything else.
func (v *Value) Len() int {
	if v == nil {
		return 0
	}
	return len(v.items) + len(v.numbers)
}

// Items returns the items of a list. Anything else is its own only item, since
// most keys take one value or a list of them; nil has none.
func (v *Value) Items() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Shape != ListShape:
		return []*Value{v}
	case v.numbers != nil:
		return v.unpack()
	}
	return v.items
}

// Entries returns the Fields of a map. Nil has none.
func (v *Value) Entries() []Field {
	if v == nil {
		return nil
	}
	return v.Fields
}

// Scalars lists the scalars at any depth in v, but for keys and those that [Value.Numbers] holds.
func (v *Value) Scalars() []*Value { return v.appendScalars(nil) }

func (v *Value) appendScalars(all []*Value) []*Value {
	switch {
	case v.IsScalar():
		return append(all, v)
	case v.IsList():
		for _, item := range v.items {
			all = item.appendScalars(all)
		}
	}
	for _, f := range v.Entries() {
		all = f.Value.appendScalars(all)
	}
	return all
}

// Numbers returns the entries of a list that is stored as plain numbers, as long
// ones are, and otherwise nil. It is a shortcut past Items; do not change the result.
func (v *Value) Numbers() []float64 {
	if v == nil {
		return nil
	}
	return v.numbers
}

// Get returns the value of a map's key, in any letter case, or nil.
func (v *Value) Get(key string) *Value { return v.Field(key).Value }

// Field returns a map's entry for key, in any letter case, or the zero Field.
func (v *Value) Field(key string) Field {
	for _, f := range v.Entries() {
		if strings.EqualFold(f.Key.Text, key) {
			return f
		}
	}
	return Field{}
}

// WithFields returns a map with these entries, placed where v is.
func (v *Value) WithFields(fields []Field) *Value {
	return v.inPlace(NewMap(fields...))
}

// inPlace gives a new value the position of v.
func (v *Value) inPlace(other *Value) *Value {
	if v != nil {
		other.source = v.source
		other.line = v.line
		other.column = v.column
	}
	return other
}

// broken returns a stand-in for v, which has this mistake.
func (v *Value) broken(mistake error) *Value {
	return v.inPlace(&Value{mistake: &AsDiagnostics(mistake)[0]})
}

func (v *Value) isBroken() bool { return v != nil && v.mistake != nil }

// Part returns a piece of a scalar's text, from one byte to another, as a scalar in the same place.
func (v *Value) Part(from, to int) *Value {
	part := v.inPlace(NewScalar(v.Text[from:to]))
	if v.source != nil {
		line, column := v.locate(utf8.RuneCountInString(v.Text[:from]))
		part.line, part.column = int32(line), int32(column)
	}
	return part
}

// File returns the name of the file that v was read from, or "".
func (v *Value) File() string {
	if v == nil || v.source == nil {
		return ""
	}
	return v.source.name
}

// Line returns the line on which v starts, counted from 1, or 0 if it is in no file.
func (v *Value) Line() int {
	if v == nil {
		return 0
	}
	return int(v.line)
}

// StartsLine reports whether v is unquoted and the first thing on its line.
func (v *Value) StartsLine() bool {
	if v == nil || v.source == nil || v.quoted {
		return false
	}
	line := v.source.from(int(v.line), 1)
	return len(line)-len(strings.TrimLeft(line, " ")) == int(v.column)-1
}
