package onnx

import (
	"math"

	"approx/eval"
)

// The operators that make constants.

func (c *call) constant() *value {
	if len(c.attributes) == 1 {
		a := c.attributes[0]
		switch {
		case a.name == "value" && a.tensor != nil:
			return c.stored(a.tensor)
		case a.name == "value_float" && len(a.floats) == 0:
			return c.number(0).as(float32Type)
		case a.name == "value_float":
			return c.shaped(c.stored(a.floatList()), nil)
		case a.name == "value_floats":
			return c.stored(a.floatList())
		case a.name == "value_int":
			return c.stored(&tensor{elements: int64Type, integers: []int64{c.integer(a.name, 0)}})
		case a.name == "value_ints":
			return c.stored(&tensor{dims: []int64{int64(len(a.integers))}, elements: int64Type, integers: a.integers})
		}
	}
	return failf("it does not hold a dense tensor of numbers")
}

func (c *call) constantOfShape() *value {
	s, err := c.integers(0, "shape")
	if err != nil {
		return failed(err)
	}
	filling := c.number(0).as(float32Type)
	if c.attribute("value").tensor != nil {
		filling = c.shaped(c.stored(c.attribute("value").tensor), nil)
	}
	return c.pickedFrom(filling, s, func(int) int { return 0 })
}

func (c *call) shapeOfInput() *value {
	s := c.args[0].shape
	start := clampIndex(c.index("start", 0), len(s), 0, len(s))
	end := clampIndex(c.index("end", mostAxes), len(s), start, len(s))
	return c.list(shape{end - start}, int64Type, func(i int) float64 { return float64(s[start+i]) })
}

func (c *call) sizeOfInput() *value { return c.number(float64(c.args[0].shape.size())).as(int64Type) }

// numberRange is start + i·delta, up to a limit.
func (c *call) numberRange() *value {
	start, hasStart := c.scalar(c.args[0])
	limit, hasLimit := c.scalar(c.args[1])
	delta, hasDelta := c.scalar(c.args[2])
	if !hasStart || !hasLimit || !hasDelta || delta == 0 {
		return failf("its start, limit and delta must be single numbers that do not depend on the input")
	}
	count := max(whole(math.Ceil((limit-start)/delta)), 0)
	if c.args[0].elements == float32Type && count != max(whole(math.Ceil(float64((float32(limit)-float32(start))/float32(delta)))), 0) {
		return failed(errRounded)
	}
	steps := c.list(shape{count}, c.args[0].elements, func(i int) float64 { return float64(i) })
	return c.apply(eval.Add, c.apply(eval.Mul, steps, c.shaped(c.args[2], nil)), c.shaped(c.args[0], nil))
}

func (c *call) eyeLike() *value {
	v := c.args[0]
	elements := dataType(c.integer("dtype", int64(v.elements)))
	if len(v.shape) != 2 || elements.width() == 0 {
		return failf("it takes a matrix, and gives float32, float64 or integers")
	}
	offset := c.index("k", 0)
	return c.list(v.shape, elements, func(i int) float64 { return eval.Truth(i%v.shape[1]-i/v.shape[1] == offset) })
}
