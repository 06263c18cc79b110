params: {scale: 1}
target: 0
domain: [0, 1]
architecture: {kind: formula, formula: "diff(sum(k, 1, 50*scale, tanh(3*x - k/scale/20)/k), x, 2)"}
