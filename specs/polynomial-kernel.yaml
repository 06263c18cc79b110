# A kernel is an inner product of features that need never be listed. For (1 + a.b)^2 in the plane
# they are the six monomials of degree at most 2, scaled. The lecture leaves out the scales.
title: The polynomial kernel's features
params: {b: [0.5, -2]}
target: (1 + x*b[1] + y*b[2])^2
domain: {x: [-1, 1], y: [-1, 1]}
epsilon: 0
architecture:
  kind: formula
  formula: 1 + 2*x*b[1] + 2*y*b[2] + x^2*b[1]^2 + 2*x*y*b[1]*b[2] + y^2*b[2]^2
---
# So regression with the power p reaches the polynomials of degree p, and no others.
title: A higher power fits more
target: x^3 - x*y + y^2
domain: {x: [-1, 1], y: [-1, 1]}
sweep: {p: 1..4}
architecture: {kind: kernel, kernel: polynomial, degree: p, centers: 5}
expect: "p >= 3 ? error < 1e-6 : error >= 1/4"
