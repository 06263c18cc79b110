package eval

import "approx/eval/internal/taylor"

// A variable's Index is its axis. Each pass supplies its value, fact, series and slope.
func init() {
	forms[FormVar] = form{
		model: func(m *Modeller, r Ref) taylor.Model {
			axis := m.Graph.Nodes[r].Index
			return m.Space.Variable(int(axis), m.Centre[axis], m.Radius[axis])
		},
	}
}
