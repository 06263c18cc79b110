package resolve

// Limits bound what a spec may ask for.
type Limits struct {
	SpecBytes, DataBytes int64 // of a spec's file; of a data or ONNX file
	Weights              int
	Variables            int
	Degree               int
	Cases                int   // of a sweep
	Points               int64 // of a grid, and Monte Carlo samples
	Work                 int64 // of working out the weights of one case, in additions
	ShareWork            bool  // whether Work is for all the cases together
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
	l.SpecBytes, l.DataBytes, l.Weights = 4<<20, 16<<20, 1e6
	l.Work, l.ShareWork = 2e8, true
	return l
}
