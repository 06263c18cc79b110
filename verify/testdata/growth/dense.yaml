params: {scale: 1}
target: sin(x*y)
domain: {x: [0, 1], y: [0, 1]}
architecture:
  kind: network
  layers:
    - {units: 1000, activation: relu, weights: sin(i*j + i)}
    - {units: 1000*scale, activation: relu, weights: sin(i*j + 2*j)/1000}
    - {units: 1, weights: cos(j)/50}
check: {grid: 1e4, samples: 1e4}
