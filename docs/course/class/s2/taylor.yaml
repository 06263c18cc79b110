# A good parabola over the whole domain, but not Taylor's: 1 of the 4 points for claims.
architecture: {kind: formula, formula: 1 + 1.03*x + 0.51*x^2}
