"""Workloads in which verify proves its bounds."""

import statistics
import subprocess
from collections.abc import Callable

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial
from sampling import Floats
from workload import Workload


def small_specs() -> Workload:
    """Specs with default settings. NumPy only samples them, on as many points as verify does."""
    settings = [(1 + number / 100, 20 + number % 50) for number in range(1000)]
    random = np.random.default_rng(0)
    grid = np.linspace(0, 1, 100_000).reshape(10, -1)

    def sampled_error(frequency: float, cells: int) -> float:
        def target(x: Floats) -> Floats:
            return np.sin(frequency * x) * np.exp(-x)

        heights = target(np.arange(cells + 2) / cells)
        rises = np.diff(heights)
        top = 0.0
        for x in [*grid, *random.random(grid.shape)]:
            cell = (cells * x).astype(int)
            top = max(top, float(np.abs(heights[cell] + rises[cell] * (cells * x - cell) - target(x)).max()))
        return top

    specs: list[dict[str, object]] = [
        {"target": f"sin({frequency}*x)*exp(-x)", "domain": [0, 1], "epsilon": 0.5, "architecture": {"kind": "relu-hat", "cells": cells}}
        for frequency, cells in settings
    ]
    peers = {"NumPy": lambda: max(sampled_error(*setting) for setting in settings)}
    return Workload("1,000 small specs, which only `verify` also proves", specs, peers, lambda case: case["error"]["value"], 1e-4)


TARGETS: list[tuple[str, Callable[[Floats], Floats], int]] = [
    ("exp(x)", np.exp, 5),
    ("exp(x)", np.exp, 7),
    ("sin(6*x)*exp(-x)", lambda x: np.sin(6 * x) * np.exp(-x), 12),
    ("log(2 + x)", lambda x: np.log(2 + x), 8),
    ("cos(3*x)", lambda x: np.cos(3 * x), 8),
    ("1/(2 + x)", lambda x: 1 / (2 + x), 8),
    ("sin(exp(x))", lambda x: np.sin(np.exp(x)), 10),
    ("sqrt(2 + x)", lambda x: np.sqrt(2 + x), 6),
]
"""Each target as a formula and in Python, with the degree of its polynomial."""


def nested(coefficients: list[float]) -> str:
    """Horner's form, in hexadecimal, which both programs read exactly."""
    constant, *rest = coefficients
    return f"({constant.hex()}) + x*({nested(rest)})" if rest else constant.hex()


def polynomial_proofs() -> Workload:
    """Enclosures of the sup error of an interpolating polynomial, to one part in 1e4."""
    specs: list[dict[str, object]] = []
    script = "verbosity = 0!; display = decimal!;\n"
    for number in range(32):
        formula, function, degree = TARGETS[number % len(TARGETS)]
        end = 1 - number / 256
        polynomial = nested(Chebyshev.interpolate(function, degree, [-1, end]).convert(kind=Polynomial).coef.tolist())
        architecture = {"kind": "formula", "formula": polynomial}
        specs.append({"target": formula, "domain": [-1, end], "architecture": architecture, "check": {"grid": 0, "samples": 0, "precision": 1e-4}})
        script += f"sup(supnorm({polynomial}, {formula}, [-1; {end}], absolute, 1e-4));\n"

    def with_sollya() -> float:
        printed = subprocess.run(["sollya"], input=script + "quit;\n", capture_output=True, text=True, check=True).stdout
        return statistics.geometric_mean(map(float, printed.split()))

    title = "32 proofs of a polynomial's sup error, to four digits"
    return Workload(title, specs, {"Sollya": with_sollya}, lambda case: case["error"]["upper"], 2e-4, statistics.geometric_mean)
