package main

import (
	"math/rand/v2"
	"slices"
)

// A step is a node whose arguments have been found among the earlier steps.
type step struct {
	*node
	from []int // for each argument, the index of its step; -1 for a constant
	slot int   // which of an element's registers holds the result
}

// on returns the node that computes n with or without AVX-512.
func (n *node) on(hasAVX512 bool) value {
	if n.fallback != nil && !hasAVX512 {
		return n.fallback
	}
	return n
}

// depthFirst lists the formula's operations, each after its arguments and the result
// last. With shuffle, the arguments of each come in a random order.
func (f formula) depthFirst(hasAVX512 bool, shuffle *rand.Rand) []value {
	var order []value
	var visit func(value)
	visit = func(n value) {
		n = n.on(hasAVX512)
		if n.isConstant() || slices.Contains(order, n) {
			return
		}
		args := slices.Clone(n.args)
		if shuffle != nil && len(args) > 1 && !args[len(args)-1].isCondition {
			shuffle.Shuffle(len(args), func(i, j int) { args[i], args[j] = args[j], args[i] })
		}
		for _, arg := range args {
			visit(arg)
		}
		order = append(order, n)
	}
	if f.stop != nil {
		visit(f.stop)
	}
	visit(f.result)
	return order
}

// plan tries many orders and returns the first that lets the most vectors run in step.
func (f formula) plan(m machine) (best []step, width int) {
	var shuffle *rand.Rand
	for try := uint64(0); try < 300 && width < widest; try++ {
		steps := schedule(f.depthFirst(m.hasMasks, shuffle), m.hasMasks)
		vectors, masks := assignSlots(steps, m)
		w := min(widest, (m.registers-constantRegisters)/vectors, maskRegisters/max(masks, 1))
		if w > width {
			best, width = steps, w
		}
		shuffle = rand.New(rand.NewPCG(try, 0))
	}
	if width == 0 {
		panic("a formula needs too many registers on " + m.name)
	}
	return best, width
}

// schedule keeps to the order given, but brings forward any operation that frees a register.
func schedule(waiting []value, hasAVX512 bool) []step {
	users := map[value]int{}
	for _, n := range waiting {
		for _, arg := range n.args {
			users[arg.on(hasAVX512)]++
		}
	}
	isWaiting := func(n value) bool { return slices.Contains(waiting, n.on(hasAVX512)) }
	isNeededOnce := func(n value) bool { return !n.isConstant() && users[n.on(hasAVX512)] == 1 }
	var steps []step
	for len(waiting) > 0 {
		next := max(0, slices.IndexFunc(waiting, func(n value) bool {
			return !n.isCondition && !slices.ContainsFunc(n.args, isWaiting) && slices.ContainsFunc(n.args, isNeededOnce)
		}))
		s := step{node: waiting[next]}
		for _, arg := range s.args {
			users[arg.on(hasAVX512)]--
			s.from = append(s.from, slices.IndexFunc(steps, func(earlier step) bool { return earlier.node == arg.on(hasAVX512) }))
		}
		steps, waiting = append(steps, s), slices.Delete(waiting, next, next+1)
	}
	return steps
}

// assignSlots gives each step a slot, and counts the vector and mask slots in use.
func assignSlots(steps []step, m machine) (vectors, masks int) {
	lastUse := make([]int, len(steps))
	for i, s := range steps {
		for _, arg := range s.from {
			if arg >= 0 {
				lastUse[arg] = i
			}
		}
	}
	holders := map[bool][]int{} // the step last put in each slot, by whether the slot is a mask
	for i, s := range steps {
		isMask := s.isCondition && m.hasMasks
		// A dying argument's slot saves a fused instruction a move.
		// NEON can overwrite only the addend.
		slot := slices.IndexFunc(holders[isMask], func(h int) bool {
			mustSurvive := m.isARM && s.isFused && slices.Contains(s.from[:2], h)
			return lastUse[h] == i && !mustSurvive
		})
		if slot < 0 {
			slot = slices.IndexFunc(holders[isMask], func(h int) bool { return lastUse[h] < i })
		}
		if slot < 0 {
			slot = len(holders[isMask])
			holders[isMask] = append(holders[isMask], i)
		}
		holders[isMask][slot], steps[i].slot = i, slot
	}
	return len(holders[false]), len(holders[true])
}
