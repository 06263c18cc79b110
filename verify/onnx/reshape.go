package onnx

import (
	"errors"
	"fmt"
	"slices"
)

// The operators that change a tensor's shape and leave its elements in order.

func (v *value) shaped(s shape) (*value, error) {
	s, err := shapeOf(s)
	if err == nil && s.size() != v.shape.size() {
		err = fmt.Errorf("the shape %v cannot become %v", v.shape, s)
	}
	return &value{signal: v.signal, shape: s, elements: v.elements}, err
}

func (c call) reshape() (*value, error) {
	v := c.args[0]
	lengths, err := c.integers(1, "shape")
	if err != nil {
		return nil, err
	}
	for axis, length := range lengths {
		if length == 0 && axis < len(v.shape) && c.integer("allowzero", 0) == 0 {
			lengths[axis] = int64(v.shape[axis])
		}
	}
	free := slices.Index(lengths, -1)
	if free >= 0 {
		lengths[free] = 1
	}
	s, err := shapeOf(lengths)
	if err != nil {
		return nil, err
	}
	if free >= 0 && s.size() > 0 {
		s[free] = v.shape.size() / s.size()
	}
	return v.shaped(s)
}

func (c call) flatten() (*value, error) {
	v, axis := c.args[0], c.integer("axis", 1)
	split, err := axisOf(axis, len(v.shape))
	if axis == int64(len(v.shape)) {
		split = len(v.shape)
	} else if err != nil {
		return nil, err
	}
	return v.shaped(shape{v.shape[:split].size(), v.shape[split:].size()})
}

func (c call) squeeze() (*value, error) {
	v := c.args[0]
	listed, err := c.integers(1, "axes")
	if err != nil {
		return nil, err
	}
	if listed != nil && len(listed) == 0 {
		return nil, errors.New("its list of axes is empty, which runtimes read in different ways: name the axes, or leave the list out")
	}
	axes, err := axesOf(listed, len(v.shape))
	if err != nil {
		return nil, err
	}
	var s shape
	for axis, length := range v.shape {
		if !slices.Contains(axes, axis) && (listed != nil || length != 1) {
			s = append(s, length)
		}
	}
	return v.shaped(s)
}

func (c call) unsqueeze() (*value, error) {
	v := c.args[0]
	listed, err := c.integers(1, "axes")
	if err != nil {
		return nil, err
	} else if listed == nil {
		return nil, errors.New("it names no axes")
	}
	axes, err := axesOf(listed, len(v.shape)+len(listed))
	if err != nil {
		return nil, err
	}
	s := slices.Clone(v.shape)
	for _, axis := range slices.Sorted(slices.Values(axes)) {
		s = slices.Insert(s, axis, 1)
	}
	return v.shaped(s)
}
