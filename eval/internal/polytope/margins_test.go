package polytope

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
)

func exactDot(a, b Vector) *big.Float {
	sum := ref.Exact()
	for axis := range a {
		sum.Add(sum, ref.Mul(ref.Exact(a[axis]), ref.Exact(b[axis])))
	}
	return sum
}

func randomPlane(r *rand.Rand, dim int) Plane {
	normal := randomVector(r, dim)
	return Plane{Vector{}.Along(normal, 1/normal.size()), r.Float64() / 4}
}

// randomQuadratic is sometimes flat, and sometimes subnormal.
func randomQuadratic(r *rand.Rand, dim int) Quadratic {
	size := []float64{1, 1, 0x1p-1065}[r.IntN(3)]
	bend := size * float64(r.IntN(3))
	q := Quadratic{Slope: Vector{}.Along(randomVector(r, dim), size)}
	for i := range dim {
		for j := range i + 1 {
			q.Bend[i][j] = bend * r.NormFloat64()
			q.Bend[j][i] = q.Bend[i][j]
		}
	}
	return q
}

func TestBoundsHoldExactlyAtTheVertices(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 400 {
		dim := 2 + r.IntN(2)
		var p Polytope
		p.Clip(dim, []Plane{randomPlane(r, dim)})
		q := randomQuadratic(r, dim)
		lo, hi := p.Extent(q.Slope)
		upper, at := p.Maximum(&q)
		for _, u := range p.Vertices {
			value := exactDot(q.Slope, u)
			if !ref.Between(value, lo, hi) {
				t.Fatalf("%v·%v leaves [%v, %v]", q.Slope, u, lo, hi)
			}
			for axis, row := range q.Bend {
				value.Add(value, ref.Mul(ref.Exact(u[axis]), exactDot(row, u)))
			}
			if !ref.Between(value, math.Inf(-1), upper) {
				t.Fatalf("%v at %v is above %v, its bound near %v", q, u, upper, at)
			}
		}
	}
}

func TestTheResidualCoversWhatTheEigenvaluesMiss(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	for range 200 {
		q := randomQuadratic(r, 2+r.IntN(2))
		if q.Slope.size() < 0x1p-1000 {
			continue // Maximum allows for underflow
		}
		curvatures, directions, residual := q.eigen()
		missed := ref.Exact()
		for i := range MaxDim {
			for j := range MaxDim {
				entry := ref.Exact(q.Bend[i][j])
				for k, d := range directions {
					entry.Sub(entry, ref.Mul(ref.Exact(curvatures[k]), ref.Mul(ref.Exact(d[i]), ref.Exact(d[j]))))
				}
				missed.Add(missed, ref.Abs(entry))
			}
		}
		if !ref.Between(missed, 0, residual) {
			t.Fatalf("the eigenvalues of %v miss %v, more than %v", q.Bend, ref.Float(missed), residual)
		}
	}
}

// Two planes cut a triangle or less from the square. The point where they meet must stay inside.
func TestClippingKeepsTheExactCorner(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	for range 300 {
		// With u₀ ≥ a·u₁ + b and u₀ ≥ −a·u₁ + c, the least u₀ is (b + c)/2.
		a, b, c := 0.25+r.Float64()/2, r.Float64()/4, r.Float64()/4
		var p Polytope
		p.Clip(2, []Plane{{Vector{0.5, -a / 2}, -b / 2}, {Vector{0.5, a / 2}, -c / 2}})
		least := 1.0
		for _, u := range p.Vertices {
			least = min(least, u[0])
		}
		if !ref.Between(ref.Exact(b/2, c/2), least, 1) {
			t.Fatalf("the corner for %v, %v and %v is cut off at %v", a, b, c, least)
		}
	}
}

func TestASlabOfNoWidthKeepsItsEnds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for range 300 {
		// The plane touches the cube at one corner alone.
		normal := Vector{float64(1+r.IntN(1<<20)) / (1 << 21), float64(1+r.IntN(1<<20)) / (1 << 21)}
		slanted := randomPlane(r, 2)
		slanted.Offset = math.Nextafter(-slanted.Normal[0]-slanted.Normal[1], 2)
		var p Polytope
		if !p.Clip(2, []Plane{slanted, {normal, -normal[0] - normal[1]}}) {
			t.Fatalf("%v and %v lose the corner (1, 1)", slanted, normal)
		}
	}
}

func TestTheExcessCoversTheVolumesError(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	for range 200 {
		// A plane that meets only the faces across the first axis leaves the share (1 + 2·offset)/2.
		dim := 2 + r.IntN(2)
		plane := Plane{Vector{}.Along(randomVector(r, dim), 0.15), r.Float64() / 8}
		plane.Normal[0] = 0.5
		var p Polytope
		p.Clip(dim, []Plane{plane})
		if !ref.Near(ref.Exact(0.5, plane.Offset), p.Excess(), share(&p)) {
			t.Fatalf("%v leaves the share %v ± %v", plane, share(&p), p.Excess())
		}
	}
}
