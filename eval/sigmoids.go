package eval

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Of a long row of sigmoids, all but a few are flat at any one point. So the row is cut into blocks, and a few banks of
// nodes take turns to stand for them: at a border, one bank's block has risen to 1 and joins a staircase, and that bank
// looks up the weights of a block that is still at 0.

const (
	// At this distance from its knot a sigmoid is within e⁻⁴⁸ of 0 or 1, which is less than flatSlack.
	flatDistance = 48
	flatSlack    = 1.5e-21
	blockSize    = 8
)

// Sigmoids is level + Σ Weights[i]·sigmoid(Gain·x − Knots[i]). The knots must not fall.
type Sigmoids struct {
	Level, Gain    float64
	Knots, Weights []float64
}

// banks returns how many blocks it takes until the first is at 1 while the one after the last is still at 0.
func (s *Sigmoids) banks() int {
	banks := 1
	for block := 0; block+banks < s.blocks(); block++ {
		for block+banks < s.blocks() && s.firstKnot(block+banks)-s.lastKnot(block) < 2*flatDistance+1 {
			banks++
		}
	}
	return banks
}

func (s *Sigmoids) blocks() int                 { return (len(s.Knots) + blockSize - 1) / blockSize }
func (s *Sigmoids) firstKnot(block int) float64 { return s.Knots[block*blockSize] }
func (s *Sigmoids) lastKnot(block int) float64  { return s.Knots[(block+1)*blockSize-1] }

// borders returns where each block gives way to the one that many banks later. It reports false unless they
// are more than apart from each other, and both blocks are proved flat at each.
func (s *Sigmoids) borders(banks int, apart float64) (borders []float64, ok bool) {
	previous := math.Inf(-1)
	for block := range s.blocks() - banks {
		risen, waiting := s.lastKnot(block), s.firstKnot(block+banks)
		border := (risen + waiting) / 2 / s.Gain
		z := interval.Point(border).Scale(s.Gain)
		isFlat := interval.AddDown(z.Lo, -risen) >= flatDistance && interval.AddDown(waiting, -z.Hi) >= flatDistance
		if !isFlat || !(border-previous > apart) {
			return nil, false
		}
		borders = append(borders, border)
		previous = border
	}
	return borders, true
}

// AddSigmoids returns s of x, with what the flat sigmoids leave out as an error. Like [Builder.Ramps] it serves for values
// alone: its parts jump, at borders that are more than apart from each other. It reports false if s is too short or too dense for that.
func (b *Builder) AddSigmoids(s Sigmoids, x Ref, apart float64) (Ref, bool) {
	const leastSaving = 16
	banks := s.banks()
	if !(s.Gain > 0) || s.blocks() < leastSaving*banks {
		return 0, false
	}
	borders, ok := s.borders(banks, apart)
	if !ok {
		return 0, false
	}
	staircase, ok := b.Ramps(Step, x, s.Level, len(borders), func(yield func(border, weight float64) bool) {
		for i, weight := range s.Weights[:len(borders)*blockSize] {
			if !yield(borders[i/blockSize], weight) {
				return
			}
		}
	})
	var total float64
	for _, weight := range s.Weights {
		total = interval.AddUp(total, math.Abs(weight))
	}
	if !ok || total > math.MaxFloat64 {
		return 0, false
	}
	terms := []Ref{staircase}
	for bank := range banks {
		turns := everyNth(borders, bank, banks)
		for place := range blockSize {
			first, stride := bank*blockSize+place, banks*blockSize
			knots, weights := everyNth(s.Knots, first, stride), everyNth(s.Weights, first, stride)
			if len(knots) == len(turns) { // the last block is short
				knots = append(knots, s.Knots[len(s.Knots)-1])
				weights = append(weights, 0)
			}
			z := b.Affine(0, []float64{s.Gain, -1}, []Ref{x, b.Steps(x, turns, knots)})
			terms = append(terms, b.Product(b.Steps(x, turns, weights), b.function(Sigmoid, z)))
		}
	}
	for _, term := range terms {
		b.Push(term, wide.Of(1))
	}
	return b.AddAffine(wide.Number{Err: interval.MulUp(total, flatSlack)}), true
}

func everyNth(all []float64, first, n int) []float64 {
	picked := make([]float64, 0, len(all)/n+1)
	for k := first; k < len(all); k += n {
		picked = append(picked, all[k])
	}
	return picked
}
