# A polynomial of degree p has p + 1 weights, so it fits n rows exactly once p >= n - 1.
# With no target, the error is measured on the rows.
title: Polynomial regression has no bias from degree n - 1
params: {n: 6}
data: polynomial-regression.csv
sweep: {p: 1..6}
architecture: {kind: least-squares, degree: p}
expect: "p >= n - 1 ? error == 0 : error > 1/2"
