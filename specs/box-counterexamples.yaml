# The bumps are good on average only. Where four cells meet all four are 1, so the network is
# four times the target there, however thin the margin.
title: Bumps fail in the sup norm
target: 2
domain: {x: [0, 1], y: [0, 1]}
sweep: {r: [1/16, 1/1024]}
architecture: {kind: relu-box, cells: 2, margin: r}
expect: near(error, 3*2)
---
# And only for a measure with a density: one that sits on a border sees the overlap in L1 too.
title: Bumps fail on an atom
target: 2
domain: {x: [0, 1], y: [0, 1]}
norm: L1
measure: {kind: points, at: [[0.25, 0.25], [0.5, 0.25]]}
sweep: {r: [1/16, 1/1024]}
architecture: {kind: relu-box, cells: 2, margin: r}
expect: near(error, 1)
