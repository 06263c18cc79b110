# Finitely many rows are easy in any dimension. Some direction tells them all apart, and along it
# one ReLU a row draws a broken line through them. These rows are the parity of three bits.
title: Finite data
data:
  - [0, 0, 0, 0]
  - [0, 0, 1, 1]
  - [0, 1, 0, 1]
  - [0, 1, 1, 0]
  - [1, 0, 0, 1]
  - [1, 0, 1, 0]
  - [1, 1, 0, 0]
  - [1, 1, 1, 1]
epsilon: 0
architecture: memorize
expect: [nodes < 8, hidden_layers == 1]
