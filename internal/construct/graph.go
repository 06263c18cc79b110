package construct

import (
	"context"
	"math"
	"slices"

	"approx/eval/elementary"
	"approx/internal/floating"
	"approx/internal/measure"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "graph", Help: "message passing by sums, which approximates a neighbourhood's maximum", Options: []spec.Option{
			{Name: "beta", Help: "β, the sharpness of the soft maximum; if left out, epsilon sets it", Type: spec.Number, Choices: []string{smallest}},
			{Name: "edges", Help: "undirected pairs of nodes, which are the variables counted from 1; every pair if left out", Type: spec.Matrix},
			{Name: "rounds", Help: "rounds of message passing", Type: spec.Count, Default: "1"},
			{Name: "node", Help: "the node whose state is the output", Type: spec.Count, Default: "1"},
		}},
		Theorem: `Each variable is the first state of one node of a graph. In a round, each node adds up
exp(β·state) over itself and its neighbours, takes the logarithm, and divides by β. That is a soft
maximum. Suppose that no node has more than Δ neighbours. Then T rounds give the largest input within T
hops, plus at most T·ln(Δ + 1)/β. For any other target there is no bound. The size is β, rounded up.`,
		Example: `# A graph network that can only add still finds a maximum: here, within two hops of node 1.
target: max(x[1], x[2], x[3])
domain: [0, 1]
dim: 4
epsilon: 0.25
architecture:
  kind: graph
  edges: [[1, 2], [2, 3], [3, 4]]
  rounds: 2
expect: error <= bound
`,
		Size:     "beta",
		Least:    1,
		Most:     1 << 40,
		Implied:  statedBeta,
		SupBound: graphBound,
		SizeFor:  graphSize,
		Predict:  predictGraph,
		Build:    buildGraph,
	})
}

func betaSize(beta float64) int { return int(min(max(math.Ceil(beta*(1-boundSlack)), 1), hugeSize)) }

func statedBeta(r *Request) (int, bool) {
	if !r.Options.Has("beta") || r.Options.Choice("beta") == smallest {
		return 0, false
	}
	beta, err := r.Options.Positive("beta")
	if err != nil {
		return 1, true // Build reports the mistake
	}
	return betaSize(beta), true
}

func graphSize(r *Request, epsilon float64) (int, bool) {
	g, err := readGraph(r)
	if err != nil || epsilon == 0 || !targetIsMaximum(r, g) {
		return 0, false
	}
	return betaSize(excess(g) * r.normOfOne() / epsilon), true
}

// excess bounds Beta times the amount by which the output exceeds the maximum.
func excess(g *model.Graph) float64 {
	largest := 1
	for _, neighbourhood := range g.Neighbourhoods {
		largest = max(largest, len(neighbourhood))
	}
	return float64(g.Rounds) * elementary.Log(float64(largest))
}

func graphBound(r *Request, size int) float64 {
	g, err := graphOfSize(r, size)
	if err != nil || !targetIsMaximum(r, g) {
		return math.Inf(1)
	}
	return excess(g) / g.Beta
}

// targetIsMaximum reports whether the target is the largest input within the output's reach,
// however it is written. It compares the two at random points.
func targetIsMaximum(r *Request, g *model.Graph) bool {
	if r.Target == nil {
		return false
	}
	reach := []int{g.Output}
	for range min(g.Rounds, r.Dim()) {
		for _, v := range reach {
			reach = append(reach, g.Neighbourhoods[v]...)
		}
		reach = slices.Compact(slices.Sorted(slices.Values(reach)))
	}
	x := measure.Uniform(r.Domain).Draw(1024, 1)
	values, err := r.targetAt(x...)
	if err != nil {
		return false
	}
	tolerance := 1e-12 * floating.Largest(values)
	for i, value := range values {
		maximum := math.Inf(-1)
		for _, v := range reach {
			maximum = max(maximum, x[v][i])
		}
		if math.Abs(value-maximum) > tolerance {
			return false
		}
	}
	return true
}

func predictGraph(r *Request, _ int) (Cost, error) {
	g, err := readGraph(r)
	if err != nil {
		return Cost{}, err
	}
	messages := len(slices.Concat(g.Neighbourhoods...))
	cost := smoothNetwork(float64(g.Rounds)*float64(r.Dim()), float64(g.Rounds)*float64(messages))
	cost.Option = "rounds"
	cost.Advice = "take fewer rounds"
	return cost, nil
}

func buildGraph(_ context.Context, r *Request, size int) (model.Model, error) {
	return graphOfSize(r, size)
}

// graphOfSize gives the graph the β that was stated or that epsilon needs, if that rounds up to
// size, and else size itself.
func graphOfSize(r *Request, size int) (*model.Graph, error) {
	g, err := readGraph(r)
	if err != nil {
		return nil, err
	}
	_, stated := statedBeta(r)
	if stated {
		g.Beta, err = r.Options.Positive("beta")
	} else if r.Epsilon != nil && !r.Options.Has("beta") && targetIsMaximum(r, g) {
		g.Beta = excess(g) * r.normOfOne() / *r.Epsilon
	}
	if !(g.Beta > 0) || !floating.Finite(g.Beta) || betaSize(g.Beta) != size {
		g.Beta = float64(size)
	}
	return g, err
}

// readGraph reads every option but beta.
func readGraph(r *Request) (*model.Graph, error) {
	var mistakes spec.Diagnostics
	neighbourhoods, err := readEdges(r)
	mistakes.Add(err)
	rounds, err := r.Options.Count("rounds", 0)
	mistakes.Add(err)
	node, err := r.Options.Count("node", 1)
	if mistakes.Add(err) && node > r.Dim() {
		mistakes.Add(r.Options.Errorf("node", "there is no node %d: the nodes are the variables, 1 to %d", node, r.Dim()))
	}
	err = mistakes.Err()
	if err != nil {
		return nil, err
	}
	return &model.Graph{Neighbourhoods: neighbourhoods, Rounds: rounds, Output: node - 1}, nil
}

// readEdges returns each node's closed neighbourhood. An edge that is repeated counts once.
func readEdges(r *Request) ([][]int, error) {
	neighbourhoods := make([][]int, r.Dim())
	for v := range neighbourhoods {
		for u := range r.Dim() {
			if u == v || !r.Options.Has("edges") {
				neighbourhoods[v] = append(neighbourhoods[v], u)
			}
		}
	}
	if !r.Options.Has("edges") {
		return neighbourhoods, nil
	}
	edges, err := r.Options.Array("edges")
	if err != nil {
		return nil, err
	}
	if len(edges.Values) > 0 && (edges.Rank != 2 || edges.Columns != 2) {
		return nil, r.Options.Errorf("edges", "edges is a list of pairs, such as [[1, 2], [2, 3]]")
	}
	for k, end := range edges.Values {
		if end != math.Floor(end) || end < 1 || end > float64(r.Dim()) {
			return nil, r.Options.Errorf("edges", "edge %d names node %g, but the nodes are the variables, 1 to %d", k/2+1, end, r.Dim())
		}
	}
	for k, end := range edges.Values {
		v, u := int(end)-1, int(edges.Values[k^1])-1
		if !slices.Contains(neighbourhoods[v], u) {
			neighbourhoods[v] = append(neighbourhoods[v], u)
		}
	}
	for _, neighbourhood := range neighbourhoods {
		slices.Sort(neighbourhood)
	}
	return neighbourhoods, nil
}
