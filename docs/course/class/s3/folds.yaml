# Forgets the activations, so it is one straight line: 0 of 8.
architecture:
  kind: network
  layers:
    - {weights: [1, 1], bias: [0, -0.5]}
    - weights: [2, -4]
