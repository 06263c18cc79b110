# Takes each step's height from the left end of its cell, so it misses L/2n: 13 of 15.
architecture:
  kind: network
  layers:
    - {units: n, activation: step, weights: 1, bias: -(i-1)/n}
    - weights: "j == 1 ? target(0) : target((j-1)/n) - target((j-2)/n)"
