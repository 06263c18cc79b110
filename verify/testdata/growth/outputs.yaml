params: {scale: 1}
target: ["sin(x)", "cos(3*x)", "x^2"]
domain: [0, 1]
architecture: {kind: network, layers: [{units: 1000*scale, activation: relu, weights: 1, bias: -i/(1000*scale)}, {units: 3, weights: sin(i*j)/1000}]}
