package fast

import (
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/simd"
)

// Stretch is a part of one side of a box.
type Stretch struct {
	interval.Interval
	// IsFlat says that the rough terms do not change with this variable here.
	IsFlat bool
}

// Stretches divides each side of box. Where the stretches of all the variables are flat, the rough terms are constant.
// It reports false unless those terms read the variables through tables alone.
func (p Program) Stretches(box eval.Box) ([][]Stretch, bool) {
	tables, ok := p.tablesOfVariables()
	if !ok {
		return nil, false
	}
	all := make([][]Stretch, len(box))
	for axis, side := range box {
		for x := side.Lo; x <= side.Hi; {
			next := Stretch{interval.Interval{Lo: x, Hi: side.Hi}, true}
			for _, table := range tables[axis] {
				_, slope, end := table.Line(x)
				next.Hi = min(next.Hi, interval.Down(end))
				next.IsFlat = next.IsFlat && slope == 0
			}
			last := len(all[axis]) - 1
			if last >= 0 && !next.IsFlat && !all[axis][last].IsFlat {
				all[axis][last].Hi = next.Hi
			} else {
				all[axis] = append(all[axis], next)
			}
			x = interval.Up(next.Hi)
		}
	}
	return all, true
}

// tablesOfVariables lists each variable's tables. It reports false if a rough term reads a variable in another way.
func (p Program) tablesOfVariables() ([][]*simd.Table, bool) {
	g := p.source.Program
	tables := make([][]*simd.Table, p.Dim())
	isRough, readsVariable := p.roughNodes(), make([]bool, len(g.Nodes))
	for r := range g.Nodes {
		n := &g.Nodes[r]
		args := g.ArgsOf(n)
		if n.Form == eval.FormTable && g.Nodes[args[0]].Form == eval.FormVar {
			axis := g.Nodes[args[0]].Index
			tables[axis] = append(tables[axis], g.Tables[n.Index].Vector())
			continue
		}
		readsVariable[r] = n.Form == eval.FormVar || isAnyOf(args, readsVariable)
		isTheSum := eval.Ref(r) == g.Result() && n.Form == eval.FormAffine
		if isRough[r] && readsVariable[r] && !isTheSum {
			return nil, false
		}
	}
	return tables, true
}

func isAnyOf(args []eval.Ref, marked []bool) bool {
	return slices.ContainsFunc(args, func(arg eval.Ref) bool { return marked[arg] })
}
