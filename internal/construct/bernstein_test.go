package construct_test

import "testing"

func TestBernsteinAtAKink(t *testing.T) {
	passes(t, sampledOnly+"target: abs(x - 3) | domain: [2, 4] | sweep: {n: [2, 10, 400]} | architecture: {kind: bernstein, degree: n}"+
		" | expect: near(error, binomial(n, n/2)/2^n, 1e-9) and near(bound, 1/sqrt(n))")
}
