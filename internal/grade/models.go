package grade

import (
	"fmt"
	"path"
	"strings"

	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/limits"
	"approx/spec"
)

// modelNamedIn returns the path of the model that a document in the file names, or "".
func modelNamedIn(f submission.File, d document) string {
	architectures := d.Root.Get("architecture").Items()
	if len(architectures) != 1 || !architectures[0].Get("file").IsScalar() {
		return ""
	}
	return submission.Join(f.Path, architectures[0].Get("file").Text)
}

// isONNX reports whether the file is a model that the student handed in, and not the weights of one.
func isONNX(f submission.File) bool {
	return strings.EqualFold(path.Ext(f.Path), ".onnx") && !f.Escapes() && !f.Incidental
}

// loneModel lets an ONNX file answer the problem that it is named after, or the only one, as if a spec named it.
func (m *matcher) loneModel(f submission.File) {
	if !isONNX(f) {
		return
	}
	p, isExact := m.named(f, document{})
	if p == nil || p.IsWritten() || !isExact && m.models[f.Path] || m.isOriginal(f) {
		return
	}
	text := fmt.Appendf(nil, "architecture: {kind: network, file: %q}", path.Base(f.Path))
	m.uploads[p] = append(m.uploads[p], upload{
		file: f, name: f.Path, standing: byModel, model: f.Path,
		document: func() document { return load(f.Path, text)[0] },
	})
}

func (m *matcher) isOriginal(f submission.File) bool {
	if !m.originals.HasSize(f.Size) {
		return false
	}
	data, err := f.Read(limits.ForAnswer().DataBytes)
	return err == nil && m.originals.Includes(data)
}

// modelOf returns the file of the model that an upload names.
func (m *matcher) modelOf(u upload) (submission.File, error) {
	if u.standing == byModel {
		return u.file, nil
	}
	return m.work.Find(u.model, m.models)
}

// find returns the file that an upload, or its model, refers to as name.
func (m *matcher) find(u upload, name string) (submission.File, error) {
	want := submission.Join(u.file.Path, name)
	if u.model == "" {
		return m.work.Find(want, m.models)
	}
	model, err := m.modelOf(u)
	if err != nil || want == u.model {
		return model, err
	}
	return m.work.FindWeights(model, want)
}

func (m *matcher) listUnusedModels() {
	used := map[string]bool{}
	for _, uploads := range m.uploads {
		for _, u := range uploads {
			model, err := m.modelOf(u)
			if u.model != "" && err == nil {
				used[model.Path] = true
			}
		}
	}
	for _, u := range m.unused {
		used[u.File] = true // listed already
	}
	for _, f := range m.work {
		switch {
		case !isONNX(f) || used[f.Path]:
		case m.isOriginal(f):
			m.skip(f, unchanged)
		default:
			m.skip(f, "no answer that counts reads it; alone, a model answers the problem that it is named after")
		}
	}
}

// withoutSpec takes the places in a lone model's spec out of the marks, since the student wrote no spec.
func withoutSpec(marks *mark.Problem) {
	for i, f := range marks.Faults {
		marks.Faults[i] = spec.Diagnostic{File: marks.File, Message: f.Message}
		for j, l := range marks.Lines {
			marks.Lines[j].Detail = strings.Replace(l.Detail, f.Error(), marks.Faults[i].Error(), 1)
		}
	}
}
