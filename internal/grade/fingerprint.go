package grade

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"io"
	"math"
	"strings"

	"approx/eval/formula"
	"approx/internal/limits"
	"approx/spec"
	"approx/verify/onnx"
)

// fingerprint returns a hash that is the same for answers that differ only in layout, comments,
// the order of keys, the spelling of numbers or the name of their model. It is "" for one that could not be read.
func (a *answer) fingerprint() string {
	if a.architecture == nil {
		return ""
	}
	sum := sha256.New()
	for _, f := range spec.SortedFields(a.architecture) {
		if is(f, "file") && f.Value.IsScalar() {
			if !a.hashModel(sum, strings.TrimSpace(f.Value.Text)) {
				return ""
			}
			continue
		}
		hashValue(sum, spec.NewMap(f))
	}
	for _, f := range spec.SortedFields(spec.NewMap(a.params...)) { // unlike keys, params differ by letter case
		_, _ = io.WriteString(sum, f.Key.Text+"=")
		hashValue(sum, f.Value)
	}
	return string(sum.Sum(nil))
}

// seed picks the samples by the answer's fingerprint. Statistical bounds hold only for an
// answer that was made without seeing them, and any fixed seed can be seen at home.
func (a *answer) seed() uint64 {
	sum := sha256.Sum256([]byte(a.hash))
	return binary.LittleEndian.Uint64(sum[:])
}

// hashModel adds a model, and the files that hold its weights. It reports whether all could be read.
func (a *answer) hashModel(sum hash.Hash, name string) bool {
	limit := limits.ForAnswer().DataBytes
	model, err := a.readFile(name, limit)
	if err != nil {
		return false
	}
	sum.Write(model)
	folder := name[:strings.LastIndexAny(name, `/\`)+1]
	for _, beside := range onnx.DataFiles(model) {
		weights, err := a.readFile(folder+beside, limit)
		if err != nil {
			return false
		}
		sum.Write(weights)
	}
	return true
}

// hashValue adds v in one spelling. A hash takes every write.
func hashValue(sum hash.Hash, v *spec.Value) {
	switch {
	case v.IsMap():
		_, _ = io.WriteString(sum, "{")
		for _, f := range spec.SortedFields(v) {
			_, _ = io.WriteString(sum, strings.ToLower(f.Key.Text)+":")
			hashValue(sum, f.Value)
		}
	case v.IsList():
		_, _ = io.WriteString(sum, "[")
		hashItems(sum, v)
	default:
		x, isNumber := spec.ParseNumber(v.Text)
		if isNumber {
			hashNumber(sum, x)
			return
		}
		_, _ = io.WriteString(sum, formula.Canonical(v.Text))
	}
	_, _ = io.WriteString(sum, ";")
}

func hashItems(sum hash.Hash, list *spec.Value) {
	if list.Numbers() != nil { // a long list has no Value for each item
		for _, x := range list.Numbers() {
			hashNumber(sum, x)
		}
		return
	}
	for _, item := range list.Items() {
		hashValue(sum, item)
	}
}

func hashNumber(sum hash.Hash, x float64) {
	sum.Write(binary.LittleEndian.AppendUint64([]byte{'#'}, math.Float64bits(x)))
}
