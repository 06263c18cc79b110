params: {scale: 1}
target: abs(x - 1)
domain: [-2, 2]
norm: L2
architecture: {kind: fourier, terms: 1000*scale}
