package bound

import "approx/eval"

// Open reports whether float64 arithmetic may put x on the wrong side of a jump, as for floor(10*x) at 0.3. A sampler
// then looks beside x. Proofs do not ask. The answer depends on how p is written, so ask the original program.
func (p *Program) Open(x ...float64) bool { return p.MayJump() && p.OpenOn(eval.PointBox(x)) }

// OpenOn reports whether every point of box is open, through a jump that depends only on axes
// OpenOn which box has no width.
func (p *Program) OpenOn(box eval.Box) bool {
	if !p.MayJump() {
		return false
	}
	facts := p.Facts(box)
	type state struct{ varies, open bool }
	states := make([]state, len(p.Nodes))
	for i := range p.Nodes {
		n, s := &p.Nodes[i], &states[i]
		args := p.ArgsOf(n)
		for _, arg := range args {
			s.varies, s.open = s.varies || states[arg].varies, s.open || states[arg].open
		}
		switch n.Form {
		case eval.FormVar:
			s.varies = !box[n.Index].IsPoint()
		case eval.FormSelect:
			condition := facts[args[0]]
			s.open = states[args[0]].open || (condition.Lo > 0 && states[args[1]].open) || (condition.Hi < 1 && states[args[2]].open)
		case eval.FormStep, eval.FormFloor, eval.FormTable:
			unsettled := !facts[i].IsPoint() && facts[args[0]].Sure()
			s.open = s.open || (unsettled && !s.varies && p.MayJumpAt(n))
		case eval.FormSide:
			s.open = s.open || (!s.varies && facts[args[0]].Contains(0))
		}
	}
	return states[p.Result()].open
}
