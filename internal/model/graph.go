package model

import "approx/eval"

// Graph passes messages by sums. Each node starts at its own variable, and each round sets
// h_v = ln(Σ exp(Beta·h_u))/Beta, over the u in v's neighbourhood.
type Graph struct {
	Neighbourhoods [][]int // for each node, itself and the nodes joined to it, from 0
	Beta           float64
	Rounds         int
	Output         int // the node whose last state is the output
}

// Size counts the one parameter, Beta.
func (g *Graph) Size() Size { return Size{Parameters: new(1)} }

// Lower returns the program of the states that reach the output.
func (g *Graph) Lower() *eval.Program {
	b := eval.NewBuilder(len(g.Neighbourhoods))
	beta := b.Const(g.Beta)
	start := func(node int) eval.Ref { return b.Apply(eval.Mul, beta, b.Var(node)) }
	return b.Program(b.Apply(eval.Div, passMessages(g, start, b.LogSumExp), beta))
}

// Network returns the same rounds in softplus units.
func (g *Graph) Network() *Network {
	c := NewCircuit(len(g.Neighbourhoods))
	start := func(node int) Sum { return Combine(0, c.Input(node).Times(g.Beta)) }
	gather := func(messages []Sum) Sum { return c.Apply(Identity, c.logSumExp(messages)) }
	return c.Network(Combine(0, passMessages(g, start, gather).Times(1/g.Beta)))
}

// passMessages runs the rounds on states scaled by Beta. It skips a node once it is too far
// from the output to matter.
func passMessages[State any](g *Graph, start func(node int) State, gather func([]State) State) State {
	hops := g.hopsToOutput()
	states := make([]State, len(g.Neighbourhoods))
	for node := range states {
		states[node] = start(node)
	}
	for left := g.Rounds - 1; left >= 0; left-- {
		next := make([]State, len(states))
		for node, neighbourhood := range g.Neighbourhoods {
			distance, joined := hops[node]
			if !joined || distance > left {
				continue
			}
			messages := make([]State, len(neighbourhood))
			for k, neighbour := range neighbourhood {
				messages[k] = states[neighbour]
			}
			next[node] = gather(messages)
		}
		states = next
	}
	return states[g.Output]
}

func (g *Graph) hopsToOutput() map[int]int {
	hops := map[int]int{g.Output: 0}
	for queue := []int{g.Output}; len(queue) > 0; queue = queue[1:] {
		for _, neighbour := range g.Neighbourhoods[queue[0]] {
			_, seen := hops[neighbour]
			if !seen {
				hops[neighbour] = hops[queue[0]] + 1
				queue = append(queue, neighbour)
			}
		}
	}
	return hops
}
