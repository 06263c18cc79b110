package engine

import (
	"context"
	"errors"
	"fmt"

	"approx/verify/export"
	"approx/verify/plot"
)

// Saved is a file to download.
type Saved struct {
	Data []byte `json:"data"`
}

// save writes what the view shows of one spec.
func (e *Engine) save(ctx context.Context, r Request, send func(Event)) error {
	specs := e.run(ctx, r, func(Event) {})
	if r.Spec < 0 || r.Spec >= len(specs) {
		return fmt.Errorf("the file has no spec %d", r.Spec+1)
	}
	data, err := specs[r.Spec].encode(ctx, r.Format, r.View.Cases[r.Spec], r.View.forPaper())
	if err != nil {
		return err
	}
	send(Event{Saved: &Saved{Data: data}})
	return nil
}

func (s *checkedSpec) encode(ctx context.Context, format, label string, v plot.View) ([]byte, error) {
	if format != "yaml" && format != "onnx" {
		figure, err := s.figure(ctx, label, v)
		if err != nil {
			return nil, err
		}
		return figure.Encode(format)
	}
	cases := s.shown(ctx, label)
	switch {
	case len(cases) == 0:
		return nil, errors.New("there are no weights, since no approximant was built")
	case format == "yaml":
		return export.YAML(".", cases...)
	case len(cases) > 1:
		return nil, errors.New("an ONNX file holds one approximant: choose one in the table of cases")
	}
	return export.ONNX(cases[0])
}
