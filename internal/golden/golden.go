// Package golden records what specs measure, and notices when that changes.
//
// A golden holds only what another processor or a better prover must
// reproduce, and is compared with tolerances that allow for both.
//
// It is a JSON file with a record for each spec of a file (record.go). [Check] pairs
// specs with records by a hash of what each spec means. A record with another hash is
// stale, and one with the same hash but other numbers has drifted (compare.go).
package golden

import (
	"fmt"
	"slices"

	"approx/spec"
	"approx/verify/result"
)

// Mode says what to do about a golden that does not match.
type Mode struct {
	Update bool // rewrite it, for specs whose claims hold
	CI     bool // a missing golden, or one with no spec, is a failure
}

// absent is the verdict on a golden without a spec or a spec without a golden.
func (m Mode) absent() result.Status {
	if m.CI {
		return result.Fail
	}
	return result.Pass
}

// Check compares the results of all the specs in one file with the golden at
// path, and notes the outcome in each. They need their Hash and Probes.
func Check(path string, results []result.Result, mode Mode) {
	if len(results) == 0 {
		return
	}
	old, err := read(path)
	if err != nil && (!mode.Update || !replaceable(err)) {
		for i := range results {
			report(&results[i], result.Invalid, err.Error())
		}
		return
	}
	paired, spare := pair(results, old.Specs)
	for i := range results {
		compare(&results[i], paired[i])
	}
	if slices.ContainsFunc(results, lacksHash) {
		// A spec that could not be read or finished may be the owner of a spare record.
		paired, spare = append(paired, spare...), nil
	}
	if mode.Update && update(path, results, paired, len(spare) > 0) {
		spare = nil
	}
	for i := range results {
		judge(&results[i], path, mode)
	}
	if len(spare) > 0 {
		report(&results[len(results)-1], mode.absent(), fmt.Sprintf(
			"%s records %s that this file no longer holds; run with --update to drop it", path, spec.Plural(len(spare), "spec")))
	}
}

func lacksHash(r result.Result) bool { return r.Status == result.Invalid || r.Interrupted }

// pair finds each result's record, or nil: the one with its hash, wherever the
// spec has moved in the file, or else the next that no spec has claimed.
func pair(results []result.Result, records []record) (paired, spare []*record) {
	byHash := map[string][]*record{}
	for i := range records {
		byHash[records[i].Hash] = append(byHash[records[i].Hash], &records[i])
	}
	paired = make([]*record, len(results))
	claimed := map[*record]bool{}
	for i, r := range results {
		same := byHash[r.Hash]
		if len(same) > 0 {
			paired[i] = same[0]
			byHash[r.Hash] = same[1:]
			claimed[same[0]] = true
		}
	}
	for i := range records {
		if !claimed[&records[i]] {
			spare = append(spare, &records[i])
		}
	}
	for i := range paired {
		if paired[i] == nil && len(spare) > 0 {
			paired[i], spare = spare[0], spare[1:]
		}
	}
	return paired, spare
}

// compare sets the state of r's golden. An invalid or unfinished spec has none.
func compare(r *result.Result, old *record) {
	switch {
	case lacksHash(*r):
	case old == nil:
		r.Golden = result.GoldenMissing
	case old.Hash != r.Hash:
		r.Golden = result.GoldenStale
	default:
		r.Golden = result.GoldenMatch
		r.GoldenDiff = differences(old.Cases, r.Cases)
		if len(r.GoldenDiff) > 0 {
			r.Golden = result.GoldenDrift
		}
	}
}

// update records the passing specs that do not match, keeps every other paired
// record as it is, and reports whether it wrote the file.
func update(path string, results []result.Result, paired []*record, prune bool) bool {
	var changed []*result.Result
	next := file{Format: format, Specs: []record{}}
	for i, old := range paired {
		if i < len(results) && results[i].Status == result.Pass && results[i].Golden != result.GoldenMatch {
			changed = append(changed, &results[i])
			next.Specs = append(next.Specs, recordOf(&results[i]))
		} else if old != nil {
			next.Specs = append(next.Specs, *old)
		}
	}
	if len(changed) == 0 && !prune {
		return false
	}
	if err := write(path, next); err != nil {
		if len(changed) == 0 {
			changed = append(changed, &results[0])
		}
		for _, r := range changed {
			report(r, result.Invalid, fmt.Sprintf("cannot update %s, which is left as it was: %v", path, err))
		}
		return false
	}
	for _, r := range changed {
		r.Golden = result.GoldenUpdated
	}
	return true
}

// judge turns the state of r's golden into a verdict and advice.
func judge(r *result.Result, path string, mode Mode) {
	if lacksHash(*r) {
		return
	}
	advice := "run with --update to record it"
	if r.Status != result.Pass {
		advice = "--update records a spec only once its claims hold"
	}
	switch r.Golden {
	case result.GoldenDrift:
		report(r, result.Fail, fmt.Sprintf("the spec is the same, but its numbers differ from %s; if that is intended, %s", path, advice))
	case result.GoldenStale:
		report(r, result.Fail, fmt.Sprintf("the spec has changed since %s was written; %s", path, advice))
	case result.GoldenMissing:
		if mode.CI || mode.Update {
			report(r, mode.absent(), fmt.Sprintf("the spec has no golden in %s; %s", path, advice))
		}
	}
}

func report(r *result.Result, status result.Status, message string) {
	r.Report(status, result.Diagnostic{Message: message})
}
