# Each sawtooth costs two nodes and quarters the error, so x^2 takes O(log(1/epsilon)) layers and
# nodes. The error is exactly 4^(-m-1), a quarter of the lecture's estimate.
title: A square by depth
target: x^2
domain: [0, 1]
sweep: {m: 1..8}
architecture: {kind: relu-deep, levels: m}
expect:
  - nodes == 2*m and hidden_layers == m
  - near(sup, 4^(-m - 1))
  - near(l1, 4^(-m)/6)
  - near(decay, -ln(2))
---
# For nine digits the lecture reckons log(1/epsilon) = 9. The logarithm is to base 4: it takes
# 14 layers and 28 nodes, where one layer takes 15,812.
title: Nine digits
target: x^2
domain: [0, 1]
epsilon: 1e-9
architecture:
  - {kind: relu-deep, expect: [hidden_layers == 14, nodes == 28]}
  - {kind: relu-hat, expect: nodes == ceil(1/(2*sqrt(epsilon)))}
