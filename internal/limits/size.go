package limits

// A Size counts what takes memory in a case. The counts are floats, so that they cannot overflow.
type Size struct {
	Weights     float64 // or coefficients
	PlainUnits  float64 // whose activation is piecewise linear, such as relu or step
	TabledUnits float64 // units of any sort, where tables stand for their nodes
	SmoothUnits float64 // the rest, each of which a proof gives a Taylor model
	Operations  float64 // of formulas, as a program's Len counts them
	Numbers     float64 // in tables: data, or the matrix of a solve
	Slopes      float64 // how many derivatives are measured beside the value
	Integrates  bool    // an integral is measured, which takes a cell for each piece of the model
}

// Bytes predicts the most memory that a case of this size takes on one goroutine, from building
// to the end of its proof. The rates are peaks of resident memory, measured on large models of
// every kind and rounded up. The command's testdata/memory_suffices.txtar holds them to that.
func (s Size) Bytes() float64 {
	perPlainUnit := 500.0
	if s.Slopes > 0 { // the derivative of a kink adds a step
		perPlainUnit = 1500
	}
	model := 80*s.Weights + 30*s.TabledUnits + perPlainUnit*s.PlainUnits + 1400*s.SmoothUnits + 400*s.Operations
	model *= 1 + s.Slopes
	cells := min(model, cellBytes)
	if s.Integrates {
		cells = max(cells, min(1600*s.Weights, integralBytes))
	}
	return model + cells + 24*s.Numbers
}

// cellBytes is the most that the proof of a sup spends on its cells. Those of a large model each hold a part of it.
const cellBytes = 160 << 20

// integralBytes is the most that an integral spends on its cells and on the panels of its estimate.
const integralBytes = 480 << 20

// sharePerJob is how much memory each further goroutine adds to a case, as a share of
// [Size.Bytes]: it works on its own copy of what it knows about each unit.
const sharePerJob = 0.15
