package sample

import (
	"math"
	"slices"

	"approx/eval/fast"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/floating"
)

// breakLimit caps the kinks and jumps that are looked at one by one.
const breakLimit = 1 << 18

// piecePoints is how many points are tried on each smooth piece, ends included.
const piecePoints = 5

// scanPieces tries each piece between kinks and jumps, and returns the best point
// of the most promising ones.
func (r *refiner) scanPieces() (podium, error) {
	side := r.domain[0]
	// A deep network has exponentially many kinks, too many to be worth listing here.
	const spare = 1024
	limit := min(breakLimit, r.program.Len()+spare, refineWork/piecePoints/max(r.whole.Cost(), 1))
	const specialisings = 32 // Breaks takes several, even where the kinks are few
	breaks, ok := r.whole.RoughBreaks(specialisings * specialiseWork(r.whole))
	if !ok && !r.whole.IsCrowded(side, limit) {
		breaks, _ = r.whole.Breaks(side.Lo, side.Hi, limit)
	}
	starts := slices.Concat([]float64{side.Lo}, breaks, []float64{interval.Up(side.Hi)})
	var best podium
	for first := 0; first+1 < len(starts); first += fast.BatchSize / piecePoints {
		pieces := min(fast.BatchSize/piecePoints, len(starts)-1-first)
		columns := r.worker.inputs(r.whole, pieces*piecePoints)
		for k := range pieces {
			spreadOver(columns[0][k*piecePoints:][:piecePoints], starts[first+k], interval.Down(starts[first+k+1]))
		}
		values, _, err := r.evaluate(columns, -1)
		if err != nil {
			return nil, err
		}
		for k := range pieces {
			i, height := summit(values[k*piecePoints:][:piecePoints])
			position := int64(first + k)
			if best.admits(height, position) {
				best.enter(peak{value: height, position: position, at: []float64{columns[0][k*piecePoints+i]}})
			}
		}
	}
	r.work = 0
	return best, nil
}

func spreadOver(dst []float64, lo, hi float64) {
	hi = max(lo, hi)
	for i := range dst {
		dst[i] = min(math.FMA(float64(i)/float64(len(dst)-1), hi-lo, lo), hi)
	}
	dst[len(dst)-1] = hi
}

// summit returns the index of the largest of equally spaced values, and the height
// of the parabola through it and its neighbours.
func summit(values []float64) (index int, height float64) {
	for i, v := range values {
		v = math.Abs(v)
		if v > height {
			index, height = i, v
		}
	}
	if index > 0 && index < len(values)-1 {
		left, right := height-math.Abs(values[index-1]), height-math.Abs(values[index+1])
		height += float64((left - right) / (left + right) * (left - right) / 8)
	}
	return index, height
}

// zoom climbs in one variable, on ever finer grids centred on the best point so
// far. It assumes no smoothness, so it also finds a cusp or the edge of a jump.
func (r *refiner) zoom(k *peak) error {
	const perSide, rounds = 16, 40
	width := r.domain[0].Hi - r.domain[0].Lo
	for round, radius := 0, firstRadius; round < rounds; round++ {
		columns := r.worker.inputs(r.around(k.at, radius), 2*perSide+1)
		x, window := columns[0], r.window(k.at, 0, radius)
		simd.Ramp(x, -perSide, radius*width/perSide, k.at[0])
		for i := range x {
			x[i] = floating.Clamp(x[i], window.Lo, window.Hi)
		}
		values, i, err := r.evaluate(columns, -1)
		if err != nil {
			return err
		}
		if math.Abs(values[i]) == math.Abs(values[perSide]) {
			i = perSide
		}
		k.value, k.at[0] = math.Abs(values[i]), x[i]
		if i == 0 || i == 2*perSide {
			continue // the peak may lie beyond the window
		}
		if r.isDone(k, k.value-min(math.Abs(values[i-1]), math.Abs(values[i+1]))) {
			break
		}
		radius /= perSide
	}
	return nil
}
