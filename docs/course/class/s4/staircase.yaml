# Right for sin(3x), but no recipe, so it earns only the first two lines: 4 of 15.
architecture:
  kind: network
  layers:
    - {units: n, activation: step, weights: 1, bias: -(i-1)/n}
    - weights: "j == 1 ? sin(1.5/n) : sin(3*(j-0.5)/n) - sin(3*(j-1.5)/n)"
