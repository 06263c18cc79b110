"""Workloads that measure an error on many points, with no proof.

verify is given only the weights. Each peer is written for the construction's structure, as an expert would write it:
it looks up the one cell that a point lies in, rather than summing thousands of units.
"""

import math
from collections.abc import Callable
from types import ModuleType

import jax
import numba
import numpy as np
from numpy.typing import NDArray
from workload import Case, Runner, Workload

jax.config.update("jax_enable_x64", True)

Floats = NDArray[np.float64]
Error = Callable[[ModuleType, Floats], Floats]
"""The error at many points, computed with the module numpy or jax.numpy."""

compiled = numba.njit(parallel=True, fastmath=True)
LANES = 400  # Numba vectorises a loop over this many points, which stay in the cache


def on_grid(points: int, **spec: object) -> list[dict[str, object]]:
    return [{**spec, "check": {"grid": points, "samples": 0, "prove": False}}]


def on_samples(points: int, **spec: object) -> list[dict[str, object]]:
    return [{**spec, "norm": "L1", "check": {"grid": 0, "samples": points, "prove": False}}]


def grid_sup(case: Case) -> float:
    return case["grid"]["sup"]


def sampled_l1(case: Case) -> float:
    return case["monte_carlo"]["l1"]


def array_peers(error: Error, start: float, points: int) -> dict[str, Runner]:
    """NumPy in chunks that fit the cache, and JAX as one fused kernel, on a grid from start to 1."""
    spacing, chunk = (1 - start) / (points - 1), 16_000

    def with_numpy() -> float:
        chunks = (np.arange(first, min(first + chunk, points)) for first in range(0, points, chunk))
        return max(float(np.abs(error(np, start + spacing * indices)).max()) for indices in chunks)

    # start is an argument, so that JAX cannot work the answer out while compiling.
    kernel = jax.jit(lambda first: abs(error(jax.numpy, first + spacing * jax.numpy.arange(points))).max())
    return {"NumPy": with_numpy, "JAX": lambda: float(kernel(start))}


def hat() -> Workload:
    points, cells = 20_000_000, 1000
    knots = np.arange(cells + 2) / cells
    heights = np.sin(6 * knots) * np.exp(-knots)
    rises = np.diff(heights)

    def error(xp: ModuleType, x: Floats) -> Floats:
        cell = (cells * x).astype(int)
        return xp.take(heights, cell) + xp.take(rises, cell) * (cells * x - cell) - xp.sin(6 * x) * xp.exp(-x)

    @compiled
    def largest(heights: Floats, rises: Floats) -> float:
        top = 0.0
        for index in numba.prange(points):
            x = index / (points - 1)
            cell = int(cells * x)
            top = max(top, abs(heights[cell] + rises[cell] * (cells * x - cell) - math.sin(6 * x) * math.exp(-x)))
        return top

    specs = on_grid(points, target="sin(6*x)*exp(-x)", domain=[0, 1], architecture={"kind": "relu-hat", "cells": cells})
    peers = {**array_peers(error, 0.0, points), "Numba": lambda: largest(heights, rises)}
    return Workload("`relu-hat`, 1,000 cells, on a grid of 2e7 points", specs, peers, grid_sup, 1e-5)


