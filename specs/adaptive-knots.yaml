# Even knots waste nodes where the target is straight. At a cusp they reach only the rate -1/2.
# Knots that level the cells' errors bring back the rate of a smooth target.
title: Knots where they are needed
target: sqrt(x)
domain: [0, 4]
sweep: {n: [20, 40, 80]}
architecture:
  - {kind: relu-hat, cells: n, expect: "near(rate, -1/2)"}
  - {kind: relu-hat, cells: n, knots: adaptive, expect: ["near(rate, -2, 0.02)", error <= 1/n^2]}
