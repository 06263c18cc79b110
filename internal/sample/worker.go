package sample

import (
	"cmp"
	"slices"
	"sync"

	"approx/eval/fast"
	"approx/eval/simd"
	"approx/internal/measure"
)

// worker holds one goroutine's buffers. Workers are pooled, so that a run of many
// small specs allocates them once.
type worker struct {
	evaluator fast.Evaluator
	loaded    fast.Program
	patch     fast.Patch  // of the current leaf, if it has smooth terms
	columns   [][]float64 // the evaluator's inputs, cut to the batch
	stream    measure.Stream
	drawn     []float64 // a whole leaf's points and values, where they cannot be streamed

	sum, scratch, weights, factor, term [fast.BatchSize + 1]float64

	peaks   podium
	highest heldBatch
}

var workers = sync.Pool{New: func() any { return new(worker) }}

func (w *worker) release() {
	w.loaded, w.peaks = fast.Program{}, w.peaks[:0]
	workers.Put(w)
}

// inputs readies a batch of n points for p, and returns its columns to be filled.
func (w *worker) inputs(p fast.Program, n int) [][]float64 {
	if w.loaded != p {
		w.evaluator.Load(p)
		w.loaded = p
	}
	w.columns = w.columns[:0]
	for axis := range p.Dim() {
		w.columns = append(w.columns, w.evaluator.Input(axis)[:n])
	}
	return w.columns
}

// evaluate returns the values at the batch in the inputs, which lies in the current leaf r.
func (w *worker) evaluate(r *region) []float64 {
	values := w.evaluator.Run(len(w.columns[0]))
	if r.smooth != nil {
		values = append(w.sum[:0], values...) // they may be one of the inputs
		w.patch.AddTo(values, w.columns)
	}
	return values
}

// observe checks a batch of the current leaf and keeps track of its peak.
func (w *worker) observe(c *checker, values []float64, columns [][]float64) (simd.Moments, error) {
	m, err := c.check(values, columns, w.highest.value)
	if err == nil && m.MaxAbs > w.highest.value {
		w.highest.value = m.MaxAbs
		if w.peaks.admits(m.MaxAbs, w.highest.leaf) {
			w.highest.hold(values, columns)
		}
	}
	return m, err
}

// beginLeaf fits the leaf's patch, and starts the search for its peak.
func (w *worker) beginLeaf(r *region) {
	if r.smooth != nil {
		w.patch.Fit(r.smooth, r.box)
	}
	w.highest.value, w.highest.leaf, w.highest.data = -1, r.first, w.highest.data[:0]
}

func (w *worker) endLeaf(dim int) {
	h := &w.highest
	if len(h.data) > 0 {
		w.peaks.enter(peak{value: h.value, position: h.leaf, at: h.point(dim)})
	}
}

// heldBatch is a copy of the batch that holds a leaf's peak. Copying is far
// cheaper than finding the peak's index, which is done once a leaf.
type heldBatch struct {
	value float64
	leaf  int64
	data  []float64 // the values, then each column
}

func (h *heldBatch) hold(values []float64, columns [][]float64) {
	h.data = append(h.data[:0], values...)
	for _, column := range columns {
		h.data = append(h.data, column...)
	}
}

func (h *heldBatch) point(dim int) []float64 {
	n := len(h.data) / (dim + 1)
	i := indexOfAbs(h.data[:n], h.value)
	x := make([]float64, dim)
	for axis := range x {
		x[axis] = h.data[(axis+1)*n+i]
	}
	return x
}

// peak is a high point. Its position breaks ties, so that peaks have one order
// whichever worker found them.
type peak struct {
	value    float64
	position int64
	at       []float64
	// run is where to look for a peak whose place is not known yet.
	run *sweptRun
}

func comparePeaks(a, b peak) int {
	return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(a.position, b.position))
}

// podium holds the best few peaks, best first.
type podium []peak

const podiumSize = 6

func (p podium) admits(value float64, position int64) bool {
	return len(p) < podiumSize || comparePeaks(peak{value: value, position: position}, p[podiumSize-1]) < 0
}

func (p *podium) enter(k peak) {
	i, _ := slices.BinarySearchFunc(*p, k, comparePeaks)
	*p = slices.Insert(*p, i, k)
	*p = (*p)[:min(len(*p), podiumSize)]
}
