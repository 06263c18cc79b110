package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"approx/eval"
)

// The operators that slide a window over the axes after the batch and the channels.

// window has an entry for each of those axes.
type window struct {
	input, kernel, output             shape
	strides, dilations, before, after []int
	// isTransposed swaps the roles: the window slides over the output, and is placed once for each input.
	isTransposed bool
}

// window reads the attributes that all these operators share. kernel is nil if only they give it.
func (c *call) window(kernel shape, isTransposed bool) (w window, err error) {
	x := c.args[0]
	if len(x.shape) < 3 {
		return w, fmt.Errorf("it takes a batch, channels and at least one more axis, not the shape %v", x.shape)
	}
	rank := len(x.shape) - 2
	list := func(name string, otherwise []int, least int) []int {
		listed, listErr := c.integers(noInput, name)
		if listed == nil {
			listed = otherwise
		}
		if len(listed) != len(otherwise) || len(listed) > 0 && (slices.Min(listed) < least || slices.Max(listed) > longestWindow) {
			listErr = fmt.Errorf("its %s, %v, do not suit the shape %v", name, listed, x.shape)
		}
		err = cmp.Or(err, listErr)
		return listed
	}
	if kernel == nil {
		kernel = make(shape, rank)
	} else if len(kernel) != rank || !slices.Equal(list("kernel_shape", kernel, 1), kernel) {
		return w, fmt.Errorf("its kernel, %v, does not suit the shape %v", kernel, x.shape)
	}
	w = window{input: x.shape[2:], isTransposed: isTransposed}
	w.kernel = list("kernel_shape", kernel, 1)
	w.strides = list("strides", ones(rank), 1)
	w.dilations = list("dilations", ones(rank), 1)
	pads := list("pads", make([]int, 2*rank), 0)
	extra := list("output_padding", make([]int, rank), 0)
	if err == nil {
		_, err = shapeOf(w.kernel)
	}
	if err != nil {
		return w, err
	}
	w.before, w.after = pads[:rank], pads[rank:]
	for axis := range rank {
		if extra[axis] >= w.strides[axis] {
			err = fmt.Errorf("its output_padding, %v, must be less than its strides", extra)
		}
		err = cmp.Or(err, w.padAutomatically(axis, c.text("auto_pad", "NOTSET")))
		w.output = append(w.output, w.outputLength(axis, c.isSet("ceil_mode"))+extra[axis])
	}
	if err == nil && slices.Min(w.output) < 1 {
		err = fmt.Errorf("its window is larger than the shape %v", x.shape)
	}
	return w, err
}

// longestWindow keeps a window's arithmetic within an int.
const longestWindow = 1 << 28

// extent is how far the window reaches along an axis.
func (w *window) extent(axis int) int { return (w.kernel[axis]-1)*w.dilations[axis] + 1 }

func (w *window) padAutomatically(axis int, mode string) error {
	length, stride := w.input[axis], w.strides[axis]
	total := max((length+stride-1)/stride*stride-stride+w.extent(axis)-length, 0)
	switch {
	case mode == "NOTSET" || mode == "":
		return nil
	case mode == "VALID":
		total = 0
	case mode != "SAME_UPPER" && mode != "SAME_LOWER", w.isTransposed, w.dilations[axis] != 1, w.extent(axis) < stride:
		return fmt.Errorf("its auto_pad %s cannot be read with this window: give it pads", quoted(mode))
	}
	w.before[axis] = total / 2
	if mode == "SAME_LOWER" {
		w.before[axis] = total - total/2
	}
	w.after[axis] = total - w.before[axis]
	return nil
}

func (w *window) outputLength(axis int, roundsUp bool) int {
	length, stride := w.input[axis], w.strides[axis]
	padding := w.before[axis] + w.after[axis]
	if w.isTransposed {
		return (length-1)*stride + w.extent(axis) - padding
	}
	room := length + padding - w.extent(axis)
	if room < 0 {
		return 0
	}
	places := room/stride + 1
	if roundsUp && room%stride != 0 && places*stride < length+w.before[axis] { // a last window must start inside
		places++
	}
	return places
}

