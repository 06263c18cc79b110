package onnx

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"approx/eval"
)

// The operators that sum products. Each is a contraction, as Einsum writes one.

// labelled is a tensor with a label for each axis.
type labelled struct {
	*value
	labels []int
}

// contract sums the product of one or two factors over the labels that kept does not list.
func (r *reader) contract(kept []int, factors ...labelled) *value {
	return r.reduceLabelled(sumOf, kept, factors...)
}

func (r *reader) reduceLabelled(by reduction, kept []int, factors ...labelled) *value {
	lengths, dropped, err := r.lengthsOf(kept, factors)
	if err != nil {
		return failed(err)
	}
	shapeAlong := func(labels []int) (s shape) {
		for _, label := range labels {
			s = append(s, lengths[label])
		}
		return s
	}
	outer := shapeAlong(kept)
	inner, err := shapeOf(shapeAlong(dropped))
	if err != nil {
		return failed(err)
	}
	if inner.size() == 0 && by != sumOf {
		return failf("it reduces an axis that is empty")
	}
	var starts, steps [2]func(i int) int
	var args []*value
	for k := range starts {
		f := factors[min(k, len(factors)-1)]
		starts[k] = outer.strided(0, f.strides(kept))
		steps[k] = inner.strided(0, f.strides(dropped))
	}
	for _, f := range factors {
		args = append(args, f.value)
		if f.elements.isInteger() && f.varies {
			return failf("it works on %v, and only float32 and float64 can depend on the input", f.elements)
		}
	}
	offsets := sync.OnceValue(func() []term {
		offsets := make([]term, inner.size())
		for k := range offsets {
			offsets[k] = term{steps[0](k), steps[1](k)}
		}
		return offsets
	})
	return r.reduced(outer, by, inner.size(), func(i int, terms []term) []term {
		first, second := starts[0](i), starts[1](i)
		for _, offset := range offsets() {
			terms = append(terms, term{first + offset.first, second + offset.second})
		}
		return terms
	}, args...)
}

// reduced returns a tensor each of whose elements combines at most length terms.
func (r *reader) reduced(s shape, by reduction, length int, terms func(i int, terms []term) []term, args ...*value) *value {
	v := r.made(s, reduced{reduction: by, length: length, terms: terms}, args...)
	if v.err == nil && !v.varies && v.elements == int32Type && !r.isSmall(v) { // a runtime may have wrapped around
		return failf("its integers are out of the range that can be read")
	}
	return v
}

// lengthsOf returns the length of each label, and the labels that are not kept. An axis of length 1 is broadcast.
func (r *reader) lengthsOf(kept []int, factors []labelled) (lengths map[int]int, dropped []int, err error) {
	lengths = map[int]int{}
	isBatched := false
	for _, f := range factors {
		if f.err != nil {
			return nil, nil, f.err
		}
		isBatched = isBatched || r.batched(f.value)
		for axis, label := range f.labels {
			length, isKnown := lengths[label]
			switch {
			case !isKnown && !slices.Contains(kept, label):
				dropped = append(dropped, label)
			case isKnown && length != 1 && f.shape[axis] != 1 && f.shape[axis] != length:
				return nil, nil, fmt.Errorf("the shapes %v and %v do not fit", factors[0].shape, f.shape)
			}
			if !isKnown || length == 1 {
				lengths[label] = f.shape[axis]
			}
		}
	}
	if isBatched && (len(kept) == 0 || slices.ContainsFunc(factors, func(f labelled) bool { return !f.linesUpWithBatch(kept[0]) })) {
		return nil, nil, errMixesPoints
	}
	return lengths, dropped, nil
}

// linesUpWithBatch reports whether the label is the first axis, and no other, of a factor that varies, and no real axis of a constant.
func (f labelled) linesUpWithBatch(batch int) bool {
	for axis, label := range f.labels {
		if (label == batch && f.shape[axis] > 1) != (f.varies && axis == 0) {
			return false
		}
	}
	return true
}

// strides returns how far the factor's position moves for a step along each label.
func (f labelled) strides(labels []int) []int {
	strides := make([]int, len(labels))
	for axis, stride := range f.shape.strides() {
		k := slices.Index(labels, f.labels[axis])
		if k >= 0 && f.shape[axis] > 1 {
			strides[k] += stride
		}
	}
	return strides
}

// The labels of a product of matrices. Those of the axes before them count down from −1.
const rowLabel, sharedLabel, columnLabel = 0, 1, 2

