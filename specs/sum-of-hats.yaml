# Put a hat on each multiple of h, as high as the target there. Each is 0 at the others' centres,
# so the sum interpolates: measured on the knots alone, it has no error.
title: Hats interpolate
target: exp(x)
domain: [-1, 1]
norm: L1
measure: {kind: points, at: [-1, -0.5, 0, 0.5, 1]}
epsilon: 0
architecture: {kind: relu-hat, form: hats, cells: 4}
expect: nodes == 3*5
---
# The hats must cover [-R, R], so they run from -m to m with m = ceil(R/h). The lecture's
# m = ceil(1/h) leaves the ends bare once R exceeds 1.
title: How many hats
params: {R: 2, h: 1/4}
target: x^2
domain: [-R, R]
architecture:
  - kind: formula
    formula: sum(k, -ceil(R/h), ceil(R/h), target(k*h)*relu(1 - abs(x/h - k)))
    expect: near(error, h^2/4)
  - kind: formula
    formula: sum(k, -ceil(1/h), ceil(1/h), target(k*h)*relu(1 - abs(x/h - k)))
    expect: near(error, R^2)
