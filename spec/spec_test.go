package spec

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const plainSpec = "target: x^2 # π\ndomain: [0, 1]\narchitecture:\n  kind: relu-hat\n  cells: 010\n"

func mustParse(t testing.TB, text string) *Spec {
	t.Helper()
	s := parseOne(text)
	if s.Mistakes != nil {
		t.Fatal(s.Mistakes)
	}
	return s
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plainSpec)
	if err != nil {
		t.Fatal(err)
	}
	want := mustParse(t, plainSpec).Root
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + plainSpec,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(plainSpec, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(plainSpec, "\n", "\r"),
		"no-break spaces":  strings.ReplaceAll(plainSpec, " ", "\u00a0"),
		"Latin-1 comment":  "# caf\xe9\n" + plainSpec,
		"tabs on a blank":  strings.Replace(plainSpec, "\n", "\n\t\n", 1),
		"markers":          "%YAML 1.1\n---\n" + plainSpec + "...\n---\n# nothing\n",
		"upper-case keys":  strings.Replace(plainSpec, "target", "TARGET", 1),
		"all indented":     "  " + strings.ReplaceAll(plainSpec, "\n", "\n  "),
		"JSON":             `{"target": "x^2", "domain": [0, 1], "architecture": {"kind": "relu-hat", "cells": 10}}`,
		"anchor and merge": "target: x^2\ndomain: [&zero 0, 1]\narchitecture: {<<: {kind: relu-hat, cells: *zero}, cells: 10}",
	} {
		t.Run(name, func(t *testing.T) {
			specs := Parse("a.yaml", []byte(text), testKinds())
			if len(specs) != 1 || specs[0].Mistakes != nil || !Same(specs[0].Root, want) {
				t.Errorf("got %d specs, the first with mistakes %v", len(specs), specs[0].Mistakes)
			}
		})
	}
}

func TestScalarsAreKeptAsTyped(t *testing.T) {
	s := mustParse(t, completed("params: {a: 010, b: 2.9, y: no, R: 1, r: 2}\nNORM: l1"))
	var got []string
	for _, f := range s.Params {
		got = append(got, f.Key.Text+"="+f.Value.Text)
	}
	if want := []string{"a=010", "b=2.9", "y=no", "R=1", "r=2"}; !slices.Equal(got, want) || s.Norm.Name != "L1" || s.Title != "a" {
		t.Errorf("got %v, norm %s, title %s", got, s.Norm.Name, s.Title)
	}
}

func TestEachDocumentStandsAlone(t *testing.T) {
	specs := Parse("a.yaml", []byte(plainSpec+"---\ntarget: [\n--- # third\n"+plainSpec), testKinds())
	if len(specs) != 3 || specs[0].Mistakes != nil || specs[1].Mistakes[0].Line != 7 || specs[2].Mistakes != nil || specs[2].Target.Line() != 9 {
		t.Fatalf("got %d specs: %+v", len(specs), specs)
	}
}

