package sample

import (
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/floating"
)

const (
	// flatness is the relative difference below which a peak counts as reached.
	flatness = 1e-11
	// firstRadius is a climb's first reach, as a share of the domain. It is no
	// simple fraction, so that it does not alias a periodic error.
	firstRadius = math.Phi / 43
	// refineWork bounds the climbs, in the units of Program.Cost.
	refineWork = 1 << 30
)

// Refine returns the largest |p| that it finds by climbing from the starts, and
// where. In one variable it also tries both sides of every kink and jump and the
// pieces between them, and reaches a peak to about 1e-9 or better. In more it is
// a pattern search, which may stall on a narrow ridge.
//
// A point where rounding leaves the side of a jump open never counts.
func Refine(ctx context.Context, p *eval.Program, domain eval.Box, starts [][]float64) (value float64, at []float64, err error) {
	w := workers.Get().(*worker)
	defer w.release()
	r := &refiner{checker: checker{ctx: ctx, program: p, domain: domain}, worker: w, whole: fast.Of(p).Specialise(domain)}
	if err = r.refine(starts); err == nil && bound.Of(p).Open(r.best.at...) {
		r.wary = true
		err = r.refine(starts)
	}
	if err != nil {
		return 0, nil, err
	}
	return r.best.value, r.best.at, nil
}

type refiner struct {
	checker
	worker *worker
	// whole is specialised to the domain, and local, if there is one, to near.
	whole, local fast.Program
	near         eval.Box
	work         int64
	best         peak
}

func (r *refiner) refine(starts [][]float64) error {
	r.best, r.work, r.local = peak{value: -1}, 0, fast.Program{}
	peaks, err := r.survey(starts)
	if err != nil {
		return err
	}
	highest := peaks[0]
	err = r.climbFrom(peaks)
	if err != nil || !r.wasRounding(highest) {
		return err
	}
	return r.climbFrom(r.surveyAccurately(starts))
}

// wasRounding reports whether a start owed its height to cancellation. It may then have hidden the true peaks.
func (r *refiner) wasRounding(k peak) bool {
	return k.value > 2*r.best.value && math.Abs(fast.Of(r.program).Plain(k.at...)) > 2*r.best.value
}

// surveyAccurately takes the highest of a few points all over the domain as the best, if it is, and returns it as a start.
func (r *refiner) surveyAccurately(starts [][]float64) []peak {
	const mostPoints, mostWork = 32, 1 << 17
	var highest []peak
	points := r.domain.Diagonal()
	for k := range mostPoints {
		points = append(points, r.domain.Scattered(k+1))
		if k < len(starts) && len(starts[k]) == len(r.domain) {
			points = append(points, slices.Clone(starts[k]))
		}
	}
	for _, x := range points[:min(len(points), max(3, mostWork/r.program.Len()))] {
		value := math.Abs(fast.Of(r.program).Accurate(x...))
		if value > r.best.value && floating.Finite(value) && !bound.Of(r.program).Open(x...) {
			r.best = peak{value: value, at: x}
			highest = []peak{{value: value, at: slices.Clone(x)}}
		}
	}
	return highest
}

func (r *refiner) climbFrom(peaks []peak) (err error) {
	for _, k := range peaks {
		if len(r.domain) == 1 {
			err = r.zoom(&k)
		} else {
			err = r.climb(&k)
		}
		if err == nil && k.value > r.best.value {
			err = r.confirm(k)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// survey returns the points worth climbing from, best first.
func (r *refiner) survey(starts [][]float64) (peaks []peak, err error) {
	var best podium
	starts = slices.DeleteFunc(slices.Clone(starts), func(x []float64) bool { return len(x) != len(r.domain) })
	if len(starts) == 0 {
		starts = [][]float64{r.domain.Centre()}
	}
	for batch := range slices.Chunk(starts, fast.BatchSize) {
		columns := r.worker.inputs(r.whole, len(batch))
		for i, x := range batch {
			for axis, column := range columns {
				column[i] = x[axis]
			}
		}
		values, _, err := r.evaluate(columns, -1)
		if err != nil {
			return nil, err
		}
		for i, v := range values {
			best.enter(peak{value: math.Abs(v), at: row(nil, columns, i)})
		}
	}
	if len(r.domain) == 1 {
		if peaks, err = r.scanPieces(); err != nil {
			return nil, err
		}
	}
	peaks = append(peaks, best...)
	slices.SortStableFunc(peaks, comparePeaks)
	return peaks, nil
}

// evaluate runs the batch in the worker's inputs, and returns its values and the
// index of the largest.
func (r *refiner) evaluate(columns [][]float64, trusted float64) (values []float64, largest int, err error) {
	values = r.worker.evaluator.Run(len(columns[0]))
	r.work += int64(len(values)) * int64(r.worker.loaded.Cost())
	m, err := r.check(values, columns, trusted)
	return values, indexOfAbs(values, m.MaxAbs), err
}

// confirm takes a peak as the best if the original program agrees.
func (r *refiner) confirm(k peak) error {
	if r.wary && bound.Of(r.program).Open(k.at...) {
		_, at := r.beside(k.at)
		if at != nil {
			k.at = at
		}
	}
	k.value = fast.Of(r.program).Accurate(k.at...)
	if !floating.Finite(k.value) { // a weighted error may be all rounding, and yet have a value
		span, defined := bound.Of(r.program).Enclose(k.at...)
		if defined != eval.Defined || !span.IsFinite() {
			return &eval.UndefinedError{At: k.at}
		}
		k.value = span.Mig()
	}
	k.value = math.Abs(k.value)
	if k.value > r.best.value {
		r.best = k
	}
	return nil
}

// isDone reports whether to leave a peak, given how far the points around it lie below.
func (r *refiner) isDone(k *peak, drop float64) bool {
	isOutclassed := drop < k.value/100 && k.value+4*drop < r.best.value
	return drop <= flatness*k.value || isOutclassed || r.work > refineWork
}

// around returns a program that is valid within a radius of x, as a share of the
// domain. A long one is specialised once the radius is small.
func (r *refiner) around(x []float64, radius float64) fast.Program {
	const longProgram, smallRadius, room = 256, 1.0 / 256, 8
	if r.whole.Cost() < longProgram {
		return r.whole
	}
	if r.local != (fast.Program{}) && r.isNear(x, radius) {
		return r.local
	}
	if radius > smallRadius {
		return r.whole
	}
	r.near = r.near[:0]
	for axis := range x {
		r.near = append(r.near, r.window(x, axis, room*max(radius, smallRadius/room)))
	}
	r.local = r.whole.Specialise(r.near.Clone())
	r.work += int64(specialiseWork(r.whole))
	return r.local
}

func (r *refiner) isNear(x []float64, radius float64) bool {
	for axis, side := range r.near {
		w := r.window(x, axis, radius)
		if w.Lo < side.Lo || w.Hi > side.Hi {
			return false
		}
	}
	return true
}

// window returns the part of one side of the domain within a radius of x.
func (r *refiner) window(x []float64, axis int, radius float64) interval.Interval {
	side := r.domain[axis]
	reach := float64(radius * (side.Hi - side.Lo))
	return interval.Interval{Lo: max(x[axis]-reach, side.Lo), Hi: min(x[axis]+reach, side.Hi)}
}
