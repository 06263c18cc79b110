package continuity

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Intervals cannot tell that the branches of x > y ? sin(x) : sin(y) meet, but a little algebra can. Each node is
// written as a sum of atoms with exact weights. An atom is anything else, and is named by its operation and the sums
// of its arguments, so one name is one value. That the step's argument is 0 is used to write one atom in the others.

// sum gives the weight of each of its atoms. None is 0.
type sum map[int]*big.Rat

const (
	// unit is the atom whose value is 1.
	unit = 0
	// longestSum is the most terms that are multiplied out. A longer sum, such as a network's, is an atom.
	longestSum = 16
	// longestWeight is the most bits in a weight. Each squaring of a constant doubles them.
	longestWeight = 4096
	// termWork is the work of naming or adding one term.
	termWork = 300
)

func constantSum(x float64) sum {
	return sum{}.plus(new(big.Rat).SetFloat64(x), sum{unit: big.NewRat(1, 1)})
}

// plus adds factor·other to s, and returns s.
func (s sum) plus(factor *big.Rat, other sum) sum {
	for atom, weight := range other {
		total := new(big.Rat).Mul(factor, weight)
		if s[atom] != nil {
			total.Add(total, s[atom])
		}
		s[atom] = total
		if total.Sign() == 0 {
			delete(s, atom)
		}
	}
	return s
}

func (s sum) constant() (*big.Rat, bool) {
	if len(s) == 0 {
		return new(big.Rat), true
	}
	return s[unit], len(s) == 1 && s[unit] != nil
}

// numbering gives each name a number, from 1 up.
type numbering map[string]int

func (n numbering) of(name string) int {
	if n[name] == 0 {
		n[name] = len(n) + 1
	}
	return n[name]
}

// algebra writes the nodes of one evaluation as sums.
type algebra struct {
	*evaluation
	atoms, sums numbering // shared by the evaluations that are compared

	written  map[eval.Ref]numberedSum
	narrowed []eval.Fact // the evaluation's facts, and the constants that were found here
	solved   map[int]sum // an atom, in terms of earlier ones
}

// numberedSum is a sum, with a number that only equal sums have.
type numberedSum struct {
	sum
	number int
}

// areOneFormula reports whether two evaluations on a step have the same result. Both must have run, and be defined.
func areOneFormula(first, second *evaluation) bool {
	atoms := numbering{}
	sums := numbering{}
	resultOf := func(e *evaluation) int {
		a := &algebra{evaluation: e, atoms: atoms, sums: sums, written: map[eval.Ref]numberedSum{}}
		argument := e.Arg(e.onStep, 0)
		plain := &evaluation{subject: e.subject, box: e.box, held: e.held, eitherSide: true}
		plain.run()
		// The facts on the step would make the argument 0 at once, and say nothing of its atoms.
		if plain.fact(argument).Definedness == eval.Defined {
			a.evaluation = plain
			a.narrowed = slices.Clone(plain.facts)
			a.solve(a.write(argument).sum)
		}
		a.evaluation = e
		a.narrowed = slices.Clone(e.facts)
		clear(a.written)
		return a.write(e.result).number
	}
	return resultOf(first) == resultOf(second)
}

// solve writes the last atom of a sum that is 0 in terms of the others.
func (a *algebra) solve(zero sum) {
	_, isConstant := zero.constant()
	if isConstant {
		return
	}
	last := slices.Max(slices.Collect(maps.Keys(zero)))
	factor := new(big.Rat).Inv(zero[last])
	a.solved = map[int]sum{last: sum{last: big.NewRat(1, 1)}.plus(factor.Neg(factor), zero)}
}

func (a *algebra) write(r eval.Ref) numberedSum {
	known, ok := a.written[r]
	if ok {
		return known
	}
	s := a.simplified(r)
	var name []byte
	for _, atom := range slices.Sorted(maps.Keys(s)) {
		name = fmt.Appendf(name, "%d:%s ", atom, s[atom].String())
	}
	*a.work -= int64(termWork * (1 + len(s)))
	value, isConstant := s.constant()
	if isConstant {
		x, isExact := value.Float64()
		if isExact {
			a.narrowed[r] = eval.Fact{Interval: interval.Point(x)}
		}
	}
	a.written[r] = numberedSum{s, a.sums.of(string(name))}
	return a.written[r]
}

func (s sum) hasShortWeights() bool {
	for _, weight := range s {
		if weight.Num().BitLen()+weight.Denom().BitLen() > longestWeight {
			return false
		}
	}
	return true
}

func (a *algebra) simplified(r eval.Ref) sum {
	n := &a.Nodes[r]
	if a.facts[r].Sure() && a.facts[r].IsPoint() {
		return constantSum(a.facts[r].Lo)
	}
	var args []numberedSum
	for _, arg := range a.operands(r) {
		args = append(args, a.write(arg))
	}
	switch {
	case n.Form == eval.FormSelect && len(args) == 2:
		return args[1].sum
	case a.facts[r].Definedness != eval.Defined, a.MayJumpAt(n):
		// An open switch may take either value at its threshold, whichever value another has.
		return a.atom(fmt.Sprint("node ", r), args)
	}
	s, ok := a.linear(n, args)
	if ok && s.hasShortWeights() {
		return s
	}
	f := a.Deduce(n, a.narrowed, a.box)
	switch {
	case f.Sure() && f.IsPoint():
		return constantSum(f.Lo)
	case n.Form == eval.FormAffine:
		return a.atom(fmt.Sprint("node ", r), args)
	case n.Form == eval.FormMul && args[0].number > args[1].number:
		slices.Reverse(args)
	}
	return a.atom(fmt.Sprint(int(n.Form), int(n.Op), n.Index), args)
}

// linear multiplies out a short sum, or a product or quotient with a constant.
func (a *algebra) linear(n *eval.Node, args []numberedSum) (sum, bool) {
	switch n.Form {
	case eval.FormAffine:
		return a.affine(n, args)
	case eval.FormMul:
		for k, arg := range args {
			factor, ok := arg.constant()
			if ok {
				return sum{}.plus(factor, args[1-k].sum), true
			}
		}
	case eval.FormDiv:
		divisor, ok := args[1].constant()
		if ok && divisor.Sign() != 0 {
			return sum{}.plus(new(big.Rat).Inv(divisor), args[0].sum), true
		}
	}
	return nil, false
}

func (a *algebra) affine(n *eval.Node, args []numberedSum) (sum, bool) {
	isExact := func(w wide.Number) bool { return w.IsFloat() && w.IsFinite() }
	if len(args) > longestSum || !isExact(n.Bias) {
		return nil, false
	}
	total := constantSum(n.Bias.Hi)
	for k, arg := range args {
		weight := a.Weight(n, k)
		if !isExact(weight) {
			return nil, false
		}
		total.plus(new(big.Rat).SetFloat64(weight.Hi), arg.sum)
	}
	return total, len(total) <= longestSum
}

func (a *algebra) atom(operation string, args []numberedSum) sum {
	name := []byte(operation)
	for _, arg := range args {
		name = strconv.AppendInt(append(name, ','), int64(arg.number), 10)
	}
	atom := a.atoms.of(string(name))
	solution, ok := a.solved[atom]
	if ok {
		return solution
	}
	return sum{atom: big.NewRat(1, 1)}
}
