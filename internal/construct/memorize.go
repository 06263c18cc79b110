package construct

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"approx/internal/doubled"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "memorize", Help: "one layer of ReLUs through every row of the data, in any dimension"},
		Theorem: `Seen along a suitable direction, n distinct inputs become n distinct numbers. The broken
line through the outputs, along that direction, is a ReLU network of n − 1 nodes. It has no error on the
rows, but that says nothing about any other point. Equal inputs must have equal outputs.`,
		Example: `# Fitting every row is easy, and proves little: the noise is fitted too.
target: sin(2*pi*x)
domain: [0, 1]
data: {points: 40, noise: 0.3, seed: 1}
architecture: memorize
expect:
  - train_error <= 1e-9
  - nodes < 40
  - error >= 0.2
`,
		Check:   needData,
		Predict: func(r *Request, _ int) (Cost, error) { return r.memorizeCost(r.Data.Len(), 1), nil },
		Build:   buildMemorize,
	})
}

func needData(r *Request) error {
	if r.Data != nil {
		return nil
	}
	return r.Options.Errorf("", "memorize passes through the rows of data, and this spec has none: "+
		"add data, such as {points: 40}, or interpolate the target with relu")
}

// memorizeCost is that of so many rows, told apart by so many of their inputs.
func (r *Request) memorizeCost(rows, inputs int) Cost {
	cost := r.ridgeCost(float64(rows-1), float64(inputs+1)*float64(rows-1))
	cost.Advice = "use fewer rows"
	return cost
}

// shadow is a row's exact position along a direction.
type shadow struct {
	position doubled.Number
	row      int
}

func buildMemorize(ctx context.Context, r *Request, _ int) (model.Model, error) {
	data := r.Data
	rows, err := distinctRows(r)
	if err != nil {
		return nil, err
	}
	direction, shadows, gap := separate(ctx, data, rows)
	err = cmp.Or(ctx.Err(), r.reserve(ctx, r.memorizeCost(len(rows), len(direction))))
	if err != nil {
		return nil, err
	}
	if !(gap > 0) {
		return nil, data.Source.Errorf("some rows differ only by rounding, and no direction tells them apart: " +
			"merge them, or fit the rows with trained or least-squares")
	}

	// A kink is never before its row, so each row's value depends on the earlier units alone.
	knots := make([]float64, len(rows)-1)
	weights := make([]float64, len(rows)-1)
	base, rounding := data.Outputs[shadows[0].row], roundingOf(data.Outputs)
	line := polyline{value: doubled.Of(base)}
	for i, next := range shadows[1:] {
		knots[i] = shadows[i].position.Ceiling()
		line.moveTo(knots[i])
		weights[i] = line.aim(next.position, data.Outputs[next.row], rounding)
	}
	return r.compiled(ctx, ridgeNetwork(r.Dim(), model.ReLU, direction, base, knots, weights))
}

// distinctRows returns one row for each input, and refuses an input with two outputs.
func distinctRows(r *Request) ([]int, error) {
	data := r.Data
	byInput := func(a, b int) int {
		for _, column := range data.Inputs {
			order := cmp.Compare(column[a], column[b])
			if order != 0 {
				return order
			}
		}
		return 0
	}
	rows := make([]int, data.Len())
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Or(byInput(a, b), a-b) })
	for i, b := range rows[1:] {
		a := rows[i]
		if byInput(a, b) == 0 && data.Outputs[a] != data.Outputs[b] {
			return nil, data.Source.Errorf("rows %d and %d have the same input, %s, and different outputs, %s and %s: "+
				"no function passes through both; drop one, or fit the rows with least-squares or trained",
				a+1, b+1, show.Point(r.Variables, data.Point(a)), show.Exact(data.Outputs[a]), show.Exact(data.Outputs[b]))
		}
	}
	return slices.CompactFunc(rows, func(a, b int) bool { return byInput(a, b) == 0 }), nil
}

// separate finds a direction that spreads the rows well. It returns their shadows in order, and
// the least gap between them as a share of their range. Axes come first, since the network then
// rounds nothing in projecting.
func separate(ctx context.Context, data *resolve.Data, rows []int) (direction []model.Term, shadows []shadow, gap float64) {
	const axes, tries = 4, 24
	// Of n random points, the closest two are about 1/n² apart.
	enough := 0.01 / float64(len(rows)) / float64(len(rows))
	random := rand.New(rand.NewPCG(1, 1))
	for try := 0; try < tries && gap < enough && ctx.Err() == nil; try++ {
		candidate := []model.Term{{Unit: model.Unit(try), Weight: 1}}
		if try >= min(axes, len(data.Inputs)) {
			candidate = randomDirection(data, random)
		}
		cast, least := project(data, rows, candidate)
		if least > gap {
			direction, shadows, gap = candidate, cast, least
		}
		if len(data.Inputs) == 1 {
			break
		}
	}
	return direction, shadows, gap
}

// randomDirection gives each column that varies a similar say, whatever its unit.
func randomDirection(data *resolve.Data, random *rand.Rand) (direction []model.Term) {
	for axis, column := range data.Inputs {
		spread := slices.Max(column) - slices.Min(column)
		if spread > 0 {
			direction = append(direction, model.Term{Unit: model.Unit(axis), Weight: (1 + random.Float64()) / spread})
		}
	}
	return direction
}

func project(data *resolve.Data, rows []int, direction []model.Term) (shadows []shadow, gap float64) {
	shadows = make([]shadow, len(rows))
	for i, row := range rows {
		shadows[i].row = row
		for _, t := range direction {
			shadows[i].position = shadows[i].position.Add(doubled.Of(t.Weight).Times(data.Inputs[t.Unit][row]))
		}
	}
	slices.SortFunc(shadows, func(a, b shadow) int { return a.position.Compare(b.position) })
	gap = math.Inf(1)
	for i, next := range shadows[1:] {
		gap = min(gap, next.position.Hi-shadows[i].position.Ceiling())
	}
	return shadows, gap / (shadows[len(shadows)-1].position.Hi - shadows[0].position.Hi)
}
