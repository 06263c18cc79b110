package pieces

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// line is slope·x + intercept.
type line[N number[N]] struct{ slope, intercept N }

func (l line[N]) plusMultiple(weight N, other line[N]) line[N] {
	return line[N]{l.slope.plus(weight.times(other.slope)), l.intercept.plus(weight.times(other.intercept))}
}

// place is the root of a rising line.
type place[N number[N]] struct {
	line  line[N]
	at    wide.Number       // encloses the root
	span  interval.Interval // so does this, which settles most comparisons
	reach float64           // how far the rounding of the weights can move the root
	slot  int               // while a sum is gathered: 1 + the index of its kink here, or 0
}

// kink adds weight times its place's line to a function, to the right of the place.
type kink[N number[N]] struct {
	place  *place[N]
	weight N
	gross  float64 // the change of slope if nothing cancelled, which its rounding is a share of
}

// brokenLine is a continuous piecewise linear function. Its kinks are in order, and several may be at one point.
type brokenLine[N number[N]] struct {
	first line[N]
	kinks []kink[N]
	// The slope and the intercept if nothing cancelled, and the most weights that a term of theirs is a product of.
	grossSlope, grossIntercept float64
	factors                    int
}

// rounding is the share of a gross number by which the rounding of the weights can change the real one.
// Each weight may be a unit in the last place off.
func (b *brokenLine[N]) rounding() float64 { return float64(b.factors) * 0x1p-52 }

// problem says why a pass over the units stopped.
type problem uint8

const (
	none problem = iota
	signInDoubt
	tooManyHeld
	overBudget
)

// pass works out the broken line of each node, above lo and up to and including hi.
type pass[N number[N]] struct {
	*counter
	lo, hi    *place[N]
	nodes     []brokenLine[N]
	one       N
	stepCost  int // the work of one product
	inDoubt   bool
	collected []kink[N]
}

// findBends returns the kinks of the output above side.Lo, up to and including side.Hi.
func findBends[N number[N]](c *counter, side interval.Interval) ([]bend, problem) {
	const exactStepCost = 4
	p := pass[N]{counter: c, nodes: make([]brokenLine[N], len(c.program.Nodes)), stepCost: 1}
	_, isExact := any(p.one).(exact)
	if isExact {
		p.stepCost = exactStepCost
	}
	p.one = p.one.from(1)
	p.lo = newPlace(line[N]{p.one, p.one.from(-side.Lo)})
	p.hi = newPlace(line[N]{p.one, p.one.from(-side.Hi)})
	held := 0
	for i := range p.nodes {
		held += p.visit(eval.Ref(i))
		switch {
		case p.budget.work < 0 || len(p.nodes[i].kinks) > p.budget.kinks:
			return nil, overBudget
		case p.inDoubt:
			return nil, signInDoubt
		case held > p.budget.held:
			return nil, tooManyHeld
		}
	}
	bends := p.bends(&p.nodes[c.program.Result()])
	if p.inDoubt {
		return nil, signInDoubt
	}
	return bends, none
}

// visit works out one node, forgets those that are no longer needed, and returns how many more kinks are held.
func (p *pass[N]) visit(r eval.Ref) (held int) {
	n := &p.program.Nodes[r]
	args := p.program.ArgsOf(n)
	switch n.Form {
	case eval.FormVar:
		p.nodes[r] = brokenLine[N]{first: line[N]{slope: p.one}, grossSlope: 1}
	case eval.FormRelu:
		p.nodes[r] = p.relu(&p.nodes[args[0]])
	default:
		p.nodes[r] = p.sum(n)
	}
	for _, arg := range args {
		if p.lastReaders[arg] == r {
			held -= len(p.nodes[arg].kinks)
			p.nodes[arg] = brokenLine[N]{}
		}
	}
	return held + len(p.nodes[r].kinks)
}

func (p *pass[N]) sum(n *eval.Node) brokenLine[N] {
	total := brokenLine[N]{grossIntercept: math.Abs(n.Bias.Hi)}
	total.first.intercept = p.one.from(n.Bias.Hi)
	kinks := slices.Grow(p.collected[:0], int(n.Count))
	for k, arg := range p.program.ArgsOf(n) {
		term, w := &p.nodes[arg], p.program.Weight(n, k).Hi
		p.budget.work -= p.stepCost * (1 + len(term.kinks))
		if p.budget.work < 0 {
			break
		}
		weight, size := p.one.from(w), math.Abs(w)
		total.first = total.first.plusMultiple(weight, term.first)
		total.grossSlope += float64(size * term.grossSlope)
		total.grossIntercept += float64(size * term.grossIntercept)
		total.factors = max(total.factors, term.factors)
		for _, from := range term.kinks {
			if from.place.slot == 0 {
				kinks = append(kinks, kink[N]{place: from.place})
				from.place.slot = len(kinks)
			}
			to := &kinks[from.place.slot-1]
			to.weight = to.weight.plus(weight.times(from.weight))
			to.gross += float64(size * from.gross)
		}
	}
	for _, k := range kinks {
		k.place.slot = 0
	}
	slices.SortFunc(kinks, func(a, b kink[N]) int { return p.compare(a.place, b.place) })
	p.collected = kinks
	total.kinks = slices.Clone(kinks)
	total.factors++
	return total
}

