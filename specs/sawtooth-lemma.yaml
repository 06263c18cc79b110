# The key lemma: x less the first m sawteeth, the k-th over 4^k, is exactly the broken line
# through x^2 with 2^m pieces. Here that sum is the target, and the broken line must equal it.
title: Sawteeth add up to the interpolant of a square
target: x - sum(k, 1, m, iterate(t, x, k, min(2*t, 2 - 2*t))/4^k)
domain: [0, 1]
epsilon: 0
sweep: {m: 1..5}
architecture:
  kind: formula
  formula: x/2^m + sum(k, 1, 2^m - 1, 2*relu(x - k/2^m)/2^m)
