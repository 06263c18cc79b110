package layered

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"approx/eval"
)

// Plan is a program laid out in layers. Each unit has a slot, and a layer's slots are consecutive. It is safe to share.
type Plan struct {
	dim     int
	slots   int
	layers  []layer
	outputs []int32
	curves  []*eval.Program
	// matrices holds the layers' weights, each row padded to whole vectors.
	matrices []float64
	// lent counts the floats after the matrices that Bounders have asked for.
	lent atomic.Int64

	work int
}

// layer is some units of one kind, none of which reads another.
type layer struct {
	kind  unitKind
	first int
	units []unit // with slots for arguments

	// A layer of sums reads these slots. Its weights are in three matrices, which start at these offsets:
	// a row for each input, the same of their magnitudes, and a row for each unit.
	inputs                      []int32
	byInput, magnitudes, byUnit int
	biases, norms               []float64 // a norm is the sum of the magnitudes of a unit's weights
}

const (
	// vector is the floats of the widest vector register. Rows are padded to a multiple of it.
	vector = 8
	// maxMatrixFloats bounds the matrices, of which a Bounder may need a copy.
	maxMatrixFloats = 1 << 23
	// scratchShare is how many times larger the matrices are than the room after them.
	scratchShare = 8
	// MaxDim is the most variables that a plan may have.
	MaxDim = 16
)

func padded(n int) int { return (n + vector - 1) &^ (vector - 1) }

// Compile lays p out in layers. It reports false if p is too large, or has a node that no layer can hold.
// p must not be a specialised program.
func Compile(p *eval.Program) (*Plan, bool) {
	if p.Dim() > MaxDim || p.Reads() > maxMatrixFloats/3 || len(p.Nodes) > maxCurveNodes*maxTerms {
		return nil, false
	}
	t := newTranslator(p)
	var outputs []int32
	for _, output := range p.Outputs() {
		outputs = append(outputs, t.unit(output))
	}
	if t.failed || len(t.units) > maxTerms {
		return nil, false
	}
	plan := &Plan{dim: p.Dim(), curves: t.curves}
	slotOf := plan.arrange(t.units)
	// Many different curves share few parabolas, so those have to be fitted for nearly every box.
	const fewCurves, fitWork = 16, 1500
	plan.work = fitWork * max(len(t.curves)-fewCurves, 0)
	for _, output := range outputs {
		plan.outputs = append(plan.outputs, slotOf[output])
	}
	floats := 0
	for i := range plan.layers {
		floats += plan.layers[i].matrixFloats()
	}
	if floats > maxMatrixFloats {
		return nil, false
	}
	plan.matrices = make([]float64, 0, floats+floats/scratchShare)
	for i := range plan.layers {
		l := &plan.layers[i]
		plan.work += l.work(plan.dim)
		if l.kind == sumUnit && !plan.addMatrices(l) {
			return nil, false
		}
	}
	return plan, true
}

// block returns memory that starts with the matrices, and ends with n zeros that are the caller's alone.
func (p *Plan) block(n int) []float64 {
	end := int64(len(p.matrices)) + p.lent.Add(int64(n))
	if end <= int64(cap(p.matrices)) {
		return p.matrices[:end:end]
	}
	own := make([]float64, len(p.matrices)+n)
	copy(own, p.matrices)
	return own
}

// arrange sorts units into layers, and returns the slot of each.
func (p *Plan) arrange(units []unit) []int32 {
	order := make([]int, len(units))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(units[a].depth, units[b].depth), cmp.Compare(units[a].kind, units[b].kind))
	})
	slotOf := make([]int32, len(units))
	var inputs inputSet
	for _, i := range order {
		u := units[i]
		for k, arg := range u.args {
			u.args[k] = slotOf[arg]
		}
		last := len(p.layers) - 1
		if last < 0 || p.layers[last].kind != u.kind || p.layers[last].units[0].depth != u.depth || u.kind == sumUnit && !inputs.admits(u) {
			p.layers = append(p.layers, layer{kind: u.kind, first: padded(p.slots)})
			inputs = inputSet{columns: map[int32]bool{}}
		}
		l := &p.layers[len(p.layers)-1]
		if u.kind == sumUnit {
			l.inputs = inputs.add(l.inputs, u)
		}
		slotOf[i] = int32(l.first + len(l.units))
		l.units = append(l.units, u)
		p.slots = l.first + len(l.units)
	}
	p.slots = padded(p.slots)
	return slotOf
}

// inputSet is the columns of a layer of sums that is being filled.
type inputSet struct {
	columns       map[int32]bool
	rows, weights int
}

// admits reports whether the matrix stays full enough with u in it.
func (s *inputSet) admits(u unit) bool {
	const sparsest = 16
	columns := len(s.columns)
	for _, arg := range u.args {
		if !s.columns[arg] {
			columns++
		}
	}
	return (s.rows+1)*columns <= sparsest*(s.weights+len(u.args))
}

// add appends to inputs those of u that are new.
func (s *inputSet) add(inputs []int32, u unit) []int32 {
	s.rows++
	s.weights += len(u.args)
	for _, arg := range u.args {
		if !s.columns[arg] {
			s.columns[arg] = true
			inputs = append(inputs, arg)
		}
	}
	return inputs
}

// matrixFloats is the size of a layer's three matrices. Only sums have inputs.
func (l *layer) matrixFloats() int {
	return 2*len(l.inputs)*padded(len(l.units)) + len(l.units)*padded(len(l.inputs))
}

// addMatrices reports false if a unit reads one input twice.
func (p *Plan) addMatrices(l *layer) bool {
	rows, columns := len(l.units), len(l.inputs)
	l.byInput = len(p.matrices)
	l.magnitudes = l.byInput + columns*padded(rows)
	l.byUnit = l.magnitudes + columns*padded(rows)
	p.matrices = p.matrices[:l.byInput+l.matrixFloats()]
	columnOf := make(map[int32]int, columns)
	for column, input := range l.inputs {
		columnOf[input] = column
	}
	l.biases, l.norms = make([]float64, padded(rows)), make([]float64, rows)
	for row, u := range l.units {
		l.biases[row] = u.bias
		for k, arg := range u.args {
			l.norms[row] += math.Abs(u.weights[k])
			column := columnOf[arg]
			if p.matrices[l.byUnit+row*padded(columns)+column] != 0 {
				return false
			}
			p.matrices[l.byUnit+row*padded(columns)+column] = u.weights[k]
			p.matrices[l.byInput+column*padded(rows)+row] = u.weights[k]
			p.matrices[l.magnitudes+column*padded(rows)+row] = math.Abs(u.weights[k])
		}
	}
	return true
}

// work is about the nanoseconds that the layer takes in both passes.
func (l *layer) work(dim int) int {
	switch l.kind {
	case sumUnit:
		return 120 + len(l.inputs)*(dim+4)*(padded(len(l.units))+24)/45
	case curveUnit, productUnit:
		return len(l.units) * (25 + dim*dim/2)
	}
	return len(l.units) * (4 + dim)
}
