# How well can any polynomial do? For abs(x) the least possible error tends to 0.2802/n,
# Bernstein's constant. Interpolating at Chebyshev points loses only a small factor.
title: The best polynomial for a kink
target: abs(x)
domain: [-1, 1]
sweep: {n: [10, 20, 40]}
architecture:
  - {kind: minimax, degree: n, expect: "near(n*error, 0.2802, 0.01)"}
  - {kind: chebyshev, degree: n, expect: 0.2802 < n*error < 0.6}
expect: near(rate, -1, 0.02)
