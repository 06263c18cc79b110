params: {scale: 1}
target: abs(x - 0.2)
domain: [-1, 1]
architecture: {kind: chebyshev, degree: 1e4*scale}
