package eval

// Part returns the program whose result is node r of p.
func (p *Program) Part(r Ref) *Program {
	b := NewBuilder(p.Dim())
	return b.Program(b.InlineAll(p, b.Vars())[r])
}
