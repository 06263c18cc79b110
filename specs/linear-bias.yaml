# A line cannot follow a curve. The best one for this arch is the constant 2/3, and what it
# misses is bias: more data would not remove it.
title: The best line has a large bias
target: 1 - x^2
domain: [-1, 1]
norm: L2
architecture: linear
expect:
  - near(error, 2/sqrt(45))
  - near(sup, 2/3)
