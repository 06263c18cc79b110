package polyhedral

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/internal/fraction"
)

// sum is a combination of atoms, by their places. Atom 0 is the constant 1, and the variables come next.
// No weight is 0, and a sum is not changed once it is complete.
type sum map[int]fraction.Number

type atomKind uint8

const (
	givenAtom atomKind = iota // the constant or a variable
	reluAtom
	stepAtom
	floorAtom
	productAtom // its factor is constant between jumps
)

// atom is a function of sums of earlier atoms.
type atom struct {
	kind        atomKind
	arg, factor sum
	// isStepped says that it is constant between jumps.
	isStepped bool
}

// rewriter turns a program's nodes into sums of atoms.
type rewriter struct {
	counter
	atoms  []atom
	places map[string]int
}

// maxRewriteWork rules out a program whose weights multiply out to long fractions.
const maxRewriteWork = 5e7

// rewrite reports false if p is not piecewise linear, or is too large.
func rewrite(p *eval.Program) (r *rewriter, outputs []sum, ok bool) {
	r = &rewriter{atoms: make([]atom, 1+p.Dim()), places: map[string]int{}}
	r.atoms[0].isStepped = true
	sums := make([]sum, len(p.Nodes))
	for i := range p.Nodes {
		sums[i], ok = r.sumOf(p, &p.Nodes[i], sums)
		if !ok || r.work > maxRewriteWork {
			return r, nil, false
		}
	}
	for _, output := range p.Outputs() {
		outputs = append(outputs, sums[output])
	}
	return r, outputs, true
}

func (r *rewriter) sumOf(p *eval.Program, n *eval.Node, sums []sum) (sum, bool) {
	arg := func(k int) sum { return sums[p.Arg(n, k)] }
	switch n.Form {
	case eval.FormVar:
		return sum{1 + int(n.Index): one}, true
	case eval.FormAffine:
		return r.affine(p, n, sums)
	case eval.FormRelu:
		return r.relu(arg(0)), true
	case eval.FormAbs:
		return r.combined(fraction.Of(2), r.relu(arg(0)), one.Neg(), arg(0)), true
	case eval.FormMax:
		return r.combined(one, r.relu(arg(0)), one, arg(2)), true
	case eval.FormStep:
		_, direction := r.normalised(arg(0))
		return r.atom(atom{kind: stepAtom, arg: direction, isStepped: true}), true
	case eval.FormFloor:
		return r.atom(atom{kind: floorAtom, arg: arg(0), isStepped: true}), true
	case eval.FormMul:
		return r.product(arg(0), arg(1))
	case eval.FormSelect:
		chosen, ok := r.product(arg(0), r.combined(one, arg(1), one.Neg(), arg(2)))
		return r.combined(one, chosen, one, arg(2)), ok
	case eval.FormDiv:
		divisor, isConstant := arg(1)[0]
		if isConstant && len(arg(1)) == 1 {
			return r.times(divisor.Inv(), arg(0)), true
		}
	case eval.FormOutputs:
		return nil, true
	}
	return nil, false
}

func (r *rewriter) affine(p *eval.Program, n *eval.Node, sums []sum) (sum, bool) {
	if !n.Bias.IsFloat() || !n.Bias.IsFinite() {
		return nil, false
	}
	total := r.times(fraction.Of(n.Bias.Hi), sum{0: one})
	for k, arg := range p.ArgsOf(n) {
		weight := p.Weight(n, k)
		if !weight.IsFloat() || !weight.IsFinite() || r.work > maxRewriteWork {
			return nil, false
		}
		r.add(total, fraction.Of(weight.Hi), sums[arg])
	}
	return total, true
}

// add adds weight·s to total, in place.
func (r *rewriter) add(total sum, weight fraction.Number, s sum) {
	for place, x := range s {
		term := total[place].Add(weight.Mul(x))
		total[place] = term
		if term.IsZero() {
			delete(total, place)
		}
		r.work += 60 + 2*term.Work()
	}
}

func (r *rewriter) times(weight fraction.Number, s sum) sum { return r.combined(weight, s, one, nil) }

func (r *rewriter) combined(a fraction.Number, x sum, b fraction.Number, y sum) sum {
	total := sum{}
	r.add(total, a, x)
	r.add(total, b, y)
	return total
}

// normalised writes s as a positive scale times a direction whose last weight is 1 or −1.
func (r *rewriter) normalised(s sum) (scale fraction.Number, direction sum) {
	if len(s) == 0 {
		return one, s
	}
	scale = s[slices.Max(slices.Collect(maps.Keys(s)))]
	if scale.Sign() < 0 {
		scale = scale.Neg()
	}
	return scale, r.times(scale.Inv(), s)
}

// relu uses relu(−z) = relu(z) − z, so that both are one atom.
func (r *rewriter) relu(s sum) sum {
	scale, direction := r.normalised(s)
	opposite := atom{kind: reluAtom, arg: r.times(one.Neg(), direction)}
	if place, ok := r.places[opposite.key()]; ok {
		return r.combined(scale, sum{place: one}, one, s)
	}
	return r.times(scale, r.atom(atom{kind: reluAtom, arg: direction, isStepped: r.isStepped(s)}))
}

func (r *rewriter) product(x, y sum) (sum, bool) {
	if !r.isStepped(x) {
		x, y = y, x
	}
	return r.atom(atom{kind: productAtom, factor: x, arg: y, isStepped: r.isStepped(y)}), r.isStepped(x)
}

func (r *rewriter) isStepped(s sum) bool {
	for place := range s {
		if !r.atoms[place].isStepped {
			return false
		}
	}
	return true
}

// atom returns a as a sum, and lists it unless its equal is listed.
func (r *rewriter) atom(a atom) sum {
	key := a.key()
	r.work += int64(40 * len(key))
	if _, ok := r.places[key]; !ok {
		r.places[key] = len(r.atoms)
		r.atoms = append(r.atoms, a)
	}
	return sum{r.places[key]: one}
}

func (a atom) key() string {
	var key strings.Builder
	for _, s := range [...]sum{a.arg, a.factor} {
		fmt.Fprintf(&key, "%d|", a.kind)
		for _, place := range slices.Sorted(maps.Keys(s)) {
			fmt.Fprintf(&key, "%d:%v ", place, s[place])
		}
	}
	return key.String()
}

// term is an entry of a sum.
type term struct {
	atom   int
	weight fraction.Number
}

// terms lists a sum in order.
func (s sum) terms() (list []term) {
	for _, place := range slices.Sorted(maps.Keys(s)) {
		list = append(list, term{place, s[place]})
	}
	return list
}
