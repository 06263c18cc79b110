# The Python programs that race.py times. Sollya comes from the system, as in: apt-get install sollya
name: verify-race
channels: [conda-forge]
dependencies: [python=3.12, numpy, numba, jax, pyyaml]