func TestEmptyFile(t *testing.T) {
	for _, text := range []string{"", "# only a comment\n", "---\n---\n"} {
		if got := parseOne(text).Mistakes.Error(); !strings.Contains(got, "empty") {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestPositionInsideAScalar(t *testing.T) {
	for text, want := range map[string]string{
		"target: π + y":            "1:13",
		`target: "π + y"`:          "1:14",
		"target: π +\n     y":      "2:6",
		"target: |\n  π +\n  y":    "3:3",
		"target: >- # y\n  π + y ": "2:7",
	} {
		d := AsDiagnostics(mustParse(t, completed(text)).Target.ErrorAt(4, 1, "here"))[0]
		if got := fmt.Sprintf("%d:%d", d.Line, d.Column); got != want || []rune(d.Source)[strings.Index(d.Caret, "^")] != 'y' {
			t.Errorf("%q: y is at %s, want %s", text, got, want)
		}
	}
}

func TestLongListsOfNumbers(t *testing.T) {
	row := "[" + strings.Repeat("1.5, -2e3, ", 10) + "010]"
	s := mustParse(t, completed("params: {é: "+row+", b: &b ["+row+",\n  "+row+"], c: *b, d: 7}"))
	list, matrix := s.Params[0].Value, s.Params[2].Value
	if got := list.Numbers(); len(got) != 21 || got[1] != -2000 || got[20] != 10 {
		t.Errorf("got %v", got)
	}
	for _, check := range []struct {
		v    *Value
		want string
	}{{list.Items()[1], "1:19"}, {matrix.Items()[1].Items()[20], "2:114"}, {s.Params[3].Value, "2:131"}} {
		if got := check.v.Errorf("here").Error(); got != "a.yaml:"+check.want+": here" {
			t.Errorf("got %s, want %s", got, check.want)
		}
	}
	if got := mustParse(t, completed("title: see "+row)).Title; got != "see "+row {
		t.Errorf("a list inside text became %q", got)
	}
}

func TestEncodeReadsBack(t *testing.T) {
	formulas := NewList(NewScalar("max(x, 0)"), NewScalar("h[1]"), NewScalar("1 -2"), NewScalar("- x"), NewScalar("x>0?1:0"))
	v := NewMap(
		NewField("target", NewScalar("x > 0 ? 1 : 0")),
		NewField("expect", formulas),
		NewField("rows", NewList(NewNumbers([]float64{0.1, 1e300}), NewNumbers([]float64{-3, 5e-324}))),
	)
	text, err := Encode(v)
	if err != nil {
		t.Fatal(err)
	}
	if d := Documents("a.yaml", text)[0]; d.Mistakes != nil || !Same(d.Root, v) {
		t.Errorf("%s\n%v", text, d.Mistakes)
	}
}

func TestWith(t *testing.T) {
	s := mustParse(t, plainSpec+"params: {a: 1}\nsweep: {n: 1..9}")
	got := s.With([]string{"a=2*pi", "n=[1, 2]", "epsilon=1e-3", "cells=n", "grid=0", "check.seed=5"})
	want := mustParse(t, "target: x^2\ndomain: [0, 1]\narchitecture: [{kind: relu-hat, cells: n}]\nparams: {a: 2*pi}\n"+
		"sweep: {n: [1, 2]}\nepsilon: 1e-3\ncheck: {grid: 0, seed: 5}")
	if got.Mistakes != nil || !Same(got.Root, want.Root) || s.Params[0].Value.Text != "1" {
		t.Errorf("got %v", got.Mistakes)
	}
	for setting, want := range map[string]string{"cell=3": "did you mean cells?", "a": "NAME=VALUE", "a=": "empty", "a=[1": "never closed", "norm=L7": "sup"} {
		if got := s.With([]string{setting}).Mistakes.Error(); !strings.Contains(got, want) {
			t.Errorf("--set %s: got %q, want %q", setting, got, want)
		}
	}
}

func TestSchemaCoversTheDeclarations(t *testing.T) {
	text, err := Schema(testKinds())
	if err != nil {
		t.Fatal(err)
	}
	var root schema
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	for _, key := range Keys(nil) {
		if s := root.Properties[key.Name]; s == nil || s.Description != key.Help {
			t.Errorf("%s is missing or undescribed", key.Name)
		}
	}
	for name, kinds := range map[string][]Kind{"architecture": testKinds(), "measure": Measures(), "parts": Measures()} {
		if got := root.Definitions[name].AnyOf[0].Enum; !slices.Equal(got, kindNames(kinds)) {
			t.Errorf("%s has the kinds %v", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(plainSpec + "params: {a: [[1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5], [1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]]}")
	f.Add(" \"") // a line that mending blanks
	for _, slip := range slips {
		f.Add(completed(slip.text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		specs := Parse("a.yaml", []byte(text), testKinds())
		if len(specs) == 0 {
			t.Fatal("no specs, and no mistake either")
		}
		for _, s := range specs {
			if s.Mistakes == nil && len(s.Architectures) == 0 {
				t.Error("no architecture, and no mistake")
			}
			for _, d := range s.Mistakes {
				if d.Message == "" || strings.Index(d.Caret, "^") > len([]rune(d.Source)) || d.Line == 0 && !strings.Contains(d.Message, "file is empty") {
					t.Errorf("malformed: %+v", d)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	const network = "target: x\ndomain: [0, 1]\narchitecture:\n  kind: network\n  layers:\n    - weights:\n"
	row := "      - [" + strings.Repeat("-0.12345678901234567, ", 999) + "1]\n"
	for _, bench := range []struct{ name, text string }{
		{"small", plainSpec},
		{"1MB", network + strings.Repeat(row, 45)},
		{"10MB", network + strings.Repeat(row, 455)},
		{"10MB of block lists", network + strings.Repeat("      - -0.12345678901234567\n", 345_000)},
		{"4MB of digits", network + "      - [" + strings.Repeat("1,", 2_000_000) + "1]"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.SetBytes(int64(len(bench.text)))
			b.ReportAllocs()
			for b.Loop() {
				mustParse(b, bench.text)
			}
		})
	}
}
