# Two squares make a product: x*y = ((x + y)/2)^2 - ((x - y)/2)^2.
title: A product by depth
target: x*y
domain: {x: [-1, 1], y: [-1, 1]}
sweep: {m: 1..4}
architecture: {kind: relu-deep, levels: m}
expect:
  - nodes == 4*m + 4
  - near(error, 4^(-m - 1))
---
# The sawteeth square only numbers in [0, 1], so each argument needs an absolute value, which the
# lecture leaves out. Without it, even on the unit square, the corner (0, 1) is off by 3/4.
title: The absolute values matter
params: {m: 2}
target: x*y
domain: {x: [0, 1], y: [0, 1]}
architecture:
  kind: formula
  formula: >
    let u = (x + y)/2;
    let v = (x - y)/2;
    u - v - sum(k, 1, m, (iterate(t, u, k, 2*relu(t) - 4*relu(t - 1/2))
                        - iterate(t, v, k, 2*relu(t) - 4*relu(t - 1/2)))/4^k)
expect: near(error, 3/4)
