package model

import "approx/eval"

// Attention is one softmax head whose keys lie on a grid. The logit of key k is
// −Sharpness·‖x − k‖², which differs from 2·Sharpness·(k·x − ‖k‖²/2) by the same amount for every key.
type Attention struct {
	Keys      [][]float64 // for each axis, the keys' coordinates
	Values    []float64   // by key; the last axis varies fastest
	Sharpness float64     // 1/2τ², for a temperature τ
}

// Size counts the keys' coordinates and values that are not zero.
func (a *Attention) Size() Size {
	parameters := nonZero(a.Values)
	for _, keys := range a.Keys {
		parameters += nonZero(keys) * (len(a.Values) / len(keys))
	}
	return Size{Parameters: &parameters}
}

// Lower takes a softmax along each axis in turn: on a grid their product is the whole softmax.
func (a *Attention) Lower() *eval.Program {
	b := eval.NewBuilder(len(a.Keys))
	last := len(a.Keys) - 1
	weights := a.softmax(b, last)
	var means []eval.Ref
	for rest := a.Values; len(rest) > 0; rest = rest[len(weights):] {
		means = append(means, b.Affine(0, rest[:len(weights)], weights))
	}
	for axis := last - 1; axis >= 0; axis-- {
		weights = a.softmax(b, axis)
		ones := make([]float64, len(weights))
		terms := make([]eval.Ref, len(weights))
		for row := range len(means) / len(weights) {
			for k, weight := range weights {
				ones[k] = 1
				terms[k] = b.Apply(eval.Mul, weight, means[row*len(weights)+k])
			}
			means[row] = b.Affine(0, ones, terms)
		}
		means = means[:len(means)/len(weights)]
	}
	return b.Program(means[0])
}

func (a *Attention) softmax(b *eval.Builder, axis int) []eval.Ref {
	logits := make([]eval.Ref, len(a.Keys[axis]))
	for k, key := range a.Keys[axis] {
		offset := b.Apply(eval.Sub, b.Var(axis), b.Const(key))
		logits[k] = b.Apply(eval.Mul, b.Const(-a.Sharpness), b.Apply(eval.Pow, offset, b.Const(2)))
	}
	total := b.LogSumExp(logits)
	weights := make([]eval.Ref, len(logits))
	for k, logit := range logits {
		weights[k] = b.Apply(eval.Exp, b.Apply(eval.Sub, logit, total))
	}
	return weights
}

// Network returns the head with affine logits about the middle of the keys, normalised by
// softplus units.
func (a *Attention) Network() *Network {
	c := NewCircuit(len(a.Keys))
	logWeights := make([][]Sum, len(a.Keys))
	for axis, keys := range a.Keys {
		middle := (keys[0] + keys[len(keys)-1]) / 2
		x := c.Apply(Identity, c.Input(axis).Shift(-middle))
		logits := make([]Sum, len(keys))
		for k, key := range keys {
			key -= middle
			logits[k] = Combine(-a.Sharpness*key*key, x.Times(2*a.Sharpness*key))
		}
		total := c.Apply(Identity, c.logSumExp(logits))
		for _, logit := range logits {
			logWeights[axis] = append(logWeights[axis], logit.Minus(total))
		}
	}
	return c.Network(overGrid(logWeights, a.Values, func(z Sum) Sum { return c.Apply(Exp, z) }))
}
