package resolve

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/internal/measure"
	"approx/internal/resolve/internal/csvdata"
	"approx/spec"
)

// A table holds rows of data as they were written, before they are matched with the variables.
type table csvdata.Table

// rows reads data that are written out, named as a param, or in a file.
func (r reader) rows(v *spec.Value) (*table, error) {
	if !r.isRow(v) {
		return r.shared.table(v)
	}
	a, err := r.array(v)
	if err != nil {
		return nil, err
	}
	if a.Rank < 2 || a.Columns < 2 {
		return nil, v.Errorf("data is a list of rows, each with the inputs and then the output, as in [[0, 1], [0.5, 2]]")
	}
	t := &table{Columns: make([][]float64, a.Columns)}
	for i, x := range a.Values {
		t.Columns[i%a.Columns] = append(t.Columns[i%a.Columns], x)
	}
	return t, nil
}

func (s *shared) table(v *spec.Value) (*table, error) {
	return s.tables.get(v, func() (*table, error) {
		var t *csvdata.Table
		var unparsed error
		err := s.stream(v, func(contents *io.SectionReader) { t, unparsed = csvdata.Parse(contents) })
		if err != nil {
			return nil, err
		}
		var mistakes spec.Diagnostics
		for _, d := range spec.AsDiagnostics(unparsed) {
			mistakes.Add(v.Errorf("%s: %s", spec.Clip(strings.TrimSpace(v.Text)), d.Message))
		}
		return (*table)(t), mistakes.Err()
	})
}

func variablesOf(dim int) []string {
	if dim == 1 {
		return []string{"x"}
	}
	return vector(dim)
}

// arranged returns the columns with the inputs first. Headings that name
// each variable once, in any letter case, decide their order.
func (t *table) arranged(variables []string) [][]float64 {
	var order []int
	for _, name := range variables {
		isName := func(heading string) bool { return strings.EqualFold(heading, name) }
		i := slices.IndexFunc(t.Headings, isName)
		if i < 0 || slices.Contains(order, i) || slices.ContainsFunc(t.Headings[i+1:], isName) {
			return t.Columns
		}
		order = append(order, i)
	}
	columns := make([][]float64, len(t.Columns))
	for i, column := range t.Columns {
		axis := slices.Index(order, i)
		if axis >= 0 {
			columns[axis] = column
		} else {
			columns[len(variables)] = column
		}
	}
	return columns
}

// impliedDomain returns the smallest box around the rows, widened along any axis on which they do not differ.
func (t *table) impliedDomain() domain {
	d := domain{variables: variablesOf(len(t.Columns) - 1)}
	for _, column := range t.arranged(d.variables)[:len(d.variables)] {
		side := interval.Interval{Lo: slices.Min(column), Hi: slices.Max(column)}
		if side.IsPoint() {
			margin := max(1, math.Abs(side.Lo)) / 2
			side = interval.Interval{Lo: side.Lo - margin, Hi: side.Hi + margin}
		}
		d.box = append(d.box, side)
	}
	return d
}

// asData matches the columns with the case's variables and outputs. The fixed variables may have columns or not.
func (t *table) asData(source *spec.Value, c *Case) (*Data, error) {
	outputs := max(c.Spec.Target.Len(), 1)
	var columns [][]float64
	switch len(t.Columns) - outputs {
	case len(c.Variables):
		columns = t.arranged(c.Variables)
	case len(c.AllVariables):
		var err error
		columns, err = withoutFixed(t.arranged(c.AllVariables), c)
		if err != nil {
			return nil, source.Locate(err)
		}
	default:
		then := "the output"
		if outputs > 1 {
			then = fmt.Sprintf("the target's %d outputs", outputs)
		}
		return nil, source.Errorf("each row of data has %d columns, but the domain has %s, so it needs %d: the inputs and then %s",
			len(t.Columns), spec.Plural(len(c.AllVariables), "variable"), len(c.AllVariables)+outputs, then)
	}
	dim := len(c.Variables)
	return &Data{Inputs: columns[:dim], Outputs: rowByRow(columns[dim:]), Source: source}, nil
}

// withoutFixed drops the columns of the fixed variables, which must hold their values.
func withoutFixed(columns [][]float64, c *Case) (kept [][]float64, err error) {
	for axis, column := range columns {
		if axis >= len(c.WholeDomain) || !c.WholeDomain[axis].IsPoint() {
			kept = append(kept, column)
			continue
		}
		value := c.WholeDomain[axis].Lo
		row := slices.IndexFunc(column, func(x float64) bool { return x != value })
		if row >= 0 {
			return nil, fmt.Errorf("the domain fixes %[1]s at %[2]v, but row %[3]d of data has %[1]s = %[4]v: leave that row out, or give %[1]s an interval",
				c.AllVariables[axis], value, row+1, column[row])
		}
	}
	return kept, nil
}

func rowByRow(columns [][]float64) []float64 {
	if len(columns) == 1 {
		return columns[0]
	}
	values := make([]float64, len(columns)*len(columns[0]))
	for i := range values {
		values[i] = columns[i%len(columns)][i/len(columns)]
	}
	return values
}

// draw samples the target under the measure, and adds noise.
func (r *resolver) draw(c *Case) (*Data, error) {
	o := r.options(r.spec.Data, spec.DrawKeys(), c.Scope)
	n, pointsErr := o.Count("points", 1)
	noise, noiseErr := o.notNegative("noise")
	seed, seedErr := o.Count("seed", 0)
	if err := errors.Join(pointsErr, noiseErr, seedErr); err != nil {
		return nil, err
	}
	if c.Target == nil {
		return nil, o.Errorf("", "data that are drawn need a target to be drawn from")
	}
	rowBytes := int64(8 * (c.Dim() + c.Outputs()))
	room := (c.Limits.DataBytes - r.drawn) / rowBytes
	if int64(n) > room {
		return nil, o.Errorf("points", "%d points are past the limit of %d MB of data, which leaves room for %d", n, c.Limits.DataBytes>>20, room)
	}
	r.drawn += int64(n) * rowBytes
	if err := c.Limits.Memory.Check(limits.Size{Numbers: float64(r.drawn / 8)}.Bytes()); err != nil {
		return nil, o.Value("points").Locate(fmt.Errorf("the data would need %w; draw fewer points", err))
	}
	d := &Data{Inputs: c.Measure.Draw(n, uint64(seed)), Source: r.spec.Data}
	if d.Len() < n {
		return nil, r.spec.Where.Errorf("only %d of the %d points of data could be drawn: the points that meet this condition have little or no mass; widen it, or narrow the domain", d.Len(), n)
	}
	var err error
	d.Outputs, err = standardNormals(n*c.Outputs(), uint64(seed))
	if err != nil {
		return nil, err
	}
	outputs := c.Target.Separately()
	for i := 0; i < len(d.Outputs) && r.ctx.Err() == nil; i++ {
		x := d.Point(i / len(outputs))
		y := fast.Of(outputs[i%len(outputs)]).Accurate(x...) + float64(noise*d.Outputs[i])
		if !floating.Finite(y) {
			return nil, r.spec.Target.Errorf("the target, with its noise, is undefined or infinite at %v, a point drawn for data", x)
		}
		d.Outputs[i] = y
	}
	return d, nil
}

// standardNormals returns the same numbers on every processor, unrelated to the points of that seed.
func standardNormals(n int, seed uint64) ([]float64, error) {
	m, err := measure.Normal(eval.Box{{Lo: -40, Hi: 40}}, []float64{0}, []float64{1})
	if err != nil {
		return nil, err
	}
	return m.Draw(n, ^seed)[0], nil
}
