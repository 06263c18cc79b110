params: {scale: 1}
target: sin(x*y)
domain: {x: [0, 2], y: [0, 2]}
architecture: {kind: relu-simplex, cells: [8*scale, 16]}
expect: pieces > 100
