package onnx

import (
	"errors"
	"fmt"
	"slices"
	"sort"
)

// The operators that pick and reorder elements.

func (c call) picked(s shape, pick picker, from ...*value) (*value, error) {
	size, err := c.sizeOf(s, from...)
	parts := make([]*signal, len(from))
	for k, v := range from {
		parts[k] = v.signal
	}
	return &value{signal: rearrange(size, pick, parts...), shape: s, elements: from[0].elements}, err
}

func (c call) pickedFrom(v *value, s shape, index func(i int) int) (*value, error) {
	return c.picked(s, func(i int) (int, int) { return 0, index(i) }, v)
}

func (c call) concat() (*value, error) {
	first := c.args[0]
	axis, err := c.along(c.integer("axis", 0), first)
	if err != nil {
		return nil, err
	}
	s, inner := slices.Clone(first.shape), first.shape[axis+1:].size()
	s[axis] = 0
	starts := []int{0} // of each part, within one stretch of the joined axis and those after it
	for _, v := range c.args {
		switch {
		case v == nil || len(v.shape) != len(s) || !slices.Equal(v.shape[:axis], s[:axis]) || !slices.Equal(v.shape[axis+1:], s[axis+1:]):
			return nil, errors.New("the shapes of its inputs do not fit")
		case c.batched(v) != c.batched(first):
			return nil, errMixesPoints
		}
		s[axis] += v.shape[axis]
		starts = append(starts, s[axis]*inner)
	}
	stretch := s[axis] * inner
	return c.picked(s, func(i int) (int, int) {
		outer, within := i/stretch, i%stretch
		part := sort.SearchInts(starts, within+1) - 1
		return part, outer*(starts[part+1]-starts[part]) + within - starts[part]
	}, c.args...)
}

func (c call) gather() (*value, error) {
	v, indices := c.args[0], c.args[1]
	axis, err := c.along(c.integer("axis", 0), v)
	switch {
	case err != nil:
		return nil, err
	case !indices.isConstant():
		return nil, errors.New("its indices cannot depend on the input")
	case v.size == 0:
		return nil, errors.New("it picks from an empty tensor")
	}
	length, inner := v.shape[axis], v.shape[axis+1:].size()
	picked, err := c.pickedFrom(v, slices.Concat(v.shape[:axis], indices.shape, v.shape[axis+1:]), func(i int) int {
		index := int(whole(indices.at(i / inner % indices.size)))
		if index < 0 {
			index += length
		}
		if index < 0 || index >= length {
			if c.err == nil {
				c.fail(fmt.Errorf("%s: an index lies outside its axis of length %d", c, length))
			}
			return 0
		}
		return (i/inner/indices.size*length+index)*inner + i%inner
	})
	picked.cost += indices.cost
	return picked, err
}

// clampIndex turns an index that may count from the end of an axis into one from lo to hi.
func clampIndex(index int64, length, lo, hi int) int {
	if index < 0 {
		index += int64(length)
	}
	return int(min(max(index, int64(lo)), int64(hi)))
}

func (c call) slice() (*value, error) {
	v := c.args[0]
	starts, startsErr := c.integers(1, "starts")
	ends, endsErr := c.integers(2, "ends")
	listed, axesErr := c.integers(3, "axes")
	steps, stepsErr := c.integers(4, "steps")
	if listed == nil {
		listed = []int64{0, 1, 2, 3, 4, 5, 6, 7}[:len(starts)]
	}
	if steps == nil {
		steps = slices.Repeat([]int64{1}, len(starts))
	}
	axes, err := axesOf(listed, len(v.shape))
	if err := errors.Join(startsErr, endsErr, axesErr, stepsErr, err); err != nil {
		return nil, err
	} else if len(ends) != len(starts) || len(axes) != len(starts) || len(steps) != len(starts) || slices.Contains(steps, 0) {
		return nil, errors.New("its starts, ends, axes and steps do not fit")
	}
	s, strides, offset := slices.Clone(v.shape), v.shape.strides(), 0
	for k, axis := range axes {
		length, step := s[axis], int(min(max(steps[k], -mostElements), mostElements))
		start, end := clampIndex(starts[k], length, 0, length), clampIndex(ends[k], length, 0, length)
		s[axis] = max((end-start+step-1)/step, 0)
		if step < 0 {
			start, end = clampIndex(starts[k], length, 0, length-1), clampIndex(ends[k], length, -1, length-1)
			s[axis] = max((end-start+step+1)/step, 0)
		}
		if axis == 0 && c.batched(v) && step != 1 {
			return nil, errMixesPoints
		}
		offset, strides[axis] = offset+start*strides[axis], step*strides[axis]
	}
	return c.pickedFrom(v, s, s.strided(offset, strides))
}

func (c call) transpose() (*value, error) {
	v := c.args[0]
	listed, err := c.integers(1, "perm")
	if err != nil {
		return nil, err
	}
	if listed == nil {
		listed = []int64{7, 6, 5, 4, 3, 2, 1, 0}[mostAxes-len(v.shape):]
	}
	axes, err := axesOf(listed, len(v.shape))
	if err != nil || len(axes) != len(v.shape) {
		return nil, fmt.Errorf("%v is no order of %d axes", listed, len(v.shape))
	}
	return c.permuted(v, axes...)
}

func (c call) permuted(v *value, axes ...int) (*value, error) {
	if c.batched(v) && axes[0] != 0 {
		return nil, errMixesPoints
	}
	s, strides := make(shape, len(axes)), make([]int, len(axes))
	for k, axis := range axes {
		s[k], strides[k] = v.shape[axis], v.shape[axis+1:].size()
	}
	return c.pickedFrom(v, s, s.strided(0, strides))
}
