# With m levels the sawtooth network interpolates x^2 on cells of width h = 2^-m. Its values are off by h^2/4.
# Its slope on a cell is the true one at the middle, and so is off by h at the ends: the error in W1inf
# halves with each level, where the error in the values falls to a quarter.
title: The sawtooth's slopes
target: x^2
domain: [0, 1]
norm: W1inf
sweep: {m: 1..6}
architecture: {kind: relu-deep, levels: m}
expect:
  - near(error, 2^-m)
  - near(sup, 4^-m/4)
  - near(h1, sqrt(16^-m/30 + 4^-m/3))  # the mean squares of the two errors are h^4/30 and h^2/3
