# A network was trained to solve -u'' = pi^2 sin(pi x) with u(0) = u(1) = 0, from the equation alone.
# Subtracting the line through its two ends makes it meet the boundary conditions.
# Training saw the residual at 33 points. Here it is bounded at every point. `go generate ./specs` trains it again.
title: The residual of a physics-informed network
networks: {N: physics-informed.onnx}
target: pi^2*sin(pi*x)
domain: [0, 1]
epsilon: 0.008
architecture:
  kind: formula
  formula: let u = N(x) - (1 - x)*N(0) - x*N(1); -diff(u, x, 2)
---
# A residual of at most r leaves the solution off by at most r/8, and its slope by at most r/2.
# So the first spec is a guarantee that needs no solution. This equation's is known, which lets us check.
title: Its distance from the solution
params: {r: 0.008}
networks: {N: physics-informed.onnx}
target: sin(pi*x)
domain: [0, 1]
norm: W1inf
architecture:
  kind: formula
  formula: N(x) - (1 - x)*N(0) - x*N(1)
expect: [sup <= r/8, w1inf <= r/2]
