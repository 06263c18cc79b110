package resolve

// Limits bound what a spec may ask for.
type Limits struct {
	SpecBytes, DataBytes int64 // of a spec's file; of a data or ONNX file
	Weights              int
	Variables            int
	Degree               int
	Cases                int   // of a sweep
	Points               int64 // of a grid, and Monte Carlo samples
	Work                 int64 // operations on constants, for all the weights and params of one case
}

// SpecLimits returns the limits of an ordinary spec.
func SpecLimits() Limits {
	return Limits{
		SpecBytes: 16 << 20, DataBytes: 256 << 20,
		Weights: 5e7, Variables: 64, Degree: 1e5, Cases: 1e4, Points: 1e10, Work: 4e9,
	}
}

// SubmissionLimits returns the limits of a student's answer.
func SubmissionLimits() Limits {
	l := SpecLimits()
	l.SpecBytes, l.DataBytes, l.Weights, l.Work = 4<<20, 16<<20, 1e6, 1e8
	return l
}
