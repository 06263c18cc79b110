package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"approx/verify/result"
)

// NewJSON returns a Writer of one JSON document, with a line for each spec.
func NewJSON(out io.Writer) Writer { return &jsonWriter{out: out} }

type jsonWriter struct {
	out     io.Writer
	started bool
}

func (w *jsonWriter) opening() string {
	if w.started {
		return ""
	}
	w.started = true
	return fmt.Sprintf(`{"format":%d,"results":[`, result.Format)
}

func (w *jsonWriter) Add(r *result.Result) error {
	data, err := MarshalSafely(r)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w.out, "%s\n%s", cmp.Or(w.opening(), ","), data)
	return err
}

func (w *jsonWriter) Close(s result.Summary) error {
	rest, err := MarshalSafely(struct {
		Status      result.Status `json:"status"`
		Orphans     []string      `json:"orphans,omitempty"`
		Interrupted bool          `json:"interrupted,omitempty"`
	}{s.Status, s.Orphans, s.Interrupted})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w.out, "%s\n],%s\n", w.opening(), rest[1:])
	return err
}

// MarshalSafely returns v as one line of JSON that is safe to print in a terminal
// or a CI log. It decodes to exactly what json.Marshal's would.
func MarshalSafely(v any) ([]byte, error) {
	var plain bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false) // claims are full of < and >
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	data := bytes.ReplaceAll(bytes.TrimSpace(plain.Bytes()), []byte("##["), []byte(`#\u0023[`))
	if !bytes.ContainsFunc(data, steers) {
		return data, nil
	}
	var safe []byte
	for _, r := range string(data) {
		if steers(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return safe, nil
}
