package grade

import (
	"approx/internal/resolve"
	"approx/spec"
)

// Limits on one student's work, besides [limits.ForAnswer].
const (
	maxFiles     = 200     // specs that are read
	maxDocuments = 200     // in one file
	maxLines     = 400_000 // in one file: each can hold two values, of 300 bytes each once parsed
	// A layer or a param takes a thousand times the memory of a weight.
	maxLayers = 10_000
	maxParams = 10_000
	// Formulas are parsed anew for each setting, into trees of 300 times their size.
	maxFormulaBytes = 1 << 20
)

// checkCounts refuses an answer that lists too much, before any of it is looked at.
func checkCounts(architecture, params *spec.Value) error {
	layers := architecture.Get("layers")
	if layers.Len() > maxLayers {
		return tooDeep(layers)
	} else if len(params.Entries()) > maxParams {
		return params.Errorf("the answer has more than the limit of %d params; put numbers that belong together in a list", maxParams)
	} else if formulaBytes(architecture)+formulaBytes(params) > maxFormulaBytes {
		return architecture.Errorf("the answer's formulas come to more than the limit of %d MB; write the weights as plain numbers", maxFormulaBytes>>20)
	}
	return nil
}

// formulaBytes returns the length of all the text in v that is not a plain number.
func formulaBytes(v *spec.Value) (n int) {
	for _, scalar := range v.Scalars() {
		if _, ok := spec.ParseNumber(scalar.Text); !ok {
			n += len(scalar.Text)
		}
	}
	return n
}

// checkRepeats refuses too deep a network before it is built.
func checkRepeats(c *resolve.Case) error {
	if !c.Options.Has("layers") {
		return nil
	}
	depth := 0
	for _, layer := range c.Options.Records("layers") {
		repeat, _ := layer.Count("repeat", 0) // building reports a wrong one
		depth += repeat
		if depth > maxLayers {
			return tooDeep(c.Options.Value("layers"))
		}
	}
	return nil
}

func tooDeep(at *spec.Value) error {
	return at.Errorf("the network has more than the limit of %d layers", maxLayers)
}
