package bound

import "approx/eval"

// Open reports whether float64 arithmetic may put x on the wrong side of a jump, as for floor(10*x) at 0.3. A sampler
// then looks beside x. Proofs do not ask. The answer depends on how p is written, so ask the original program.
func (p *Program) Open(x ...float64) bool {
	if !p.MayJump() {
		return false
	}
	facts := p.Facts(eval.PointBox(x))
	open := make([]bool, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := p.ArgsOf(n)
		for _, arg := range args {
			open[i] = open[i] || open[arg]
		}
		switch n.Form {
		case eval.FormSelect:
			condition := facts[args[0]]
			open[i] = open[args[0]] || (condition.Lo > 0 && open[args[1]]) || (condition.Hi < 1 && open[args[2]])
		case eval.FormStep, eval.FormFloor, eval.FormTable:
			open[i] = open[i] || (!facts[i].IsPoint() && facts[args[0]].Sure() && p.MayJumpAt(n))
		}
		open[i] = open[i] || p.MayBeOnKink(n, facts)
	}
	return open[p.Result()]
}
