# If the target moves by at most epsilon across any cell, one constant a cell is within epsilon.
# The lecture's proof ends at 2*epsilon, but its second term is 0. This plane attains the lemma.
title: The partition lemma
target: x + 2*y
domain: {x: [0, 1], y: [0, 1]}
sweep: {n: [4, 8, 16]}
architecture:
  - {kind: partition, cells: n, values: corner, expect: "near(error, 3/n)"}
  - {kind: partition, cells: n, values: center, expect: "near(error, 3/(2*n))"}
expect: error <= bound
