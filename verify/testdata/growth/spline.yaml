params: {scale: 1}
target: cos(500*x)/(1 + x)
domain: [0, 2]
architecture: {kind: spline, cells: 1e4*scale}
