package polytope

import "math"

// Simplex is Dim + 1 corners and their signed share of the cube's volume.
type Simplex struct {
	Corners [MaxDim + 1]Vector
	Share   float64
}

// Simplices yields a triangulation of p, as cones from its first vertex.
func (p *Polytope) Simplices(yield func(Simplex) bool) {
	apex := p.Vertices[0]
	for face := range p.Faces {
		for k := 2; k < len(face); k++ {
			a, b, c := face[k-1].Sub(apex), face[k].Sub(apex), face[0].Sub(apex)
			normal := Vector{
				float64(a[1]*b[2]) - float64(a[2]*b[1]),
				float64(a[2]*b[0]) - float64(a[0]*b[2]),
				float64(a[0]*b[1]) - float64(a[1]*b[0]),
			}
			share := normal[2] / (2 * 4)
			if p.Dim == 3 {
				share = normal.Dot(c) / (6 * 8)
			}
			if share != 0 && !yield(Simplex{[...]Vector{face[0], face[k-1], face[k], apex}, share}) {
				return
			}
		}
	}
}

// Excess bounds the share of the cube by which the simplices, as computed, differ from the exact polytope.
// Each face has moved by under twice the margin, and each determinant has been rounded.
//
// The surface of a convex part of the cube is at most 3 times the cube's volume, and a normal's length is at least 1/√3,
// so the first is under 3·2·√3 < 16 margins. There are fewer simplices than corners. A determinant is six products of
// up to 8, divided by 48, each rounded 9 times and once more when shares are summed: under 16·2⁻⁵³.
func (p *Polytope) Excess() float64 {
	return math.FMA(16, p.margin, float64(len(p.surface.corners))*0x1p-49)
}
