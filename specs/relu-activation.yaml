# A product of ReLU networks is curved, so Stone and Weierstrass do not apply to them directly.
# Go by way of cosines: each cosine unit is a function of one variable, which ReLUs can follow.
# The target is two such ridges, cos(pi*(x + 2*y)) and cos(pi*(x - 2*y)), halved.
title: One hidden layer of ReLUs in two variables
target: cos(pi*x)*cos(2*pi*y)
domain: {x: [0, 1], y: [0, 1]}
sweep: {k: [8, 16, 32]}
architecture: {kind: relu-ridge, terms: 3, series: plain, cells: k}
expect:
  - hidden_layers == 1
  - nodes == 2*k
  - error <= (3*pi/k)^2/8
