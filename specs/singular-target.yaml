# An unbounded target has no approximation in sup norm, but may have one on average.
# The best polynomial of degree n misses log(x) by exactly 1/(n + 1) in L2.
title: A logarithm in L2
target: log(x)
domain: [0, 1]
norm: L2
sweep: {n: [1, 3, 7]}
architecture: {kind: least-squares, degree: n}
expect: abs(l2*(n + 1) - 1) <= 1e-4
---
# The integral of x^-p is 1/(1 - p). As p nears 1, ever more of it lies ever nearer to 0.
title: A power that is barely integrable
target: x^-p
domain: [0, 1]
norm: L1
sweep: {p: [0.5, 0.9, 0.999999]}
architecture: {kind: formula, formula: 0}
expect: near(l1, 1/(1 - p))
