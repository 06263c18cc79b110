# Copies the target, which has no degree: it earns no claim.
architecture: {kind: formula, formula: exp(x)}