// taps yields the positions in the input and in the kernel that meet at a position of the output. Padding has none.
func (w *window) taps(output int) iter.Seq2[int, int] {
	return func(yield func(input, kernel int) bool) {
		at := w.output.placeOf(output)
		for kernel := range w.kernel.size() {
			p := w.kernel.placeOf(kernel)
			isInside := true
			for axis, length := range w.input {
				reach := p[axis]*w.dilations[axis] - w.before[axis]
				p[axis] = at[axis]*w.strides[axis] + reach
				if w.isTransposed {
					p[axis] = (at[axis] - reach) / w.strides[axis]
					isInside = isInside && (at[axis]-reach)%w.strides[axis] == 0
				}
				isInside = isInside && p[axis] >= 0 && p[axis] < length
			}
			if isInside && !yield(w.input.positionOf(p), kernel) {
				return
			}
		}
	}
}

func (c *call) conv() *value          { return c.convolution(false) }
func (c *call) convTranspose() *value { return c.convolution(true) }

// convolution has weights of the shape [outputs, inputs of a group, kernel...]; transposed, [inputs, outputs of a group, kernel...].
func (c *call) convolution(isTransposed bool) *value {
	x, weights := c.args[0], c.args[1]
	if len(weights.shape) < 3 {
		return failf("the shapes %v and %v do not fit", x.shape, weights.shape)
	}
	w, err := c.window(weights.shape[2:], isTransposed)
	if err != nil {
		return failed(err)
	}
	groups := max(c.index("group", 1), 1)
	outputsEach, inputsEach := weights.shape[0]/groups, weights.shape[1]
	if isTransposed {
		outputsEach, inputsEach = inputsEach, outputsEach
	}
	switch {
	case weights.shape[0]%groups != 0 || x.shape[1] != groups*inputsEach:
		return failf("the shapes %v and %v do not fit", x.shape, weights.shape)
	case c.batched(weights):
		return failed(errMixesPoints)
	}
	channels := groups * outputsEach
	plane, taps := w.input.size(), w.kernel.size()
	s := slices.Concat(shape{x.shape[0], channels}, w.output)
	y := c.reduced(s, sumOf, inputsEach*taps, func(i int, terms []term) []term {
		image, channel := i/w.output.size()/channels, i/w.output.size()%channels
		first := channel / outputsEach * inputsEach
		for input, tap := range w.taps(i % w.output.size()) {
			for k := range inputsEach {
				filter := channel*inputsEach + k
				if isTransposed {
					filter = (first+k)*outputsEach + channel%outputsEach
				}
				terms = append(terms, term{(image*x.shape[1]+first+k)*plane + input, filter*taps + tap})
			}
		}
		return terms
	}, x, weights)
	if c.arg(2) == nil {
		return y
	}
	return c.apply(eval.Add, y, c.perChannel(c.args[2]))
}

// pool reduces each window of each channel.
func (c *call) pool(by reduction) (*value, window) {
	x := c.args[0]
	w, err := c.window(nil, false)
	for axis := 0; err == nil && axis < len(w.input); axis++ {
		if max(w.before[axis], w.after[axis]) >= w.kernel[axis] || w.dilations[axis] > w.input[axis] {
			err = errors.New("a window may lie wholly in its padding")
		}
	}
	if err != nil {
		return failed(err), w
	}
	return c.reduced(slices.Concat(x.shape[:2], w.output), by, w.kernel.size(), func(i int, terms []term) []term {
		for input := range w.taps(i % w.output.size()) {
			terms = append(terms, term{first: i/w.output.size()*w.input.size() + input})
		}
		return terms
	}, x), w
}

func (c *call) maxPool() *value {
	largest, _ := c.pool(largestOf)
	return largest
}

func (c *call) averagePool() *value {
	sums, w := c.pool(sumOf)
	if sums.err != nil {
		return sums
	}
	countsPads := c.isSet("count_include_pad")
	if countsPads && c.isSet("ceil_mode") {
		return failf("it has both ceil_mode and count_include_pad, which runtimes read in different ways")
	}
	if countsPads {
		return c.apply(eval.Div, sums, c.number(float64(w.kernel.size())))
	}
	return c.apply(eval.Div, sums, c.list(w.output, float64Type, func(i int) (count float64) {
		for range w.taps(i) {
			count++
		}
		return count
	}))
}
