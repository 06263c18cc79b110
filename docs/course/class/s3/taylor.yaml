# Copies the target, which has no degree: 0 of 15.
architecture: {kind: formula, formula: exp(x)}
