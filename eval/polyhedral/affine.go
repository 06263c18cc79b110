package polyhedral

import (
	"slices"

	"approx/eval/internal/fraction"
)

var one = fraction.Of(1)

// affine is a function of the variables: its constant, and then a coefficient for each axis. It is never changed.
type affine []fraction.Number

func (f affine) isConstant() bool {
	return !slices.ContainsFunc(f[1:], func(c fraction.Number) bool { return !c.IsZero() })
}

// counter does arithmetic on rows of fractions, and counts about the nanoseconds that it takes.
type counter struct{ work int64 }

// addTo adds weight·row to sum, in place.
func (c *counter) addTo(sum []fraction.Number, weight fraction.Number, row []fraction.Number) {
	if weight.IsZero() {
		return
	}
	c.work += int64(10 + 2*len(row))
	for i, x := range row {
		if !x.IsZero() {
			product := weight.Mul(x)
			sum[i] = sum[i].Add(product)
			c.work += product.Work() + sum[i].Work()
		}
	}
}

func (c *counter) scaled(weight fraction.Number, row []fraction.Number) []fraction.Number {
	product := make([]fraction.Number, len(row))
	c.addTo(product, weight, row)
	c.work += 60
	return product
}

// shifted returns f + constant.
func shifted(f affine, constant fraction.Number) affine {
	sum := slices.Clone(f)
	sum[0] = sum[0].Add(constant)
	return sum
}
