package proof_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
	"approx/internal/fixture"
	"approx/internal/proof"
)

// Each formula is on the unit cube, with its sup and the mean of its magnitude in closed form.
var known = []struct {
	text      string
	dim       int
	sup, mean float64
}{
	{"x*(1 - x)", 1, 0.25, 1.0 / 6},
	{"exp(-(1e9*(x - 0.37))^2)", 1, 1, math.SqrtPi / 1e9},
	{"3*x == 1 ? 5 : 1", 1, 5, 1},
	{"(x > 0.3) - step(x - 0.3)", 1, 1, 0},
	{"floor(7*x) - 7*x", 1, 1, 0.5},
	{"floor(x/0.125) + step(1 - 3*x)", 1, 8, 3.5 + 1.0/3},
	{"floor(10*x) - sum(k, 1, 10, step(x - k/10))", 1, 0, 0},
	{"relu(3*x - 1) - 2*relu(6*x - 3) + relu(2 - 3*x)", 1, 4, 1.0/2 + 1.0/6 + 1.0/12 + 5.0/6},
	// A tent between 1/2 and the next float.
	{"relu(1 - abs(2^55*(x - 0.5) - 2))", 1, 1, 0x1p-55},
	{"tan(2*x)", 1, math.Inf(1), math.Inf(1)},
	{"abs(x - y)", 2, 1, 1.0 / 3},
	{"step(1e-305*(x + y - 1))", 2, 1, 0.5},
	{"(3*x > 1)*(7*y < 2)*(x + y > 0.125)", 2, 1, 2.0 / 3 * 2 / 7},
	{"x^2 + y^2 < 1", 2, 1, math.Pi / 4},
	{"max(x, y, z)", 3, 1, 0.75},
	{"relu(3*x[1] - 1)*x[4]", 4, 2, 1.0 / 3},
}

// player makes moves on a cover at random. A cheat also makes moves that no search should.
type player struct {
	*rand.Rand
	cheats   bool
	analyser bound.Analyser
	seen     []*proof.Cell
	steps    []proof.Step
	entered  []proof.Entered
	layers   []*proof.Layers // of any cover so far
}

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func (p *player) number(side interval.Interval) float64 {
	if p.cheats && p.IntN(3) == 0 {
		return pick(p.Rand, []float64{math.NaN(), math.Inf(1), -1, 2, side.Lo, side.Hi, interval.Up(side.Lo), 0.3, 1.0 / 3, 0.5})
	}
	return side.Lo + p.Float64()*(side.Hi-side.Lo)
}

func (p *player) step(cell *proof.Cell, depth int) proof.Step {
	axis := p.IntN(cell.Dim())
	switch move := p.IntN(12); {
	case move < 5:
		return cell.Cut()
	case move < 7:
		return cell.Sides(&p.analyser, axis)
	case move < 8 && p.IntN(4) == 0:
		return cell.RestartKeepingQuotients()
	case move < 8:
		return cell.Restart()
	case move < 9 && depth == 0:
		sub, root := cell.Subcover()
		p.play(sub, root, 10, 1)
		return sub.Fold()
	}
	return cell.Split(axis, p.number(cell.Side(axis)))
}

func (p *player) bound(cell *proof.Cell) {
	if len(p.layers) > 0 {
		cell.BoundByLayers(pick(p.Rand, p.layers), p.number(interval.Interval{Hi: 2}), 0)
	}
	entered, _ := cell.Enter(&p.analyser)
	p.entered = append(p.entered, entered)
	if p.cheats && p.IntN(4) == 0 {
		pick(p.Rand, p.entered).BoundByModel(p.IntN(100)-50, math.Inf(1))
	}
	entered.BoundByModel(1+p.IntN(7), p.number(interval.Interval{Hi: 2}))
	cell.BoundAtPoint()
	if p.IntN(8) == 0 {
		entered.BoundByFineModel(p.number(interval.Interval{Hi: 2}))
	}
}

