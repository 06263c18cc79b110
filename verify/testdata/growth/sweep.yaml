params: {scale: 1}
sweep: {k: 1..1000*scale}
target: sin(k*x/1000)
domain: [0, 1]
architecture: {kind: relu-hat, cells: 8}
