package formula

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"approx/eval"
)

// An Array is a number, a list or a matrix.
type Array struct {
	Rank          int       // 0, 1 or 2
	Rows, Columns int       // a list has Rows entries and one column
	Values        []float64 // row by row; not to be changed
}

// NewNumber returns the Array of one number.
func NewNumber(x float64) Array { return Array{Rows: 1, Columns: 1, Values: []float64{x}} }

// NewList returns the Array of a list.
func NewList(values []float64) Array {
	return Array{Rank: 1, Rows: len(values), Columns: 1, Values: values}
}

// Row returns row i of a matrix, or entry i of a list, counted from 0.
func (a Array) Row(i int) []float64 { return a.Values[i*a.Columns : (i+1)*a.Columns] }

// A Scope gives names their meaning. It is immutable; nil is the empty scope.
type Scope struct {
	constants *constant
	variables []string
	hidden    *constant       // the constants from here on are older than the variables, which hide them
	domain    eval.Box        // of the variables, if it is known
	target    []*eval.Program // each output, in all the variables
	networks  map[string]network
	compare   Comparison
	budget    *Budget

	undifferentiated bool          // see WithoutDerivatives
	condition        *eval.Program // on the free variables; nil if every point counts

	// For messages: whether a constant is wanted, and in which indices.
	constantOnly bool
	indices      []string
}

// A constant is a link in a chain, so that a scope is extended without being copied.
type constant struct {
	name  string
	value Array
	older *constant
	depth int
	index map[string]*constant // of this link and those below it back to the next index
	skip  *constant            // the link after those in index
}

// indexEvery bounds how many links a lookup walks between two indexes.
const indexEvery = 256

// A Budget bounds the work of many formulas together, so that no spec can run for ever. It is safe to share.
type Budget struct {
	Limit int64 // in additions; a function costs about ten
	spent atomic.Int64
}

// Spent returns the additions charged so far.
func (b *Budget) Spent() int64 { return b.spent.Load() }

// Exceeded reports whether more than the limit has been spent.
func (b *Budget) Exceeded() bool { return b.spent.Load() > b.Limit }

// A Comparison gives the truth, as 0 or 1, of a comparison of two constants.
type Comparison func(op eval.Op, a, b float64) float64

func (s *Scope) clone() *Scope {
	if s == nil {
		return &Scope{}
	}
	c := *s
	return &c
}

// With returns the scope with one more constant, which hides anything else of that name.
func (s *Scope) With(name string, value float64) *Scope { return s.WithArray(name, NewNumber(value)) }

// WithArray is [Scope.With] for a number, a list or a matrix.
func (s *Scope) WithArray(name string, value Array) *Scope {
	s = s.clone()
	c := &constant{name: name, value: value, older: s.constants, depth: 1}
	if c.older != nil {
		c.depth += c.older.depth
	}
	if c.depth%indexEvery == 0 {
		c.buildIndex()
	}
	s.constants = c
	return s
}

// buildIndex covers as many links as the lowest set bit of the depth, as in a
// Fenwick tree, so that a lookup meets a logarithmic number of indexes.
func (c *constant) buildIndex() {
	span := c.depth & -c.depth
	c.index, c.skip = make(map[string]*constant, span), c
	for range span {
		if c.index[c.skip.name] == nil {
			c.index[c.skip.name] = c.skip
		}
		c.skip = c.skip.older
	}
}

// WithVariables returns the scope with these variables in place of any that it had.
// The names "x[1]", "x[2]", ... make x a vector. "x" may then be a variable of its own as well.
func (s *Scope) WithVariables(names ...string) *Scope {
	s = s.clone()
	s.variables, s.hidden = names, s.constants
	s.domain = nil
	return s
}

// WithDomain returns the scope in which the variables range over box. A side that is a
// point fixes its variable, and [Formula.Program] then makes functions of the others.
func (s *Scope) WithDomain(box eval.Box) *Scope {
	s = s.clone()
	s.domain = box
	return s
}

// Domain returns the box of [Scope.WithDomain], or nil.
func (s *Scope) Domain() eval.Box {
	if s == nil {
		return nil
	}
	return s.domain
}

// WithTarget returns the scope in which target(a, ...) is a function at a constant point.
// It has a program for each of its outputs, in all the variables, fixed ones included.
func (s *Scope) WithTarget(outputs ...*eval.Program) *Scope {
	s = s.clone()
	s.target = outputs
	return s
}

// WithComparison returns the scope of a claim: constants are compared by compare, and near exists.
func (s *Scope) WithComparison(compare Comparison) *Scope {
	s = s.clone()
	s.compare = compare
	return s
}

// WithBudget returns the scope in which evaluating a formula is charged to b, or is free if b is nil.
func (s *Scope) WithBudget(b *Budget) *Scope {
	s = s.clone()
	s.budget = b
	return s
}

// Variables returns the names of the variables, one for each axis.
func (s *Scope) Variables() []string {
	if s == nil {
		return nil
	}
	return s.variables
}

// Lookup returns the value of a constant.
func (s *Scope) Lookup(name string) (Array, bool) {
	c := s.find(name)
	if c == nil {
		return Array{}, false
	}
	if s.hidden != nil && c.depth <= s.hidden.depth && (s.isVector(name) || slices.Contains(s.variables, name)) {
		return Array{}, false
	}
	return c.value, true
}

func (s *Scope) find(name string) *constant {
	if s == nil {
		return nil
	}
	for c := s.constants; c != nil; {
		switch {
		case c.name == name:
			return c
		case c.index == nil:
			c = c.older
		case c.index[name] != nil:
			return c.index[name]
		default:
			c = c.skip
		}
	}
	return nil
}

func (s *Scope) isVector(name string) bool {
	_, length := s.entries(name)
	return length > 0
}

// entries returns the axis of the variable name[1], and how many entries name has.
func (s *Scope) entries(name string) (first, length int) {
	isEntry := func(variable string) bool {
		return len(variable) > len(name) && variable[len(name)] == '[' && strings.HasPrefix(variable, name)
	}
	first = slices.IndexFunc(s.variables, isEntry)
	for first >= 0 && first+length < len(s.variables) && isEntry(s.variables[first+length]) {
		length++
	}
	return first, length
}

// constantNames returns the names of the newest constants, sorted, as candidates for a misspelling.
func (s *Scope) constantNames() []string {
	names := map[string]bool{}
	for c := s.constants; c != nil && len(names) < indexEvery; c = c.older {
		names[c.name] = true
	}
	return slices.Sorted(maps.Keys(names))
}
