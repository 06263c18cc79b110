package proof

import (
	"approx/eval"
	"approx/eval/bound"
)

// BoundByExpansion bounds a mean's cell of one variable by expanding the program about its singular points, and
// reports whether that gave a finite bound or proved that there is none.
func (e Entered) BoundByExpansion() bool {
	c, a := e.cell, e.analyser
	if c == nil || c.placed || !a.IsIn(&c.region) || c.question.kind == supOfMagnitude || c.Dim() != 1 {
		return false
	}
	integral, ok := a.SingularIntegral(c.origin, c.question.kind == meanOfMagnitude)
	if !ok || integral.Diverges && c.origin.MayHaveRoundedPole(c.region.Box) {
		return false
	}
	// An expansion follows each jump exactly, so it knows nothing of the smaller error that a band allows.
	if c.mayBeLenient() || c.question.bands != nil && c.region.Program.MayJump() {
		integral.Lo, integral.Diverges = 0, false
	}
	c.narrow(integral.Div(c.question.length(0)))
	c.diverges = c.diverges || integral.Diverges && c.question.kind == meanOfMagnitude
	return c.diverges || integral.IsFinite()
}

// BoundByNoMass gives a mean's cell the term 0 if the density is 0 all over it, and reports whether it is.
// The integrand need not be defined there.
func (c *Cell) BoundByNoMass(a *bound.Analyser) bool {
	q := c.question
	if c.placed || q.density == nil {
		return false
	}
	bare := c.region.With(q.density.Specialise(q.domain))
	if !a.Enter(&bare) {
		return false
	}
	e := a.Enclose(1)
	if e.Defined != eval.Defined || e.Range.Mag() != 0 {
		return false
	}
	c.narrow(e.Range)
	return true
}

// DropFaces takes the faces of its box out of a mean's cell, since they have no mass. The integrand then need not be
// defined on them, as sin(x)/x is not at x = 0. It reports whether the cell has changed.
func (c *Cell) DropFaces() bool {
	return !c.placed && c.question.kind != supOfMagnitude && c.region.DropFaces()
}
