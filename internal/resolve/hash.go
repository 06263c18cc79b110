package resolve

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math"
	"slices"
	"strings"

	"approx/eval/formula"
	"approx/spec"
)

// A digest takes in a spec's meaning, each piece with a tag and a length so that no two run together.
type digest struct {
	shared *shared
	hash   hash.Hash
	buffer []byte
	err    error
}

// hash returns the digest of the spec of a case.
func (s *shared) hash(c *Case) (string, error) {
	d := &digest{shared: s, hash: sha256.New()}
	d.spec(c.Spec)
	d.data(c.Spec.Data, c.Data)
	d.flush()
	return hex.EncodeToString(d.hash.Sum(nil)[:16]), d.err
}

func (d *digest) spec(s *spec.Spec) {
	d.text(s.Norm.Name)
	d.fields(spec.SortedFields(spec.NewMap(s.Params...)))
	d.fields(s.Sweep)
	for _, v := range []*spec.Value{s.Target, s.Domain, s.Dim, s.Epsilon, s.Lipschitz, s.LipschitzDerivative} {
		d.value(v)
	}
	// Each of these counts only if it is written, so that a spec without them keeps its hash.
	if s.Where != nil {
		d.text("where")
		d.value(s.Where)
	}
	if s.Weight != nil {
		d.text("weight")
		d.value(s.Weight)
	}
	d.networks(s.Networks)
	d.measure(s.Measure)
	d.record(s.Loss, spec.LossKeys())
	d.record(s.Check, spec.CheckKeys())
	for _, a := range s.Architectures {
		d.text(a.Kind.Name)
		d.record(a.Value, a.Kind.Options)
		d.fields(a.Params)
	}
}

func (d *digest) write(tag byte, n uint64) {
	d.buffer = binary.LittleEndian.AppendUint64(append(d.buffer, tag), n)
	if len(d.buffer) > 1<<16 {
		d.flush()
	}
}

func (d *digest) flush() {
	d.hash.Write(d.buffer)
	d.buffer = d.buffer[:0]
}

func (d *digest) text(s string) {
	d.write('t', uint64(len(s)))
	d.buffer = append(d.buffer, s...)
}

func (d *digest) number(x float64) { d.write('n', math.Float64bits(x+0)) } // -0 + 0 is 0

func (d *digest) numbers(values []float64) {
	d.write('l', uint64(len(values)))
	for _, x := range values {
		d.number(x)
	}
}

func (d *digest) fields(fields []spec.Field) {
	d.write('m', uint64(len(fields)))
	for _, f := range fields {
		d.text(f.Key.Text)
		d.value(f.Value)
	}
}

func (d *digest) value(v *spec.Value) {
	switch {
	case v == nil:
		d.write('-', 0)
	case v.Numbers() != nil:
		d.numbers(v.Numbers())
	case v.IsList():
		d.write('l', uint64(v.Len()))
		for _, item := range v.Items() {
			d.value(item)
		}
	case v.IsMap():
		d.fields(v.Fields)
	default:
		if x, ok := spec.ParseNumber(strings.TrimSpace(v.Text)); ok {
			d.number(x)
		} else {
			d.text(formula.Canonical(v.Text))
		}
	}
}

// record takes in the declared keys that are written, by name, so that a new option changes no old hash.
func (d *digest) record(v *spec.Value, declared []spec.Option) {
	for _, f := range spec.SortedFields(v) {
		o, ok := spec.Find(declared, f.Key.Text)
		if !ok || o.Default != "" && spec.Same(f.Value, spec.NewScalar(o.Default)) {
			continue
		}
		d.text(o.Name)
		switch {
		case o.Type&spec.Path != 0:
			d.file(f.Value, o)
		case o.Type&spec.Variant != 0:
			for _, part := range f.Value.Items() {
				d.measure(part)
			}
		case f.Value.IsMap() || o.Type&spec.Records != 0:
			for _, item := range f.Value.Items() {
				d.record(item, o.Options)
			}
		default:
			d.value(f.Value)
		}
	}
	d.write('.', 0)
}

func (d *digest) measure(v *spec.Value) {
	kind, ok := spec.FindKind(spec.Measures(), v.Get("kind"))
	if !ok {
		kind.Name = "uniform"
	}
	d.text(kind.Name)
	d.record(v, slices.Concat(kind.Options, spec.PartKeys()))
}

func (d *digest) file(v *spec.Value, declared spec.Option) {
	contents, err := d.shared.file(v)
	if err != nil {
		d.err = err
	}
	d.bytes(contents)
	if declared.Companions == nil {
		return
	}
	room := d.shared.Limits.DataBytes
	for _, name := range declared.Companions(contents) {
		// One that cannot be read is left out: if the model needs it, building fails.
		if companion, err := d.shared.beside(v, name, room); err == nil {
			d.bytes(companion)
			room = max(room-int64(len(companion)), 0)
		}
	}
}

func (d *digest) bytes(contents []byte) {
	sum := sha256.Sum256(contents)
	d.text(string(sum[:]))
}

// data takes in a CSV file's numbers and not its bytes, which a checkout on Windows changes.
func (d *digest) data(v *spec.Value, rows *Data) {
	if v.IsMap() {
		d.record(v, spec.DrawKeys())
		return
	}
	if !d.shared.tables.has(v) {
		d.value(v)
		return
	}
	for _, column := range rows.Inputs {
		d.numbers(column)
	}
	d.numbers(rows.Outputs)
}