// relu follows z from left to right, one point with kinks at a time.
func (p *pass[N]) relu(z *brokenLine[N]) brokenLine[N] {
	const workPerKink = 8
	p.budget.work -= p.stepCost * workPerKink * len(z.kinks)
	out, current := *z, z.first
	out.kinks = p.collected[:0]
	positive := p.isPositiveAfter(current, p.signAt(current, p.lo))
	if !positive {
		out.first = line[N]{}
	}
	// cross passes one point, at which there may be no kinks.
	cross := func(at *place[N], here []kink[N]) {
		value := p.signAt(current, at)
		before := value > 0 || value == 0 && p.sign(current.slope) < 0
		if before != positive {
			out.kinks = append(out.kinks, p.kinkAtRoot(current, z))
		}
		previous := current
		for _, k := range here {
			current = current.plusMultiple(k.weight, k.place.line)
		}
		positive = p.isPositiveAfter(current, value)
		switch {
		case before && positive:
			out.kinks = append(out.kinks, here...)
		case before:
			out.kinks = append(out.kinks, p.kinkAtRoot(previous, z))
		case positive:
			out.kinks = append(out.kinks, p.kinkAtRoot(current, z))
		}
	}
	last := p.lo
	for rest := z.kinks; len(rest) > 0; {
		here := p.leading(rest)
		last, rest = here[0].place, rest[len(here):]
		cross(last, here)
	}
	if p.compare(last, p.hi) < 0 {
		cross(p.hi, nil)
	}
	p.collected = out.kinks
	if len(out.kinks) == 0 && !positive {
		return brokenLine[N]{}
	}
	out.kinks = slices.Clone(out.kinks)
	return out
}

// kinkAtRoot returns the kink of relu(l), where l is a piece of z that is not level. Whichever way
// l slopes, the kink adds the rising one of l and −l.
func (p *pass[N]) kinkAtRoot(l line[N], z *brokenLine[N]) kink[N] {
	if p.sign(l.slope) < 0 {
		l = line[N]{l.slope.negated(), l.intercept.negated()}
	}
	root := newPlace(l)
	grossValue := z.grossIntercept + float64(z.grossSlope*math.Abs(root.at.Hi))
	root.reach = z.rounding() * grossValue / l.slope.over(p.one).Hi
	return kink[N]{place: root, weight: p.one, gross: z.grossSlope}
}

func newPlace[N number[N]](rising line[N]) *place[N] {
	at := rising.intercept.over(rising.slope).Neg()
	return &place[N]{line: rising, at: at, span: at.Interval()}
}

// bends adds up the kinks of b at each point, and leaves out the points where they cancel exactly.
func (p *pass[N]) bends(b *brokenLine[N]) []bend {
	bends := make([]bend, 0, len(b.kinks))
	for rest := b.kinks; len(rest) > 0; {
		here := p.leading(rest)
		rest = rest[len(here):]
		total := bend{at: here[0].place.at}
		var change N
		for _, k := range here {
			change = change.plus(k.weight.times(k.place.line.slope))
			total.rounding += float64(b.rounding() * k.gross)
			total.reach = max(total.reach, k.place.reach)
		}
		isEnd := len(rest) == 0 && p.hi.at.Is(p.tally.side.Hi) && p.compare(here[0].place, p.hi) == 0
		if !isEnd && p.sign(change) != 0 {
			total.change = change.over(p.one)
			bends = append(bends, total)
		}
	}
	return bends
}

// leading returns the kinks that are at the same point as the first.
func (p *pass[N]) leading(kinks []kink[N]) []kink[N] {
	n := 1
	for n < len(kinks) && p.compare(kinks[0].place, kinks[n].place) == 0 {
		n++
	}
	return kinks[:n]
}

func (p *pass[N]) compare(a, b *place[N]) int {
	switch {
	case a.span.Hi < b.span.Lo:
		return -1
	case a.span.Lo > b.span.Hi:
		return 1
	}
	return p.signAt(b.line, a)
}

// signAt returns the sign of l at a place.
func (p *pass[N]) signAt(l line[N], at *place[N]) int {
	sign, certain := at.scaledValue(l).sign()
	if certain {
		return sign
	}
	// A multiple of the place's own line adds nothing there. If l is one, taking it away leaves an exact 0.
	ratio := l.slope.over(at.line.slope).Hi
	return p.sign(at.scaledValue(l.plusMultiple(p.one.from(-ratio), at.line)))
}

// scaledValue is the value of l at p, times the positive slope of p's line.
func (p *place[N]) scaledValue(l line[N]) N {
	return l.intercept.times(p.line.slope).plus(l.slope.times(p.line.intercept).negated())
}

// isPositiveAfter reports whether l is positive just to the right of a point where it has that sign.
func (p *pass[N]) isPositiveAfter(l line[N], sign int) bool {
	return sign > 0 || sign == 0 && p.sign(l.slope) > 0
}

func (p *pass[N]) sign(x N) int {
	sign, certain := x.sign()
	p.inDoubt = p.inDoubt || !certain
	return sign
}
