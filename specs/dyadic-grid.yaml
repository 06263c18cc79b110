# Why verify proves. The sawtooth network is exact at every multiple of 2^-m, so this grid sees
# no error at all (run with -v). The prover finds it between the points.
title: A grid that sees nothing
params: {m: 8}
target: x^2
domain: [0, 1]
check: {grid: 2^m + 1, samples: 0}
architecture: {kind: relu-deep, levels: m}
expect: near(error, 4^(-m - 1))
