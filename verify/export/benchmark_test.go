package export_test

import (
	"fmt"
	"testing"

	"approx/internal/resolve"
	"approx/verify"
	"approx/verify/result"
)

// dense is a network of two hidden layers of that width.
func dense(width int) string {
	return fmt.Sprintf("target: x*y\ndomain: {x: [0, 1], y: [0, 1]}\narchitecture: {kind: network, layers: "+
		"[{repeat: 2, units: %d, activation: relu, weights: sin(i*j)/9}, {weights: cos(j)}]}", width)
}

var widths = []int{32, 800}

func BenchmarkExport(b *testing.B) {
	for _, width := range widths {
		c := run(b, dense(width), quick...).Cases[0]
		b.Run(fmt.Sprint("yaml/", width), func(b *testing.B) {
			for b.Loop() {
				yamlOf(b, c)
			}
		})
		b.Run(fmt.Sprint("onnx/", width), func(b *testing.B) {
			for b.Loop() {
				onnxOf(b, c)
			}
		})
	}
}

func BenchmarkImport(b *testing.B) {
	for _, width := range widths {
		file := onnxOf(b, run(b, dense(width), quick...).Cases[0])
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				read(b, file, 2)
			}
		})
	}
}

// BenchmarkSameSpeed reads, samples and proves one network as a built-in kind, as its
// exports, and as a person would write it.
func BenchmarkSameSpeed(b *testing.B) {
	const check = "\ncheck: {grid: 2e6, samples: 2e6}\narchitecture: "
	for _, c := range []struct{ name, problem, kind, layers string }{
		{"hat", "params: {n: 10000}\ntarget: sin(6*x)*exp(-x)\ndomain: [0, 1]\nepsilon: 1e-7", "{kind: relu-hat, cells: n}", `[
  {units: n, activation: relu, weights: 1, bias: -(i-1)/n},
  {weights: "n*(j == 1 ? target(1/n) - target(0) : target(j/n) - 2*target((j-1)/n) + target((j-2)/n))", bias: target(0)}]`},
		{"deep", "params: {m: 14}\ntarget: x^2\ndomain: [0, 1]\nepsilon: 4^(-m-1)", "{kind: relu-deep, levels: m}", `[
  {activation: relu, weights: [1, 1], bias: [0, -1/2]},
  {repeat: m - 1, activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -1/2]},
  {from: 0..m, weights: "j == 1 ? 1 : (j % 2 == 0 ? -2 : 4)/4^floor(j/2)"}]`},
		{"box", "params: {n: 16, g: 2^-12}\ntarget: sin(x + 2*y)\ndomain: {x: [0, 1], y: [0, 1]}\nnorm: L1\nepsilon: 0.03", "{kind: relu-box, cells: n, margin: g}", `[
  {units: 8*n^2, activation: relu, weights: "floor((i-1)/4) % 2 == j - 1",
   bias: "let c = floor((i-1)/8); let k = (i-1) % 4; let p = (i-1) % 8 < 4 ? floor(c/n) : c % n; -(p + (k > 1))/n + g*((k == 0) - (k == 3))"},
  {units: n^2, activation: relu, weights: "floor((j-1)/8) == i - 1 ? (j % 4 < 2 ? 1 : -1)/g : 0", bias: -1},
  {weights: "target((floor((j-1)/n) + 0.5)/n, ((j-1) % n + 0.5)/n)"}]`},
	} {
		built := run(b, c.problem+check+c.kind).Cases[0]
		file := onnxOf(b, built)
		options := verify.Options{Settings: resolve.Settings{ReadFile: func(_, _ string, _ int64) ([]byte, error) { return file, nil }}}
		for _, form := range [][2]string{
			{"built-in", c.problem + check + c.kind},
			{"yaml", yamlOf(b, built)},
			{"onnx", c.problem + check + "{kind: network, file: net.onnx}"},
			{"by-hand", c.problem + check + "{kind: network, layers: " + c.layers + "}"},
		} {
			b.Run(c.name+"/"+form[0], func(b *testing.B) {
				for b.Loop() {
					if r := verify.Run(b.Context(), verify.Parse("test.yaml", []byte(form[1]))[0], options); r.Status != result.Pass {
						b.Fatalf("%v: %+v", r.Status, r.Diagnostics)
					}
				}
			})
		}
	}
}
