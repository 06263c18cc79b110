// Package formula parses formulas with expr, and evaluates them or compiles them to programs.
//
// A formula such as "sum(k, 1, n, x^k)" goes through four steps.
//
//  1. The text is cut into tokens (scan.go), and checked for slips, such as 2x, that expr would explain badly (lint.go).
//  2. expr parses the tokens, and its tree becomes this package's own (parse.go). That is a [Formula].
//  3. Its names are looked up in a [Scope], which says that n is 3, say, and that x is a variable (bind.go).
//  4. The tree is walked (evaluate.go). Whatever depends on no variable is worked out at once, in float64.
//     Sums are unrolled, and the rest becomes the operations of an [eval.Program].
//
// [Formula.Reference] runs the same tree on expr's VM, as a check on the program.
package formula

import (
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/stable"
	"approx/internal/limits"
	"approx/spec"
)

// The limits of one formula.
const (
	MaxText       = limits.FormulaBytes
	MaxOperations = limits.FormulaOperations
)

// A Formula is a parsed formula. It is safe to share. Its errors are spec.Diagnostics.
type Formula struct {
	source *spec.Value
	root   *node
	names  []string // those that it does not bind itself
	uses   []*node  // each mention of one of them, of target or of near
	locals int      // how many names it binds
	loops  bool     // it has a sum, prod or iterate
}

// Parse parses a scalar, which may call the named networks; use spec.NewScalar for text from no file.
func Parse(v *spec.Value, networks ...string) (*Formula, error) {
	switch {
	case !v.IsScalar():
		return nil, v.Errorf("want one number or formula here, got %s", v.Describe())
	case len(v.Text) > MaxText:
		return nil, v.ErrorAt(0, 1, "this formula has %d bytes, and the limit is 64 kB; put long lists of numbers in params, and add them up with sum", len(v.Text))
	}
	if x, ok := spec.ParseNumber(v.Text); ok {
		return &Formula{source: v, root: &node{form: literal, value: x}}, nil
	}
	known := recall(v)
	if known != nil {
		return known, nil
	}
	tokens := scan(v.Text)
	markNetworks(tokens, networks)
	if err := lint(v, tokens); err != nil {
		return nil, err
	}
	f, err := parse(v, tokens)
	if err == nil {
		remember(*f)
	}
	return f, err
}

// Text returns the formula as it was typed.
func (f *Formula) Text() string { return strings.TrimSpace(f.source.Text) }

// Source returns where the formula was written.
func (f *Formula) Source() *spec.Value { return f.source }

// Names returns the names that the formula takes from its scope. Do not change the result.
func (f *Formula) Names() []string { return f.names }

// Uses reports whether the formula takes name from its scope. The function target counts as a name.
func (f *Formula) Uses(name string) bool {
	return slices.ContainsFunc(f.uses, func(n *node) bool { return n.name == name })
}

// Indices says how the formula uses a name: on its own, with the literal indices that are listed, and with any that are worked out.
func (f *Formula) Indices(name string) (alone bool, literals []float64, computed bool) {
	for _, n := range f.uses {
		switch {
		case n.name != name || n.form == diffCall:
		case n.form != free || len(n.args) == 0:
			alone = true
		case n.args[0].form == literal:
			literals = append(literals, n.args[0].value)
		default:
			computed = true
		}
	}
	return alone, literals, computed
}

// Compares reports whether the formula's value is that of comparisons, as a claim's must be.
// A bare quantity, which would count as true whenever it is not 0, will not do.
func (f *Formula) Compares() bool {
	isNumber := f.root.form == literal && f.root.name == ""
	return !isNumber && f.root.isTest(make([]bool, f.locals))
}

// Check reports the names that the scope lacks, or that are used as what they are not.
func (f *Formula) Check(s *Scope) error {
	_, err := f.bind(s)
	return err
}

// Number returns the finite value of a constant formula.
func (f *Formula) Number(s *Scope) (float64, error) {
	if f.root.form == literal {
		return f.root.value, nil
	}
	x, err := f.Indexed(s)
	if err != nil {
		return 0, err
	}
	return x.At()
}

// Program compiles the formula in the scope's variables, but for those that its domain fixes.
func (f *Formula) Program(s *Scope) (*eval.Program, error) {
	whole, err := f.WholeProgram(s)
	if err != nil {
		return nil, err
	}
	return whole.Fixed(s.Domain()), nil
}

