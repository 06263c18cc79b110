# Taylor's polynomial is linear in the features (x - c)^k, with the derivatives as weights.
# For the sine the series alternates, so the error is just under the first term left out.
title: Taylor's expansion
target: sin(x)
domain: [-1, 1]
sweep: {n: [1, 3, 5, 7, 9]}
architecture: {kind: taylor, degree: n, center: 0}
expect: 0.95/factorial(n + 2) <= error <= 1/factorial(n + 2)
---
# As an intuition for Weierstrass's theorem it misleads. This target is smooth, but its poles at
# i and -i stop the series at abs(x) = 1. At 2 each further term makes it worse.
title: Taylor's series can diverge
target: 1/(1 + x^2)
domain: [-2, 2]
sweep: {n: [2, 4, 8, 16]}
architecture:
  - {kind: taylor, degree: n, expect: "near(error, 2^(n + 2)/5)"}
  - {kind: chebyshev, degree: n, expect: decay < -0.4}
