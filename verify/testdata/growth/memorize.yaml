params: {scale: 1}
target: sin(x + 2*y)
domain: {x: [0, 1], y: [0, 1]}
data: {points: 2e5*scale}
architecture: memorize
check: {prove: false}
