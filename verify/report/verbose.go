package report

import (
	"fmt"

	"approx/verify/internal/show"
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
		w.fact("size", counts(c.Size))
		w.measurements(c)
		for _, claim := range c.Claims {
			w.line(indent+w.status(claim.Status, pad(string(claim.Status), labelWidth)), Clean(claim.Claim), w.dim(claim.Given()))
		}
	}
}

func (w *textWriter) measurements(c *result.Case) {
	norms := func(sup, l1, l2 result.Number) string {
		return list(optional("sup", sup, show.Number), optional("L1", l1, show.Number), optional("L2", l2, show.Number))
	}
	if c.Error != nil {
		w.fact("error", fmt.Sprintf("%s %s (%s)", c.Norm, c.Error, c.Evidence))
	}
	w.fact("bound", optional("", c.Bound, show.Up))
	if p := c.Worst; p != nil {
		exact := func(x float64) string { return show.Rounded(x, 3*show.Digits) }
		w.fact("worst", list(show.Point(c.Variables, p.At), optional("target", p.Target, exact), optional("approximant", p.Approximant, exact)))
	}
	if g := c.Grid; g != nil {
		w.fact("grid", fmt.Sprintf("%d points: %s", g.Points, norms(g.Sup, g.L1, g.L2)))
	}
	if m := c.MonteCarlo; m != nil {
		w.fact("monte carlo", fmt.Sprintf("%d samples: %s", m.Samples, list(norms(m.Sup, m.L1, m.L2), optional("L1's standard error", m.StdErr, show.Number))))
	}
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
