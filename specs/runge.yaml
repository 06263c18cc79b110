# Interpolating is not approximating. Runge's function is as smooth as can be, yet at evenly spaced
# points more of them make the error grow. At Chebyshev points it falls geometrically, at a speed
# set by the poles at i/5 and -i/5.
title: Runge's phenomenon
target: 1/(1 + 25*x^2)
domain: [-1, 1]
sweep: {n: [10, 20, 30, 40]}
architecture:
  - {kind: lagrange, degree: n, expect: [error > 1, decay > 1/3]}
  - {kind: chebyshev, degree: n, expect: "near(decay, -ln((1 + sqrt(26))/5), 0.02)"}
