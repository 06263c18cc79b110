# A good parabola over the whole domain, but not Taylor's: 5 of 15.
architecture: {kind: formula, formula: 1 + 1.03*x + 0.51*x^2}
