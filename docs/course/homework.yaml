# A worked assignment. `verify docs/course/homework.yaml` checks its solutions.
# Comments, solutions and hidden lines stay out of the students' copy.
#
# The check also lists what `verify export` of a built-in kind would earn. Those lines are worth
# little here: most points go to what no export can give, such as a recipe, a least size or a proof.
title: Homework 3

problems:
  # An error compared with 0 counts as 0 up to rounding, so an identity can be set.
  - id: tent
    title: Write the tent function exactly, with ReLUs
    statement: |
      The tent rises from 0 at x = -1 to 1 at x = 0, falls to 0 at x = 1, and is 0 elsewhere.
      Write it as a ReLU network, with one hidden layer and as few nodes as you can.
    target: max(0, 1 - abs(x))
    domain: [-3, 3]
    rubric:
      - {claim: error == 0, points: 3, title: The network is the tent}
      - claim: error == 0 and nodes <= 3 and hidden_layers == 1
        points: 7
        title: One layer of three nodes
        hint: Each ReLU changes the slope at one place. At how many places does the tent's slope change?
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
    statement: |
      If the target's slope is at most L, a staircase of n steps can follow it within L/2n.
      Give the weights as formulas in n and target(...). We try them on other targets and sizes.
    params: {n: 20}
    target: sin(3*x)
    domain: [0, 1]
    activations: [step]
    rubric:
      - {claim: error <= 3/n and nodes <= n, points: 2, title: Within L/n}
      - {claim: error <= 1.5/n and nodes <= n, points: 2, title: Within L/2n, hint: "Where in its cell should a step take its height?"}
      - claim: error <= 2/n and nodes <= n
        points: 3
        title: The recipe carries over
        hint: Read the heights with target(...), and write n in place of 20.
        with: {target: x^2, params: {n: 50}}
      - {claim: error <= e/n and nodes <= n, points: 4, hidden: {target: exp(x)}}
      - {claim: error <= 1/n and nodes <= n, points: 4, hidden: {target: abs(x - 0.37), params: {n: 33}}}
    solution:
      architecture:
        kind: network
        layers:
          - {units: n, activation: step, weights: 1, bias: -(i-1)/n}
          - weights: "j == 1 ? target(0.5/n) : target((j-0.5)/n) - target((j-1.5)/n)"

  # Each ramp of width r beside a jump of height h costs h*r/2.
  - id: bumps
    title: Approximate two boxes in L1
    statement: |
      No continuous function comes within 1/2 of a jump at every point. In L1 only the area
      between the curves counts. Make that area small, with four ReLUs for each box.
    target: (0.1 <= x < 0.3) + 2*(0.5 <= x < 0.9)
    domain: [0, 1]
    norm: L1
    rubric:
      - {claim: error <= 0.1, points: 2}
      - {claim: error <= 1e-3, points: 2, hint: A steeper ramp leaves less area.}
      - {claim: error <= 1e-3 and nodes <= 8, points: 6, title: Four nodes a box}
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
  # The kind relu-deep builds just that network, so most of the points are for the proof.
  - id: square
    title: Square a number with few nodes
    statement: |
      Approximate x^2 with eight ReLUs. A layer may read any earlier ones.
      In square.pdf, prove that 2m nodes can reach an error of 4^-(m+1).
    target: x^2
    domain: [0, 1]
    skips: true
    rubric:
      - {claim: error <= 1e-2, points: 1}
      - {claim: error <= 1e-2 and nodes <= 8, points: 2, title: At most eight nodes}
      - {claim: error <= 1e-3 and nodes <= 8, points: 3, title: Ten times closer with no more nodes, hint: "Try depth, since a tent of a tent has twice the teeth."}
      - {manual: true, points: 9, title: The proof for every m}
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
  # has none, so copying it earns nothing. The kind taylor writes this polynomial
  # out, so here too the reasons count for more than the answer.
  - id: taylor
    title: Approximate the exponential near 0 by a polynomial
    statement: |
      Find a parabola p for which exp(x) - p(x) shrinks like x^3 near 0.
      In taylor.pdf, show that there is only one, and bound its error on [-1/2, 1/2].
    target: exp(x)
    domain: [-1/2, 1/2]
    allow: [formula]
    rubric:
      - {claim: error <= 3e-2 and degree <= 2, points: 1, title: A parabola within 0.03}
      - claim: error <= 2e-7 and degree <= 2
        points: 3
        title: Third-order contact at 0
        with: {domain: [-0.01, 0.01]}
      - {manual: true, points: 6, title: Why it is the only one}
    solution:
      architecture: {kind: formula, formula: 1 + x + x^2/2}

  # max(x, y) = y + relu(x - y), and y = relu(y) - relu(-y).
  - id: larger
    title: Return the larger of two inputs
    statement: Write max(x, y) as a ReLU network that is right for all x and y, not only in this square.
    target: max(x, y)
    domain: {x: [-1, 1], y: [-1, 1]}
    rubric:
      - {claim: error <= 0.55, points: 1, title: As close as a plane gets}
      - {claim: error == 0, points: 6, title: Exact}
      - {claim: error == 0 and nodes <= 3, points: 4, title: Exact with three nodes}
      - claim: error == 0
        points: 4
        hidden: {domain: {x: [-50, 50], y: [-50, 50]}}
        hint: Does your network still work far outside the square?
    solution:
      architecture:
        kind: network
        layers:
          - {activation: relu, weights: [[1, -1], [0, 1], [0, -1]]}
          - weights: [1, 1, -1]

  # No line is about an error, so there is no target.
  - id: folds
    title: Make many pieces from few nodes
    statement: One layer of 8 ReLUs has at most 9 linear pieces. Use depth to get more.
    domain: [0, 1]
    rubric:
      - {claim: pieces >= 10 and nodes <= 8, points: 3, title: More than one layer can make}
      - {claim: pieces >= 16 and nodes <= 8, points: 5, title: Sixteen pieces, hint: Two ReLUs can fold the interval in half.}
    solution:
      architecture:
        kind: network
        layers:
          - {activation: relu, weights: [1, 1], bias: [0, -1/2]}
          - {repeat: 3, activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -1/2]}
          - weights: [2, -4]

  # The hidden layer is given, and the handout has the drawn rows as CSV.
  - id: readout
    title: Fit the last layer
    statement: Four ReLUs are given. Choose the output's weights and bias to fit the noisy rows, and then the target behind them.
    target: x^2
    domain: [0, 1]
    data: {points: 40, noise: 0.01}
    given:
      layers:
        - {units: 4, activation: relu, weights: 1, bias: -(i-1)/4}
    rubric:
      - {claim: train_error <= 0.05 and nodes == 4, points: 3, title: Close to every row}
      - {claim: error <= 0.01 and nodes == 4, points: 3, title: Close to the target, hint: Chords all lie on one side of a parabola.}
    solution:
      architecture: {kind: network, layers: [{weights: [1/4, 1/2, 1/2, 1/2], bias: -1/128}]}

  # Here the kind may place the knots, since the point is to see what that gains.
  - id: knots
    title: Follow a cusp
    statement: Even knots need 625 cells to bring sqrt(x) within 0.01. Place them yourself, or let the kind do it, and use at most 7.
    target: sqrt(x)
    domain: [0, 1]
    allow: [{kind: relu-hat, knots: adaptive}]
    rubric:
      - {claim: error <= 0.01 and nodes <= 7, points: 5}
    solution:
      architecture: {kind: relu-hat, cells: 7, knots: adaptive}

  # Any model is allowed, so the line asks for nodes: the target, as a model, has none.
  - id: product
    title: Multiply with two nodes
    statement: Choose any activation, and write x*y exactly with one hidden layer of two nodes.
    target: x*y
    domain: {x: [-1, 1], y: [-1, 1]}
    activations: any
    rubric:
      - {claim: error == 0 and nodes <= 2 and hidden_layers == 1, points: 6, hint: Expand (x + y)^2 and (x - y)^2.}
    solution:
      architecture:
        kind: network
        layers:
          - {activation: z^2, weights: [[1, 1], [1, -1]]}
          - weights: [1/4, -1/4]
