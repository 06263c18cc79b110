# At a kink the best polynomial's error falls only like 1/n. The best rational function crowds
# its poles towards the kink, and its error tends to 8*exp(-pi*sqrt(n)) (Stahl).
title: Rational functions beat polynomials at a kink
target: abs(x)
domain: [-1, 1]
sweep: {n: [4, 8, 16]}
architecture:
  - {kind: minimax, degree: 2*n, expect: error > 0.27/(2*n)}    # as many coefficients
  - {kind: rational, degree: n, expect: 4 < error*exp(pi*sqrt(n)) < 8}
