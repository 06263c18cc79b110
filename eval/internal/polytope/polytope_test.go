package polytope

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVector(r *rand.Rand, dim int) (u Vector) {
	for axis := range dim {
		u[axis] = 2*r.Float64() - 1
	}
	return u
}

func share(p *Polytope) (sum float64) {
	for s := range p.Simplices {
		sum += s.Share
	}
	return sum
}

func TestACornerOfTheCubeIsOneOverDFactorial(t *testing.T) {
	for dim, row := range map[int]struct {
		plane Plane
		want  float64
	}{
		2: {Plane{Vector{0.5, 0.5}, 0}, 1.0 / 2},
		3: {Plane{Vector{1.0 / 3, 1.0 / 3, 1.0 / 3}, -1.0 / 3}, 1.0 / 6},
	} {
		var p Polytope
		if !p.Clip(dim, []Plane{row.plane}) || math.Abs(share(&p)-row.want) > p.Excess() {
			t.Errorf("%d variables: the share is %v, want %v", dim, share(&p), row.want)
		}
	}
}

func TestOnlyAnEmptyPolytopeIsRefused(t *testing.T) {
	var p Polytope
	up, down := Vector{0.25, 0.25, 0.5}, Vector{-0.25, -0.25, -0.5}
	if !p.Clip(3, []Plane{{up, 0.1}, {down, -0.1}}) {
		t.Error("a slab of no width was lost")
	}
	if p.Clip(3, []Plane{{up, 0.1}, {down, -0.11}}) {
		t.Error("two half-spaces that do not meet left something")
	}
}

func TestBoundsHoldAtEveryPointInside(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		dim := 2 + r.IntN(2)
		var planes []Plane
		for range r.IntN(6) {
			normal := randomVector(r, dim)
			planes = append(planes, Plane{Vector{}.Along(normal, 1/normal.size()), r.Float64() / 2})
		}
		q := Quadratic{Slope: randomVector(r, dim)}
		for i := range dim {
			for j := range i + 1 {
				q.Bend[i][j] = r.NormFloat64()
				q.Bend[j][i] = q.Bend[i][j]
			}
		}
		var p Polytope
		if !p.Clip(dim, planes) {
			t.Fatalf("%v hold the origin, but left nothing", planes)
		}
		lo, hi := p.Extent(q.Slope)
		upper, _ := p.Maximum(&q)
		for range 200 {
			if u := randomVector(r, dim); p.Holds(u) && (q.Slope.Dot(u) < lo || q.Slope.Dot(u) > hi || q.at(u) > upper) {
				t.Fatalf("%v on %v at %v is outside [%v, %v] or above %v", q, planes, u, lo, hi, upper)
			}
		}
	}
}
