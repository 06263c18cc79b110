package bound

import (
	"sync/atomic"

	"approx/eval"
)

// Program is a program that is valid on a region. It equals the original there, up to errors that it carries in
// its weights, so that its enclosures hold the original's values.
type Program struct {
	*eval.Program

	box       eval.Box // nil for the original, which is valid everywhere
	kinks     kinks
	lossy     bool      // it has traded some accuracy for length
	restraint restraint // on the programs made from it

	// Every pass starts by specialising to the domain, so the original keeps that result.
	remembered atomic.Pointer[Program]
}

// Of returns p as the original from which shorter programs are made.
func Of(p *eval.Program) *Program {
	if p.Bounded.Load() == nil {
		p.Bounded.CompareAndSwap(nil, &Program{Program: p})
	}
	return p.Bounded.Load().(*Program)
}

// Box returns the box to which p was specialised, or nil for the original.
func (p *Program) Box() eval.Box { return p.box }

// ShortProgram is the cost under which specialising does not pay.
const ShortProgram = 64

// isHeavy reports whether p is a network of dense layers whose weights take much memory.
func (p *Program) isHeavy() bool { return p.IsDense() && p.Reads() >= 1<<20 }
