package polytope

import "math"

// Quadratic is Slope·u + uᵀ·Bend·u, with Bend symmetric.
type Quadratic struct {
	Slope Vector
	Bend  [MaxDim]Vector
}

func (q *Quadratic) bend(u Vector) Vector {
	return Vector{q.Bend[0].Dot(u), q.Bend[1].Dot(u), q.Bend[2].Dot(u)}
}

func (q *Quadratic) at(u Vector) float64 { return q.Slope.Dot(u) + u.Dot(q.bend(u)) }

// size is the sum of the coefficients' magnitudes.
func (q *Quadratic) size() float64 {
	return q.Slope.size() + q.Bend[0].size() + q.Bend[1].size() + q.Bend[2].size()
}

// Maximum returns an upper bound of q on p, and a point of p where q is about greatest.
//
// Adding squares that vanish at that point makes q convex, and a convex function is greatest at a
// vertex. The bound holds wherever the point is, and is exact for a concave q if it is the true one.
//
// Let u be 2⁻⁵³. At a vertex q.at rounds each term at most 7 times, and the four terms added to it round the sum again:
// about 11u of q's size, and u of each of those terms, which eigen has allowed for. The margin is 128u of the size. Some fifty
// products can each lose half a subnormal, which is under 2⁻¹⁰⁶⁰ even when multiplied by 12, the most that |away|² can be.
func (p *Polytope) Maximum(q *Quadratic) (upper float64, at Vector) {
	at = p.highestPoint(q)
	curvatures, directions, residual := q.eigen()
	upper = math.Inf(-1)
	for _, vertex := range p.Vertices {
		away := vertex.Sub(at)
		value := q.at(vertex) + float64(residual*away.Dot(away))
		for k, curvature := range curvatures {
			along := directions[k].Dot(away)
			if curvature < 0 {
				value -= float64(curvature * along * along)
			}
		}
		upper = max(upper, value)
	}
	return upper + float64(0x1p-46*q.size()) + 0x1p-1050, at
}

// highestPoint searches the edges, the faces and the inside of p for q's greatest value.
func (p *Polytope) highestPoint(q *Quadratic) Vector {
	best, height := p.Vertices[0], math.Inf(-1)
	consider := func(u Vector) {
		h := q.at(u)
		if h > height {
			best, height = u, h
		}
	}
	considerFlat := func(origin Vector, directions ...Vector) {
		if u, ok := q.maximumOnFlat(origin, directions); ok && p.Holds(u) {
			consider(u)
		}
	}
	for face := range p.Faces {
		for k, from := range face {
			consider(from)
			side := face[(k+1)%len(face)].Sub(from)
			if t, ok := q.stride(from, side); ok && t > 0 && t < 1 {
				consider(from.Along(side, t))
			}
		}
		if len(face) >= 3 {
			considerFlat(face[0], face[len(face)/3].Sub(face[0]), face[2*len(face)/3].Sub(face[0]))
		}
	}
	if p.Dim == 3 {
		considerFlat(Vector{}, Vector{1, 0, 0}, Vector{0, 1, 0}, Vector{0, 0, 1})
	}
	return best
}

// stride returns the t at which q(from + t·direction) is greatest, if it is concave that way.
func (q *Quadratic) stride(from, direction Vector) (float64, bool) {
	bent := q.bend(direction)
	curvature := direction.Dot(bent)
	return -(q.Slope.Dot(direction)/2 + from.Dot(bent)) / curvature, curvature < 0
}

// maximumOnFlat returns q's maximum on the flat through origin, by conjugate directions, if it is concave there.
func (q *Quadratic) maximumOnFlat(origin Vector, directions []Vector) (Vector, bool) {
	for k := range directions {
		for _, earlier := range directions[:k] {
			bent := q.bend(earlier)
			directions[k] = directions[k].Along(earlier, -directions[k].Dot(bent)/earlier.Dot(bent))
		}
		t, ok := q.stride(origin, directions[k])
		if !ok {
			return origin, false
		}
		origin = origin.Along(directions[k], t)
	}
	return origin, true
}

// eigen writes Bend as Σ curvatures[k]·directions[k]·directions[k]ᵀ by Jacobi's rotations, and
// bounds the sum of the magnitudes of what that misses.
//
// With u = 2⁻⁵³, the three subtractions of a product are off by under 18u of q's size in all. The margin of 64u also
// covers the rounding of the squares that Maximum adds, which is relative to the same |away|² as the residual:
// 13u of the size for the curvatures', and 7u of the residual, which is at most 4 sizes.
func (q *Quadratic) eigen() (curvatures Vector, directions [MaxDim]Vector, residual float64) {
	directions = [MaxDim]Vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for turn, calm := 0, 0; turn < 15 && calm < MaxDim; turn++ {
		a, b := &directions[turn%MaxDim], &directions[(turn+1)%MaxDim]
		bent := q.bend(*b)
		aa, ab, bb := a.Dot(q.bend(*a)), a.Dot(bent), b.Dot(bent)
		calm++
		if !(math.Abs(ab) > 0x1p-48*(math.Abs(aa)+math.Abs(bb))) {
			continue
		}
		ratio := (bb - aa) / (2 * ab)
		tangent := math.Copysign(1, ratio) / (math.Abs(ratio) + math.Sqrt(float64(ratio*ratio)+1))
		cosine := 1 / math.Sqrt(float64(tangent*tangent)+1)
		*a, *b = Vector{}.Along(a.Along(*b, -tangent), cosine), Vector{}.Along(b.Along(*a, tangent), cosine)
		calm = 1
	}
	missed := q.Bend
	for k, direction := range directions {
		curvatures[k] = direction.Dot(q.bend(direction))
		for row := range missed {
			missed[row] = missed[row].Along(direction, -float64(curvatures[k]*direction[row]))
		}
	}
	return curvatures, directions, missed[0].size() + missed[1].size() + missed[2].size() + float64(0x1p-47*q.size())
}
