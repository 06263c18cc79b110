package eval

import (
	"approx/eval/simd"
)

// BatchSize is the most points that an Evaluator takes at once.
const BatchSize = 1024

// Evaluator runs a program on batches of points with vector kernels. The zero value is ready.
// It serves one goroutine, and allocates nothing once it has seen a program as large.
type Evaluator struct {
	schedule
	program *Program
	memory  []float64 // the registers
	// A program with many registers runs in short chunks, and then needs its own inputs and output.
	staging []float64
}

// Load makes p the program to run. It discards the inputs.
func (e *Evaluator) Load(p *Program) {
	if e.program == p {
		return
	}
	e.program = p
	e.plan(p)
	if size := e.registers * e.stride(); len(e.memory) < size {
		e.memory = aligned(size)
	}
	if size := (p.dim + 1) * BatchSize; e.chunk < BatchSize && len(e.staging) < size {
		e.staging = aligned(size)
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
	dim := e.program.dim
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
	for i := range e.steps {
		e.step(&e.steps[i], padded)
	}
	return e.memory[e.result:][:n]
}

func (e *Evaluator) step(s *step, n int) {
	p, node := e.program, s.node
	in, out := e.offsets[s.in:s.out], e.offsets[s.out:s.end]
	register := func(offset int32) []float64 { return e.memory[offset:][:n] }
	dst := register(out[0])
	switch node.form {
	case formAffine:
		weights := p.weights[node.first:][:node.count]
		switch {
		case s.gathers:
			simd.Affine(dst, e.numbers[s.numbers], e.numbers[s.numbers+1:][:len(in)], in, e.memory)
		case len(in) == 0:
			simd.Fill(dst, node.bias.Hi)
		case len(out) > 1:
			dense := simd.Dense
			if s.thenRelu {
				dense = simd.DenseRelu
			}
			dense(e.memory, n, out, e.numbers[s.numbers:][:len(out)], e.numbers[s.numbers+len(out):][:len(out)*len(in)], in)
		case s.thenRelu:
			simd.AffineRelu(dst, node.bias.Hi, weights, in, e.memory)
		default:
			simd.Affine(dst, node.bias.Hi, weights, in, e.memory)
		}
	case formMul:
		simd.Mul(dst, register(in[0]), register(in[1]))
	case formDiv:
		simd.Div(dst, register(in[0]), register(in[1]))
	case formPow:
		simd.Pow(dst, register(in[0]), register(in[1]))
	case formFunction:
		if s.run > 1 {
			e.applyToRun(s, n)
		} else {
			node.smooth().batch(dst, register(in[0]))
		}
	case formChebyshev:
		if series := p.series[node.index]; series != nil {
			simd.Clenshaw(dst, register(in[0]), series)
		} else {
			e.clenshaw(in, out, n)
		}
	case formLogSumExp:
		e.logSumExp(in, out, n)
	case formSelect:
		simd.Select(dst, register(in[0]), register(in[1]), register(in[2]))
	case formRelu:
		simd.Relu(dst, register(in[0]))
	case formAbs:
		simd.Abs(dst, register(in[0]))
	case formMax:
		simd.Max(dst, register(in[0]), register(in[1]))
	case formStep, formSide:
		simd.Step(dst, register(in[0]))
	case formFloor:
		simd.Floor(dst, register(in[0]))
	case formTable:
		p.tables[node.index].vector().Eval(dst, register(in[0]))
	}
	if !node.poleFree && node.hasPole() {
		// Later operations could turn a pole's infinity back into a number. x + 0·x makes it NaN.
		e.triple = [3]int32{out[0], out[0]}
		simd.Affine(dst, 0, poisonWeights, e.triple[:], e.memory)
	}
}

func (e *Evaluator) applyToRun(s *step, n int) {
	f, stride := s.node.smooth().batch, e.stride()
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

func (n *node) hasPole() bool {
	return n.form == formDiv || n.form == formPow || n.form == formFunction && n.smooth().domain.openBelow
}

var clenshawWeights = []float64{2, -1, 1}

// clenshaw sums a series whose coefficients are registers. out ends with two for scratch.
func (e *Evaluator) clenshaw(in, out []int32, n int) {
	t, dst := e.memory[in[0]:][:n], e.memory[out[0]:][:n]
	next, after := out[1], out[2]
	copy(e.memory[next:][:n], e.memory[in[len(in)-1]:])
	clear(e.memory[after:][:n])
	if len(in) == 2 {
		copy(dst, e.memory[next:])
		return
	}
	for k := len(in) - 2; k > 1; k-- {
		simd.Mul(dst, t, e.memory[next:][:n])
		e.triple = [3]int32{out[0], after, in[k]}
		simd.Affine(e.memory[after:][:n], 0, clenshawWeights, e.triple[:], e.memory)
		next, after = after, next
	}
	simd.Mul(dst, t, e.memory[next:][:n])
	simd.Sub(dst, dst, e.memory[after:][:n])
	simd.Add(dst, dst, e.memory[in[1]:][:n])
}

// logSumExp subtracts the largest argument first. out ends with two registers for scratch.
func (e *Evaluator) logSumExp(in, out []int32, n int) {
	sum, top, term := e.memory[out[0]:][:n], e.memory[out[1]:][:n], e.memory[out[2]:][:n]
	copy(top, e.memory[in[0]:])
	for _, arg := range in[1:] {
		simd.Max(top, top, e.memory[arg:][:n])
	}
	clear(sum)
	for _, arg := range in {
		simd.Sub(term, e.memory[arg:][:n], top)
		simd.Exp(term, term)
		simd.Add(sum, sum, term)
	}
	simd.Log(sum, sum)
	simd.Add(sum, sum, top)
}
