# Bernstein proved Weierstrass's theorem by averaging the target over n coin tosses. It always
# works, and slowly: at this kink the error is the mean distance of a random walk from its start.
title: Bernstein's polynomials
target: abs(x)
domain: [-1, 1]
sweep: {n: [16, 32, 64, 128]}
architecture: {kind: bernstein, degree: n}
expect:
  - near(error, binomial(n, n/2)/2^n)
  - error <= bound       # lipschitz * width / (2*sqrt(n))
  - near(rate, -1/2, 0.02)
