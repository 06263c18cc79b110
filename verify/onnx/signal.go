package onnx

import (
	"approx/internal/model"
)

// signal is the elements of an array, each an affine function of some layers' units. Like the array,
// it only says how to work an element out, so the network's size is known before it takes memory.
type signal struct {
	size int
	// element appends the terms of element i, and returns its bias.
	element func(i int, terms []link) (weight, []link)

	fanIn  int  // the most terms that an element has; 0 for a constant
	cost   int  // the calls that one term takes
	biased bool // some element may have a bias
	plain  bool // each element is a constant, or one unit as it is

	parts []*signal // what it is made from
	layer *layer    // whose units it is, if any
	pick  picked    // if it only rearranges its parts

	settled *signal // the same values as a plain signal, once that was needed
	reached bool    // the output depends on it
}

// layer is an activation of a signal.
type layer struct {
	activation      string // a name, or a formula in z
	function        *array // from which that formula is written, once the layer is known to be needed
	argument, units *signal
	first           model.Unit // known once it is added to the network
}

// mostCost keeps the work of building a network in proportion to its weights.
const mostCost = 32

func (s *signal) isConstant() bool { return s.fanIn == 0 }

func costOf(parts ...*signal) int {
	cost := 1
	for _, part := range parts {
		cost += part.cost
	}
	return cost
}

// signal returns the layer's units, of which there are size.
func (l *layer) signal(size int) *signal {
	l.units = &signal{size: size, fanIn: 1, cost: 1, plain: true, layer: l,
		element: func(i int, terms []link) (weight, []link) {
			return weight{}, append(terms, link{l.first + model.Unit(i), weight{near: 1}})
		}}
	if l.argument != nil {
		l.units.parts = []*signal{l.argument}
	}
	return l.units
}

// rearrange returns size elements picked from the parts.
func rearrange(size int, pick picked, parts ...*signal) *signal {
	s := &signal{size: size, plain: true, parts: parts, pick: pick,
		element: func(i int, terms []link) (weight, []link) {
			part, index := pick(i)
			return parts[part].element(index, terms)
		}}
	for _, part := range parts {
		s.fanIn, s.cost = max(s.fanIn, part.fanIn), max(s.cost, part.cost+1)
		s.biased, s.plain = s.biased || part.biased, s.plain && part.plain
	}
	return s
}

// stack is the layers so far, each after those that it reads.
type stack []*layer

func (layers *stack) activate(s *signal, activation string) *signal {
	l := &layer{activation: activation, argument: s}
	*layers = append(*layers, l)
	return l.signal(s.size)
}

// settle returns s as a plain signal, through a layer of identity units if need be.
// Multiplying affine maps out instead would round the file's weights.
func (layers *stack) settle(s *signal) *signal {
	switch {
	case s.plain:
		return s
	case s.settled != nil:
	case s.pick != nil:
		parts := make([]*signal, len(s.parts))
		for k, part := range s.parts {
			parts[k] = layers.settle(part)
		}
		s.settled = rearrange(s.size, s.pick, parts...)
	default:
		s.settled = layers.activate(s, model.Identity.Name)
	}
	return s.settled
}

// unbiased returns s so that adding a constant to it is exact.
func (layers *stack) unbiased(s *signal) *signal {
	if !s.biased {
		return s
	}
	s = layers.settle(s)
	if s.biased { // there are constants among its elements
		return layers.activate(s, model.Identity.Name)
	}
	return s
}

// reaching returns the layers that s depends on.
func (layers stack) reaching(s *signal) (used stack) {
	for todo := []*signal{s}; len(todo) > 0; {
		s, todo = todo[len(todo)-1], todo[:len(todo)-1]
		if !s.reached {
			s.reached, todo = true, append(todo, s.parts...)
		}
	}
	for _, l := range layers {
		if l.units.reached {
			used = append(used, l)
		}
	}
	return used
}
