# If the derivative is Lipschitz, with constant L2, the count falls to 6*(R*sqrt(L2/epsilon) + 1).
# That too is loose, by a factor of about eight.
title: The node count for a smooth target
params: {R: 2}
target: cos(x)
domain: [-R, R]
lipschitz_derivative: 1
sweep: {epsilon: [1e-2, 1e-4, 1e-6]}
architecture:
  - {kind: relu-hat, form: hats, expect: nodes <= 6*(R*sqrt(lipschitz_derivative/epsilon) + 1)}
  - {kind: relu-hat, form: merged, expect: nodes == ceil(R*sqrt(lipschitz_derivative/(2*epsilon)))}
---
# A parabola leaves its chord by exactly L2*h^2/8, an eighth of the proof's estimate.
title: The rate -2
target: x*(1 - x)
domain: [-1, 1]
sweep: {n: [5, 15, 45, 135]}
architecture: {kind: relu-hat, cells: n}
expect:
  - near(error, 1/n^2)
  - near(rate, -2)
