# Right but for rounding 1/12 to 0.083: 0 of 6, with advice.
architecture:
  kind: network
  layers:
    - {activation: 3*z^2, weights: [[1, 1], [1, -1]]}
    - weights: [0.083, -0.083]
