params: {scale: 1}
target: exp(-x*y)
domain: {x: [0, 1], y: [0, 2]}
architecture: {kind: random-features, units: 100*scale, activation: relu}
