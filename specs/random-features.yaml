# With random first weights, training is one linear fit. It works only if the draws reach the
# target's frequencies: a few slow cosines cannot follow sin(20*x), but enough fast ones can.
title: Random features need the right scale
target: sin(20*x)
domain: [-1, 1]
norm: L2
architecture:
  - {kind: random-features, units: 6, scale: 1, expect: error > 0.6}
  - {kind: random-features, units: 24, scale: 20, expect: error < 0.05}
