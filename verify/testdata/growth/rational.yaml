params: {scale: 1}
target: sqrt(x)
domain: [0, 1]
architecture: {kind: rational, degree: 2*scale}
