package onnx

import (
	"slices"

	"approx/eval"
	"approx/internal/model"
)

// layering reads arrays as plain layers: affine maps, each followed by one function of each unit.
type layering struct {
	*reader
	stack
	signals   map[*array]*signal // none for an array that is not plain layers
	functions map[*array]*unitFunction
	used      stack // the layers that the output needs

	// The program of the constants that are no floats, and the facts of its nodes so far.
	constants *lowering
	facts     []eval.Fact

	isRounded bool    // a weight is not exactly the file's
	slack     float64 // no weight of the network is further than this from the file's
	// A network drops its weights of 0, and so hides where a unit that only they read is undefined.
	isPartial, hasZeroWeight bool
}

// layersOf reports whether the last of the arrays is made of plain layers. Each comes after its arguments.
func (r *reader) layersOf(arrays []*array) (*layering, bool) {
	l := &layering{reader: r, constants: r.newLowering(), signals: map[*array]*signal{}, functions: map[*array]*unitFunction{}}
	variables := new(layer).signal(r.dim)
	for _, a := range arrays {
		if !a.varies {
			l.signals[a] = l.constant(a)
			continue
		}
		l.functions[a] = l.unitFunctionOf(a)
		s := l.signalOf(a, variables)
		if s != nil && (s.cost > mostCost || s.fanIn > r.Weights) {
			s = l.activate(s, model.Identity.Name)
		}
		l.signals[a] = s
	}
	output := l.signals[arrays[len(arrays)-1]]
	if output == nil {
		return nil, false
	}
	if output.layer == nil {
		output = l.activate(output, model.Identity.Name)
	}
	l.used = l.reaching(output)
	for _, used := range l.used {
		if used.function != nil {
			used.activation = l.write(used.function, l.functions[used.function].argument, longestActivation).text
		}
		_, err := r.activationOf(used.activation)
		if used.activation == "" || err != nil || !r.goesOn() {
			return nil, false
		}
	}
	return l, true
}

func (l *layering) constant(a *array) *signal {
	return &signal{size: a.size, cost: 1, biased: true, plain: true,
		element: func(i int, terms []link) (weight, []link) { return l.at(a, i), terms }}
}

// signalOf returns an array that varies as a signal, or nil.
func (l *layering) signalOf(a *array, variables *signal) *signal {
	f := l.functions[a]
	if f != nil && f.isActivation {
		if l.signals[f.argument] == nil {
			return nil
		}
		units := l.activate(l.signals[f.argument], "")
		units.layer.function = a
		return units
	}
	args := make([]*signal, len(a.args))
	for k, arg := range a.args {
		args[k] = l.signals[arg]
	}
	if slices.Contains(args, nil) {
		return nil
	}
	switch how := a.rule.(type) {
	case inputs:
		return rearrange(a.size, func(i int) (int, int) { return 0, how.axis(i) }, variables)
	case picked:
		return rearrange(a.size, how, args...)
	case reduced:
		return l.reduction(a, how, args)
	case applied:
		return l.elementwise(a, how, args)
	}
	return nil
}

func (l *layering) elementwise(a *array, how applied, args []*signal) *signal {
	name, isNamed := how.activationName()
	switch {
	case how.isNoLayer:
		return nil
	case isNamed:
		return l.activate(args[0], name)
	case !a.isAffine():
		return nil
	case how.op == eval.Add:
		return l.sum(a.size, args, how.places, eval.Add)
	case how.op == eval.Sub:
		return l.sum(a.size, args, how.places, eval.Sub)
	case how.op == eval.Neg:
		return l.scaled(a.size, args[0], how.places[0], eval.Mul, func(int) weight { return weight{near: -1} })
	}
	units, factor := 0, 1
	if !a.args[0].varies {
		units, factor = 1, 0
	}
	x := args[units]
	var only weight
	if a.args[factor].size == 1 {
		only = l.at(a.args[factor], 0)
	}
	if only == (weight{near: 1}) {
		return x
	}
	if only != (weight{near: -1}) {
		x = l.settle(x)
	}
	return l.scaled(a.size, x, how.places[units], how.op, func(i int) weight { return l.at(a.args[factor], how.places[factor](i)) })
}

// activationName returns the text of an activation that one operator applies.
func (how applied) activationName() (string, bool) {
	if how.formula != nil {
		return how.formula.Name, true
	}
	_, isNamed := model.NamedActivation(how.op.Name())
	return how.op.Name(), isNamed
}

