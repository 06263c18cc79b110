package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/verify"
	"approx/verify/plot/internal/chart"
	"approx/verify/result"
)

func run(t testing.TB, spec string) *result.Result {
	t.Helper()
	r := verify.Run(t.Context(), verify.Parse("a.yaml", []byte(spec))[0], verify.Options{Keep: true})
	if r.Status == result.Invalid {
		t.Fatalf("%s\n%+v", spec, r.Diagnostics)
	}
	return &r
}

func encode(t testing.TB, figure Figure, format string) []byte {
	t.Helper()
	file, err := figure.Encode(format)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// draw returns the figure of a spec's first case, after checking that it can be written.
func draw(t *testing.T, spec string, v View) Figure {
	t.Helper()
	figure := fixture.Must(Case(t.Context(), &run(t, spec).Cases[0], v))
	svgText(t, encode(t, figure, "svg"))
	return figure
}

// svgText returns the text of a well-formed SVG file whose numbers are all finite.
func svgText(t testing.TB, svg []byte) string {
	t.Helper()
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Fatalf("<%s %s=%.200q>", token.Name.Local, a.Name.Local, a.Value)
				}
			}
		}
	}
}

func legend(p *chart.Panel) (labels []string) {
	for _, m := range p.Marks {
		if m.Label != "" {
			labels = append(labels, m.Label)
		}
	}
	return labels
}

// mark returns the first mark whose label starts with prefix or, for "", the first without a label.
func mark(t *testing.T, p *chart.Panel, prefix string) chart.Mark {
	t.Helper()
	for _, m := range p.Marks {
		if strings.HasPrefix(m.Label, prefix) && (prefix != "" || m.Label == "") {
			return m
		}
	}
	t.Fatalf("no mark %q among %q", prefix, legend(p))
	return chart.Mark{}
}

func heights(m chart.Mark) (span chart.Range) {
	for _, p := range m.Points {
		span = span.With(p.Y)
	}
	return span
}
