// Package quantity measures what a claim may mention: errors, sizes, constants and risks.
//
// Each quantity is one record in [All]. A [Meter] holds one approximant to a [Problem], and
// hands out a [Reading] for each quantity that it is asked for. A count is exact from the start.
// An error starts as a loose enclosure, which [Meter.Tighten] narrows until the caller's
// question is decided. [Meter.Settle] then picks a value to show from inside each enclosure;
// that value is an estimate, and decides nothing.
//
// What depends on the target alone, as its size and its Lipschitz constants do, is derived on
// first use by a [Target], which many cases share.
package quantity

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/norm"
)

// A Quantity is a name that a claim may mention.
type Quantity struct {
	Name, Help string
	// Needs tells a user whose spec has no such value what would give it one.
	Needs string
	// IsError marks a norm of the error. A comparison allows for its rounding.
	IsError bool
	// OfSweep marks a fit over all the cases of a sweep, which no one meter can read.
	OfSweep bool
	// OfTarget marks a constant of the target, which is proved whatever `check` says.
	OfTarget bool
	// GivesWay says that a param or a variable may have the name, and then hides the quantity.
	GivesWay bool

	// read returns nil where the quantity does not apply.
	read func(context.Context, *Meter) (*Reading, error)
	// An error is measured in this norm, or in the spec's if it is nil.
	norm *norm.Norm
	// It is measured on the rows of data, even where there is a target.
	onRows bool
	// It is that of this output alone, counted from 1, or of them all if 0.
	output int
}

// Quantities that other packages single out.
var (
	Error = errorIn(nil, "error", "the error in the spec's norm; error[k] is that of the target's k-th output alone")

	Pieces = &Quantity{
		Name: "pieces", Help: "the linear pieces, on the domain, of a piecewise linear network in one or two variables",
		Needs: fmt.Sprintf("they are counted for a piecewise linear network of one output: up to %d in one variable, and on up to %d polygons in two", claimedPieces, claimedPolygons),
		read:  readPieces,
	}
	Bound = &Quantity{
		Name: "bound", Help: "what the kind's theorem guarantees at this size",
		Needs: "the kind has no theorem with a bound for this norm, or a constant of the target that the theorem needs could not be proved finite",
		read:  readBound,
	}
	Rate = &Quantity{
		Name: "rate", Help: "the power p for which a sweep's errors best fit N^p; N is the first of nodes, degree and size that applies, or the first swept name if that does not vary",
		Needs: needsSweep, OfSweep: true,
	}
	Decay = &Quantity{
		Name: "decay", Help: "the c for which a sweep's errors best fit exp(c·N), with N as for rate",
		Needs: needsSweep, OfSweep: true,
	}
)

const needsSweep = "it needs a sweep with at least two values of N whose errors are not 0"

