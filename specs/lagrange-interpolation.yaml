# Through n rows passes one polynomial of degree n - 1. The lecture leaves out that the inputs
# must differ: verify refuses two rows that give one input two outputs.
title: Lagrange's theorem
data: [[-2, 3], [-1, 0], [0.5, 1], [1, -2], [4, 2]]
epsilon: 0
architecture: lagrange
expect: degree == 4
---
# Between the points the theorem promises nothing. Here the error is x^2*(x^2 - 1), at most 1/4.
title: Between the points
target: x^4
domain: [-1, 1]
architecture: {kind: lagrange, points: [-1, 0, 1]}
expect: near(error, 1/4)
