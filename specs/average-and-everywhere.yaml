# An average never exceeds the maximum: l1 <= l2 <= sup under every probability measure.
# The converse fails. Ignoring a spike of width w costs w/2 on average, and 1 at its tip.
title: Small on average, large somewhere
target: relu(1 - 2*abs(x - 0.3)/w)
domain: [0, 1]
norm: L1
sweep: {w: [1e-1, 1e-3, 1e-6]}
architecture: {kind: formula, formula: 0}
expect:
  - near(l1, w/2)
  - l1 <= l2 and l2 <= sup
  - near(sup, 1)
---
# The inequality uses that the measure's mass is 1. Length on a long interval is no probability.
title: Not under Lebesgue measure
target: x
domain: [0, 4]
norm: L1
measure: lebesgue
architecture: {kind: threshold, cells: 8}
expect: near(l1, 2*sup)
