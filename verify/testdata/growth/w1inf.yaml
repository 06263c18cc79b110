params: {scale: 1}
target: cos(50*x)/(1 + x)
domain: [0, 2]
norm: W1inf
architecture: {kind: spline, cells: 1000*scale}
