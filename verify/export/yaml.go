package export

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/result"
)

var (
	mostBytes   = int(limits.ForSpec().SpecBytes)
	errTooLarge = fmt.Errorf("with its weights written out the spec would be past the limit of %d MB: export to .onnx, which a spec can name as its file", mostBytes>>20)
)

// YAML returns a spec for each case, whose architecture is the case's approximant written out as
// a network or a formula. It has the same problem, and the claims that still apply. dir is the
// folder that the result is for: the path of a data file is rewritten to start there.
func YAML(dir string, cases ...result.Case) ([]byte, error) {
	var file bytes.Buffer
	for k, c := range cases {
		if c.Subject == nil {
			return nil, errNoSubject
		} else if k > 0 {
			file.WriteString("---\n")
		}
		d := document{Subject: c.Subject, dir: dir}
		root, err := d.root(c, len(cases) > 1)
		if err != nil {
			return nil, err
		}
		text, err := spec.Encode(root)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&file, "# The approximant that %s built, written out by verify export.\n", c.Construction)
		for _, left := range d.leftOut {
			fmt.Fprintf(&file, "# Left out, as it is about the construction: %s\n", spec.Printable(strings.Join(strings.Fields(left), " ")))
		}
		file.Write(text)
		if file.Len() > mostBytes {
			return nil, errTooLarge
		}
	}
	return file.Bytes(), nil
}

// document is the spec of one case.
type document struct {
	*result.Subject
	dir     string
	params  []spec.Field
	leftOut []string // claims
}

func (d *document) root(c result.Case, several bool) (*spec.Value, error) {
	s := d.Case.Spec
	epsilon := d.settleSweep()
	architecture, err := d.architecture()
	if err != nil {
		return nil, err
	}
	data, err := d.data()
	if err != nil {
		return nil, err
	}
	networks, err := d.networks()
	if err != nil {
		return nil, err
	}
	title := s.Title
	if several {
		title += ": " + c.Label()
	}
	changed := map[string]*spec.Value{
		"title": spec.NewScalar(title), "params": nil, "epsilon": epsilon, "sweep": nil,
		"data": data, "networks": networks, "expect": d.claims(), "architecture": nil,
	}
	if len(d.params) > 0 {
		changed["params"] = spec.NewMap(d.params...)
	}
	var fields []spec.Field
	for _, key := range spec.Keys(nil) {
		v, isChanged := changed[key.Name]
		if !isChanged {
			v = s.Root.Get(key.Name)
		}
		if v != nil {
			fields = append(fields, spec.NewField(key.Name, v))
		}
	}
	return spec.NewMap(append(fields, spec.NewField("architecture", architecture))...), nil // last, as it is long
}

// settleSweep makes params of the case's swept values, and returns its epsilon.
func (d *document) settleSweep() (epsilon *spec.Value) {
	epsilon = d.Case.Spec.Epsilon
	for _, p := range d.Case.Swept {
		if p.Name == "epsilon" {
			epsilon = spec.NewNumber(p.Value)
		} else {
			d.params = append(d.params, spec.NewField(p.Name, spec.NewNumber(p.Value)))
		}
	}
	for _, f := range slices.Concat(d.Case.Spec.Params, d.Case.Spec.Architectures[d.Case.Architecture].Params) {
		if !slices.ContainsFunc(d.Case.Swept, func(p resolve.Param) bool { return p.Name == f.Key.Text }) {
			d.params = append(d.params, f)
		}
	}
	return epsilon
}

func (d *document) architecture() (*spec.Value, error) {
	if _, ok := d.Model.(*model.General); ok {
		return d.fileArchitecture()
	}
	if m, ok := d.Model.(model.Layered); ok {
		if *d.Model.Size().Parameters*shortestNumber > mostBytes { // a partition's network is yet to be made
			return nil, errTooLarge
		}
		list, err := layers(m.Network().Unfixed(d.Case.WholeDomain))
		return spec.NewMap(spec.NewField("kind", spec.NewScalar("network")), spec.NewField("layers", list)), err
	}
	if outputs, ok := d.Model.(model.Formulas); ok {
		return formulaArchitecture(formulaList(outputs)), nil
	}
	f := closedFormOf(d.Subject)
	if len(f.text) > formula.MaxText {
		return nil, errors.New("written out, the approximant is past the limit of 64 kB on a formula: export to .onnx, or use fewer features")
	}
	if f.param != "" {
		if _, err := trace(eval.NewBuilder(len(d.Case.AllVariables)), f.text, f.within(d.Case.Scope)); err != nil {
			return nil, fmt.Errorf("the approximant's %d terms are past the limits of a formula: export to .onnx, or use a smaller size", len(f.rows))
		}
		d.params = append(d.params, spec.NewField(f.param, table(slices.Concat(f.rows...), len(f.rows[0]))))
	}
	return formulaArchitecture(spec.NewScalar(f.text)), nil
}

func formulaArchitecture(text *spec.Value) *spec.Value {
	return spec.NewMap(spec.NewField("kind", spec.NewScalar("formula")), spec.NewField("formula", text))
}

func formulaList(outputs model.Formulas) *spec.Value {
	items := make([]*spec.Value, len(outputs))
	for k, f := range outputs {
		items[k] = spec.NewScalar(f.Source)
	}
	return spec.NewList(items...)
}

// fileArchitecture names the ONNX file again, since a model that is not plain layers has no other form in a spec.
func (d *document) fileArchitecture() (*spec.Value, error) {
	file, err := d.relocated(d.Case.Options.Value("file"))
	fields := []spec.Field{spec.NewField("kind", spec.NewScalar("network")), spec.NewField("file", file)}
	if d.Case.Options.Has("output") {
		fields = append(fields, spec.NewField("output", d.Case.Options.Value("output")))
	}
	return spec.NewMap(fields...), err
}

// networks returns the spec's networks, with their paths made to start from the export's folder, or nil.
func (d *document) networks() (*spec.Value, error) {
	var fields []spec.Field
	for _, f := range d.Case.Spec.Networks {
		path, err := d.relocated(f.Value)
		if err != nil {
			return nil, err
		}
		fields = append(fields, spec.NewField(f.Key.Text, path))
	}
	if fields == nil {
		return nil, nil
	}
	return spec.NewMap(fields...), nil
}

// data returns the spec's data, with any path made to start from the export's folder.
func (d *document) data() (*spec.Value, error) {
	v := d.Case.Spec.Data
	if !v.IsScalar() {
		return v, nil
	}
	_, isParam := d.Case.Scope.Lookup(strings.TrimSpace(v.Text))
	if isParam {
		return v, nil
	}
	return d.relocated(v)
}

// relocated returns a path made to start from the export's folder.
func (d *document) relocated(v *spec.Value) (*spec.Value, error) {
	path := strings.TrimSpace(v.Text)
	if filepath.IsAbs(path) {
		return v, nil
	}
	path, pathErr := filepath.Abs(resolve.Path(v.File(), path))
	dir, dirErr := filepath.Abs(d.dir)
	if relative, err := filepath.Rel(dir, path); err == nil { // it fails between two drives
		path = relative
	}
	return spec.NewScalar(filepath.ToSlash(path)), errors.Join(pathErr, dirErr)
}
