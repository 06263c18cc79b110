package result

import "time"

// Summary is the outcome of a whole run.
type Summary struct {
	Counts       map[Status]int      // specs by verdict
	Goldens      map[GoldenState]int // specs by the state of their golden
	Orphans      []string            // goldens whose spec is gone
	OrphanStatus Status              // the verdict on those, if there are any
	Status       Status              // the verdict on the run
	Interrupted  bool
	Elapsed      time.Duration
}

// NewSummary returns the summary of no specs, which passes.
func NewSummary() Summary {
	return Summary{Counts: map[Status]int{}, Goldens: map[GoldenState]int{}, OrphanStatus: Pass, Status: Pass}
}

// Add counts a spec.
func (s *Summary) Add(r *Result) {
	s.Counts[r.Status]++
	s.Goldens[r.Golden]++
	s.Status = s.Status.Worse(r.Status)
}

// Total returns the number of specs.
func (s *Summary) Total() int {
	total := 0
	for _, n := range s.Counts {
		total += n
	}
	return total
}
