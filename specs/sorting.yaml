# Four ReLUs sort two numbers. The smaller is y - relu(y - x), the larger is y + relu(x - y),
# and y itself passes through the layer as relu(y) - relu(-y). Each unit of the last layer is an output.
title: Sorting two numbers
target: ["min(x, y)", "max(x, y)"]
domain: {x: [-1, 1], y: [-1, 1]}
epsilon: 0
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [[1, -1], [-1, 1], [0, 1], [0, -1]]}
    - {weights: [[0, -1, 1, -1], [1, 0, 1, -1]]}
expect: nodes == 4
---
# Three such comparisons sort three numbers. Two do not: after them the largest is in its place,
# but the other two may still be the wrong way round. error[k] is the error of output k alone.
title: Two comparisons find only the largest of three
target: ["min(x, y, z)", "x + y + z - min(x, y, z) - max(x, y, z)", "max(x, y, z)"]
domain: {x: [0, 1], y: [0, 1], z: [0, 1]}
architecture:
  kind: formula
  formula: ["min(x, y)", "min(max(x, y), z)", "max(max(x, y), z)"]
expect:
  - error[3] == 0
  - near(error[1], 1)
  - near(error[2], 1)
