# Copies the target into an activation: invalid.
architecture:
  kind: network
  layers:
    - weights: 1
      activation: max(0, 1 - abs(z))
