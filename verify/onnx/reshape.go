package onnx

import (
	"cmp"
	"slices"
)

// The operators that change a tensor's shape and leave its elements in order.

func (r *reader) shaped(v *value, lengths []int) *value {
	s, err := shapeOf(lengths)
	err = cmp.Or(v.err, err)
	if err != nil {
		return failed(err)
	}
	if s.size() != v.shape.size() {
		return failf("the shape %v cannot become %v", v.shape, s)
	}
	err = r.checkBatch(v, s)
	if err != nil {
		return failed(err)
	}
	return &value{array: v.array, shape: s, elements: v.elements}
}

func (c *call) reshape() *value {
	v := c.args[0]
	lengths, err := c.integers(1, "shape")
	if err != nil {
		return failed(err)
	}
	for axis, length := range lengths {
		if length == 0 && axis < len(v.shape) && !c.isSet("allowzero") {
			lengths[axis] = v.shape[axis]
		}
	}
	free := slices.Index(lengths, -1)
	if free >= 0 {
		lengths[free] = 1
	}
	s, err := shapeOf(lengths)
	if err != nil {
		return failed(err)
	}
	if free >= 0 && s.size() > 0 {
		s[free] = v.shape.size() / s.size()
	}
	return c.shaped(v, s)
}

func (c *call) flatten() *value { return c.asMatrix(c.args[0], c.index("axis", 1)) }

// asMatrix joins the axes before the given one, and joins the others.
func (r *reader) asMatrix(v *value, axis int) *value {
	split, err := axisOf(axis, len(v.shape))
	if axis == len(v.shape) {
		split = axis
	} else if err != nil {
		return failed(err)
	}
	return r.shaped(v, shape{v.shape[:split].size(), v.shape[split:].size()})
}

func (c *call) squeeze() *value {
	v := c.args[0]
	listed, err := c.integers(1, "axes")
	if err != nil {
		return failed(err)
	}
	if listed != nil && len(listed) == 0 {
		return failf("its list of axes is empty, which runtimes read in different ways: name the axes, or leave the list out")
	}
	axes, err := axesOf(listed, len(v.shape))
	if err != nil {
		return failed(err)
	}
	for axis, length := range v.shape {
		if listed == nil && length == 1 {
			axes = append(axes, axis)
		}
	}
	return c.withoutAxes(v, axes)
}

// withoutAxes drops axes of length 1.
func (r *reader) withoutAxes(v *value, axes []int) *value {
	var s shape
	for axis, length := range v.shape {
		if !slices.Contains(axes, axis) {
			s = append(s, length)
		}
	}
	return r.shaped(v, s)
}

func (c *call) unsqueeze() *value {
	v := c.args[0]
	listed, err := c.integers(1, "axes")
	if err != nil {
		return failed(err)
	}
	if listed == nil {
		return failf("it names no axes")
	}
	axes, err := axesOf(listed, len(v.shape)+len(listed))
	if err != nil {
		return failed(err)
	}
	s := slices.Clone(v.shape)
	for _, axis := range slices.Sorted(slices.Values(axes)) {
		s = slices.Insert(s, axis, 1)
	}
	return c.shaped(v, s)
}
