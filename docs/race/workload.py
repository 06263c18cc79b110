"""What a workload of the race is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

Runner = Callable[[], float]
"""Does a workload once, and returns its answer."""


class Case(TypedDict):
    """The parts of verify's JSON for one case that hold an answer."""

    error: dict[str, float]
    grid: dict[str, float]
    monte_carlo: dict[str, float]


@dataclass
class Workload:
    title: str
    specs: list[dict[str, object]]
    peers: dict[str, Runner]
    read: Callable[[Case], float]
    """Takes a spec's answer from its case."""
    tolerance: float
    """How far the answers may differ, relatively."""
    combine: Callable[[list[float]], float] = max
