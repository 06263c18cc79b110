// Package norm lists the norms in which an error can be measured.
//
// A norm is one record. The spec's `norm` key, the names in claims, the scale of a
// claim's allowance, the theorems' bounds and the manual all follow from it.
package norm

import (
	"slices"

	"approx/eval"
)

// A Norm is one way to turn the error at every point into one number.
type Norm struct {
	Name     string   // the value of a spec's `norm`
	Aliases  []string // other values that mean the same
	InClaims string   // the name of the error in this norm
	Help     string   // what that name means
	Power    Power
	// Slopes says that the error's first derivatives count too, as further outputs. Such a norm needs a
	// target, it has no value for a function that jumps, and the kinds' theorems give no bound in it.
	Slopes bool
}

// Power says how the magnitudes at all points are combined.
type Power uint8

// The three powers that the sampler and the prover serve.
const (
	Largest    Power = iota // the largest, whatever the measure
	Integral                // their integral under the measure
	RootSquare              // the root of the integral of their squares
)

// The norms.
var (
	Sup = &Norm{Name: "sup", Aliases: []string{"inf", "Linf", "max"}, InClaims: "sup", Help: "the largest error", Power: Largest}
	L1  = &Norm{Name: "L1", InClaims: "l1", Help: "the error in L1", Power: Integral}
	L2  = &Norm{Name: "L2", InClaims: "l2", Help: "the error in L2", Power: RootSquare}

	H1    = &Norm{Name: "H1", InClaims: "h1", Help: "the error and its first derivatives together, in L2", Power: RootSquare, Slopes: true}
	W1inf = &Norm{Name: "W1inf", InClaims: "w1inf", Help: "the largest of the error and its first derivatives", Power: Largest, Slopes: true}
)

// Measured returns the function of p whose magnitudes the norm combines.
func (n *Norm) Measured(p *eval.Program) *eval.Program {
	if n.Slopes {
		return p.WithSlopes()
	}
	return p
}

// Pointwise returns one function whose norm is that of all of p's outputs together.
func (n *Norm) Pointwise(p *eval.Program) *eval.Program {
	switch n.Power {
	case Integral:
		return p.SumOfMagnitudes()
	case RootSquare:
		return p.Length()
	}
	return p // its own value is the largest magnitude
}

// All lists the norms. The first is the default.
func All() []*Norm { return []*Norm{Sup, L1, L2, H1, W1inf} }

// Named returns the norm with this name or alias, or else the default.
func Named(name string) *Norm {
	for _, n := range All() {
		if n.Name == name || slices.Contains(n.Aliases, name) {
			return n
		}
	}
	return All()[0]
}

// Spellings lists every name, and then every alias.
func Spellings() []string {
	var names, aliases []string
	for _, n := range All() {
		names = append(names, n.Name)
		aliases = append(aliases, n.Aliases...)
	}
	return append(names, aliases...)
}

// Pick returns the one of three values that belongs to the norm's power.
func Pick[T any](n *Norm, largest, integral, rootSquare T) T {
	return [...]T{largest, integral, rootSquare}[n.Power]
}
