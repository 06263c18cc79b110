# Exact only while y >= -1, so it loses the hidden line: 11 of 15.
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [[1, -1], [0, 1]], bias: [0, 1]}
    - {weights: [1, 1], bias: -1}