// isAffine reports whether an array that works element by element is an affine function of what varies.
func (a *array) isAffine() bool {
	how := a.rule.(applied)
	if how.formula != nil {
		return false
	}
	switch how.op {
	case eval.Add, eval.Sub, eval.Neg:
		return true
	case eval.Mul:
		return !a.args[0].varies || !a.args[1].varies
	case eval.Div:
		return !a.args[1].varies
	}
	return false
}

// sum returns the first argument plus or minus the second.
func (l *layering) sum(size int, args []*signal, places []func(int) int, op eval.Op) *signal {
	x, y := args[0].orSettled(), args[1].orSettled()
	if y.biased && !x.isConstant() {
		x = l.unbiased(x)
	} else if x.biased && !y.isConstant() {
		y = l.unbiased(y)
	}
	return &signal{
		size: size, parts: []*signal{x, y}, cost: costOf(x, y), fanIn: x.fanIn + y.fanIn, biased: x.biased || y.biased,
		element: func(i int, terms []link) (weight, []link) {
			first, terms := x.element(places[0](i), terms)
			start := len(terms)
			second, terms := y.element(places[1](i), terms)
			for k := start; k < len(terms) && op == eval.Sub; k++ {
				terms[k].weight = terms[k].negated()
			}
			return l.calculate(op, first, second), terms
		},
	}
}

// orSettled prefers a layer that exists already to writing its sums out again: a residual stream would grow with each block.
func (s *signal) orSettled() *signal {
	if s.settled != nil {
		return s.settled
	}
	return s
}

// scaled returns x multiplied or divided by constants.
func (l *layering) scaled(size int, x *signal, place func(int) int, op eval.Op, factor func(i int) weight) *signal {
	return &signal{
		size: size, parts: []*signal{x}, cost: costOf(x) + 1, fanIn: x.fanIn, biased: x.biased,
		element: func(i int, terms []link) (weight, []link) {
			start := len(terms)
			by := factor(i)
			bias, terms := x.element(place(i), terms)
			for k := start; k < len(terms); k++ {
				terms[k].weight = l.calculate(op, terms[k].weight, by)
			}
			return l.calculate(op, bias, by), terms
		},
	}
}

// reduction reads a sum of units, or of units times weights.
func (l *layering) reduction(a *array, how reduced, args []*signal) *signal {
	if how.reduction != sumOf || len(args) == 2 && a.args[0].varies == a.args[1].varies {
		return nil
	}
	x := args[0]
	var weights *array
	weightsFirst := !a.args[0].varies
	switch {
	case weightsFirst:
		x, weights = l.settle(args[1]), a.args[0]
	case len(args) == 2:
		x, weights = l.settle(args[0]), a.args[1]
	}
	x = l.unbiased(x)
	var places []term
	return &signal{
		size: a.size, parts: []*signal{x}, cost: costOf(x) + len(args) - 1, fanIn: max(x.fanIn*how.length, 1),
		element: func(i int, terms []link) (weight, []link) {
			places = how.terms(i, places[:0])
			for _, t := range places {
				if weightsFirst {
					t = term{t.second, t.first}
				}
				_, terms = x.element(t.first, terms)
				if weights != nil { // x is plain, so that was one unit
					terms[len(terms)-1].weight = l.at(weights, t.second)
				}
			}
			return weight{}, terms
		},
	}
}

// network builds the layers, if their weights are within the limit, and reports whether they are exactly the file's function.
func (l *layering) network() (n *model.Network, isExact bool, err error) {
	var units, weights float64
	for _, used := range l.used {
		units += float64(used.argument.size)
		weights += float64(float64(used.argument.size) * float64(max(used.argument.fanIn, 1)))
	}
	err = l.checkWeights(weights)
	if err == nil {
		err = l.admit(weights, units)
	}
	if err != nil {
		return nil, false, err
	}
	n = model.NewNetwork(l.dim)
	n.Grow(int(units), int(weights))
	var links []link
	var terms []model.Term
	for _, used := range l.used {
		activation, _ := l.activationOf(used.activation)
		n.AddLayer(activation)
		used.first = n.First(n.Depth())
		for i := range used.argument.size {
			var bias weight
			bias, links = used.argument.element(i, links[:0])
			if !l.goesOn() {
				return nil, false, l.err
			}
			terms = l.termsOf(terms[:0], links)
			n.AddUnit(l.kept(bias), terms...)
		}
	}
	if !n.Finite() {
		return nil, false, errNotFinite
	}
	return n, !l.isRounded && (!l.isPartial || !l.hasZeroWeight), nil
}
