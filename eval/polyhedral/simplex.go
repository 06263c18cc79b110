package polyhedral

import (
	"cmp"
	"slices"

	"approx/eval"
	"approx/eval/internal/fraction"
)

// polyhedron is a list of constraints, and a vertex of it for the simplex method. It is never changed.
//
// A strict constraint f > 0 is taken as f − δ ≥ 0, for a positive δ that is as small as need be (Dutertre and de Moura, "A fast
// linear-arithmetic solver for DPLL(T)", 2006). As many constraints as there are variables are 0 at the vertex. Those are
// called tight, and every constraint is written in terms of them. Choosing by least index, as Bland does, rules out cycles.
type polyhedron struct {
	// The first constraints are the variables' lower ends, in order.
	constraints []constraint
	rows        []row // beside the constraints
	tight       []int
}

// row is a function's value at the vertex, its multiple of δ there, and then its coefficient of each tight constraint.
type row []fraction.Number

const firstColumn = 2

func (r row) sign() int { return cmp.Or(r[0].Sign(), r[1].Sign()) }

func (c *counter) boxOf(box eval.Box) polyhedron {
	var p polyhedron
	end := func(axis int, sign, at float64) constraint {
		f := make(affine, 1+len(box))
		f[0], f[1+axis] = fraction.Of(-sign*at), fraction.Of(sign)
		return constraint{affine: f}
	}
	for axis, side := range box {
		r := make(row, firstColumn+len(box))
		r[firstColumn+axis] = one
		p.constraints = append(p.constraints, end(axis, 1, side.Lo))
		p.rows = append(p.rows, r)
		p.tight = append(p.tight, axis)
	}
	for axis, side := range box {
		p, _ = c.cut(p, end(axis, -1, side.Hi))
	}
	return p
}

func (c *counter) rowOf(p polyhedron, f affine) row {
	r := make(row, firstColumn+len(p.tight))
	r[0] = f[0]
	for axis, weight := range f[1:] {
		// The variable is its lower constraint, less that constraint's constant.
		c.addTo(r, weight, p.rows[axis])
		r[0] = r[0].Add(weight.Mul(p.constraints[axis].affine[0]).Neg())
	}
	return r
}

// cut adds a constraint. If no point is left, it returns multiples that are to prove so.
func (c *counter) cut(p polyhedron, added constraint) (_ polyhedron, emptiness []multiple) {
	r := c.rowOf(p, added.affine)
	if added.strict {
		r[1] = r[1].Add(one.Neg())
	}
	p.constraints = append(slices.Clip(p.constraints), added)
	p.rows = append(slices.Clip(p.rows), r)
	c.work += int64(200 + 20*len(p.rows))
	for {
		broken := slices.IndexFunc(p.rows, func(r row) bool { return r.sign() < 0 })
		if broken < 0 {
			return p, nil
		}
		column := p.raising(p.rows[broken])
		if column < 0 {
			return p, append(p.multiples(p.rows[broken]), multiple{broken, one})
		}
		p = c.pivot(p, broken, column)
	}
}

// climb moves to a vertex where f is greatest, and returns multiples that are to prove so.
func (c *counter) climb(p polyhedron, f affine) (polyhedron, []multiple) {
	for {
		r := c.rowOf(p, f)
		column := p.raising(r)
		if column < 0 {
			return p, p.multiples(r)
		}
		p = c.pivot(p, c.firstMet(p, column), column)
	}
}

// raising returns the column of the first tight constraint that raises r as it is loosened, or −1.
func (p polyhedron) raising(r row) int {
	best := -1
	for column, constraint := range p.tight {
		if r[firstColumn+column].Sign() > 0 && (best < 0 || constraint < p.tight[best]) {
			best = column
		}
	}
	return best
}

// multiples returns those of the tight constraints that cancel r's coefficients.
func (p polyhedron) multiples(r row) []multiple {
	multiples := make([]multiple, len(p.tight), len(p.tight)+1)
	for column, constraint := range p.tight {
		multiples[column] = multiple{constraint, r[firstColumn+column].Neg()}
	}
	return multiples
}

// firstMet returns the first constraint to reach 0 as a tight one is loosened. There is one, since the box is bounded.
func (c *counter) firstMet(p polyhedron, column int) int {
	first := -1
	var nearest []fraction.Number
	for i, r := range p.rows {
		rate := r[firstColumn+column]
		if rate.Sign() >= 0 {
			continue
		}
		distance := c.scaled(rate.Neg().Inv(), r[:firstColumn])
		if first < 0 || slices.CompareFunc(distance, nearest, fraction.Number.Cmp) < 0 {
			first, nearest = i, distance
		}
	}
	return first
}

// pivot makes a constraint tight in the place of the one in that column.
func (c *counter) pivot(p polyhedron, constraint, column int) polyhedron {
	at := firstColumn + column
	inverse := p.rows[constraint][at].Inv()
	// change is the old tight constraint in terms of the new ones, less the column itself.
	change := c.scaled(inverse.Neg(), p.rows[constraint])
	change[at] = inverse.Add(one.Neg())
	p.rows, p.tight = slices.Clone(p.rows), slices.Clone(p.tight)
	p.tight[column] = constraint
	for i, r := range p.rows {
		if !r[at].IsZero() {
			p.rows[i] = slices.Clone(r)
			c.addTo(p.rows[i], r[at], change)
			c.work += 100
		}
	}
	return p
}

// vertex returns the vertex, with δ at 0.
func (p polyhedron) vertex() affine {
	x := make(affine, len(p.tight))
	for axis := range x {
		x[axis] = p.rows[axis][0].Add(p.constraints[axis].affine[0].Neg())
	}
	return x
}

// middle returns a point that meets no constraint's boundary, unless all points do. It is the mean of the vertices
// that lie furthest from each.
func (c *counter) middle(p polyhedron) affine {
	sum := make(affine, len(p.tight))
	share := fraction.Of(float64(len(p.constraints))).Inv()
	for _, constraint := range p.constraints {
		p, _ = c.climb(p, constraint.affine)
		c.addTo(sum, share, p.vertex())
	}
	return sum
}
