package fast

import (
	"approx/eval"
	"approx/eval/simd"
)

// BatchSize is the most points that an Evaluator takes at once.
const BatchSize = 1024

// Evaluator runs a program on batches of points with vector kernels. The zero value is ready.
// It serves one goroutine, and allocates nothing once it has seen a program as large.
type Evaluator struct {
	schedule
	program *eval.Program
	box     eval.Box // on which the program is valid, or nil
	batch   eval.Batch
	twice   [2]int32
	memory  []float64 // the registers
	// A program with many registers runs in short chunks, and then needs its own inputs and output.
	staging []float64
}

// Load makes p the program to run. It discards the inputs.
func (e *Evaluator) Load(program Program) {
	p := program.source.Program
	e.box = program.source.Box()
	if e.program == p {
		return
	}
	e.program = p
	e.plan(p)
	inRegisters := e.registers * e.stride()
	if len(e.memory) < inRegisters {
		e.memory = aligned(inRegisters)
	}
	staged := (p.Dim() + 1) * BatchSize
	if e.chunk < BatchSize && len(e.staging) < staged {
		e.staging = aligned(staged)
	}
}

// aligned returns at least n floats. Go aligns a block of this size class to a cache line.
func aligned(n int) []float64 { return make([]float64, max(n+n/4, 8192)) }

// Input returns the BatchSize coordinates along axis, to be filled after Load. Run leaves them intact.
func (e *Evaluator) Input(axis int) []float64 {
	if e.chunk < BatchSize {
		return e.staging[axis*BatchSize:][:BatchSize]
	}
	return e.memory[axis*e.stride():][:BatchSize]
}

// Run returns the values at the first n points, valid until the next call. They are the kernels'
// own: check one that is not finite with [Program.At].
func (e *Evaluator) Run(n int) []float64 {
	if e.chunk == BatchSize {
		return e.execute(n)
	}
	dim := e.program.Dim()
	out := e.Input(dim)[:n]
	for from := 0; from < n; from += e.chunk {
		to := min(from+e.chunk, n)
		for axis := range dim {
			copy(e.memory[axis*e.stride():], e.Input(axis)[from:to])
		}
		copy(out[from:], e.execute(to-from))
	}
	return out
}

func (e *Evaluator) execute(n int) []float64 {
	// Whole vectors are quicker than a ragged end, and the registers have room for them.
	padded := (n + 7) &^ 7
	e.batch.Memory, e.batch.Points = e.memory, padded
	for i := range e.steps {
		e.step(&e.steps[i], padded)
	}
	return e.memory[e.result:][:n]
}

func (e *Evaluator) step(s *step, n int) {
	node, b := s.node, &e.batch
	b.In, b.Out = e.offsets[s.in:s.out], e.offsets[s.out:s.end]
	dst := b.Register(b.Out[0])
	switch {
	case s.gathers:
		simd.Affine(dst, e.numbers[s.numbers], e.numbers[s.numbers+1:][:len(b.In)], b.In, e.memory)
	case node.Form == eval.FormAffine && len(b.Out) > 1:
		dense := simd.Dense
		if s.thenRelu {
			dense = simd.DenseRelu
		}
		biases, weights := e.layerOf(e.program, s)
		dense(e.memory, n, b.Out, biases, weights, b.In)
	case s.thenRelu:
		simd.AffineRelu(dst, node.Bias.Hi, e.program.WeightsOf(node), b.In, e.memory)
	case s.run > 1:
		e.applyToRun(s, n)
	case node.Form == eval.FormTable && e.box != nil && int(b.In[0]) < len(e.box)*e.stride(): // of a variable
		side := e.box[int(b.In[0])/e.stride()]
		e.program.Tables[node.Index].Vector().EvalWithin(dst, b.Register(b.In[0]), side.Lo, side.Hi)
	default:
		e.program.Run(node, b)
	}
	if !node.PoleFree && node.HasPole() {
		// Later operations could turn a pole's infinity back into a number. x + 0·x makes it NaN.
		e.twice = [2]int32{b.Out[0], b.Out[0]}
		simd.Affine(dst, 0, poisonWeights, e.twice[:], e.memory)
	}
}

func (e *Evaluator) applyToRun(s *step, n int) {
	f, stride := s.node.ApplyToEach, e.stride()
	run := e.memory[e.offsets[s.in]:][:int(s.run)*stride]
	if n == stride {
		f(run, run)
		return
	}
	for ; len(run) > 0; run = run[stride:] {
		f(run[:n], run[:n])
	}
}

var poisonWeights = []float64{1, 0}
