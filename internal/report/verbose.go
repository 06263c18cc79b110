package report

import (
	"fmt"

	"approx/internal/show"
	"approx/spec"
	"approx/verify/result"
)

const labelWidth = 11

// particulars writes all that was measured.
func (w *textWriter) particulars(r *result.Result) {
	w.fact("title", r.Title)
	for i := range r.Cases {
		c := &r.Cases[i]
		if len(r.Cases) > 1 {
			w.line(indent + w.bold(Clean(c.Label())))
		}
		for _, f := range facts(c) {
			w.fact(f.Label, f.Text)
		}
		for _, claim := range c.Claims {
			w.line(indent+w.status(claim.Status, pad(string(claim.Status), labelWidth)), Clean(claim.Claim), w.dim(claim.Given()))
		}
	}
}

func facts(c *result.Case) (all []OutlineFact) {
	add := func(label, text string) {
		if text != "" {
			all = append(all, OutlineFact{label, text})
		}
	}
	norms := func(sup, l1, l2, stdErr result.Number) string {
		if c.Error != nil && c.Error.CountsAsZero {
			return "rounding alone"
		}
		return list(optional("sup", sup, show.Number), optional("L1", l1, show.Number), optional("L2", l2, show.Number),
			optional("L1's standard error", stdErr, show.Number))
	}
	add("size", counts(c.Size))
	if c.Error != nil {
		add("error", fmt.Sprintf("%s %s (%s)", c.NormName(), c.Error, c.Evidence))
	}
	add("where", Clean(spec.Clip(c.Where)))
	add("weight", Clean(spec.Clip(c.Weight)))
	add("bound", optional("", c.Bound, show.Up))
	p := c.Worst
	if p != nil {
		exact := func(x float64) string { return show.Rounded(x, 3*show.Digits) }
		add("worst", list(show.Point(c.Variables, p.At)+p.Part(), optional("target", p.Target, exact), optional("approximant", p.Approximant, exact)))
	}
	g := c.Grid
	if g != nil {
		add("grid", fmt.Sprintf("%d points: %s", g.Points, norms(g.Sup, g.L1, g.L2, result.Number{})))
	}
	m := c.MonteCarlo
	if m != nil {
		add("monte carlo", fmt.Sprintf("%d samples: %s", m.Samples, norms(m.Sup, m.L1, m.L2, m.StdErr)))
	}
	return all
}

func (w *textWriter) fact(label, text string) {
	if text != "" {
		w.line(indent+w.dim(pad(label, labelWidth)), Clean(text))
	}
}

func counts(s result.Size) string {
	count := func(name string, n *int) string {
		if n == nil {
			return ""
		}
		return fmt.Sprint(name, " ", *n)
	}
	return list(count("size", s.Size), count("nodes", s.Nodes), count("hidden_layers", s.HiddenLayers), count("width", s.Width),
		count("parameters", s.Parameters), count("degree", s.Degree), count("pieces", s.Pieces))
}
