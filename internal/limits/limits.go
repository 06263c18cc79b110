// Package limits says how much a spec may ask for, and whether this machine can hold it.
//
// There are two sorts of refusal. A limit is a number in this file, the same on every machine,
// and a spec past one is wrong. [Table] lists them for the manual. Memory differs from one
// machine to the next, so a case that does not fit gets a [MemoryError], which is nobody's mistake.
//
// Both come before the work. A construction predicts the [Size] of its model, which is compared
// with the limits and turned into bytes. Those bytes are checked against the [Memory] of the
// process and held in a [Reservation] while the case runs, so that cases which fit only one at a
// time take turns. Work that cannot be counted in advance is predicted from a sample, by [TotalAtLeast].
//
// The package imports nothing else of the project, so that every package can import it.
package limits

// The limits that are the same for a spec and for a student's answer.
const (
	FormulaBytes      = 64 << 10
	FormulaOperations = 1_000_000  // with sums unrolled
	Outputs           = 64         // of a target
	Networks          = 64         // that a spec names
	CalledWeights     = 20_000_000 // of the networks in one formula, once for each call
	AliasBytes        = 4 << 20    // what a spec's aliases come to, written out
	SeparateValues    = 1_100_000  // in a spec's YAML; plain numbers between brackets do not count
	RangeValues       = 1_000_000  // in a list of counts, with its ranges written out

	SweepWork   = 1e9       // additions spent on params, targets and measures, over all cases
	SweepValues = 1_000_000 // cases times the names and architectures that each holds
	SweepRuns   = 100_000   // cases times architectures

	ReshapedLayers = 100_000   // repetitions of layers whose shape depends on l
	LayerSources   = 4_000_000 // layers listed in from

	Unknowns  = 2500 // of a dense solve
	SolveWork = 1e11 // its rows times its unknowns squared

	// TrainingPerAddition is how many vector operations of training take the place of one addition of Work.
	TrainingPerAddition = 250

	LagrangeDegree = 10_000 // its time is quadratic in the degree
	MinimaxDegree  = 2000   // its time is quadratic, or cubic for a hard target
	RationalDegree = 200    // its time is the fourth power of the degree, and float64 gives out sooner for most targets
	TaylorDegree   = 2000   // its time is quadratic, and by then nearly every target's coefficients have left float64's range
	ExpTerms       = 500    // long before this, float64 holds the weights only of a short sum of exponentials
)

// Limits are those that whoever runs a spec chooses.
type Limits struct {
	SpecBytes, DataBytes int64 // of a spec's file; of a data or ONNX file
	Weights              int
	Variables            int
	Degree               int
	Cases                int   // of a sweep
	Points               int64 // of a grid, and Monte Carlo samples
	Work                 int64 // of working out the weights of one case, in additions
	ShareWork            bool  // whether Work is for all the cases together

	Memory *Memory // what the cases must fit in
}

// ForSpec returns the limits of an ordinary spec.
func ForSpec() Limits {
	return Limits{
		SpecBytes: 16 << 20,
		DataBytes: 256 << 20,
		Weights:   5e7,
		Variables: 64,
		Degree:    1e5,
		Cases:     1e4,
		Points:    1e10,
		Work:      4e9,
		Memory:    Process,
	}
}

// ForAnswer returns the limits of a student's answer.
func ForAnswer() Limits {
	l := ForSpec()
	l.SpecBytes = 4 << 20
	l.DataBytes = 16 << 20
	l.Weights = 1e6
	l.Work = 2e8
	l.ShareWork = true
	return l
}

// A Row is one limit, as the manual shows it.
type Row struct {
	What    string
	Value   float64
	IsBytes bool
}

// Table lists the limits.
func (l Limits) Table() []Row {
	count := func(what string, value float64) Row { return Row{What: what, Value: value} }
	bytes := func(what string, value int64) Row { return Row{What: what, Value: float64(value), IsBytes: true} }
	return []Row{
		bytes("a spec's file", l.SpecBytes),
		bytes("a data or ONNX file; drawn data", l.DataBytes),
		bytes("a spec's aliases, written out", AliasBytes),
		count("separate values in a spec, or one for each four bytes if that is more", SeparateValues),
		bytes("a formula's text", FormulaBytes),
		count("a formula's operations, with sums unrolled", FormulaOperations),
		count("`networks` of a spec", Networks),
		count("weights of the networks that a formula calls, once for each call", CalledWeights),
		count("variables", float64(l.Variables)),
		count("weights; entries of a matrix", float64(l.Weights)),
		count("additions spent on one case's weights", float64(l.Work)),
		count("repetitions of layers whose `units` or `from` depend on `l`", ReshapedLayers),
		count("layers that all of a network's `from` lists name", LayerSources),
		count("counts in one list, with its ranges written out", RangeValues),
		count("degree; terms of `cos` and `fourier`", float64(l.Degree)),
		count("degree of `lagrange`", LagrangeDegree),
		count("degree of `minimax`", MinimaxDegree),
		count("degree of `rational`", RationalDegree),
		count("degree of `taylor`", TaylorDegree),
		count("terms of `exp`", ExpTerms),
		count("unknowns of a fit, such as `least-squares` or `kernel`", Unknowns),
		count("a fit's points × unknowns²", SolveWork),
		count("operations of training, about steps × weights × rows of a batch", TrainingPerAddition*float64(l.Work)),
		count("cases of a sweep", float64(l.Cases)),
		count("cases × architectures", SweepRuns),
		count("cases × (architectures + params that vary with the case)", SweepValues),
		count("additions spent on the params, targets and measures of all cases", min(SweepWork, float64(l.Work))),
		count("`grid`, `samples`", float64(l.Points)),
	}
}
