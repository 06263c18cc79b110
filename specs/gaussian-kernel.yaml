# The Gaussian kernel has infinitely many features, exp(-x^2/(2*s^2)) * (x/s)^k / sqrt(k!).
# Those up to degree p miss it by the tail of a Poisson law, at the corner x = y = 1.
title: The Gaussian kernel's features
params: {s: 0.8, z: 1/s^2}
target: exp(-(x - y)^2/(2*s^2))
domain: {x: [-1, 1], y: [-1, 1]}
sweep: {p: [2, 4, 6]}
architecture:
  kind: formula
  formula: exp(-z*(x^2 + y^2)/2)*sum(k, 0, p, (z*x*y)^k/factorial(k))
expect: near(error, 1 - exp(-z)*sum(k, 0, p, z^k/factorial(k)))
---
# The lecture's features, sqrt((x/s)^k) with no factorial, give something else. Here s is 1.
title: Not the lecture's features
target: exp(-(x - y)^2/2)
domain: {x: [0, 1], y: [0, 1]}
architecture:
  kind: formula
  formula: exp(-(x^2 + y^2)/2)*sum(k, 0, 6, sqrt(x*y)^k)
expect: error >= 7/e - 1
---
# With all its features at hand, kernel regression closes in on a smooth target geometrically.
title: Gaussian kernel regression
target: x*sin(3*x)
domain: [-1, 1]
sweep: {n: [5, 7, 9, 11, 13]}
architecture: {kind: kernel, centers: n, sigma: 0.6}
expect: decay < -1/2
