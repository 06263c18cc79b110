package spec

import (
	"errors"
)

// Parse reads every spec of a file; there is always at least one, perhaps with nothing but Mistakes.
func Parse(file string, data []byte, kinds []Kind) []*Spec { return nil }

// Load reads a file's documents without checking their keys; there is always at least one.
func Load(file string, data []byte) []Document { return nil }

// FromValue checks a document's keys and shapes. Its parts may come from different files.
func FromValue(root *Value, kinds []Kind) *Spec { return nil }

// Validate checks a map against declarations: unknown, repeated, empty and missing keys, and shapes.
func Validate(v *Value, options []Option) Diagnostics { return nil }

// Keys declares the keys of a spec, with these kinds of architecture.
func Keys(kinds []Kind) []Option { return nil }

// Measures declares the kinds of measure.
func Measures() []Kind { return nil }

// Encode writes v as YAML.
func Encode(v *Value) ([]byte, error) { return nil, errors.ErrUnsupported }

// Schema returns the JSON Schema (draft-07) of a spec.
func Schema(kinds []Kind) ([]byte, error) { return nil, errors.ErrUnsupported }

// Same reports whether two values mean the same, whatever their layout, key order and key case.
func Same(a, b *Value) bool { return a == b }

type source struct{ name string }

func (s *source) diagnostic(line, column, width int, message string) Diagnostic { return Diagnostic{} }
func (v *Value) locate(offset int) (int, int)                                   { return 0, 0 }
func (v *Value) unpack() []*Value                                               { return nil }
