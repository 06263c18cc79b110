# The Fourier sums of a square wave converge in L2, by Parseval's identity, and never in the sup
# norm: no continuous function comes within half of a jump. Plot it to see the partial sums
# overshoot (Gibbs). Fejér's sums do not, and pay for that with a larger L2 error.
title: Fourier sums at a jump
target: sign(x)
domain: [-pi, pi]
norm: L2
sweep: {m: [2, 4, 8]}
params: {left: "sqrt(1 - 8/pi^2*sum(k, 1, m, 1/(2*k - 1)^2))"}
architecture:
  - {kind: fourier, terms: 2*m - 1, series: partial, expect: "near(error, left)"}
  - {kind: fourier, terms: 2*m - 1, series: fejer, expect: error > left}
expect: sup >= 1
