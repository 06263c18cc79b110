params: {scale: 1}
target: cos(5*x)/(1 + x)
domain: [0, 2]
architecture: {kind: relu-hat, cells: 2e5*scale}
