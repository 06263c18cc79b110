# Why approximate at all? If the loss is rho-Lipschitz and no label exceeds 1 in size, the risks
# of two predictors differ by at most rho times their L1 distance. For the hinge, rho is 1.
title: The hinge risk follows the L1 error
target: 2*sin(pi*x)
domain: [-1, 1]
norm: L1
loss: {kind: hinge, label: sign(x)}
sweep: {n: [4, 8, 16]}
architecture: {kind: relu-hat, cells: n}
expect:
  - near(target_risk, 1/3 - (4 - 2*sqrt(3))/pi)
  - abs(risk - target_risk) <= l1
---
# The logistic loss ln(1 + exp(-z)) also has rho = 1.
title: So does the logistic risk
target: 2*sin(pi*x)
domain: [-1, 1]
norm: L1
loss: {kind: logistic, label: sign(x)}
architecture: {kind: threshold, cells: 8}
expect: abs(risk - target_risk) <= l1
---
# The condition on the labels matters: a label of 3 triples the gap.
title: Large labels break the bound
target: x
domain: [0, 1/3]
norm: L1
loss: {formula: "max(0, 1 - z)", label: 3}
architecture: {kind: threshold, cells: 5}
expect: near(risk - target_risk, 3*l1)
