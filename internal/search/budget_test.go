package search

import (
	"math"
	"testing"

	"approx/internal/fixture"
	"approx/internal/measure"
)

// cramped gives a frontier room for only a few pieces.
func cramped(f *frontier) { f.maxBytes = 20_000 }

func TestASupInLittleMemoryIsAsTightOnAnyJobs(t *testing.T) {
	box := fixture.Cube(3, 0, 1)
	p := fixture.Program(t, 3, "sin(17*x)*sin(19*y)*sin(23*z)")
	var found []Bounds
	for _, jobs := range []int{1, 3} {
		q := Sup(p, box, nil, Settings{Jobs: jobs})
		s := q.search.(*supRace).models
		cramped(&s.frontier)
		found = append(found, tighten(t, q, Goal{Precision: 1e-3, Effort: 0.1}))
		wantEnclosed(t, found[0], 1, 1e-3)
		if s.bytes+s.longBytes > 2*s.maxBytes {
			t.Errorf("the frontier has grown to %d bytes", s.bytes+s.longBytes)
		}
	}
	if found[0].Lower != found[1].Lower || found[0].Upper != found[1].Upper {
		t.Errorf("one job gives %+v and three give %+v", found[0], found[1])
	}
}

func TestAnIntegralInLittleMemoryGainsFromEffort(t *testing.T) {
	box, gap := fixture.Cube(2, 0, 1), math.Inf(1)
	for _, effort := range []float64{0.001, 0.02} {
		q := L1(fixture.Program(t, 2, "x^2 + y^2 < 1"), measure.Uniform(box), Settings{Jobs: 2})
		s := q.search.(*norm).parts[0].numerator
		cramped(&s.frontier)
		b := tighten(t, q, Goal{Precision: 1e-12, Effort: effort})
		wantEnclosed(t, b, math.Pi/4, min(gap/4, 0.1))
		if !b.OutOfBudget || s.bytes+s.longBytes > 2*s.maxBytes {
			t.Errorf("effort %v: got %+v in %d bytes", effort, b, s.bytes+s.longBytes)
		}
		gap = relativeGap(b)
	}
}

func TestAStuckSearchIsNotOutOfBudget(t *testing.T) {
	q := Sup(fixture.Program(t, 1, "(3*x > 1) - step(3*x - 1) + tan(2*x)"), fixture.Cube(1, 0, 1), nil, Settings{})
	b := tighten(t, q, Goal{Decided: func() bool { return false }})
	if b.OutOfBudget || !math.IsInf(b.Upper, 1) || !b.Doubt.Contains([]float64{math.Pi / 4}) {
		t.Errorf("got %+v", b)
	}
}

func TestALaterQuestionDoesNotHideThatTheBudgetRanOut(t *testing.T) {
	q := Sup(fixture.Program(t, 3, "sin(17*x)*sin(19*y)*sin(23*z)"), fixture.Cube(3, 0, 1), nil, Settings{})
	tighten(t, q, Goal{Decided: func() bool { return false }, Effort: 1e-5})
	if b := tighten(t, q, Goal{Decided: func() bool { return true }, Polish: None}); !b.OutOfBudget {
		t.Errorf("got %+v", b)
	}
}

func TestSmallPiecesDoNotTakeTheRoomOfALongProgram(t *testing.T) {
	q := L1(fixture.Program(t, 2, "x^2 + y^2 < 1"), measure.Uniform(fixture.Cube(2, 0, 1)), Settings{})
	s := q.search.(*norm).parts[0].numerator
	cramped(&s.frontier)
	s.heaviest = 100 * s.maxBytes
	b := tighten(t, q, Goal{Precision: 1e-12, Effort: 0.001})
	wantEnclosed(t, b, math.Pi/4, 0.1)
	if s.bytes > 2*s.maxBytes {
		t.Errorf("the frontier has grown to %d bytes", s.bytes)
	}
}