func (p *player) play(cover *proof.Cover, root *proof.Cell, moves, depth int) {
	if layers, ok := cover.Layers(); ok && len(p.layers) < 3 {
		p.layers = append(p.layers, layers)
	}
	open := []*proof.Cell{root}
	for ; moves > 0 && len(open) > 0; moves-- {
		cell := pick(p.Rand, open)
		p.seen = append(p.seen, cell)
		step := p.step(cell, depth)
		p.steps = append(p.steps, step)
		parts := step.Parts()
		for _, part := range parts {
			if part != nil && (!p.cheats || p.IntN(40) != 0) {
				p.bound(part)
			}
		}
		if p.cheats {
			p.cheat(cover)
		}
		x := make([]float64, cell.Dim())
		for axis := range x {
			x[axis] = p.number(cell.Side(axis))
		}
		_, _ = cover.Offer(x)
		if p.IntN(8) == 0 {
			_, _, _ = cover.OfferFinely(x)
		}
		clear(x)
		if cover.Apply(step) == nil {
			open = slices.DeleteFunc(append(open, parts[:]...), func(c *proof.Cell) bool { return c == nil || c == cell || c.IsEmpty() })
		}
	}
}

// cheat replays old steps, closes and bounds cells of any cover, and scribbles on what it is shown.
func (p *player) cheat(cover *proof.Cover) {
	old := pick(p.Rand, p.seen)
	switch p.IntN(20) {
	case 0:
		_ = cover.Close(old)
	case 1, 2, 3:
		_ = cover.Apply(pick(p.Rand, p.steps))
	case 4, 5, 6:
		p.bound(old)
	case 7:
		_ = cover.Apply(cover.Fold())
	case 8:
		sub, _ := old.Subcover()
		_ = cover.Apply(sub.Fold())
	default:
		clear(old.Box())
		clear(cover.Witness().At)
	}
}

func TestNoSearchGetsAFalseEnclosure(t *testing.T) {
	for _, c := range known {
		program, domain := fixture.Program(t, c.dim, c.text), fixture.Cube(c.dim, 0, 1)
		informative := 0
		for seed := range uint64(24) {
			sup, supRoot := proof.Sup(program, domain)
			mean, meanRoot := proof.Mean(proof.Integrand{Program: program, Magnitude: true}, domain)
			p := player{Rand: rand.New(rand.NewPCG(seed, 7)), cheats: seed%2 == 1}
			p.play(sup, supRoot, 150, 0)
			p.play(mean, meanRoot, 150, 0)
			for cover, want := range map[*proof.Cover]float64{sup: c.sup, mean: c.mean} {
				got := cover.Enclosure().Interval()
				if !(got.Lo <= want*(1+1e-15) && got.Hi >= want*(1-1e-15)) {
					t.Errorf("%s, seed %d: %v misses %v", c.text, seed, got, want)
				}
				if got.Hi <= 2*want+1 {
					informative++
				}
			}
		}
		if informative < 8 {
			t.Errorf("%s: only %d enclosures said anything", c.text, informative)
		}
	}
}

func TestAStepServesOnceAndOnlyItsOwnCover(t *testing.T) {
	program, domain := fixture.Program(t, 1, "x"), fixture.Cube(1, 0, 1)
	cover, root := proof.Sup(program, domain)
	other, _ := proof.Sup(program, domain)
	step := root.Split(0, 0.5)
	for i, c := range []struct {
		cover *proof.Cover
		want  error
	}{{other, proof.ErrForeign}, {cover, nil}, {cover, proof.ErrForeign}} {
		if err := c.cover.Apply(step); !errors.Is(err, c.want) {
			t.Errorf("try %d: got %v, want %v", i, err, c.want)
		}
	}
}

func TestAClosedCellKeepsItsBound(t *testing.T) {
	cover, root := proof.Sup(fixture.Program(t, 1, "x"), fixture.Cube(1, 0, 1))
	if err := cover.Close(root); err != nil || !math.IsInf(cover.Enclosure().Interval().Hi, 1) {
		t.Errorf("got %v and %v", err, cover.Enclosure())
	}
}

func TestAnEnclosureMadeOutsideSaysNothing(t *testing.T) {
	if got := (proof.Enclosure{}).Interval(); got != interval.Entire {
		t.Errorf("got %v", got)
	}
}

func TestAnUndefinedPointIsReported(t *testing.T) {
	cover, _ := proof.Sup(fixture.Program(t, 1, "1/x"), fixture.Cube(1, 0, 1))
	if _, err := cover.Offer([]float64{0}); !errors.As(err, new(*eval.UndefinedError)) {
		t.Errorf("got %v", err)
	}
}
