# Ramps of width 0.01 leave an error of 0.03: 2 of 10.
architecture:
  kind: network
  layers:
    - activation: relu
      weights: [1, 1, 1, 1, 1, 1, 1, 1]
      bias: [-0.09, -0.1, -0.3, -0.31, -0.49, -0.5, -0.9, -0.91]
    - weights: [100, -100, -100, 100, 200, -200, -200, 200]
