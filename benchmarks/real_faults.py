"""Real wrong submissions: python -m benchmarks.real_faults FOLDER [WAY...] [TASK or TASK/ID...]

FOLDER holds TASK/Python/ID/faultyVersion.py, each beside its author's correctVersion.py.
benchmarks/tasks has a spec and a plain generator for each task.
"""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import ROOT, heading, row
from fuzz.commands.gen import generated_inputs, generation_job
from fuzz.commands.hunt import hunt
from fuzz.judge.compare import Comparison
from fuzz.model.files import as_bytes
from fuzz.model.outcomes import Verdict
from fuzz.model.results import Counterexample, unobserved
from fuzz.problems.job import make_job
from fuzz.problems.problem_file import settings_in
from fuzz.problems.settings import Settings

TASKS = ROOT / "benchmarks" / "tasks"
WAYS: dict[str, dict[str, object]] = {
    "spec": {"spec": "input.spec"},
    "steer": {"gen": ["gen.py"]},
    "no-steer": {"gen": ["gen.py"], "steer": False},
}
_CHECK_SECONDS, _CANDIDATES = 10, 4


class Task(NamedTuple):
    name: str
    fixes: tuple[Path, ...]

    @property
    def settings(self) -> Settings:
        return settings_in(TASKS / self.name)


def tasks_in(folder: str) -> list[Task]:
    names, root = sorted(each.name for each in TASKS.iterdir()), Path(folder).absolute()
    return [Task(n, tuple(sorted(root.glob(f"{n}/Python/*/correctVersion.py")))) for n in names]


def output_of(program: Path, data: bytes) -> bytes | None:
    """By a plain run, which shares nothing with the hunt."""
    try:
        run = subprocess.run(
            [sys.executable, program], input=data, capture_output=True, timeout=_CHECK_SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    return None if run.returncode else run.stdout


@cache
def references(task: Task) -> list[Path]:
    """A few fixes are wrong too. First comes the quickest of those that side with most others."""
    settings = task.settings.updated({"spec": "input.spec", "seeds": "11-18"})
    inputs = list(generated_inputs(settings, generation_job(settings, False), False, unobserved))
    differ, outputs, seconds = Comparison(tolerance=settings.tolerance), {}, {}
    for fix in task.fixes[:_CANDIDATES]:
        started = time.perf_counter()
        outputs[fix] = [output_of(fix, data) for data in inputs]
        seconds[fix] = time.perf_counter() - started

    def support(fix: Path) -> int:
        pairs = (
            pair for other in outputs.values() for pair in zip(outputs[fix], other, strict=True)
        )
        return sum(a is not None and b is not None and not differ(a, b) for a, b in pairs)

    return sorted(outputs, key=lambda fix: (-support(fix), seconds[fix]))


def stands(task: Task, example: Counterexample, ref: Path) -> bool:
    """A second fix must give the expected answer, or run where the submission crashed.

    A TLE never counts: the submissions were written for PyPy.
    """
    if example.verdict not in (Verdict.WA, Verdict.RE) or "ModuleNotFound" in example.message:
        return False
    data, differ = as_bytes(example.input), Comparison(tolerance=task.settings.tolerance)
    others = [fix for fix in task.fixes if fix != ref][:_CANDIDATES]
    for answer in (output_of(fix, data) for fix in others):
        if answer is not None and not differ(as_bytes(example.expected or answer.decode()), answer):
            return True
    return False


class Result(NamedTuple):
    found: bool
    details: str
    by_a_plain_seed: bool


def finds(task: Task, own: Path, way: str) -> Result:
    """Where a wrong answer turns out to be the reference's, the next one gets a turn."""
    for ref in references(task)[:2]:
        with tempfile.TemporaryDirectory() as out:
            values = {**WAYS[way], "ref": str(ref), "out": out, "shrink": False}
            settings = replace(task.settings, solvers=(str(own.with_name("faultyVersion.py")),))
            report = hunt(make_job(settings.updated(values)))
        (result,) = report.solvers
        found = any(stands(task, example, ref) for example in result.counterexamples)
        verdicts = [example.verdict for example in result.counterexamples]
        if found or Verdict.WA not in verdicts:
            break
    error = (report.error or result.error or "")[:100]
    details = f"{'+'.join(verdicts) or '-'} {result.cases} cases {report.seconds:.1f} s {error}"
    is_plain = all(example.origin.startswith("seed") for example in result.counterexamples)
    return Result(found, details, found and is_plain)


def main(folder: str, *words: str) -> None:
    ways = [word for word in words if word in WAYS] or list(WAYS)
    wanted = set(words) - set(WAYS)
    tally: Counter[tuple[bool, ...]] = Counter()
    for task in tasks_in(folder):
        for own in task.fixes:
            pair = f"{task.name}/{own.parent.name}"
            if wanted and not wanted & {task.name, pair}:
                continue
            results: dict[str, Result] = {}
            for way in ways:
                # Without steering the same seeds run, in the same order and with more time.
                steered = results.get("steer") if way == "no-steer" else None
                result = steered if steered and steered.by_a_plain_seed else finds(task, own, way)
                print(
                    pair,
                    way,
                    "found" if result.found else "MISSED",
                    result.details,
                    file=sys.stderr,
                )
                results[way] = result
            tally[tuple(result.found for result in results.values())] += 1
    heading("way", "faults", "found", *(f"of those that {way} misses" for way in ways))
    for place, way in enumerate(ways):
        caught = [each for each in tally.elements() if each[place]]
        shares = (
            f"{sum(not r[other] for r in caught)} of {sum(not r[other] for r in tally.elements())}"
            for other in range(len(ways))
        )
        row(way, tally.total(), f"{len(caught)} ({len(caught) / tally.total():.1%})", *shares)


if __name__ == "__main__":
    main(*sys.argv[1:])