var table = slices.Concat([]*Quantity{Error}, errorsInEachNorm(), []*Quantity{
	count("nodes", "the number of a network's units whose activation is not identity", func(s model.Size) *int { return s.Nodes }),
	count("hidden_layers", "the number of layers that have nodes", func(s model.Size) *int { return s.HiddenLayers }),
	count("width", "the most nodes in any one layer", func(s model.Size) *int { return s.Width }),
	count("parameters", "the number of weights and biases that are not 0", func(s model.Size) *int { return s.Parameters }),
	{
		Name: "degree", Help: "the degree, where the approximant is a polynomial",
		read: func(_ context.Context, m *Meter) (*Reading, error) {
			most := m.Counts().DegreeAtMost
			if most != nil {
				return countedBetween(0, *most), nil
			}
			return counted(m.Counts().Degree), nil
		},
	},
	degreeOfPart(0, "numerator_degree", "the degree of the numerator of a rational, or of a formula put over a common denominator"),
	degreeOfPart(1, "denominator_degree", "the degree of the denominator of a rational, or of a formula put over a common denominator"),
	{
		Name: "max_weight", Help: "the largest magnitude of a network's weights and biases, with hidden identity layers multiplied out",
		Needs: "it needs a network of plain layers", GivesWay: true, read: readMaxWeight,
	},
	Pieces,
	{
		Name: "size", Help: "the value of the kind's size option, whether given or derived",
		read: func(_ context.Context, m *Meter) (*Reading, error) { return counted(m.Size), nil },
	},
	Bound,
	constant(Lipschitz, "the target's Lipschitz constant, declared or derived"),
	constant(LipschitzDerivative, "the Lipschitz constant of the target's derivative"),
	{Name: "epsilon", Help: "the spec's epsilon"}, // a claim finds it among the params
	{
		Name: "train_error", Help: "the largest error on the rows of data",
		Needs: "it needs `data`", IsError: true, norm: norm.Sup, onRows: true,
	},
	{
		Name: "risk", Help: "the approximant's mean loss under the measure",
		Needs: "it needs a `loss`",
		read:  func(ctx context.Context, m *Meter) (*Reading, error) { return m.meanLoss(ctx, m.Program) },
	},
	{
		Name: "target_risk", Help: "the target's mean loss under the measure",
		Needs: "it needs a `loss` and a `target`",
		read:  func(ctx context.Context, m *Meter) (*Reading, error) { return m.meanLoss(ctx, m.Target.Program) },
	},
	Rate,
	Decay,
})

// Norm returns the norm that q names, or nil if it is no error or follows the spec's norm.
func (q *Quantity) Norm() *norm.Norm { return q.norm }

// IsErrorOverDomain reports whether q is a norm of the error, other than one on the rows alone.
func (q *Quantity) IsErrorOverDomain() bool { return q.IsError && !q.onRows }

// All lists the quantities, in the manual's order.
func All() []*Quantity { return table }

// AllFor lists the quantities, and then each error of each of so many outputs.
func AllFor(outputs int) []*Quantity {
	all := slices.Clone(table)
	for _, q := range table {
		for k := 1; q.IsError && k <= outputs; k++ {
			all = append(all, q.OfOutput(k))
		}
	}
	return all
}

// Named returns the quantity of this name, or nil.
func Named(name string) *Quantity {
	return byName()[name]
}

var byName = sync.OnceValue(func() map[string]*Quantity {
	named := map[string]*Quantity{}
	for _, q := range table {
		named[q.Name] = q
		for k := 1; q.IsError && k <= limits.Outputs; k++ {
			alone := *q
			alone.Name = q.nameOfOutput(k)
			alone.output = k
			named[alone.Name] = &alone
		}
	}
	return named
})

// OfOutput returns the error q of output k alone, counted from 1.
func (q *Quantity) OfOutput(k int) *Quantity { return Named(q.nameOfOutput(k)) }

func (q *Quantity) nameOfOutput(k int) string { return q.Name + "[" + strconv.Itoa(k) + "]" }

// IsReserved reports whether no param or variable may have this name.
func IsReserved(name string) bool {
	q := Named(name)
	return q != nil && !q.GivesWay
}

func errorIn(n *norm.Norm, name, help string) *Quantity {
	return &Quantity{Name: name, Help: help, IsError: true, norm: n}
}

func errorsInEachNorm() (errors []*Quantity) {
	for _, n := range norm.All() {
		q := errorIn(n, n.InClaims, n.Help)
		if n.Slopes {
			q.GivesWay = true
			q.Needs = "it needs a `target`, and neither that nor the approximant may jump, since what jumps has no derivative"
		}
		errors = append(errors, q)
	}
	return errors
}

func count(name, help string, of func(model.Size) *int) *Quantity {
	read := func(_ context.Context, m *Meter) (*Reading, error) { return counted(of(m.Counts())), nil }
	return &Quantity{Name: name, Help: help, read: read}
}

func constant(k *Constant, help string) *Quantity {
	return &Quantity{Name: k.Name, Help: help, Needs: "the target has none: it " + k.Infinite, OfTarget: true, read: k.read}
}
