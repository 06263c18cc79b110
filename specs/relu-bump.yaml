# Three ReLUs make a hat, which is exactly 0 away from its centre. Moved to c, narrowed by b and
# scaled by a, it is still three ReLUs.
title: The ReLU bump
params: {a: 3, b: 2, c: 0.25}
target: a*max(0, 1 - b*abs(x - c))
domain: [-2, 2]
epsilon: 0
architecture:
  kind: network
  layers:
    - {activation: relu, weights: b, bias: [1 - b*c, -b*c, -1 - b*c]}
    - weights: [a, -2*a, a]
expect: nodes == 3
