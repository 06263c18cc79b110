# A cubic spline's error falls like h^4, if its ends suit the target. Natural ends force the
# second derivative to 0 there, and so lose two orders. The bound is Hall and Meyer's.
title: The ends of a spline decide its rate
target: exp(x)
domain: [0, 1]
sweep: {n: [8, 16, 32]}
architecture:
  - {kind: spline, cells: n, ends: clamped, expect: ["error <= 5/384*e/n^4", "near(rate, -4, 0.03)"]}
  - {kind: spline, cells: n, ends: not-a-knot, expect: "near(rate, -4, 0.03)"}
  - {kind: spline, cells: n, ends: natural, expect: "near(rate, -2, 0.03)"}
