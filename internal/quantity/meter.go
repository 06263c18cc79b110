package quantity

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/model"
	"approx/internal/norm"
	"approx/internal/sample"
	"approx/internal/search"
)

// An Approximant is what a meter measures.
type Approximant struct {
	Model   model.Model
	Program *eval.Program
	Size    *int // the value of its kind's size option, if there is one

	// Bound is its theorem's bound on the error, or +Inf.
	Bound float64
}

// Settings say how hard a meter looks.
type Settings struct {
	Grid, Samples int64 // 0 skips the pass
	Seed          uint64
	Prove         bool
	Effort        float64
	Jobs          int
	// Progress, unless nil, hears how far a stage of the work has come.
	Progress func(stage string, fraction float64)
}

// A Reading is what is known of one quantity.
type Reading struct {
	search.Bounds
	// Bare says that there is only a Value: an exact one, or one that is sampled.
	Bare bool

	proof *search.Quantity // nil where work would not tighten it
	// estimate, unless nil, improves on the Value and At of the proof's bounds.
	estimate func(context.Context, search.Bounds) (float64, []float64, error)
}

// Exact returns the reading of a value that needs no enclosure.
func Exact(value float64) *Reading {
	return &Reading{Bounds: search.Bounds{Lower: value, Upper: value, Value: value}, Bare: true}
}

func counted(n *int) *Reading {
	if n == nil {
		return nil
	}
	return Exact(float64(*n))
}

func countedBetween(least, most int) *Reading {
	r := Exact(float64(most))
	r.Lower = float64(least)
	r.Bare = least == most
	return r
}

// Count returns the value of a count, or nil if r is nil or not exact.
func (r *Reading) Count() *int {
	if r == nil || !r.Bare {
		return nil
	}
	return new(int(r.Value))
}

// Interval returns the enclosure so far.
func (r *Reading) Interval() interval.Interval {
	b := r.Bounds
	if r.proof != nil {
		b = r.proof.Bounds()
	}
	return interval.Interval{Lo: min(b.Lower, math.MaxFloat64), Hi: b.Upper} // an interval cannot start at +Inf
}

// CanTighten reports whether [Meter.Tighten] works on the reading.
func (r *Reading) CanTighten() bool { return r.proof != nil }

// LargestSeen returns the largest value that the samples or the prover have suggested so far.
func (r *Reading) LargestSeen() float64 {
	if r.proof == nil {
		return r.Value
	}
	return max(r.Value, r.proof.Bounds().Value)
}

// Passes are what the grid and Monte Carlo saw of a function. Each is nil if it is skipped.
type Passes struct {
	OnGrid, AtRandom *sample.Stats

	function *eval.Program // nil with data alone
	measured *eval.Program // the outputs that function stands for
}

// A Meter measures one approximant.
type Meter struct {
	*Problem
	Approximant
	// Passes are those over what the spec's norm measures.
	Passes

	difference *eval.Program // the approximant less the target
	settings   Settings
	counts     *model.Size
	errors     map[errorKey]*Reading
	proofs     []*Reading // as they were started, which fixes the prover's turns
}

// NewMeter returns a meter that has done no work yet.
func NewMeter(p *Problem, a Approximant, s Settings) *Meter {
	return &Meter{Problem: p, Approximant: a, settings: s, errors: map[errorKey]*Reading{}}
}

// Sample runs the grid and Monte Carlo passes. It comes before an error is read.
func (m *Meter) Sample(ctx context.Context) (err error) {
	if m.Target.Program != nil {
		m.difference = eval.Difference(m.Program, m.Target.Program)
		m.Passes, err = m.sampleError(ctx, m.keyOf(Error))
	}
	return err
}

// Read starts the reading of a quantity. It is nil if the quantity does not apply.
func (m *Meter) Read(ctx context.Context, q *Quantity) (*Reading, error) {
	switch {
	case q.IsError:
		return m.readError(ctx, m.keyOf(q))
	case q.read != nil:
		return q.read(ctx, m)
	}
	return nil, nil
}

// Tighten runs the prover on the readings so far.
func (m *Meter) Tighten(ctx context.Context, goal search.Goal) error {
	if len(m.proofs) == 0 {
		return nil
	}
	var proofs []*search.Quantity
	for _, r := range m.proofs {
		proofs = append(proofs, r.proof)
	}
	goal.Effort = m.settings.Effort
	goal.Progress = m.progress("proving")
	return search.Tighten(ctx, goal, proofs...)
}

// TightenBriefly spends at most a share of the budget on the error, for a question that may stay open.
func (m *Meter) TightenBriefly(ctx context.Context, share float64, decided func() bool) error {
	e := m.errors[m.keyOf(Error)]
	if e.proof == nil {
		return nil
	}
	return search.Tighten(ctx, search.Goal{Decided: decided, Effort: share * m.settings.Effort, Polish: search.None}, e.proof)
}

// Settle copies what the prover has shown into each reading, with the best estimate within its bounds.
func (m *Meter) Settle(ctx context.Context) (err error) {
	for _, r := range m.proofs {
		proved := r.proof.Bounds()
		if r.estimate != nil {
			proved.Value, proved.At, err = r.estimate(ctx, proved)
		}
		if err != nil {
			return err
		}
		if math.IsNaN(proved.Value) {
			proved.Value = proved.Lower
		}
		proved.Value = min(max(proved.Value, proved.Lower), proved.Upper)
		r.Bounds = proved
		r.proof, r.estimate = nil, nil // they hold the model, and the cells of the proof
	}
	m.proofs = nil
	return nil
}

// Counts returns the sizes of the model.
func (m *Meter) Counts() model.Size {
	if m.counts == nil {
		m.counts = new(m.Model.Size())
	}
	return *m.counts
}

func readBound(_ context.Context, m *Meter) (*Reading, error) {
	if !floating.Finite(m.Bound) {
		return nil, nil
	}
	return Exact(m.Bound), nil
}

// proving gives r a proof to tighten.
func (m *Meter) proving(r *Reading, proof *search.Quantity) *Reading {
	r.proof = proof
	r.Bare = false
	m.proofs = append(m.proofs, r)
	return r
}

func (m *Meter) proverSettings() search.Settings {
	return search.Settings{Jobs: m.settings.Jobs, Samples: m.settings.Samples, Seed: m.settings.Seed}
}

// sample runs the two passes over p.
func (m *Meter) sample(ctx context.Context, p *eval.Program) (seen Passes, err error) {
	seen.function = p
	s := m.settings
	if m.Norm.Power != norm.Largest {
		ctx = sample.IgnoringMassless(ctx, m.Target.Measure)
	}
	if s.Grid > 0 {
		seen.OnGrid = new(sample.Stats)
		*seen.OnGrid, err = sample.Grid(sample.WithProgress(ctx, m.progress("grid")), p, m.Target.Measure, s.Grid, s.Jobs)
	}
	if s.Samples > 0 && err == nil {
		seen.AtRandom = new(sample.Stats)
		*seen.AtRandom, err = sample.MonteCarlo(sample.WithProgress(ctx, m.progress("sampling")), p, m.Target.Measure, s.Samples, s.Seed, s.Jobs)
	}
	return seen, err
}

// progress returns the reporter for one stage of work, or nil if nobody listens.
func (m *Meter) progress(stage string) func(float64) {
	if m.settings.Progress == nil {
		return nil
	}
	return func(fraction float64) { m.settings.Progress(stage, fraction) }
}
