package result

import "slices"

// Status is the verdict on a claim, a case or a spec.
type Status string

// The verdicts.
const (
	Pass      Status = "pass"      // every claim holds
	Undecided Status = "undecided" // the budget ran out first
	Fail      Status = "fail"      // a claim is shown false, or the golden disagrees
	Invalid   Status = "invalid"   // the spec is wrong or past a limit
)

// Statuses returns every verdict, from best to worst.
func Statuses() []Status { return []Status{Pass, Undecided, Fail, Invalid} }

// Worse returns the verdict on a whole whose parts have verdicts s and t.
func (s Status) Worse(t Status) Status {
	if slices.Index(Statuses(), t) > slices.Index(Statuses(), s) {
		return t
	}
	return s
}

// ExitCode returns the exit code that reports s. Only Pass gives 0.
func (s Status) ExitCode() int {
	switch s {
	case Pass:
		return 0
	case Fail:
		return 1
	case Undecided:
		return 3
	}
	return 2
}

// Evidence says how far a case's error can be trusted.
type Evidence string

// The sorts of evidence, strongest first.
const (
	Proved      Evidence = "proved"      // the bounds enclose the true error, rounding included
	Statistical Evidence = "statistical" // the bounds fail with probability under 1e-9
	Sampled     Evidence = "sampled"     // grid and Monte Carlo alone
)

// GoldenState says how a result compares with its golden.
type GoldenState string

// The states of a golden.
const (
	GoldenMatch   GoldenState = "match"
	GoldenDrift   GoldenState = "drift" // the same spec gives other numbers
	GoldenStale   GoldenState = "stale" // the spec has changed
	GoldenMissing GoldenState = "missing"
	GoldenUpdated GoldenState = "updated"
	GoldenOff     GoldenState = "off"
)
