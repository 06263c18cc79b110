package result

import (
	"approx/eval"
	"approx/verify/model"
	"approx/verify/resolve"
)

// Subject is what a case measured, for plots and export.
type Subject struct {
	Case        *resolve.Case // the target, domain, data and variables
	Model       model.Model
	Approximant *eval.Program
}
