package result

import (
	"approx/eval"
	"approx/internal/model"
	"approx/internal/resolve"
)

// Subject is what a case measured, for plots and export.
type Subject struct {
	Case        *resolve.Case // the target, domain, data and variables
	Model       model.Model
	Approximant *eval.Program
}
