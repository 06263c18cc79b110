# A network can pass through any rows at all, with a node for each (the lecture's hats take three).
# It then fits their noise too: nothing is left on the rows, and much against the truth.
title: Memorising noise
target: cos(3*x)
domain: [-1, 1]
data: {points: 40, noise: 0.25, seed: 2}
architecture:
  - {kind: memorize, expect: [train_error == 0, nodes < 40, l2 > 0.15]}
  - {kind: least-squares, degree: 4, expect: [train_error > 0.25, l2 < 0.15]}
