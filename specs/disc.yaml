# A hemisphere has no value outside its disc, and at the edge its slope is infinite.
# With `where` only the disc counts. The best constant in L2 is the mean height, 2/3, and it is furthest off on the edge.
title: A hemisphere over its disc
target: sqrt(1 - x^2 - y^2)
domain: {x: [-1, 1], y: [-1, 1]}
where: x^2 + y^2 <= 1
norm: L2
architecture: {kind: formula, formula: 2/3}
expect:
  - near(error, sqrt(1/2 - 4/9))  # the measure is rescaled to give the disc mass 1
  - near(sup, 2/3)
---
# The region decides what is best. On the square, x^2 + y^2 runs up to 2. On the disc it stops at 1,
# and a fit sees only the disc: it takes the constant 1/2, where on the square it would take 2/3.
title: A fit sees only the disc
target: x^2 + y^2
domain: {x: [-1, 1], y: [-1, 1]}
where: x^2 + y^2 <= 1
norm: L2
architecture: linear
expect: near(error, 1/sqrt(12))
---
# In one variable a disc is an interval. A weight that vanishes at its ends lets the error grow there,
# and the best polynomial for x^n then leaves a Chebyshev polynomial of the second kind: half the usual 2^(1 - n).
title: A weight that forgives the edge
target: x^n
domain: [-2, 2]
where: x^2 <= 1
weight: sqrt(1 - x^2)
sweep: {n: [2, 5, 8]}
architecture: {kind: minimax, degree: n - 1}
expect: near(error, 2^-n, 1e-6)
