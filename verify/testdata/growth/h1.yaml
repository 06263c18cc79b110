params: {scale: 1}
target: cos(5*x)/(1 + x)
domain: [0, 2]
norm: H1
architecture: {kind: relu-hat, cells: 2000*scale}
