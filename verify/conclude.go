package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"approx/internal/parallel"
	"approx/spec"
	"approx/verify/result"
)

// explainedCases is how many cases of one verdict have their findings repeated
// among a spec's diagnostics. Every case keeps its own messages.
const explainedCases = 3

// explainedArchitectures is how many architectures also have the case explained that a page draws of them.
const explainedArchitectures = 6

// Conclude gathers the outcomes of the plan's cases, in their order, into a result. It fits each
// architecture's errors over the sweep and decides the claims on that fit. A nil outcome is left
// out, and a result that lacks one does not pass.
func (p *Plan) Conclude(ctx context.Context, outcomes []*Outcome) result.Result {
	s := p.spec
	r := result.Result{File: s.File, Title: s.Title, Line: s.Root.Line(), Status: result.Pass}
	if s.Target.IsScalar() {
		r.Target = s.Target.Text
	} else if s.Target.IsList() {
		r.Target = listText(s.Target)
	}
	outcomes = slices.DeleteFunc(slices.Clone(outcomes), func(o *Outcome) bool { return o == nil })
	err := p.Err
	if err == nil {
		err = parallel.Protect(func() error { return p.conclude(ctx, &r, outcomes) })
	}
	switch {
	case ctx.Err() != nil:
		r.Interrupted = true
		r.Report(result.Undecided, result.Diagnostic{Message: "interrupted before it was finished"})
	case err != nil:
		Reject(&r, err)
	case len(outcomes) < len(p.Cases) || len(outcomes) == 0:
		r.Report(result.Undecided, result.Diagnostic{Message: "not all of its cases were judged"})
	}
	r.Elapsed = time.Since(p.start)
	return r
}

func listText(list *spec.Value) string {
	var items []string
	for _, item := range list.Items() {
		items = append(items, item.Text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (p *Plan) conclude(ctx context.Context, r *result.Result, outcomes []*Outcome) (err error) {
	for _, sweep := range byArchitecture(outcomes) {
		if !p.isWholeSweep(sweep) {
			continue
		}
		fit := judgeSweep(ctx, sweep, p.Jobs)
		if !fit.Rate.IsZero() || !fit.Decay.IsZero() {
			r.Fits = append(r.Fits, fit)
		}
	}
	p.collect(r, outcomes)
	if p.options.Fingerprint && r.Status != result.Invalid && len(p.Cases) > 0 && ctx.Err() == nil {
		r.Hash, err = p.Cases[0].Hash()
	}
	return err
}

// byArchitecture cuts outcomes into parts that share its memory.
func byArchitecture(outcomes []*Outcome) (groups [][]*Outcome) {
	start := 0
	for i, o := range outcomes {
		if i+1 == len(outcomes) || outcomes[i+1].Architecture != o.Architecture {
			groups = append(groups, outcomes[start:i+1])
			start = i + 1
		}
	}
	return groups
}

// isWholeSweep reports whether the outcomes of one architecture are those of a sweep, with none missing.
func (p *Plan) isWholeSweep(outcomes []*Outcome) bool {
	planned := 0
	for _, c := range p.Cases {
		if c.Architecture == outcomes[0].Architecture {
			planned++
		}
	}
	return len(outcomes[0].Params) > 0 && len(outcomes) == planned
}

// collect moves the outcomes into the result.
func (p *Plan) collect(r *result.Result, outcomes []*Outcome) {
	explained := map[result.Status]int{}
	unexplained := map[result.Status]int{}
	var said []spec.Diagnostic
	for _, o := range outcomes {
		c := o.Case
		var fresh []finding
		for _, f := range o.findings {
			c.Messages = append(c.Messages, f.Message)
			// A mistake in the architecture, or a claim on the sweep, is the same in every case.
			if !slices.Contains(said, f.Diagnostic) {
				fresh = append(fresh, f)
			}
		}
		r.Cases = append(r.Cases, c)
		r.Status = r.Status.Worse(o.Status)
		if len(fresh) == 0 {
			continue
		}
		isDrawn := o.Subject != nil && o.Status != result.Pass && o.Architecture < explainedArchitectures
		if explained[o.Status] >= explainedCases && !isDrawn {
			unexplained[o.Status]++
			continue
		}
		explained[o.Status]++
		for _, f := range fresh {
			said = append(said, f.Diagnostic)
			if p.several && !f.ofSweep {
				f.Message = o.Label() + ": " + f.Message
			}
			r.Report(f.status, f.Diagnostic)
		}
	}
	for _, status := range result.Statuses() {
		more := unexplained[status]
		if more > 0 {
			r.Report(result.Pass, result.Diagnostic{Message: fmt.Sprintf(
				"%s with verdict %s not explained here; --format json has the messages of each", spec.Plural(more, "more case"), status)})
		}
	}
}
