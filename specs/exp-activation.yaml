# Exponential networks are closed under products too: multiplying units adds their weights.
title: A product of exponential networks is one
target: (exp(x) - 2*exp(-x/2))*(1 + exp(2*x))
domain: [-1, 1]
epsilon: 0
architecture:
  kind: network
  layers:
    - {activation: exp, weights: [1, 3, -1/2, 3/2]}
    - weights: [1, 1, -2, -2]
---
# So they are universal: a network is a polynomial in exp(-x). Its weights grow quickly, though,
# and float64 gives out near 16 terms.
title: Exponential networks are universal
target: sin(2*x)
domain: [0, 1]
sweep: {n: [4, 6, 8, 10]}
architecture: {kind: exp, terms: n}
expect:
  - nodes == n
  - decay < -1
