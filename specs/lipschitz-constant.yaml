# A Lipschitz constant is the steepest slope of any chord. verify derives it with proof,
# and that of the derivative too, and both can stand in claims.
title: Lipschitz constants
target: exp(-x^2)
domain: [-2, 2]
architecture: {kind: relu-hat, cells: 20}
expect:
  - near(lipschitz, sqrt(2/e))
  - near(lipschitz_derivative, 2)
  - error <= bound
