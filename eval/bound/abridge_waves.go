package bound

import (
	"maps"
	"math"
	"slices"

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
	// The waves read the variable, so it is there. Other code takes each variable to have one node.
	variable := slices.IndexFunc(s.Nodes, func(n eval.Node) bool { return n.Form == eval.FormVar && int(n.Index) == axis })
	s.Push(eval.Ref(variable), line.Slope)
	v := s.AddAffine(line.Intercept)
	s.Chebyshevs = append(s.Chebyshevs, coefficients)
	return s.AddNode(eval.Node{Form: eval.FormChebyshev, Index: int32(len(s.Chebyshevs) - 1)}, v)
}

// waveSums finds the sums that are worth a series.
func (p *Program) waveSums(box eval.Box, leastRadians float64) map[eval.Ref]*waveSum {
	if len(p.Nodes) < fewWaves || p.restraint >= keepDigits {
		return nil
	}
	sums := map[eval.Ref]*waveSum{}
	for r := range p.Nodes {
		sum := p.wavesOf(&p.Nodes[r], box)
		if sum != nil && sum.radians >= leastRadians {
			sums[eval.Ref(r)] = sum
		}
	}
	if len(sums) > 0 {
		delicate := p.delicateNodes(box)
		maps.DeleteFunc(sums, func(r eval.Ref, _ *waveSum) bool { return delicate[r] })
	}
	return sums
}

// delicateNodes marks the nodes whose exact zeros may matter: those under a function, a jump, a divisor or a possible 0/0.
func (p *Program) delicateNodes(box eval.Box) []bool {
	delicate, facts := make([]bool, len(p.Nodes)), p.Facts(box)
	for r := p.Result(); r >= 0; r-- {
		n := &p.Nodes[r]
		for k, arg := range p.ArgsOf(n) {
			switch n.Form {
			case eval.FormAffine, eval.FormMul, eval.FormAbs, eval.FormMax, eval.FormSelect, eval.FormOutputs:
				delicate[arg] = delicate[arg] || delicate[r]
			case eval.FormDiv:
				delicate[arg] = delicate[arg] || delicate[r] || k == 1 || !(facts[p.Arg(n, 1)].Mig() > 0)
			default:
				delicate[arg] = true
			}
		}
	}
	return delicate
}

// wavesOf returns the waves that n adds up along the axis of its first, or nil if they are few.
func (p *Program) wavesOf(n *eval.Node, box eval.Box) *waveSum {
	if n.Form != eval.FormAffine || n.Count < fewWaves {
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
