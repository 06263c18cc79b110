# A bracket is left open: invalid, with the place.
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [1, 1, 1], bias: [1, 0, -1}
    - weights: [1, -2, 1]
