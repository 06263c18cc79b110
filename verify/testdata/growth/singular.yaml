params: {scale: 1}
target: log(x)
domain: [0, 1]
norm: L2
architecture: {kind: threshold, cells: 1000*scale, values: midpoint}
