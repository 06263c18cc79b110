package onnx

import (
	"errors"
	"fmt"
	"slices"
)

// shape is the length of each axis of a tensor. The last axis varies fastest.
type shape []int

func (s shape) size() int {
	size := 1
	for _, length := range s {
		size *= length
	}
	return size
}

func (s shape) strides() []int {
	strides := make([]int, len(s))
	for axis := range s {
		strides[axis] = s[axis+1:].size()
	}
	return strides
}

// axisOf turns an axis that may count from the end into one of rank axes.
func axisOf(axis int64, rank int) (int, error) {
	if axis < int64(-rank) || axis >= int64(rank) {
		return 0, fmt.Errorf("there is no axis %d among %d", axis, rank)
	}
	return (int(axis) + rank) % rank, nil
}

// axesOf is axisOf for a list, in which none may come twice.
func axesOf(listed []int64, rank int) (axes []int, err error) {
	for _, a := range listed {
		axis, err := axisOf(a, rank)
		if err != nil {
			return nil, err
		} else if slices.Contains(axes, axis) {
			return nil, errors.New("an axis is named twice")
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

// strided returns the map from a position in s to offset + Σ index·stride.
func (s shape) strided(offset int, strides []int) func(i int) int {
	var lengths, steps []int
	for axis, length := range slices.Backward(s) {
		if length > 1 {
			lengths, steps = append(lengths, length), append(steps, strides[axis])
		}
	}
	return func(i int) int {
		at := offset
		for k, length := range lengths {
			at, i = at+i%length*steps[k], i/length
		}
		return at
	}
}

// stretch returns the map from a position in to, a shape that s broadcasts to, to one in s.
func (s shape) stretch(to shape) func(i int) int {
	if slices.Equal(s, to) {
		return func(i int) int { return i }
	}
	strides := make([]int, len(to))
	for axis, stride := range s.strides() {
		if s[axis] > 1 {
			strides[len(to)-len(s)+axis] = stride
		}
	}
	return to.strided(0, strides)
}

// broadcast returns the shape of an elementwise result, by NumPy's rules.
func broadcast(a, b shape) (shape, error) {
	if len(a) < len(b) {
		a, b = b, a
	}
	both := slices.Clone(a)
	for k, length := range b {
		if at := &both[len(a)-len(b)+k]; *at == 1 {
			*at = length
		} else if length != 1 && length != *at {
			return nil, fmt.Errorf("the shapes %v and %v do not fit", a, b)
		}
	}
	return both, nil
}
