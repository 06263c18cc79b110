# Four ReLUs make a trapezoid: 1 on [a, b], and 0 from a distance r on. It differs from the
# interval's indicator by two triangles, whose area goes to 0 with r.
title: A trapezoid from four ReLUs
params: {a: 0.25, b: 0.5}
target: a <= x <= b
domain: [0, 1]
norm: L1
sweep: {r: [0.1, 0.01, 0.001]}
architecture:
  kind: network
  layers:
    - {activation: relu, weights: 1, bias: [r - a, -a, -b, -b - r]}
    - weights: [1/r, -1/r, -1/r, 1/r]
expect: near(error, r)
---
# One more ReLU, of the d trapezoids' sum less d - 1, is 1 on the box and 0 away from it.
# What is left is a ramp along each side and a pyramid at each corner.
title: A bump on a box
params: {a: 0.25, b: 0.5}
target: a <= x <= b and a <= y <= b
domain: {x: [0, 1], y: [0, 1]}
norm: L1
sweep: {r: [1/8, 1/32, 1/128]}
architecture:
  kind: network
  layers:
    - activation: relu
      weights: [[1, 0], [1, 0], [1, 0], [1, 0], [0, 1], [0, 1], [0, 1], [0, 1]]
      bias: [r - a, -a, -b, -b - r, r - a, -a, -b, -b - r]
    - {activation: relu, weights: [1/r, -1/r, -1/r, 1/r, 1/r, -1/r, -1/r, 1/r], bias: -1}
    - weights: 1
expect: near(error, 2*(b - a)*r + 2*r^2/3)