// WholeProgram compiles the formula in all the scope's variables.
func (f *Formula) WholeProgram(s *Scope) (*eval.Program, error) {
	compiled, err := f.compile(s)
	return compiled.Program, err
}

// Compiled is a formula's program in all the scope's variables.
type Compiled struct {
	Program *eval.Program
	// Gap bounds the sum of the jumps that its derivatives ignore, which only the rounding of constants makes.
	Gap float64
}

func (f *Formula) compile(s *Scope) (Compiled, error) {
	b := eval.NewBuilder(len(s.Variables()))
	out, err := f.LowerStable(s, b)
	if err != nil {
		return Compiled{}, err
	}
	if b.Err() != nil {
		return Compiled{}, f.errorAt(f.firstDiff(), "%v; use a lower order, or a shorter function", b.Err())
	}
	gap, err := f.checkOperands(b.OperandsThatMayJump(), s)
	if err != nil {
		return Compiled{}, err
	}
	return Compiled{Program: b.Program(out), Gap: gap}, nil
}

// CompileEach compiles each of a list of formulas, in all the scope's variables.
// Together they have the limit of one formula.
func CompileEach(formulas []*Formula, s *Scope) ([]Compiled, error) {
	programs := make([]Compiled, len(formulas))
	var mistakes spec.Diagnostics
	nodes := 0
	for k, f := range formulas {
		if nodes > MaxOperations {
			return nil, f.source.Errorf("the outputs before this one already have more than the limit of 1e6 operations; use fewer terms")
		}
		p, err := f.compile(s)
		if mistakes.Add(err) {
			programs[k] = p
			nodes += len(p.Program.Nodes)
		}
	}
	return programs, mistakes.Err()
}

// LowerStable is Lower, with the exact rewritings of package stable.
func (f *Formula) LowerStable(s *Scope, g eval.Algebra) (eval.Ref, error) {
	if !f.root.mayBeRewritten() {
		return f.Lower(s, g)
	}
	return stable.Lower(g, func(g eval.Algebra) (eval.Ref, error) { return f.Lower(s, g) })
}

// Lower adds the operations that depend on a variable to g, and returns its result.
func (f *Formula) Lower(s *Scope, g eval.Algebra) (eval.Ref, error) {
	e, err := f.bind(s)
	if err != nil {
		return 0, err
	}
	if f.loops { // a first walk refuses a huge sum before it takes any memory
		e.graph = noGraph{}
		if _, err := e.run(); err != nil {
			return 0, err
		}
	}
	e.graph = g
	result, err := e.run()
	if err != nil {
		return 0, err
	}
	return e.ref(result), nil
}

// CountOperations returns how many operations [Formula.Program] would compile, without the time and
// memory of doing so. It finds the same mistakes, and charges the scope's budget as much.
func (f *Formula) CountOperations(s *Scope) (int, error) {
	e, err := f.bind(s)
	if err != nil {
		return 0, err
	}
	e.graph = noGraph{}
	_, err = e.run()
	if err == nil && f.loops { // Lower walks such a formula twice
		e.charge()
		err = e.err
	}
	return e.operations, err
}

type noGraph struct{}

func (noGraph) Var(int) eval.Ref                    { return 0 }
func (noGraph) Const(float64) eval.Ref              { return 0 }
func (noGraph) Apply(eval.Op, ...eval.Ref) eval.Ref { return 0 }

// Expanded returns the formula's text with each of the scope's single numbers in
// place of its name. Lists and target(...) stay as they are.
func (f *Formula) Expanded(s *Scope) (string, error) {
	if err := f.Check(s); err != nil {
		return "", err
	}
	text := []rune(f.source.Text)
	uses := slices.SortedFunc(slices.Values(f.uses), func(a, b *node) int { return b.at.offset - a.at.offset })
	for _, n := range uses {
		if a, ok := s.Lookup(n.name); ok && a.Rank == 0 && n.form == free {
			number := "(" + spec.NewNumber(a.Values[0]).Text + ")"
			text = slices.Replace(text, n.at.offset, n.at.offset+n.at.width, []rune(number)...)
		}
	}
	return strings.TrimSpace(string(text)), nil
}

// Canonical returns a formula's text in one spelling, whatever its spaces and typeset symbols.
func Canonical(text string) string {
	var words []string
	for _, t := range scan(text) {
		if x, ok := spec.ParseNumber(t.text); ok {
			t.text = spec.NewNumber(x).Text
		} else if t.is("**") {
			t.text = "^"
		}
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}
