package train

import (
	"math"

	"approx/eval"
	"approx/eval/simd"
)

// Activations lists the activations that have a useful gradient.
func Activations() []string {
	return []string{"relu", "sigmoid", "tanh", "cos", "sin", "exp", "gelu", "softplus", "leaky_relu", "elu", "silu"}
}

// activate sets h to the activation of z, and replaces z by the derivative there.
func activate(name string, h, z []float64) {
	switch name {
	case "relu":
		simd.Relu(h, z)
		simd.Step(z, z)
	case "sigmoid":
		simd.Sigmoid(h, z)
		for i, v := range h {
			z[i] = v * (1 - v)
		}
	case "tanh":
		simd.Tanh(h, z)
		for i, v := range h {
			z[i] = 1 - float64(v*v)
		}
	case "cos":
		simd.Cos(h, z)
		simd.Sin(z, z)
		for i, v := range z {
			z[i] = -v
		}
	case "sin":
		simd.Sin(h, z)
		simd.Cos(z, z)
	case "exp":
		simd.Exp(h, z)
		copy(z, h)
	case "gelu":
		gelu(h, z)
	case "softplus":
		simd.Softplus(h, z)
		simd.Sigmoid(z, z)
	case "leaky_relu":
		leak := eval.LeakyRelu.Defaults()[0]
		for i, v := range z {
			z[i] = max(eval.Truth(v >= 0), leak)
			h[i] = v * z[i]
		}
	case "elu":
		elu(h, z)
	case "silu":
		simd.Sigmoid(h, z)
		for i, sigmoid := range h {
			h[i] = float64(z[i] * sigmoid)
			z[i] = sigmoid + float64(h[i]*(1-sigmoid))
		}
	}
}

// elu is relu(z) + expm1(min(z, 0)), with the derivative exp(min(z, 0)).
func elu(h, z []float64) {
	for i, v := range z {
		h[i] = max(v, 0)
		z[i] = min(v, 0)
	}
	simd.Expm1(z, z)
	for i, v := range z {
		h[i] += v
		z[i] = v + 1
	}
}

// gelu is z·Φ(z), with the derivative Φ(z) + z·φ(z).
func gelu(h, z []float64) {
	var buffer [256]float64
	for len(z) > 0 {
		bell := buffer[:min(len(z), len(buffer))]
		for i := range bell {
			h[i], bell[i] = z[i]/math.Sqrt2, -z[i]*z[i]/2
		}
		simd.Erf(h[:len(bell)], h[:len(bell)])
		simd.Exp(bell, bell)
		for i, b := range bell {
			below := (1 + h[i]) / 2
			h[i] = z[i] * below
			z[i] = math.FMA(z[i], b/(math.Sqrt2*math.SqrtPi), below)
		}
		h, z = h[len(bell):], z[len(bell):]
	}
}
