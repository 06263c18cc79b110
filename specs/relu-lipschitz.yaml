# For a Lipschitz target on [-R, R], the lecture's 6*(R*L/epsilon + 1) ReLUs are enough.
# Its hats are wasteful, and its estimate loose: a sixth of that count does.
title: The node count for a Lipschitz target
params: {R: 2}
target: abs(sin(x - 1/3))
domain: [-R, R]
lipschitz: 1
sweep: {epsilon: [0.1, 0.01, 0.001]}
architecture:
  - {kind: relu-hat, form: hats, expect: nodes <= 6*(R*lipschitz/epsilon + 1)}
  - {kind: relu-hat, form: merged, expect: nodes == ceil(R*lipschitz/epsilon)}
---
# The order 1/epsilon is right for even knots. A kink in the middle of a cell of width h costs L*h/2,
# a quarter of the proof's 2*L*h.
title: The rate -1
target: abs(x)
domain: [-1, 1]
sweep: {n: [5, 15, 45, 135]}
architecture: {kind: relu-hat, cells: n}
expect:
  - near(error, 1/n)
  - near(rate, -1)
