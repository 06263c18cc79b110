# A worked answer. It answers none of your problems, so it brings a target and a domain of its own.
# To check it, run: verify worked-example.yaml
#
# The target starts at 0.7, climbs with slope 3 from x = 0.2, and falls with slope 2 from x = 0.6.
target: 0.7 + min(3*max(x - 0.2, 0), 2.4 - 2*x)
domain: [0, 1]
expect: error == 0 and nodes == 2

# Your answers need only this part.
architecture:
  kind: network
  layers:
    # Each unit computes activation(weights * inputs + bias). These two are
    # relu(1*x - 0.2) and relu(1*x - 0.6): one for each place where the slope changes.
    - activation: relu
      weights: [[1], [1]]   # a row for each unit, with a weight for each input
      bias: [-0.2, -0.6]
    # The last layer is the output: 0.7 + 3*(first unit) - 5*(second unit).
    # Each weight is a change of slope: from 0 to 3, and from 3 to -2.
    - weights: [[3, -5]]
      bias: [0.7]

# One formula can stand for a whole list. In it, i counts the units and j the inputs, from 1.
# The first layer could also be written so:
#   - {units: 2, activation: relu, weights: 1, bias: 0.2 - 0.4*i}
