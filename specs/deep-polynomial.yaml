# Products make powers, and powers any polynomial. Degree k takes at most k - 1 products of
# 4m + 4 nodes each, and m grows as log(1/epsilon).
title: A polynomial by depth
params:
  k: 4
  C: 3*1 + 2*2 + 1*1   # (j - 1)*abs(c_j), summed over the powers j
target: x^4 - 2*x^3 + x^2 - x
domain: [0, 1]
sweep: {epsilon: [1e-2, 1e-3, 1e-4, 1e-5]}
architecture: relu-deep
expect: nodes <= 4*(k - 1)*ceil(ln(C/epsilon)/ln(4))
---
# Polynomials in turn reach any smooth target, so its error too falls faster than any power
# of the nodes. One layer cannot beat the rate -2.
title: A smooth target by depth
target: exp(x)
domain: [0, 1]
sweep: {m: [3, 5, 7]}
architecture: {kind: relu-deep, levels: m}
expect:
  - error <= bound
  - rate < -3
