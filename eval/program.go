package eval

import (
	"fmt"
	"sync/atomic"
)

// Program is a real function of Dim variables, or several of them: see [Program.Outputs]. It is immutable and safe to share.
type Program struct {
	Graph    // the last node is the result
	cost     int
	spared   int // the length that its tables of ramps stand for
	jumps    bool
	switches bool
	hasRoom  atomic.Bool // nobody has yet used what follows the graph in its arrays

	// Bounded is where package bound keeps what it has worked out about the program.
	Bounded atomic.Value
}

// HasSwitch reports whether p has a node that may have a kink or a jump.
func (p *Program) HasSwitch() bool { return p.switches }

// Cost estimates the vector operations that one point takes.
func (p *Program) Cost() int { return p.cost }

// Len counts the nodes and their arguments, which is what a pass over p reads. Budgets grow with it,
// so until p is specialised a table of ramps counts as the nodes that it stands for.
func (p *Program) Len() int { return len(p.Nodes) + p.reads + p.spared }

// MayJump reports whether p has an operation that can be discontinuous.
func (p *Program) MayJump() bool { return p.jumps }

func (p *Program) Result() Ref { return Ref(len(p.Nodes) - 1) }

// survey fills in what p's nodes imply.
func (p *Program) survey() {
	for i := range p.Nodes {
		n := &p.Nodes[i]
		p.switches = p.switches || n.Form.IsSwitch()
		p.jumps = p.jumps || p.MayJumpAt(n)
		p.cost += p.CostOf(n)
	}
	p.cost = max(p.cost, 1)
}

// UndefinedError reports a point at which a program is undefined or infinite.
type UndefinedError struct{ At []float64 }

func (e *UndefinedError) Error() string { return fmt.Sprintf("undefined or infinite at %v", e.At) }
