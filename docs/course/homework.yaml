# A worked assignment. `verify docs/course/homework.yaml` checks its solutions.
# Comments, solutions and hidden lines stay out of the students' copy.
title: Homework 3

problems:
  # An error compared with 0 counts as 0 up to rounding, so an identity can be set.
  - id: tent
    title: Write the tent function exactly, with ReLUs
    target: max(0, 1 - abs(x))
    domain: [-3, 3]
    rubric:
      - {claim: error == 0, points: 6, title: The network is the tent}
      - {claim: error == 0 and nodes <= 3 and hidden_layers == 1, points: 4, title: One layer of three nodes}
    solution:
      architecture:
        kind: network
        layers:
          - {activation: relu, weights: [1, 1, 1], bias: [1, 0, -1]}
          - weights: [1, -2, 1]

  # A recipe: the weights are formulas in target(...) and n, so they serve any target.
  # Steps at the cells' left ends miss by L/n, and steps at their middles by L/2n.
  - id: staircase
    title: Give a recipe for a staircase of n steps that follows any target
    params: {n: 20}
    target: sin(3*x)
    domain: [0, 1]
    activations: [step]
    rubric:
      - {claim: error <= 3/n and nodes <= n, points: 5, title: Within L/n}
      - {claim: error <= 1.5/n and nodes <= n, points: 3, title: Within L/2n}
      - claim: error <= 2/n and nodes <= n
        points: 4
        title: The recipe carries over
        with: {target: x^2, params: {n: 50}}
      - {claim: error <= e/n and nodes <= n, points: 4, hidden: {target: exp(x)}}
      - {claim: error <= 1/n and nodes <= n, points: 4, hidden: {target: abs(x - 0.37), params: {n: 33}}}
    solution:
      architecture:
        kind: network
        layers:
          - {units: n, activation: step, weights: 1, bias: -(i-1)/n}
          - weights: "j == 1 ? target(0.5/n) : target((j-0.5)/n) - target((j-1.5)/n)"

  # No continuous function comes within 1/2 of a jump in sup norm, but in L1 it can.
  # Each ramp of width r beside a jump of height h costs h*r/2.
  - id: bumps
    title: Approximate two boxes in L1
    target: (0.1 <= x < 0.3) + 2*(0.5 <= x < 0.9)
    domain: [0, 1]
    norm: L1
    rubric:
      - {claim: error <= 0.1, points: 5}
      - {claim: error <= 1e-3, points: 5}
      - {claim: error <= 1e-3 and nodes <= 8, points: 5, title: Four nodes a box}
    solution:
      params: {r: 2e-4}
      architecture:
        kind: network
        layers:
          - activation: relu
            weights: [1, 1, 1, 1, 1, 1, 1, 1]
            bias: [r-0.1, -0.1, -0.3, -0.3-r, r-0.5, -0.5, -0.9, -0.9-r]
          - weights: [1/r, -1/r, -1/r, 1/r, 2/r, -2/r, -2/r, 2/r]

  # Chords over cells of width h lie up to h^2/4 above x^2. Lowered by half of that
  # they miss by h^2/8. Sawtooth layers reach 4^-(m+1) with 2m nodes.
  - id: square
    title: Square a number with few nodes
    target: x^2
    domain: [0, 1]
    skips: true
    rubric:
      - {claim: error <= 1e-2, points: 6}
      - {claim: error <= 1e-2 and nodes <= 8, points: 6, title: At most eight nodes}
      - {claim: error <= 1e-3 and nodes <= 8, points: 8, title: Ten times closer with no more nodes}
    solution:
      params: {m: 4}
      architecture:
        kind: network
        layers:
          - {activation: relu, weights: [1, 1], bias: [0, -1/2]}
          - {repeat: m-1, activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -1/2]}
          - from: 0..m
            weights: "j == 1 ? 1 : (j % 2 == 0 ? -2 : 4) / 4^floor(j/2)"

  # Where formulas are allowed, every line asks for a degree. The target itself
  # has none, so copying it earns nothing.
  - id: taylor
    title: Approximate the exponential near 0 by a polynomial
    target: exp(x)
    domain: [-1/2, 1/2]
    allow: [formula]
    rubric:
      - {claim: error <= 3e-2 and degree <= 2, points: 5, title: A parabola within 0.03}
      - claim: error <= 2e-7 and degree <= 2
        points: 10
        title: Third-order contact at 0
        with: {domain: [-0.01, 0.01]}
    solution:
      architecture: {kind: formula, formula: 1 + x + x^2/2}

  # max(x, y) = y + relu(x - y), and y = relu(y) - relu(-y).
  - id: larger
    title: Return the larger of two inputs
    target: max(x, y)
    domain: {x: [-1, 1], y: [-1, 1]}
    rubric:
      - {claim: error <= 0.55, points: 4, title: As close as a plane gets}
      - {claim: error == 0, points: 8, title: Exact}
      - {claim: error == 0 and nodes <= 3, points: 4, title: Exact with three nodes}
      - {claim: error == 0, points: 4, hidden: {domain: {x: [-50, 50], y: [-50, 50]}}}
    solution:
      architecture:
        kind: network
        layers:
          - {activation: relu, weights: [[1, -1], [0, 1], [0, -1]]}
          - weights: [1, 1, -1]
