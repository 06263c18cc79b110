package proof

import (
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// question is what a cover encloses. It never changes.
type question struct {
	kind    kind
	domain  eval.Box
	program *bound.Program // an integral's includes the density
	bands   *bound.Bands   // nil if there can be none
	// bare is program without the density and the condition, and condition is nil if every point counts.
	bare      *bound.Program
	condition *eval.Program

	// Only limits count in a sup of derivatives, so a cell without volume adds nothing to its neighbours' bounds.
	onlyLimits bool

	// Only integrals have these.
	integrand *bound.Program // without the density
	density   *bound.Program // nil if there is none
	masses    []Mass
}

type kind uint8

const (
	supOfMagnitude kind = iota
	meanOfMagnitude
	signedMean
)

// anything is the bound of a cell about which nothing is known.
func (q *question) anything() interval.Interval {
	if q.kind == signedMean {
		return interval.Entire
	}
	return interval.Interval{Hi: math.Inf(1)}
}

// Sup returns a cover for the sup of |p| over the real points of domain, and its one cell.
func Sup(p *eval.Program, domain eval.Box) (*Cover, *Cell) {
	return SupWhere(p, nil, domain)
}

// ExactSup is Sup without the leniency: every point has its exact value, however near two jumps lie.
func ExactSup(p *eval.Program, domain eval.Box) (*Cover, *Cell) {
	return ExactSupWhere(p, nil, domain)
}

// Mass encloses the integral over [lo, hi] of one axis's factor of a density.
type Mass func(lo, hi float64) interval.Interval

// Integrand is a function to average over a box.
type Integrand struct {
	Program *eval.Program
	// Magnitude says to average the program's magnitude.
	Magnitude bool
	// Exact says that the program is no error, and so is allowed no leniency at jumps. The density never is.
	Exact bool
	// Where is the condition that the points that count must meet. It may be nil.
	Where *eval.Program
	// Density multiplies the program. It may be nil.
	Density *eval.Program
	// Masses has an entry for each axis if Density is a product of factors whose integrals are known. Else it is nil.
	Masses []Mass
}

// Mean returns a cover for the integral of f over domain, divided by the domain's volume, and its one cell.
func Mean(f Integrand, domain eval.Box) (*Cover, *Cell) {
	q := &question{kind: signedMean, domain: domain.Clone(), bare: bound.Of(f.Program), condition: f.Where, masses: f.Masses}
	q.integrand = q.restricted(q.bare)
	if f.Density != nil {
		q.density = bound.Of(f.Density)
	}
	q.program = q.timesDensity(q.integrand)
	if f.Magnitude {
		q.kind = meanOfMagnitude
	}
	if f.Magnitude && !f.Exact { // only an error has a smaller side
		q.bands = bound.NewBands(f.Program, q.domain)
	}
	return start(q)
}

func (q *question) timesDensity(p *bound.Program) *bound.Program {
	if q.density == nil {
		return p
	}
	b := eval.NewBuilder(len(q.domain))
	return bound.Of(b.Program(b.Product(b.Inline(p.Program, b.Vars()), b.Inline(q.density.Program, b.Vars()))))
}

func start(q *question) (*Cover, *Cell) {
	root := &Cell{question: q, region: bound.NewCell(q.program, q.domain), origin: q.program, bare: q.bare, value: q.anything()}
	return coverOf(root), root
}
