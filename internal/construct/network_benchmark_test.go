package construct_test

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkNetworkGrowth builds each form of network at two sizes, ten times apart.
func BenchmarkNetworkGrowth(b *testing.B) {
	for _, n := range []int{1e4, 1e5} {
		for _, form := range [][2]string{
			{"indexed", "{units: n, activation: relu, weights: 1, bias: -i/n}, {weights: target(j/n)}"},
			{"listed", "{activation: relu, weights: [" + strings.Repeat("0.123456789, ", n) + "]}, {weights: 1}"},
			{"repeated", "{repeat: n, units: 2, activation: relu, weights: i/3}, {weights: 1}"},
			{"varying", "{repeat: n, units: 2, activation: 'max(z, z/l)', weights: i/(3 + l)}, {weights: 1}"},
			{"skips", "{repeat: n, from: [l - 1], activation: relu, weights: 1}, {from: 0..n, weights: 1/j}"},
		} {
			_, construct := builder(b, "params: {n: %d} | target: x^2 | domain: [0, 1] | architecture: {kind: network, layers: [%s]}", n, form[1])
			b.Run(fmt.Sprint(form[0], "/", n), func(b *testing.B) {
				for b.Loop() {
					construct().Lower()
				}
			})
		}
	}
}
