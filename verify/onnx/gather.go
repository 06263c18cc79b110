package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// The operators that read or write elements at indices, which must be constants.

// indices checks indices into axes of these lengths, which they take in turn, and counts them all from the start.
func (r *reader) indices(v *value, lengths ...int) (at func(i int) int, err error) {
	written, err := r.wholeNumbers(v, "indices")
	if err != nil {
		return nil, err
	}
	if !r.spend(float64(v.size)) {
		return nil, r.err
	}
	for i := range v.size {
		length := lengths[i%len(lengths)]
		if written(i) < -length || written(i) >= length {
			return nil, fmt.Errorf("an index lies outside its axis of length %d", length)
		}
	}
	return func(i int) int {
		length := lengths[i%len(lengths)]
		return (written(i) + length) % length
	}, nil
}

func (c *call) gather() *value { return c.gathered(c.args[0], c.args[1], c.index("axis", 0)) }

func (r *reader) gathered(v, indices *value, axis int) *value {
	err := firstError(v, indices)
	if err == nil {
		axis, err = r.along(axis, v)
	}
	if err != nil {
		return failed(err)
	}
	length := v.shape[axis]
	index, err := r.indices(indices, length)
	if err != nil {
		return failed(err)
	}
	inner := v.shape[axis+1:].size()
	return r.pickedFrom(v, slices.Concat(v.shape[:axis], indices.shape, v.shape[axis+1:]), func(i int) int {
		return (i/inner/indices.size*length+index(i/inner%indices.size))*inner + i%inner
	})
}

// addressing is some elements of a tensor, which indices name.
type addressing struct {
	shape    shape
	position func(i int) int
}

// alongOneAxis addresses an element for each index: the one at the index's own place, but for one axis.
func (c *call) alongOneAxis() (addressing, error) {
	v, indices := c.args[0], c.args[1]
	axis, err := axisOf(c.index("axis", 0), len(v.shape))
	if err != nil {
		return addressing{}, err
	}
	fits := len(indices.shape) == len(v.shape)
	for k := 0; fits && k < len(v.shape); k++ {
		fits = k == axis || indices.shape[k] <= v.shape[k]
	}
	if !fits {
		return addressing{}, fmt.Errorf("the shapes %v and %v do not fit", v.shape, indices.shape)
	}
	index, err := c.indices(indices, v.shape[axis])
	return addressing{indices.shape, func(i int) int {
		p := indices.shape.placeOf(i)
		p[axis] = index(i)
		return v.shape.positionOf(p)
	}}, err
}

// alongFirstAxes addresses a block for each row of indices, which has an index for each of the first axes.
func (c *call) alongFirstAxes() (addressing, error) {
	v, indices := c.args[0], c.args[1]
	shared := c.index("batch_dims", 0)
	last := len(indices.shape) - 1
	if shared < 0 || shared > last || indices.shape[last] == 0 || shared+indices.shape[last] > len(v.shape) ||
		!slices.Equal(v.shape[:shared], indices.shape[:shared]) {
		return addressing{}, fmt.Errorf("the shapes %v and %v do not fit", v.shape, indices.shape)
	}
	lengths := v.shape[shared:][:indices.shape[last]]
	block := v.shape[shared+len(lengths):]
	rowsEach := indices.shape[shared:last].size()
	index, err := c.indices(indices, lengths...)
	return addressing{slices.Concat(indices.shape[:last], block), func(i int) int {
		row := i / block.size()
		position := row / rowsEach
		for k, length := range lengths {
			position = position*length + index(row*len(lengths)+k)
		}
		return position*block.size() + i%block.size()
	}}, err
}

func (c *call) gatherElements() *value  { return c.readAt(c.alongOneAxis()) }
func (c *call) gatherND() *value        { return c.readAt(c.alongFirstAxes()) }
func (c *call) scatterElements() *value { return c.writeAt(c.alongOneAxis()) }
func (c *call) scatterND() *value       { return c.writeAt(c.alongFirstAxes()) }

func (c *call) refuseBatch() error {
	if slices.ContainsFunc(c.args, c.batched) {
		return errMixesPoints
	}
	return nil
}

func (c *call) readAt(a addressing, err error) *value {
	err = cmp.Or(err, c.refuseBatch())
	if err != nil {
		return failed(err)
	}
	return c.pickedFrom(c.args[0], a.shape, a.position)
}

func (c *call) writeAt(a addressing, err error) *value {
	v, updates := c.args[0], c.args[2]
	err = cmp.Or(err, c.refuseBatch())
	reduction := c.text("reduction", "none")
	switch {
	case err != nil:
		return failed(err)
	case reduction != "none":
		return failf("its reduction %s cannot be read", quoted(reduction))
	case !slices.Equal(updates.shape, a.shape):
		return failf("the shapes %v and %v do not fit", updates.shape, a.shape)
	case !c.spend(float64(mapCost * updates.size)):
		return failed(c.err)
	}
	written := make(map[int]int, updates.size)
	for i := range updates.size {
		written[a.position(i)] = i
	}
	if len(written) < updates.size {
		return failed(errors.New("it writes one element twice, and runtimes differ over which value stays"))
	}
	return c.made(v.shape, picked(func(i int) (int, int) {
		update, isWritten := written[i]
		if isWritten {
			return 1, update
		}
		return 0, i
	}), v, updates)
}

// mapCost is the memory of an entry of a map, in elements of an array.
const mapCost = 4
