"""How often shrinking reaches the least input.

python -m benchmarks.shrinking [--opaque] [PROBLEM...]

Each problem in tests/search/problems has a planted fault, a known least input and a validator.
The shrinker is not given the validator, which only checks its results.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from unittest import mock

from benchmarks.measure import ROOT, heading, row
from fuzz.commands.hunt import hunt
from fuzz.problems.job import make_job
from fuzz.problems.settings import Settings

PROBLEMS = ROOT / "tests" / "search" / "problems"
SEEDS = 10


@dataclass
class Shrunk:
    input: str
    original: str
    valid: bool
    least: bool
    runs: int
    seconds: float


def size(text: str) -> int:
    """Numbers count one each, and words one for each letter."""
    return sum(1 if token.lstrip("-").isdigit() else len(token) for token in text.split())


def shrink_from_seed(problem: Path, seed: int, opaque: bool = False) -> Shrunk:
    """Shrink the first failure from this seed's stretch. `opaque` hides the generator's draws."""
    generator, solver = (next(problem.glob(f"{name}.*")).name for name in ("gen", "wrong"))
    hidden = mock.patch("fuzz.shrinking.shrinker.shrink_draws", return_value=False)
    with tempfile.TemporaryDirectory() as corpus, hidden if opaque else contextlib.nullcontext():
        settings = Settings(base=problem, solvers=(solver,), gen=(generator,), ref="ref.py")
        seeds = f"{seed}0001-{seed}9999"
        report = hunt(make_job(replace(settings, seeds=seeds, fail_fast=True, out=corpus)))
    (example,) = report.solvers[0].counterexamples
    check = [sys.executable, "-S", str(problem / "validator.py")]
    valid = subprocess.run(check, input=example.input.encode(), capture_output=True).returncode == 0
    least = valid and size(example.input) <= size((problem / "least.in").read_text())
    return Shrunk(example.input, example.original, valid, least, example.runs, report.seconds)


def main(names: list[str]) -> None:
    opaque = "--opaque" in names
    problems = [PROBLEMS / name for name in names if name != "--opaque"] or sorted(
        PROBLEMS.iterdir()
    )
    everything: list[Shrunk] = []
    started = time.monotonic()
    heading(
        "problem", "generator", "size found", "least", "valid", "least reached", "runs", "seconds"
    )
    for problem in problems:
        found = [shrink_from_seed(problem, seed, opaque) for seed in range(1, SEEDS + 1)]
        everything += found
        cells = (
            *(problem.name, next(problem.glob("gen.*")).suffix[1:]),
            *(
                round(median(size(s.original) for s in found)),
                size((problem / "least.in").read_text()),
            ),
            *(sum(s.valid for s in found), sum(s.least for s in found)),
            *(round(median(s.runs for s in found)), f"{median(s.seconds for s in found):.1f}"),
        )
        row(*cells)
        for miss in (shrunk for shrunk in found if not shrunk.least):
            print(f"{problem.name} stopped at {miss.input!r:.200}", file=sys.stderr)
    valid, least = sum(s.valid for s in everything), sum(s.least for s in everything)
    runs = sum(s.runs for s in everything)
    print(f"\nOf {len(everything)}: {valid} valid, {least} least; {runs:,} solver runs", end="")
    print(f" in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main(sys.argv[1:])
