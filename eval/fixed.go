package eval

import (
	"slices"

	"approx/eval/interval"
)

// A side of a domain that is a single point fixes its variable. The other variables are free.

// FreeAxes returns the axes along which b is more than a point.
func (b Box) FreeAxes() []int {
	var free []int
	for axis, side := range b {
		if !side.IsPoint() {
			free = append(free, axis)
		}
	}
	return free
}

// Free returns b without its sides that are points.
func (b Box) Free() Box { return slices.DeleteFunc(b.Clone(), interval.Interval.IsPoint) }

// Complete returns the point of b whose free coordinates are these.
func (b Box) Complete(free []float64) []float64 {
	x := make([]float64, len(b))
	for axis, side := range b {
		x[axis] = side.Lo
	}
	for k, axis := range b.FreeAxes() {
		x[axis] = free[k]
	}
	return x
}

// Fixed returns p as a function of the free variables of domain. Nothing is rounded.
// A program that has only those variables is returned as it is, and so is any if domain is nil.
func (p *Program) Fixed(domain Box) *Program {
	free := domain.FreeAxes()
	if domain == nil || p.dim == len(free) {
		return p
	}
	b := NewBuilder(len(free))
	b.Reserve(p.Room())
	args := make([]Ref, len(domain))
	for k, axis := range free {
		args[axis] = b.Var(k)
	}
	for axis, side := range domain {
		if side.IsPoint() {
			args[axis] = b.Const(side.Lo)
		}
	}
	return b.Program(b.Inline(p, args))
}

// Unfixed returns a function of the free variables of domain as one of them all. Any other is returned as it is.
func (p *Program) Unfixed(domain Box) *Program {
	if p.dim == len(domain) {
		return p
	}
	b := NewBuilder(len(domain))
	var args []Ref
	for _, axis := range domain.FreeAxes() {
		args = append(args, b.Var(axis))
	}
	return b.Program(b.Inline(p, args))
}
