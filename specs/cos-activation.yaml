# Cosine networks are closed under products, since 2*cos(a)*cos(b) = cos(a + b) + cos(a - b).
# That is the one condition of Stone and Weierstrass that is not plain to see.
title: A product of cosine units is a cosine network
target: cos(2*x - y + 1)*cos(x + 3*y)
domain: {x: [-1, 1], y: [-1, 1]}
epsilon: 0
architecture:
  kind: network
  layers:
    - {activation: cos, weights: [[3, 2], [1, -4]], bias: 1}
    - weights: 1/2
---
# So they are universal. Favard's series says how fast: within L*W/(2n) with n terms.
title: Cosine networks are universal
target: min(x, 1 - 2*x)
domain: [0, 1]
sweep: {n: [8, 16, 32, 64]}
architecture: {kind: cos, terms: n}
expect:
  - error <= 1/n
  - hidden_layers == 1
