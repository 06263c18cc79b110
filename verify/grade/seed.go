package grade

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"math"
	"strings"

	"approx/spec"
	"approx/verify/resolve"
)

// hash gives the seed of an answer's samples. Statistical bounds hold only for
// an answer that was made without seeing them, and any fixed seed can be seen at home.
func (a *answer) hash() uint64 {
	h := sha256.New()
	digest(h, a.architecture)
	digest(h, spec.NewMap(a.params...))
	if file := a.architecture.Get("file"); file != nil {
		data, _ := a.readFile(strings.TrimSpace(file.Text), resolve.SubmissionLimits().DataBytes) // the run reports a fault
		h.Write(data)
	}
	return binary.LittleEndian.Uint64(h.Sum(nil)) >> 24 // a count must be exact in a float64
}

func digest(h hash.Hash, v *spec.Value) {
	switch {
	case v.Numbers() != nil:
		var bits [8]byte
		for _, x := range v.Numbers() {
			binary.LittleEndian.PutUint64(bits[:], math.Float64bits(x))
			h.Write(bits[:])
		}
	case v.IsList():
		for _, item := range v.Items() {
			digest(h, item)
		}
	case v.IsMap():
		for _, f := range v.Fields {
			digest(h, f.Key)
			digest(h, f.Value)
		}
	default:
		h.Write([]byte(v.Text))
	}
	h.Write([]byte{0})
}
