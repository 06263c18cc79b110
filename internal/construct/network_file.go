package construct

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"approx/internal/limits"
	"approx/internal/model"
	"approx/spec"
	"approx/verify/onnx"
)

// checkSource refuses a network that does not have exactly one of layers and file.
func checkSource(r *Request) error {
	o := r.Options
	switch {
	case o.Has("layers") && o.Has("file"):
		return o.Errorf("file", "a network has either layers or a file, not both: remove one")
	case !o.Has("layers") && !o.Has("file"):
		return o.Errorf("", "layers is missing: list the network's layers, or name an ONNX model with file")
	}
	return nil
}

// readNetwork returns the model of the ONNX file that the request names.
func readNetwork(ctx context.Context, r *Request) (model.Model, error) {
	file, err := r.Options.File("file")
	if err != nil {
		return nil, err
	}
	_, inputs, err := GivenShape(r.Case)
	if err != nil {
		return nil, err
	}
	bytes := len(file)
	var refusal error
	readBeside := func(name string, limit int64) ([]byte, error) {
		data, err := r.Options.Beside("file", name, limit)
		bytes += len(data)
		refusal = r.reserve(ctx, r.costOfFiles(bytes))
		if errors.As(err, new(limits.MemoryError)) {
			refusal = r.Options.Value("file").Locate(err)
		}
		return data, cmp.Or(refusal, err)
	}
	admit := func(weights, units float64) error {
		refusal = r.reserve(ctx, Cost{Size: limits.Size{Weights: weights, PlainUnits: units}, Option: "file"})
		return refusal
	}
	m, err := onnx.ReadModel(ctx, file, onnx.Settings{
		Variables: inputs, Weights: r.Limits.Weights, Bytes: r.Limits.DataBytes,
		ReadBeside: readBeside, Admit: admit,
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case refusal != nil:
		return nil, refusal
	case err != nil:
		return nil, r.Options.Errorf("file", "%s: %v", spec.Clip(strings.TrimSpace(r.Options.Value("file").Text)), err)
	}
	n, isPlain := m.(*model.Network)
	if !isPlain {
		return generalAfterGiven(ctx, r, m.(*model.General))
	}
	err = r.reserve(ctx, costOfNetwork(n))
	if err != nil {
		return nil, err
	}
	return afterGiven(ctx, r, n)
}

// generalAfterGiven is afterGiven for a model that is not plain layers.
func generalAfterGiven(ctx context.Context, r *Request, own *model.General) (model.Model, error) {
	err := r.reserve(ctx, costOfProgram(own.Program))
	if err != nil || r.Given == nil {
		return own, err
	}
	runs, err := givenRuns(r.Case)
	if err != nil {
		return nil, err
	}
	given, err := runs.build(ctx)
	if err != nil {
		return nil, err
	}
	return own.After(given), nil
}