func (c *call) matMul() *value {
	a, b := c.args[0], c.args[1]
	if len(a.shape) == 0 || len(b.shape) == 0 || a.shape[len(a.shape)-1] != b.shape[max(len(b.shape)-2, 0)] {
		return failf("the shapes %v and %v do not fit", a.shape, b.shape)
	}
	kept := span(2-max(len(a.shape), len(b.shape)), 0)
	left := append(span(2-len(a.shape), 0), sharedLabel)
	right := append(span(2-len(b.shape), 0), sharedLabel)
	if len(a.shape) > 1 {
		left = slices.Insert(left, len(left)-1, rowLabel)
		kept = append(kept, rowLabel)
	}
	if len(b.shape) > 1 {
		right = append(right, columnLabel)
		kept = append(kept, columnLabel)
	}
	return c.contract(kept, labelled{a, left}, labelled{b, right})
}

// gemm is alpha·A·B + beta·C, where A and B may be transposed.
func (c *call) gemm() *value {
	a := labelled{c.args[0], []int{rowLabel, sharedLabel}}
	b := labelled{c.args[1], []int{sharedLabel, columnLabel}}
	if len(a.shape) > 2 && !c.isSet("transA") { // MATLAB gives it an image
		a.value = c.asMatrix(a.value, 1)
	}
	if c.isSet("transA") {
		slices.Reverse(a.labels)
	}
	if c.isSet("transB") {
		slices.Reverse(b.labels)
	}
	if len(a.shape) != 2 || len(b.shape) != 2 || a.shape[slices.Index(a.labels, sharedLabel)] != b.shape[slices.Index(b.labels, sharedLabel)] {
		return failf("the shapes %v and %v do not fit", c.args[0].shape, b.shape)
	}
	product := c.times(c.contract([]int{rowLabel, columnLabel}, a, b), c.float("alpha", 1))
	if c.arg(2) == nil {
		return product
	}
	return c.apply(eval.Add, product, c.times(c.args[2], c.float("beta", 1)))
}

// einsum takes its factors from left to right, and sums over a label as soon as nothing later has it.
func (c *call) einsum() *value {
	factors, result, err := c.equation()
	if err != nil {
		return failf("its equation %s cannot be read: %w", quoted(c.text("equation", "")), err)
	}
	total := factors[0]
	if len(factors) == 1 {
		return c.contract(result, total)
	}
	for k := 1; k < len(factors)-1; k++ {
		var kept []int
		for _, label := range slices.Concat(total.labels, factors[k].labels) {
			isLater := slices.ContainsFunc(factors[k+1:], func(f labelled) bool { return slices.Contains(f.labels, label) })
			if (isLater || slices.Contains(result, label)) && !slices.Contains(kept, label) {
				kept = append(kept, label)
			}
		}
		total = labelled{c.contract(kept, total, factors[k]), kept}
	}
	return c.contract(result, total, factors[len(factors)-1])
}

// equation labels Einsum's inputs and its result. A letter is its own label, and those of "..." count down from −1.
func (c *call) equation() (factors []labelled, result []int, err error) {
	left, right, isExplicit := strings.Cut(strings.ReplaceAll(c.text("equation", ""), " ", ""), "->")
	terms := strings.Split(left, ",")
	if len(terms) != len(c.args) || len(c.attribute("equation").text) > longestName {
		return nil, nil, errors.New("it needs a term for each input")
	}
	uses := map[int]int{}
	dots := 0
	for k, text := range terms {
		rank := len(c.args[k].shape)
		own := max(rank-len(strings.Replace(text, "...", "", 1)), 0)
		labels, ok := labelsOf(text, own)
		if !ok || len(labels) != rank {
			return nil, nil, fmt.Errorf("its input %d has %d axes", k+1, rank)
		}
		for _, label := range labels {
			uses[label]++
		}
		dots = max(dots, own)
		factors = append(factors, labelled{c.args[k], labels})
	}
	if !isExplicit {
		right = "..."
		for letter := 'A'; letter <= 'z'; letter++ {
			if uses[int(letter)] == 1 {
				right += string(letter)
			}
		}
	}
	result, ok := labelsOf(right, dots)
	for k, label := range result {
		ok = ok && uses[label] > 0 && !slices.Contains(result[:k], label)
	}
	if !ok {
		return nil, nil, errors.New("each letter of its result must be in an input, and come once")
	}
	return factors, result, nil
}

// labelsOf reads one term of an equation, in which "..." stands for so many axes.
func labelsOf(text string, dots int) (labels []int, ok bool) {
	before, after, hasDots := strings.Cut(text, "...")
	for _, letter := range before + after {
		if (letter < 'a' || letter > 'z') && (letter < 'A' || letter > 'Z') {
			return nil, false
		}
		labels = append(labels, int(letter))
	}
	if hasDots {
		labels = slices.Insert(labels, len(before), span(-dots, 0)...)
	}
	return labels, true
}
