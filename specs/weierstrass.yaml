# Polynomials come within any epsilon of a continuous function, kinks and all.
# No degree is given, so verify searches for one.
title: Weierstrass's theorem
target: abs(x - 0.2) + sin(4*x)
domain: [-1, 1]
sweep: {epsilon: [0.1, 0.03, 0.01]}
architecture: polynomial
---
# The lecture says "any function", but a jump of 1 keeps every continuous approximant 1/2 away.
title: Not for a jump
target: step(x - 0.2)
domain: [-1, 1]
sweep: {n: [4, 16, 64]}
architecture: {kind: polynomial, degree: n}
expect: error >= 1/2
