# The last slope is too small, so it misses the rows near 1: 0 of 6.
architecture: {kind: network, layers: [{weights: [0.25, 0.5, 0.5, 0.1]}]}