def deep() -> Workload:
    points, levels = 50_000_000, 14

    def error(xp: ModuleType, x: Floats) -> Floats:
        saw, gap = x, x - x * x
        for level in range(levels):
            saw = 2 * xp.maximum(saw, 0) - 4 * xp.maximum(saw - 0.5, 0)
            gap = gap - saw * 0.25 ** (level + 1)
        return gap

    @compiled
    def largest() -> float:
        top = 0.0
        for block in numba.prange(points // LANES):
            saw = (np.arange(LANES) + LANES * block) / (points - 1)
            gap, weight = saw - saw * saw, 1.0
            for _ in range(levels):
                weight /= 4
                for lane in range(LANES):
                    saw[lane] = 2 * max(saw[lane], 0.0) - 4 * max(saw[lane] - 0.5, 0.0)
                    gap[lane] -= weight * saw[lane]
            top = max(top, np.abs(gap).max())
        return top

    specs = on_grid(points, target="x^2", domain=[0, 1], architecture={"kind": "relu-deep", "levels": levels})
    peers = {"JAX": array_peers(error, 0.0, points)["JAX"], "Numba": largest}
    return Workload("`relu-deep` for x², 14 levels, 5e7 points", specs, peers, grid_sup, 1e-3)


def chebyshev() -> Workload:
    points, degree = 20_000_000, 80
    nodes = np.polynomial.chebyshev.chebpts2(degree + 1)
    series = np.polynomial.chebyshev.chebfit(nodes, 1 / (1 + 25 * nodes**2), degree)

    def error(xp: ModuleType, x: Floats) -> Floats:
        newer = older = xp.zeros_like(x)
        for k in range(degree, 0, -1):
            newer, older = 2 * x * newer - older + series[k], newer
        return x * newer - older + series[0] - 1 / (1 + 25 * x * x)

    @compiled
    def largest(series: Floats) -> float:
        top = 0.0
        for block in numba.prange(points // LANES):
            x = 2 * (np.arange(LANES) + LANES * block) / (points - 1) - 1
            newer, older = np.zeros(LANES), np.zeros(LANES)
            for k in range(degree, 0, -1):
                term = series[k]
                for lane in range(LANES):
                    following = 2 * x[lane] * newer[lane] - older[lane] + term
                    older[lane] = newer[lane]
                    newer[lane] = following
            top = max(top, np.abs(x * newer - older + series[0] - 1 / (1 + 25 * x * x)).max())
        return top

    specs = on_grid(points, target="1/(1 + 25*x^2)", domain=[-1, 1], architecture={"kind": "chebyshev", "degree": degree})
    peers = {"JAX": array_peers(error, -1.0, points)["JAX"], "Numba": lambda: largest(series)}
    return Workload("`chebyshev`, degree 80, 2e7 points", specs, peers, grid_sup, 1e-4)


def threshold() -> Workload:
    points, cells, waves = 4_000_000, 4000, 12
    frequencies = np.pi * 2.0 ** np.arange(waves)
    amplitudes = 0.5 ** np.arange(waves)
    corners = np.minimum(np.arange(cells + 1), cells - 1) / cells
    heights = np.cos(np.outer(corners, frequencies)) @ amplitudes

    def error(xp: ModuleType, x: Floats) -> Floats:
        target = sum(amplitude * xp.cos(frequency * x) for amplitude, frequency in zip(amplitudes, frequencies, strict=True))
        return xp.take(heights, (cells * x).astype(int)) - target

    @compiled
    def largest(heights: Floats, amplitudes: Floats, frequencies: Floats) -> float:
        top = 0.0
        for index in numba.prange(points):
            x = index / (points - 1)
            gap = heights[int(cells * x)]
            for k in range(waves):
                gap -= amplitudes[k] * math.cos(frequencies[k] * x)
            top = max(top, abs(gap))
        return top

    target = f"sum(k, 0, {waves - 1}, cos(2^k*pi*x)/2^k)"
    specs = on_grid(points, target=target, domain=[0, 1], architecture={"kind": "threshold", "cells": cells})
    peers = {**array_peers(error, 0.0, points), "Numba": lambda: largest(heights, amplitudes, frequencies)}
    return Workload("`threshold`, 4,000 cells, against a sum of 12 cosines, 4e6 points", specs, peers, grid_sup, 1e-2)


def box() -> Workload:
    points, cells, margin = 10_000_000, 16, 0.01 / 16
    x, y, z = np.ix_(*[(np.arange(cells) + 0.5) / cells] * 3)
    heights = np.sin(3 * x + y) * np.exp(-z)

    @numba.njit(inline="always")
    def near(t: float) -> range:
        """The cells along one axis whose bumps reach t."""
        return range(max(int(cells * (t - margin)), 0), min(int(cells * (t + margin)) + 1, cells))

    @numba.njit(inline="always")
    def beyond(t: float, cell: int) -> float:
        return max(abs(t - (cell + 0.5) / cells) - 0.5 / cells, 0.0)

    @compiled
    def mean(heights: Floats) -> float:
        total = 0.0
        for _ in numba.prange(points):
            x, y, z = np.random.random(), np.random.random(), np.random.random()
            gap = -math.sin(3 * x + y) * math.exp(-z)
            for i in near(x):
                for j in near(y):
                    for k in near(z):
                        gap += heights[i, j, k] * max(1 - (beyond(x, i) + beyond(y, j) + beyond(z, k)) / margin, 0.0)
            total += abs(gap)
        return total / points

    architecture = {"kind": "relu-box", "cells": cells, "margin": margin}
    specs = on_samples(points, target="sin(3*x + y)*exp(-z)", domain={name: [0, 1] for name in "xyz"}, architecture=architecture)
    title = "`relu-box`, 4,096 cells in three variables, 1e7 samples"
    return Workload(title, specs, {"Numba": lambda: mean(heights)}, sampled_l1, 2e-2)


def dense() -> Workload:
    points, width = 2_000_000, 64
    random = np.random.default_rng(0)
    first, second, last = (random.normal(0, inputs**-0.5, (inputs, units)) for inputs, units in [(2, width), (width, width), (width, 1)])

    def mean_error(xp: ModuleType, x: Floats) -> Floats:
        output = xp.tanh(xp.tanh(x @ first) @ second) @ last
        return xp.abs(output.ravel() - xp.sin(x.prod(axis=1))).mean()

    def with_numpy(batch: int = 500) -> float:
        return float(np.mean([mean_error(np, random.random((batch, 2))) for _ in range(points // batch)]))

    jax_batch = 10_000
    kernel = jax.jit(lambda seed: mean_error(jax.numpy, jax.random.uniform(jax.random.key(seed), (jax_batch, 2))))

    def with_jax() -> float:
        return float(np.mean([kernel(seed) for seed in range(points // jax_batch)]))

    layers = [{"activation": "tanh", "weights": matrix.T.tolist()} for matrix in (first, second)] + [{"weights": last.T.tolist()}]
    specs = on_samples(points, target="sin(x*y)", domain={"x": [0, 1], "y": [0, 1]}, architecture={"kind": "network", "layers": layers})
    return Workload("a dense 2-64-64-1 tanh network, 2e6 samples", specs, {"NumPy": with_numpy, "JAX": with_jax}, sampled_l1, 1e-2)
