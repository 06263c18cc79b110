params: {scale: 1}
target: exp(x)*sin(2*y)
domain: {x: [-1, 1], y: [-1, 1]}
where: x^2 + 2*y^2 <= 1
architecture: {kind: relu-simplex, cells: [10*scale, 30]}
