package measure

import (
	"math/big"
	"slices"
	"testing"

	"approx/eval/interval"
	"approx/internal/fixture"
)

func checkShare(t *testing.T, got interval.Interval, want *big.Rat) {
	t.Helper()
	if new(big.Rat).SetFloat64(got.Lo).Cmp(want) > 0 || new(big.Rat).SetFloat64(got.Hi).Cmp(want) < 0 {
		t.Errorf("%v leaves out %v", got, want.FloatString(20))
	}
}

func TestAShareIsEnclosedHoweverManyWeightsThereAre(t *testing.T) {
	const n = 10_000
	m := fixture.Must(Points(unit, slices.Repeat([][]float64{{0.5}}, n), slices.Repeat(one(0.1), n)))
	checkShare(t, m.Parts[0].AtomShare(0), big.NewRat(1, n))
}

func TestAShareThatRoundsToOneIsEnclosed(t *testing.T) {
	m := fixture.Must(Mixture([]*Measure{Uniform(unit), Uniform(unit)}, []float64{1 << 60, 1}))
	checkShare(t, m.Share(0), big.NewRat(1<<60, 1<<60+1))
}

func TestAShareIsEnclosedHoweverDeepTheMixture(t *testing.T) {
	m, want := Uniform(unit), big.NewRat(1, 1)
	for range 40 {
		m = fixture.Must(Mixture([]*Measure{m, Uniform(unit)}, []float64{2, 1}))
		checkShare(t, m.Share(0), want.Mul(want, big.NewRat(2, 3)))
	}
}
