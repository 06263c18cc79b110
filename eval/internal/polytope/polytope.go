// Package polytope clips the cube [−1, 1]^d by half-spaces, for d of 2 or 3.
//
// Every face is pushed outward by more than the rounding of all the clips together. So no rounding
// moves the surface across a point of the exact polytope, and the convex hull of the computed
// vertices contains it, however thin or degenerate it is.
package polytope

import "slices"

// MaxDim is the most variables that a Polytope has.
const MaxDim = 3

// Vector is a point or a direction. Coordinates past the dimension are 0.
type Vector [MaxDim]float64

// Dot returns the inner product.
func (a Vector) Dot(b Vector) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

// Sub returns a − b.
func (a Vector) Sub(b Vector) Vector { return Vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

// Along returns a + t·direction.
func (a Vector) Along(direction Vector, t float64) Vector {
	return Vector{a[0] + float64(t*direction[0]), a[1] + float64(t*direction[1]), a[2] + float64(t*direction[2])}
}

// Plane is the half-space Normal·u + Offset ≥ 0. The magnitudes of Normal sum to about 1, and each
// number may be off by two roundings.
type Plane struct {
	Normal Vector
	Offset float64
}

func (p Plane) height(u Vector) float64 { return p.Normal.Dot(u) + p.Offset }

// Polytope is a closed surface. In two variables it has one face, the polygon itself.
// The zero value is ready, and its memory is reused.
type Polytope struct {
	Dim      int
	Vertices []Vector
	planes   []Plane
	margin   float64

	surface, spare faces
	rim            []edge // where the current plane meets the surface
}

// faces holds loops of corners, each counter-clockwise seen from outside.
type faces struct {
	corners []Vector
	ends    []int
}

type edge struct{ from, to Vector }

func (f *faces) reset() { f.corners, f.ends = f.corners[:0], f.ends[:0] }

func (f *faces) close() {
	if len(f.corners) > 0 && (len(f.ends) == 0 || f.ends[len(f.ends)-1] < len(f.corners)) {
		f.ends = append(f.ends, len(f.corners))
	}
}

// Faces yields the corners of each face in order.
func (p *Polytope) Faces(yield func([]Vector) bool) {
	start := 0
	for _, end := range p.surface.ends {
		if !yield(p.surface.corners[start:end]) {
			return
		}
		start = end
	}
}

// The cube's faces, as corners whose bit j says whether coordinate j is positive.
var cubeFaces = [][][4]int{
	2: {{0, 1, 3, 2}},
	3: {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}},
}

// Clip makes p the part of the cube inside every plane. It reports false only if that is empty.
//
// The margin is counted in u = 2⁻⁵³. A height is off by at most 6u from its own rounding and 4u from the plane's, the
// crossing that it gives by about 12u more, and each later clip moves a point off an earlier face by under 8u.
// So 32u and 8u for each plane suffice.
func (p *Polytope) Clip(dim int, planes []Plane) bool {
	p.Dim = dim
	p.planes = planes
	p.margin = float64(len(planes)+4) * 0x1p-50
	p.surface.reset()
	for _, face := range cubeFaces[dim] {
		for _, bits := range face {
			var corner Vector
			for axis := range dim {
				corner[axis] = float64(2*(bits>>axis&1)-1) * (1 + p.margin)
			}
			p.surface.corners = append(p.surface.corners, corner)
		}
		p.surface.close()
	}
	for _, plane := range planes {
		plane.Offset += p.margin
		p.cut(plane)
	}
	p.Vertices = p.Vertices[:0]
	for _, corner := range p.surface.corners {
		if dim == 2 || !slices.Contains(p.Vertices, corner) {
			p.Vertices = append(p.Vertices, corner)
		}
	}
	return len(p.Vertices) > 0
}

func (p *Polytope) cut(plane Plane) {
	p.spare.reset()
	p.rim = p.rim[:0]
	for face := range p.Faces {
		p.cutFace(face, plane)
	}
	// The new face runs along the rim. Both faces at an edge compute the same crossing, so it closes.
	for p.Dim == 3 && len(p.rim) > 0 {
		for i := 0; i >= 0; {
			link := p.rim[i]
			p.spare.corners = append(p.spare.corners, link.from)
			p.rim = slices.Delete(p.rim, i, i+1)
			i = slices.IndexFunc(p.rim, func(e edge) bool { return e.from == link.to })
		}
		p.spare.close()
	}
	p.surface, p.spare = p.spare, p.surface
}

func (p *Polytope) cutFace(face []Vector, plane Plane) {
	start := slices.IndexFunc(face, func(u Vector) bool { return plane.height(u) >= 0 })
	if start < 0 {
		return
	}
	from := face[start]
	fromHeight := plane.height(from)
	var exit Vector
	for k := range face {
		to := face[(start+k+1)%len(face)]
		toHeight := plane.height(to)
		switch {
		case fromHeight >= 0 && toHeight < 0:
			exit = from.Along(to.Sub(from), fromHeight/(fromHeight-toHeight))
			p.spare.corners = append(p.spare.corners, exit)
		case fromHeight < 0 && toHeight >= 0:
			entry := to.Along(from.Sub(to), toHeight/(toHeight-fromHeight))
			p.spare.corners = append(p.spare.corners, entry)
			p.rim = append(p.rim, edge{entry, exit})
		}
		if toHeight >= 0 {
			p.spare.corners = append(p.spare.corners, to)
		}
		from, fromHeight = to, toHeight
	}
	p.spare.close()
}

// Planes returns those of the last Clip.
func (p *Polytope) Planes() []Plane { return p.planes }

// Clears reports whether p lies strictly inside plane, which then bounds nothing.
func (p *Polytope) Clears(plane Plane) bool {
	return !slices.ContainsFunc(p.Vertices, func(u Vector) bool { return plane.height(u) <= p.margin })
}

// Holds reports whether u is in p, to within rounding.
func (p *Polytope) Holds(u Vector) bool {
	const tolerance = 0x1p-40
	for _, v := range u {
		if !(v >= -1-tolerance && v <= 1+tolerance) {
			return false
		}
	}
	return !slices.ContainsFunc(p.planes, func(plane Plane) bool { return plane.height(u) < -tolerance })
}

// Extent returns the least and greatest of direction·u on p, rounding included.
// A dot product and the margin's own sum round each term 4 times, by 2⁻⁵³ or half a subnormal; the margin is twice that and more.
func (p *Polytope) Extent(direction Vector) (lo, hi float64) {
	lo = direction.Dot(p.Vertices[0])
	hi = lo
	for _, u := range p.Vertices[1:] {
		v := direction.Dot(u)
		if v < lo {
			lo = v
		} else if v > hi {
			hi = v
		}
	}
	rounding := float64(0x1p-50*direction.size()) + 0x1p-1060
	return lo - rounding, hi + rounding
}

func (a Vector) size() float64 { return max(a[0], -a[0]) + max(a[1], -a[1]) + max(a[2], -a[2]) }

// Middle returns a point well inside p.
func (p *Polytope) Middle() Vector {
	var middle Vector
	for _, u := range p.Vertices {
		middle = middle.Along(u, 1/float64(len(p.Vertices)))
	}
	return middle
}
