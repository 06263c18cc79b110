package onnx

import (
	"cmp"
	"slices"
	"sort"
)

// The operators that reorder, repeat or leave out elements.

// pickedFrom returns the tensor whose element i is v's element index(i).
func (r *reader) pickedFrom(v *value, s shape, index func(i int) int) *value {
	if v.err != nil {
		return v
	}
	return r.made(s, picked(func(i int) (int, int) { return 0, index(i) }), v)
}

func (c *call) concat() *value { return c.joined(c.args, c.index("axis", 0)) }

func (r *reader) joined(parts []*value, axis int) *value {
	err := firstError(parts...)
	if err != nil {
		return failed(err)
	}
	first := parts[0]
	axis, err = r.along(axis, first)
	if err != nil {
		return failed(err)
	}
	s := slices.Clone(first.shape)
	s[axis] = 0
	inner := s[axis+1:].size()
	starts := []int{0} // of each part, within one stretch of the joined axis and those after it
	for _, v := range parts {
		switch {
		case len(v.shape) != len(s) || !slices.Equal(v.shape[:axis], s[:axis]) || !slices.Equal(v.shape[axis+1:], s[axis+1:]):
			return failf("the shapes of its inputs do not fit")
		case r.batched(v) != r.batched(first):
			return failed(errMixesPoints)
		}
		s[axis] += v.shape[axis]
		starts = append(starts, s[axis]*inner)
	}
	stretch := s[axis] * inner
	return r.made(s, picked(func(i int) (int, int) {
		outer, within := i/stretch, i%stretch
		part := sort.SearchInts(starts, within+1) - 1
		return part, outer*(starts[part+1]-starts[part]) + within - starts[part]
	}), parts...)
}

func (c *call) split() *value {
	v := c.args[0]
	axis, axisErr := c.along(c.index("axis", 0), v)
	lengths, err := c.integerList(1, "split", len(c.outputs))
	err = cmp.Or(axisErr, err)
	if err != nil {
		return failed(err)
	}
	left := v.shape[axis]
	each := (left + len(c.outputs) - 1) / len(c.outputs)
	parts := make([]*value, len(c.outputs))
	for k := range parts {
		length := min(each, left)
		if k < len(lengths) {
			length = lengths[k]
		}
		if length < 0 || length > left {
			break
		}
		s := slices.Clone(v.shape)
		s[axis] = length
		strides := v.shape.strides()
		parts[k] = c.pickedFrom(v, s, s.strided((v.shape[axis]-left)*strides[axis], strides))
		left -= length
	}
	if left != 0 || slices.Contains(parts, nil) || lengths != nil && len(lengths) != len(parts) {
		return failf("its parts do not make up the axis of length %d", v.shape[axis])
	}
	return c.several(parts)
}

// clampIndex turns an index that may count from the end of an axis into one from lo to hi.
func clampIndex(index, length, lo, hi int) int {
	if index < 0 {
		index += length
	}
	return min(max(index, lo), hi)
}

func (c *call) slice() *value {
	v := c.args[0]
	starts, startsErr := c.integers(1, "starts")
	ends, endsErr := c.integers(2, "ends")
	listed, axesErr := c.integers(3, "axes")
	steps, stepsErr := c.integers(4, "steps")
	if listed == nil {
		listed = span(0, len(starts))
	}
	if steps == nil {
		steps = ones(len(starts))
	}
	axes, err := axesOf(listed, len(v.shape))
	err = cmp.Or(startsErr, endsErr, axesErr, stepsErr, err)
	if err != nil {
		return failed(err)
	}
	if len(ends) != len(starts) || len(axes) != len(starts) || len(steps) != len(starts) || slices.Contains(steps, 0) {
		return failf("its starts, ends, axes and steps do not fit")
	}
	s := slices.Clone(v.shape)
	strides := v.shape.strides()
	offset := 0
	for k, axis := range axes {
		length, step := s[axis], steps[k]
		start := clampIndex(starts[k], length, 0, length)
		s[axis] = max((clampIndex(ends[k], length, 0, length)-start+step-1)/step, 0)
		if step < 0 {
			if ends[k] == mostElements {
				return failf("it goes backwards to the largest integer, which runtimes read in different ways")
			}
			start = clampIndex(starts[k], length, 0, length-1)
			s[axis] = max((clampIndex(ends[k], length, -1, length-1)-start+step+1)/step, 0)
		}
		if axis == 0 && c.batched(v) && (step != 1 || s[0] != length) {
			return failed(errMixesPoints)
		}
		offset += start * strides[axis]
		strides[axis] *= step
	}
	return c.pickedFrom(v, s, s.strided(offset, strides))
}

func (c *call) transpose() *value {
	v := c.args[0]
	listed, err := c.integers(noInput, "perm")
	if err != nil {
		return failed(err)
	}
	if listed == nil {
		listed = span(0, len(v.shape))
		slices.Reverse(listed)
	}
	axes, err := axesOf(listed, len(v.shape))
	if err != nil || len(axes) != len(v.shape) {
		return failf("%v is no order of %d axes", listed, len(v.shape))
	}
	return c.permuted(v, axes...)
}

func (r *reader) permuted(v *value, axes ...int) *value {
	if v.err != nil {
		return v
	}
	if r.batched(v) && axes[0] != 0 {
		return failed(errMixesPoints)
	}
	s := make(shape, len(axes))
	strides := make([]int, len(axes))
	for k, axis := range axes {
		s[k] = v.shape[axis]
		strides[k] = v.shape[axis+1:].size()
	}
	return r.pickedFrom(v, s, s.strided(0, strides))
}

