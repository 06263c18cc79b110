# 10,000 nodes could pass through 40 points in countless wild ways. Gradient descent picks
# a tame one: on smooth labels the network stays close to the target between the points.
title: 10,000 nodes on 40 smooth labels
target: cos(3*x)
domain: [-1, 1]
norm: L2
data: {points: 40, seed: 2}
architecture: {kind: trained, hidden: [10000], steps: 1000}
expect: [nodes == 10000, train_error < 0.02, error < 0.05]
---
# On noisy labels it could memorise, as overfitting.yaml does, but descent is slow to get there.
# It leaves residuals on the rows, and stays nearer the target than the labels are.
title: 10,000 nodes on 40 noisy labels
target: cos(3*x)
domain: [-1, 1]
norm: L2
data: {points: 40, noise: 0.25, seed: 2}
architecture: {kind: trained, hidden: [10000], steps: 1000}
expect: [nodes == 10000, train_error > 0.1, error < 0.25]
