package construct_test

import "testing"

func TestExpReproducesItsOwnTerms(t *testing.T) {
	passes(t, "target: 1 + 3*exp(-2*(x - 5)) | domain: [5, 7] | architecture: {kind: exp, terms: 4, rate: 2} | expect: error == 0 and nodes == 4")
	passes(t, "target: exp(x) | domain: [0, 1] | architecture: {kind: exp, terms: 1, rate: -1} | expect: error == 0")
}

func TestExpRefuses(t *testing.T) {
	const kink = "target: abs(x - 0.5) | domain: [0, 1] | architecture: "
	refuses(t, "float64.*chebyshev", kink+"{kind: exp, terms: 30}")
	refuses(t, "rate must be", kink+"{kind: exp, terms: 3, rate: 0}")
}
