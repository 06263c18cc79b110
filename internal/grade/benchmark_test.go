package grade_test

import (
	"fmt"
	"strings"
	"testing"

	"approx/internal/grade"
	"approx/internal/grade/mark"
)

const product = `  - id: product
    target: x*y
    domain: {x: [0, 1], y: [0, 1]}
    rubric:
      - {claim: error <= 0.3, points: 4}
      - {claim: error <= 0.15 and nodes <= 4, points: 6}
`

// BenchmarkClass grades students whose answers all differ, on two problems.
func BenchmarkClass(b *testing.B) {
	for _, students := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			work := files{"hw.yaml": square + product}
			for i := range students {
				shift := float64(i) / float64(students)
				work[fmt.Sprintf("class/s%d/square.yaml", i)] = strings.Replace(chords, "bias: target(0)", fmt.Sprint("bias: target(0) - ", shift/100), 1)
				work[fmt.Sprintf("class/s%d/product.yaml", i)] = layers(fmt.Sprint("{activation: relu, weights: [[1, 1]], bias: -1}, {weights: 1, bias: ", shift/5, "}"))
			}
			benchmarkGrading(b, work)
		})
	}
}

// BenchmarkWorstSubmission grades answers that go as far as the limits allow.
func BenchmarkWorstSubmission(b *testing.B) {
	const noise = "sin(12.9898*i + 78.233*j*j)"
	var quotients strings.Builder
	for i := range 140_000 {
		fmt.Fprintf(&quotients, "1/%d,", i+1)
	}
	for _, worst := range []struct{ name, answer string }{
		{"wide", layers("{units: 499999, activation: relu, weights: 1, bias: -i/499999}, {weights: 2/499999}")},
		{"dense", layers("{units: 990, activation: relu, weights: " + noise + ", bias: cos(i)/2}, {units: 990, activation: relu, weights: " + noise + "}, {weights: 1e-9}")},
		{"deep", layers("{activation: relu, weights: [1, 1], bias: [0, -0.5]}, {repeat: 9998, activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -0.5]}, {weights: 1e-9}")},
		{"tall", layers(`{units: 30, activation: relu, weights: sin(i), bias: cos(i*i)},
      {units: 30, repeat: 1000, activation: relu, weights: sin(i*j*j + l*l*i*i)/2.7, bias: sin(i*l)/9}, {weights: 1e-5}`)},
		{"skips", layers("{weights: 1, activation: relu}, {units: 1, repeat: 1400, from: 0..l, weights: sin(j*l)/2, bias: cos(l)/3, activation: relu}")},
		// Within 1/256 of x², but for two sawtooths of 2^40 teeth that cancel.
		{"undecidable", layers(`{units: 12, activation: relu, weights: "i <= 10 ? 1 : 0.75", bias: "i <= 8 ? -(i-1)/8 : (i % 2 - 1) * (i <= 10 ? 0.5 : 0.375)"},
      {units: 12, repeat: 40, activation: relu, bias: "i <= 8 ? 0 : (i % 2 - 1) * (i <= 10 ? 0.5 : 0.375)", weights: "i <= 8 ? i == j : ceil(i/2) == ceil(j/2) ? 6*(j % 2) - 4 : 0"},
      {weights: [1/8, 1/4, 1/4, 1/4, 1/4, 1/4, 1/4, 1/4, 1.5, -3, -2, 4]}`)},
		{"written out", layers("{activation: relu, weights: ["+strings.Repeat("1,", 330000)+"1]}, {weights: 1e-9}") + "notes: [" + strings.Repeat("a,", 1_700_000) + "a]\n"},
		{"quotients", layers("{activation: relu, weights: [" + quotients.String() + "]}, {weights: 1e-9}")},
		{"junk", zero + strings.Repeat("a: 1\n", 399_000) + "b: [" + strings.Repeat("a,", 690_000) + "]"},
		{"long formulas", layers(strings.Repeat("{weights: 1"+strings.Repeat("+0", 30_000)+"},", 17) + "{weights: 1}")},
		{"costly weights", layers(`{units: 300000, activation: relu, weights: "sum(k, 1, 100000, sin(k*i))"}, {weights: 1}`)},
	} {
		b.Run(worst.name, func(b *testing.B) {
			benchmarkGrading(b, files{"hw.yaml": square + "    skips: true\n", "class/s1/square.yaml": worst.answer})
		})
	}
	b.Run("ridges", func(b *testing.B) {
		benchmarkGrading(b, files{
			"hw.yaml":         "problems: [{id: p, target: x*y, domain: {x: [0, 1], y: [0, 1]}, norm: L1, rubric: [{claim: error <= 0.2501, points: 1}]}]",
			"class/s1/p.yaml": layers("{units: 330000, activation: relu, weights: sin(i*j*j), bias: cos(i*i)/2}, {weights: sin(j*j)/1e4}"),
		})
	})
}

func benchmarkGrading(b *testing.B, work files) {
	dir := work.write(b)
	b.ReportAllocs()
	var class mark.Class
	for b.Loop() {
		class = gradeAt(b, dir, "class", grade.Options{})
	}
	if p := class.Students[0].Problems[0]; len(p.Faults) > 0 {
		b.Log("refused:", p.Faults[0])
	}
	b.ReportMetric(class.Mean().Float(), "points")
}
