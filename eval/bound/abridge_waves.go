package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/spectral"
	"approx/eval/internal/wide"
)

const (
	// Fewer waves than this are quicker one by one.
	fewWaves = 48
	// A series has a term for each radian that its fastest wave turns through on half the box. These limit the radians
	// for each wave and in all. Faster waves wait for a smaller box.
	radiansPerWave, mostRadians = 16, 1 << 17
	// The nanoseconds that a series takes to make, for each of its terms and for each wave.
	termWork, waveWork = 700, 300
)

// waveSum is the terms of an affine node that are sines and cosines along one axis.
type waveSum struct {
	axis    int
	waves   []spectral.Wave // on the box's side, scaled to [−1, 1]
	isWave  []bool          // for each term
	radians float64         // the highest frequency
}

// withWavesAsSeries returns a program for box in which each long sum of waves is a Chebyshev series, if it turns through
// at least that many radians, and the work that this took. If there is no such sum it returns p.
func (p *Program) withWavesAsSeries(box eval.Box, leastRadians float64) (_ *Program, work int64) {
	sums := p.waveSums(box, leastRadians)
	if len(sums) == 0 {
		return p, 0
	}
	var s eval.Store
	s.Reset(p.Dim(), false)
	renamed := make([]eval.Ref, len(p.Nodes))
	for r := range p.Nodes {
		n, sum := s.Adopt(&p.Graph, p.Nodes[r]), sums[eval.Ref(r)]
		if sum != nil {
			series := spectral.OfWaves(sum.waves)
			work += int64(termWork*len(series.Coefficients) + waveWork*len(sum.waves))
			if !(series.Lost <= math.MaxFloat64) {
				return p, work
			}
			s.Push(addSeries(&s, series.Coefficients, sum.axis, box), wide.Of(1))
			n.Bias = n.Bias.Widen(series.Lost)
		}
		for k, arg := range p.ArgsOf(&p.Nodes[r]) {
			if sum == nil || !sum.isWave[k] {
				s.Push(renamed[arg], p.Weight(&p.Nodes[r], k))
			}
		}
		renamed[r] = s.AddNode(n)
	}
	return &Program{Program: s.Extract(renamed[p.Result()]), box: box, lossy: true, restraint: p.restraint}, work
}

// addSeries stores a series for the box's side along an axis.
func addSeries(s *eval.Store, coefficients []float64, axis int, box eval.Box) eval.Ref {
	line := ontoUnit(box[axis].Mid(), box[axis].Rad())
	s.Push(s.AddNode(eval.Node{Form: eval.FormVar, Index: int32(axis)}), line.Slope)
	v := s.AddAffine(line.Intercept)
	s.Chebyshevs = append(s.Chebyshevs, coefficients)
	return s.AddNode(eval.Node{Form: eval.FormChebyshev, Index: int32(len(s.Chebyshevs) - 1)}, v)
}

// waveSums finds the sums that are worth a series. It leaves those under a quotient, a function or a jump, where
// an exact zero may matter.
func (p *Program) waveSums(box eval.Box, leastRadians float64) (sums map[eval.Ref]*waveSum) {
	if len(p.Nodes) < fewWaves || p.restraint >= keepDigits {
		return nil
	}
	var delicate []eval.Ref
	for r := range p.Nodes {
		switch n := &p.Nodes[r]; n.Form {
		case eval.FormAffine:
			sum := p.wavesOf(n, box)
			if sum == nil || sum.radians < leastRadians {
				continue
			}
			if sums == nil {
				sums = map[eval.Ref]*waveSum{}
			}
			sums[eval.Ref(r)] = sum
		case eval.FormVar, eval.FormMul, eval.FormAbs, eval.FormMax, eval.FormSelect, eval.FormOutputs:
		default:
			if sums != nil {
				delicate = append(delicate, eval.Ref(r))
			}
		}
	}
	if delicate != nil {
		for r, isUnder := range p.Ancestry(eval.NoPivot, delicate...) {
			if isUnder {
				delete(sums, eval.Ref(r))
			}
		}
	}
	return sums
}

// wavesOf returns the waves of an affine node along the axis of its first, or nil if they are few.
func (p *Program) wavesOf(n *eval.Node, box eval.Box) *waveSum {
	if n.Count < fewWaves {
		return nil
	}
	var sum *waveSum
	fastest := min(radiansPerWave*float64(n.Count), mostRadians)
	for k, arg := range p.ArgsOf(n) {
		f := &p.Nodes[arg]
		if f.Form != eval.FormFunction || f.Op != eval.Cos && f.Op != eval.Sin || f.Index != 0 {
			continue
		}
		axis, line, ok := axisLine(&p.Graph, p.Arg(f, 0))
		if !ok || sum != nil && axis != sum.axis || !(box[axis].Rad() > 0x1p-500) {
			continue
		}
		wave := spectral.Wave{Amplitude: p.Weight(n, k), Frequency: line.Slope.Mul(wide.Of(box[axis].Rad())), Phase: line.At(box[axis].Mid())}
		if f.Op == eval.Sin {
			wave.Phase = wave.Phase.Sub(wide.Pi.Mul(wide.Of(0.5)))
		}
		if !(wave.Frequency.Mag() <= fastest) {
			continue
		}
		if sum == nil {
			sum = &waveSum{axis: axis, isWave: make([]bool, n.Count)}
		}
		sum.waves, sum.isWave[k] = append(sum.waves, wave), true
		sum.radians = max(sum.radians, wave.Frequency.Mag())
	}
	if sum == nil || len(sum.waves) < fewWaves {
		return nil
	}
	return sum
}
