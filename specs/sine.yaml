# A whole spec in five lines. verify derives the constant that the theorem needs (|g''| <= 4*pi^2),
# finds that 71 ReLUs are enough, builds that network, and proves that its error is within epsilon.
target: sin(2*pi*x)
domain: [0, 1]
norm: sup
epsilon: 1e-3
architecture: relu
