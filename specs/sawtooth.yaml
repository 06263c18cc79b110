# Two ReLUs make a tooth, and each composition with it doubles the teeth. So m layers give
# 2^m pieces, which is 2^(m-1) teeth: the lecture counts 2^m.
title: The sawtooth
params: {teeth: 2^(m - 1)}
target: 2*abs(teeth*x - round(teeth*x))
domain: [0, 1]
epsilon: 0
sweep: {m: 2..5}
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [1, 1], bias: [0, -1/2]}
    - {activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -1/2], repeat: m - 1}
    - weights: [2, -4]
expect: [nodes == 2*m, pieces == 2*teeth]