func (c *call) expand() *value {
	v := c.args[0]
	lengths, err := c.integers(1, "shape")
	if err != nil {
		return failed(err)
	}
	s, err := broadcast(v.shape, lengths)
	switch {
	case err != nil:
		return failed(err)
	case c.batched(v) && len(s) != len(v.shape):
		return failed(errMixesPoints)
	}
	return c.pickedFrom(v, s, v.shape.stretch(s))
}

func (c *call) tile() *value {
	v := c.args[0]
	repeats, err := c.integers(1, "repeats")
	switch {
	case err != nil:
		return failed(err)
	case len(repeats) != len(v.shape):
		return failf("it has %d repeats for %d axes", len(repeats), len(v.shape))
	case c.batched(v) && repeats[0] != 1:
		return failed(errMixesPoints)
	}
	s := slices.Clone(v.shape)
	for axis := range s {
		s[axis] *= repeats[axis]
	}
	return c.pickedFrom(v, s, func(i int) int {
		p := s.placeOf(i)
		for axis, length := range v.shape {
			p[axis] %= length
		}
		return v.shape.positionOf(p)
	})
}

// paddings say which element stands at an index outside an axis, or −1 for the constant.
var paddings = map[string]func(index, length int) int{
	"constant": func(int, int) int { return -1 },
	"edge":     func(index, length int) int { return min(max(index, 0), length-1) },
	"wrap":     func(index, length int) int { return (index%length + length) % length },
	"reflect":  func(index, length int) int { return min(max(index, -index), 2*(length-1)-index) },
}

func (c *call) pad() *value {
	v := c.args[0]
	pads, padsErr := c.integers(1, "pads")
	listed, axesErr := c.integers(3, "axes")
	if listed == nil {
		listed = span(0, len(v.shape))
	}
	axes, err := axesOf(listed, len(v.shape))
	err = cmp.Or(padsErr, axesErr, err)
	if err != nil {
		return failed(err)
	}
	mode := c.text("mode", "constant")
	outside := paddings[mode]
	if outside == nil || len(pads) != 2*len(axes) {
		return failf("its mode %s or its pads %v cannot be read", quoted(mode), pads)
	}
	var before place
	s := slices.Clone(v.shape)
	for k, axis := range axes {
		left, right := pads[k], pads[k+len(axes)]
		switch {
		case axis == 0 && c.batched(v) && (left != 0 || right != 0):
			return failed(errMixesPoints)
		case mode != "constant" && (min(left, right) < 0 || s[axis] == 0), mode == "reflect" && max(left, right) >= s[axis]:
			return failf("its pads %v do not suit the mode %s", pads, mode)
		}
		before[axis] = left
		s[axis] += left + right
	}
	filling := c.shaped(cmp.Or(c.arg(2), c.number(c.float("value", 0))), nil)
	if filling.err != nil {
		return filling
	}
	return c.made(s, picked(func(i int) (int, int) {
		p := s.placeOf(i)
		for axis, length := range v.shape {
			p[axis] -= before[axis]
			if p[axis] < 0 || p[axis] >= length {
				p[axis] = outside(p[axis], length)
			}
			if p[axis] < 0 {
				return 1, 0
			}
		}
		return 0, v.shape.positionOf(p)
	}), v, filling)
}

// triangle keeps the upper or the lower part of each matrix, and sets the rest to 0.
func (c *call) triangle() *value {
	v := c.args[0]
	diagonal, isConstant := c.scalar(cmp.Or(c.arg(1), c.number(0)))
	switch {
	case !isConstant || len(v.shape) < 2:
		return failf("it takes matrices, and a constant diagonal")
	case c.batched(v) && len(v.shape) == 2:
		return failed(errMixesPoints)
	}
	rows, columns := v.shape[len(v.shape)-2], v.shape[len(v.shape)-1]
	isUpper := c.integer("upper", 1) != 0
	return c.made(v.shape, picked(func(i int) (int, int) {
		above := float64(i%columns - i/columns%rows)
		if above == diagonal || isUpper == (above > diagonal) {
			return 0, i
		}
		return 1, 0
	}), v, c.number(0))
}

// blocks returns the shape of an image, and the side of the blocks that are moved between its channels and its plane.
func (c *call) blocks() (s shape, side int, ok bool) {
	s = c.args[0].shape
	side = c.index("blocksize", 0)
	return s, side, len(s) == 4 && side > 0
}

func (c *call) depthToSpace() *value {
	s, side, ok := c.blocks()
	if !ok {
		return failf("it takes four axes and a positive blocksize")
	}
	channels := s[1] / side / side
	moved := c.permuted(c.shaped(c.args[0], shape{s[0], side, side, channels, s[2], s[3]}), 0, 3, 4, 1, 5, 2)
	if c.text("mode", "DCR") == "CRD" {
		moved = c.permuted(c.shaped(c.args[0], shape{s[0], channels, side, side, s[2], s[3]}), 0, 1, 4, 2, 5, 3)
	}
	return c.shaped(moved, shape{s[0], channels, s[2] * side, s[3] * side})
}

func (c *call) spaceToDepth() *value {
	s, side, ok := c.blocks()
	if !ok {
		return failf("it takes four axes and a positive blocksize")
	}
	rows, columns := s[2]/side, s[3]/side
	moved := c.permuted(c.shaped(c.args[0], shape{s[0], s[1], rows, side, columns, side}), 0, 3, 5, 1, 2, 4)
	return c.shaped(moved, shape{s[0], s[1] * side * side, rows, columns})
}
