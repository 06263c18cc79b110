package grade

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"approx/eval/fast"
	"approx/internal/quantity"
	"approx/internal/show"
	"approx/verify/result"
)

// A gap is a way in which an answer can be too far off. Feedback says once where each is widest.
type gap int

const (
	noGap      gap = iota
	overDomain     // from the target
	onRows         // from the data
)

// gapOf returns the gap that a quantity measures in a case.
func gapOf(q *quantity.Quantity, hasTarget bool) gap {
	switch {
	case !q.IsError:
		return noGap
	case q.IsErrorOverDomain() && hasTarget:
		return overDomain
	}
	return onRows
}

// locate finds where a gap is widest in the case that is drawn, which has kept its subject. It
// returns that in a sentence, and a view of the case whose plot rings the same point.
func locate(g gap, c result.Case) (sentence string, view result.Case) {
	other, place := "target's", ""
	if g == onRows {
		var row int
		c, row = againstData(c)
		other = "data's"
		place = fmt.Sprintf("in row %d of the data, at ", row+1)
	} else {
		c.Worst = worstBesideBreaks(c)
		place = "near "
	}
	if c.Worst == nil {
		return "", c
	}
	wanted, answer := c.Worst.Target.Or(math.NaN()), c.Worst.Approximant.Or(math.NaN())
	side := "below"
	if answer > wanted {
		side = "above"
	} else if !(answer < wanted) {
		return "", c
	}
	opening := "The"
	if len(c.Params) > 0 {
		opening = "At " + c.Params.String() + " the"
	}
	digits := show.Apart(wanted, answer) + 1
	return fmt.Sprintf("%s gap is widest %s%s, where the answer is %s, %s the %s %s.",
		opening, place, point(c)+c.Worst.Part(), show.Rounded(answer, digits), side, other, show.Rounded(wanted, digits)), c
}

// point names a case's worst point, without the digits that only rounding sets.
func point(c result.Case) string {
	at := slices.Clone(c.Worst.At)
	for i, x := range at {
		if math.Abs(x) < 1e-11*c.Subject.Case.Domain[i].Rad() {
			x = 0
		}
		at[i], _ = strconv.ParseFloat(show.Rounded(x, 2*show.Digits), 64) // it reads back
	}
	return show.Point(c.Variables, at)
}

// againstData returns the case as if it had data alone, and the row that is missed by most, counted from 0.
func againstData(c result.Case) (view result.Case, row int) {
	source := *c.Subject.Case
	source.Target = nil
	c.Subject = &result.Subject{Case: &source, Model: c.Subject.Model, Approximant: c.Subject.Approximant}
	data := source.Data
	widest := -1.0
	columns := data.OutputColumns()
	for k, wanted := range columns {
		got := make([]float64, data.Len())
		fast.Of(c.Subject.Approximant.Output(k)).Values(got, data.Inputs...)
		distances := make([]float64, data.Len())
		for i, y := range wanted {
			distances[i] = math.Abs(got[i]-y) * source.Weight.At(data.Point(i), y)
		}
		i := furthest(distances, make([]float64, data.Len()))
		distance := distances[i]
		if distance <= widest {
			continue
		}
		row, widest = i, distance
		c.Worst = &result.Point{At: data.Point(i), Target: result.Of(wanted[i]), Approximant: result.Of(got[i])}
		if len(columns) > 1 {
			c.Worst.Output = k + 1
		}
	}
	return c, row
}

// worstBesideBreaks returns the case's worst point, or a worse one beside a kink or a jump.
// Under an integral norm the worst point is only the worst sample, and a narrow ramp lies between samples.
func worstBesideBreaks(c result.Case) *result.Point {
	const mostBreaks = 512
	source := c.Subject.Case
	isPlain := source.Dim() == 1 && source.Outputs() == 1 && source.Region == nil && source.Weight == nil && (c.Norm == "L1" || c.Norm == "L2")
	if c.Worst == nil || !isPlain {
		return c.Worst
	}
	side := source.Domain[0]
	step := max(side.Rad()*0x1p-40, side.Mag()*0x1p-49)
	target, answer := fast.Of(source.Target), fast.Of(c.Subject.Approximant)
	places := []float64{c.Worst.At[0]}
	for _, f := range []fast.Program{target, answer} {
		breaks, _ := f.Breaks(side.Lo, side.Hi, mostBreaks)
		for _, x := range breaks {
			places = append(places, max(x-step, side.Lo), min(x+step, side.Hi))
		}
	}
	wanted, got := make([]float64, len(places)), make([]float64, len(places))
	target.Values(wanted, places)
	answer.Values(got, places)
	i := furthest(got, wanted)
	return &result.Point{At: []float64{places[i]}, Target: result.Of(wanted[i]), Approximant: result.Of(got[i])}
}

// furthest returns the first index at which two lists differ most.
func furthest(a, b []float64) (index int) {
	widest := 0.0
	for i := range a {
		distance := math.Abs(a[i] - b[i])
		if distance > widest {
			index, widest = i, distance
		}
	}
	return index
}
