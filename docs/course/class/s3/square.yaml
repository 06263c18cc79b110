# Close at every sample, but for a spike 2e-9 wide, which the prover finds: it earns no claim.
params:
  w: [1/8, 2/8, 2/8, 2/8, 2/8, 2/8, 2/8, 2/8, 1e9, -2e9, 1e9]
  at: [0, 1/8, 2/8, 3/8, 4/8, 5/8, 6/8, 7/8, 0.7 - 1e-9, 0.7, 0.7 + 1e-9]
architecture:
  kind: network
  layers:
    - units: 11
      activation: relu
      weights: 1
      bias: -at[i]
    - weights: w
