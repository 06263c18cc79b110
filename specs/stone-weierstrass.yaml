# Stone and Weierstrass give four conditions under which a class is universal. Each spec here keeps
# three, drops one, and meets an error that no size removes.
#
# This class is the polynomials in a function h that jumps. It takes no value twice, yet it tends
# to h(1) on the left of 1/2. So every member has one value where the target has two, 1/2 apart.
title: Without continuity
target: x
domain: [0, 1]
sweep: {n: [2, 4, 8]}
architecture:
  kind: least-squares
  features: {count: n, formula: "(x < 1/2 ? x : 3/2 - x)^(i - 1)"}
expect: error >= 1/4
---
# Polynomials with no constant term all vanish at 0.
title: With a common zero
target: cos(x)
domain: [0, 1]
sweep: {n: [2, 4, 8]}
architecture:
  kind: least-squares
  features: {count: n, formula: x^i}
expect: error >= 1
---
# Even polynomials cannot tell x from -x.
title: Without separating points
target: exp(x)
domain: [-1, 1]
sweep: {n: [2, 4, 8]}
architecture:
  kind: least-squares
  features: {count: n, formula: x^(2*i - 2)}
expect: error >= sinh(1)
---
# Affine functions meet the other three conditions. The best of them misses x^2 by 1/2.
title: Without products
target: x^2
domain: [-1, 1]
architecture: {kind: minimax, degree: 1}
expect: near(error, 1/2)
