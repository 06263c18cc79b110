# Lets a built-in kind do the work: invalid.
architecture: {kind: threshold, cells: n, values: midpoint}
