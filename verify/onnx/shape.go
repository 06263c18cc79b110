package onnx

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// shape is the length of each axis of a tensor. The last axis varies fastest.
type shape []int

// mostElements keeps the product of any two sizes within an int. The limit on weights is far lower.
const mostElements = math.MaxInt32

// shapeOf checks the lengths of a tensor's axes.
func shapeOf[T int | int64](lengths []T) (shape, error) {
	if len(lengths) > mostAxes {
		return nil, errTooManyAxes
	}
	s := make(shape, len(lengths))
	size := 1.0
	for axis, length := range lengths {
		size *= float64(max(length, 1))
		if length < 0 {
			return nil, fmt.Errorf("its shape %v has a negative length", lengths)
		}
		if size >= mostElements {
			return nil, fmt.Errorf("its shape %v is past the limit on weights", lengths)
		}
		s[axis] = int(length)
	}
	return s, nil
}

var errTooManyAxes = fmt.Errorf("it has more than the limit of %d axes", mostAxes)

// ones returns a shape of that many axes of length 1.
func ones(rank int) shape { return slices.Repeat(shape{1}, rank) }

// span returns first, first + 1, ..., up to but not including end.
func span(first, end int) (numbers []int) {
	for k := first; k < end; k++ {
		numbers = append(numbers, k)
	}
	return numbers
}

// place is the index of an element along each axis.
type place [mostAxes]int

func (s shape) placeOf(i int) (p place) {
	for axis, length := range slices.Backward(s) {
		p[axis] = i % length
		i /= length
	}
	return p
}

func (s shape) positionOf(p place) (i int) {
	for axis, length := range s {
		i = i*length + p[axis]
	}
	return i
}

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
func axisOf(axis, rank int) (int, error) {
	if axis < -rank || axis >= rank {
		return 0, fmt.Errorf("there is no axis %d among %d", axis, rank)
	}
	return (axis + rank) % rank, nil
}

// axesOf is axisOf for a list, in which none may come twice.
func axesOf(listed []int, rank int) (axes []int, err error) {
	for _, a := range listed {
		axis, err := axisOf(a, rank)
		if err != nil {
			return nil, err
		}
		if slices.Contains(axes, axis) {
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
		at := &both[len(a)-len(b)+k]
		if *at == 1 {
			*at = length
		} else if length != 1 && length != *at {
			return nil, fmt.Errorf("the shapes %v and %v do not fit", a, b)
		}
	}
	return both, nil
}
