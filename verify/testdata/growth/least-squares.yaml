params: {scale: 1}
target: abs(x - y)
domain: {x: [0, 1], y: [0, 1]}
norm: L2
epsilon: 1e-2/scale
architecture: least-squares
