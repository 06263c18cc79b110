# A graph network whose nodes only add their neighbours' messages can still take a maximum, as
# ln(sum of exp(beta*h))/beta. It errs most when the inputs are equal: here node 2 hears three.
title: Message passing finds a maximum
target: max(x[1], x[2], x[3])
domain: [0, 1]
dim: 3
sweep: {b: [5, 10, 20]}
architecture: {kind: graph, beta: b, edges: [[1, 2], [2, 3]], node: 2}
expect: near(error, ln(3)/b)
---
# In one round node 1 hears nothing of node 3, and no beta makes up for that.
title: But only within its reach
target: max(x[1], x[2], x[3])
domain: [0, 1]
dim: 3
architecture: {kind: graph, beta: 20, edges: [[1, 2], [2, 3]], node: 1}
expect: error >= 1 - ln(2)/20
