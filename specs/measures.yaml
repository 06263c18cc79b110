# The average error depends on the measure. In each spec here the error at x is x^2,
# so l1 is the measure's second moment, and sup is always 1.
title: Uniform
target: x^2
domain: [0, 1]
norm: L1
measure: uniform
architecture: {kind: formula, formula: 0}
expect: ["near(l1, 1/3)", l1 <= sup]
---
# Five deviations fit on each side, so cutting the tails hardly matters: mean^2 + sd^2.
title: Normal
target: x^2
domain: [0, 1]
norm: L1
measure: {kind: normal, mean: 0.5, sd: 0.1}
architecture: {kind: formula, formula: 0}
expect: ["near(l1, 0.26)", l1 <= sup]
---
title: Beta
target: x^2
domain: [0, 1]
norm: L1
measure: {kind: beta, alpha: 2, beta: 5}
architecture: {kind: formula, formula: 0}
expect: ["near(l1, (2*3)/(7*8))", l1 <= sup]
---
# A density is normalised for you: this one becomes 4*x^3.
title: A density
target: x^2
domain: [0, 1]
norm: L1
measure: {kind: density, formula: x^3}
architecture: {kind: formula, formula: 0}
expect: ["near(l1, 2/3)", l1 <= sup]
---
# A sample is a measure too: the error on a test set.
title: Points
target: x^2
domain: [0, 1]
norm: L1
measure: {kind: points, at: [0, 0.5, 1], weights: [1, 2, 1]}
architecture: {kind: formula, formula: 0}
expect: ["near(l1, 3/8)", l1 <= sup]
---
title: A mixture
target: x^2
domain: [0, 1]
norm: L1
measure:
  kind: mixture
  parts:
    - {kind: uniform, weight: 3/4}
    - {kind: points, at: [1], weight: 1/4}
architecture: {kind: formula, formula: 0}
expect: ["near(l1, 1/2)", l1 <= sup]
