# Regression stays linear in its weights whatever the features are. The features 1, x, ..., x^(p-1)
# fit half a sine wave better with each even power. The odd powers add nothing, by symmetry.
title: More features, less bias
params:
  flat: sqrt(1/2 - 4/pi^2)                                # what the best constant leaves
  curved: sqrt(flat^2 - 5*(2/pi - 24/pi^3)^2)             # and the best parabola
target: cos(pi*x/2)
domain: [-1, 1]
norm: L2
sweep: {p: 1..4}
architecture:
  kind: least-squares
  features: {count: p, formula: x^(i - 1)}
expect: "near(error, p <= 2 ? flat : curved)"
