# Exact, but two layers deep: 3 of 10.
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [1, -1]}
    - {activation: relu, weights: [-1, -1], bias: 1}
