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

// readNetwork returns the network of the ONNX file that the request names.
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
	n, err := onnx.Read(ctx, file, onnx.Settings{
		Variables: inputs, Weights: r.Limits.Weights, Bytes: r.Limits.DataBytes,
		ReadBeside: readBeside,
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case refusal != nil:
		return nil, refusal
	case err != nil:
		return nil, r.Options.Errorf("file", "%s: %v", spec.Clip(strings.TrimSpace(r.Options.Value("file").Text)), err)
	}
	err = r.reserve(ctx, costOfNetwork(n))
	if err != nil {
		return nil, err
	}
	return afterGiven(ctx, r, n)
}
