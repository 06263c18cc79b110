"""Time verify beside NumPy, Numba, JAX and Sollya: python race.py PATH/TO/verify [WORKLOAD ...]

verify and Sollya are timed as whole processes. The Python programs are timed once they are compiled and warm.
All take turns, and each one's best time counts. The race stops if their answers differ.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import yaml
from proofs import polynomial_proofs, small_specs
from sampling import box, chebyshev, deep, dense, hat, threshold
from workload import Runner, Workload

WORKLOADS = {
    make.__name__: make for make in (hat, deep, chebyshev, threshold, box, dense, small_specs, polynomial_proofs)
}
ROUNDS = 4


def verify_runner(program: str, workload: Workload, folder: Path) -> Runner:
    for number, spec in enumerate(workload.specs):
        (folder / f"{number:04}.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))

    def run() -> float:
        command = [program, "--no-golden", "--format", "json", str(folder)]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return workload.combine([workload.read(result["cases"][0]) for result in report["results"]])

    return run


def best_times(runners: dict[str, Runner], tolerance: float) -> dict[str, float]:
    best = dict.fromkeys(runners, math.inf)
    answers: dict[str, float] = {}
    for _ in range(ROUNDS):
        for name, run in runners.items():
            start = time.perf_counter()
            answers[name] = run()
            best[name] = min(best[name], time.perf_counter() - start)
    if not math.isclose(min(answers.values()), max(answers.values()), rel_tol=tolerance):
        raise SystemExit(f"the answers differ: {answers}")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="the verify program to time")
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help="any of: " + ", ".join(WORKLOADS))
    arguments = parser.parse_args()
    if unknown := set(arguments.workloads) - set(WORKLOADS):
        parser.error(f"there is no workload named {min(unknown)}")

    print("| workload | fastest peer | `verify` | ratio |\n|---|---|---|---|")
    ratios: list[float] = []
    for name in arguments.workloads or WORKLOADS:
        workload = WORKLOADS[name]()
        with tempfile.TemporaryDirectory() as folder:
            ours = verify_runner(arguments.program, workload, Path(folder))
            times = best_times({"verify": ours, **workload.peers}, workload.tolerance)
        peer = min(workload.peers, key=times.__getitem__)
        ratios.append(times[peer] / times["verify"])
        row = [workload.title, f"{peer}, {1000 * times[peer]:,.0f} ms", f"{1000 * times['verify']:,.0f} ms", f"{ratios[-1]:.1f}"]
        print("| " + " | ".join(row) + " |", flush=True)
    print(f"\nThe geometric mean is {statistics.geometric_mean(ratios):.1f}.")


if __name__ == "__main__":
    main()
