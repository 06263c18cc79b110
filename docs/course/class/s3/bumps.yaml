# Brings an easier target, which is ignored: 0 of 10.
target: 0
architecture:
  kind: network
  layers:
    - weights: 0
