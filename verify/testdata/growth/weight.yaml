params: {scale: 1}
target: exp(5*x)
domain: [0, 1]
weight: relative
architecture: {kind: relu-hat, cells: 2000*scale}
