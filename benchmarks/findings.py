"""How small real faults' findings are: python -m benchmarks.findings FOLDER [STEP]

FOLDER is as for real_faults. Every STEP-th fault is hunted and shrunk, and its result is then held
against further small inputs. Standard error lists each finding's clues, to be judged by reading.
"""

import re
import sys
import tempfile
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

import fuzz
from benchmarks.measure import ROOT, heading, row
from benchmarks.real_faults import WAYS, Task, references, tasks_in
from benchmarks.steering import written
from fuzz.commands.hunt import search
from fuzz.engine.hunt import Hunt, run_hunt
from fuzz.engine.pool_evaluator import PoolEvaluator
from fuzz.inputs.generator import seed_case
from fuzz.inputs.spec.draw_request import DrawRequest, SizeMode, random_caps
from fuzz.inputs.spec.programs import plan_of, spec_case
from fuzz.inputs.supply import inputs_made
from fuzz.model.cases import Case, by_size
from fuzz.model.outcomes import Verdict
from fuzz.model.results import Counterexample, unobserved
from fuzz.problems.job import make_job

_FURTHER, _FIRST_SEED, _BUDGET, _LARGEST_SIZE = 5000, 10**6, 3, 8


@cache
def further_inputs(task: Task, way: str) -> list[bytes]:
    """Further seeds of the task's small generator, or the spec's inputs at small sizes."""
    job = make_job(task.settings.updated(WAYS[way]))
    supply, rng = job.problem.supply, Random(0)
    seeds, made = range(_FIRST_SEED, _FIRST_SEED + _FURTHER), list[Case]()
    if supply.spec:
        dimensions = plan_of(supply.spec).dimensions
        size_limits = tuple(each.span for each in dimensions)
        boxes = (
            random_caps(dimensions, rng.randint(1, _LARGEST_SIZE), size_limits, rng) for _ in seeds
        )
        briefs = zip(seeds, (DrawRequest(SizeMode.ANY, box) for box in boxes), strict=True)
        wanted = [spec_case(supply.spec, seed, request) for seed, request in briefs]
    else:
        wanted = [seed_case(supply.generators[0], seed) for seed in seeds]
    with job.open_pool() as pool:
        while wanted:
            made += (more := pool.run(partial(inputs_made, wanted[:500])))
            del wanted[: max(1, len(more))]
    return sorted({case.text for case in made}, key=by_size)


def challenge(inputs: list[bytes], winners: list[bytes], hunt: Hunt) -> None:
    """A winner fails in the same way, with fewer tokens or else fewer bytes."""
    for _, finding in hunt.findings[:1]:
        size = by_size(finding.best.case.text)[:2]
        context = replace(finding.context, rules=finding.context.rules.with_time_limit(1))
        evaluator = PoolEvaluator(hunt.pool, context, 600, lambda: None)
        smaller = (Case("", data) for data in inputs if by_size(data)[:2] < size)
        if finding.best.reason.verdict is not Verdict.TLE:
            failures = (tried.outcome.failure for tried in evaluator.each(smaller))
            alike = (each for each in failures if each and each.kind == finding.best.kind)
            winners += [each.case.text for each in [next(alike, None)] if each]


def shrunk(task: Task, own: Path, way: str) -> tuple[Counterexample | None, list[bytes]]:
    winners: list[bytes] = []
    with tempfile.TemporaryDirectory() as out:
        values = {**WAYS[way], "ref": str(references(task)[0]), "out": out, "budget": _BUDGET}
        settings = replace(task.settings, solvers=(str(own.with_name("faultyVersion.py")),))
        further = partial(challenge, further_inputs(task, way), winners)
        report = run_hunt(make_job(settings.updated(values)), unobserved, search, further)
    found = (e for e in report.solvers[0].counterexamples[:1] if e.verdict is not Verdict.TLE)
    return next(found, None), winners


def tell(name: str, example: Counterexample, clues: Counter[str]) -> None:
    for clue in example.clues:
        print(f"{name}: {clue!r}", file=sys.stderr)
        clues[re.sub(r"\d+", "N", re.split(r"[:.(,]| at ", clue)[0])] += 1


def main(folder: str, step: str = "1") -> None:
    faults = [(task, own) for task in tasks_in(folder) for own in task.fixes][:: int(step)]
    clues = {name: Counter[str]() for name in ("steer", "spec", "planted")}
    heading("inputs", "findings", "proved", "local", "cut short", "beaten", "proved, but beaten")
    for way in ("steer", "spec"):
        results, beaten = Counter[str](), Counter[str]()
        for task, own in faults:
            example, winners = shrunk(task, own, way)
            name = f"{task.name}/{own.parent.name} {way}"
            if example:
                results[example.minimal] += 1
                beaten[example.minimal] += bool(winners)
                tell(name, example, clues[way])
                for data in winners:
                    print(f"{name}: {data!r} beats {example.input[:200]!r}", file=sys.stderr)
        counts = results["proved"], results["local"], results["partial"] + results["unshrunk"]
        row(way, results.total(), *counts, beaten.total(), beaten["proved"])
    problems = tomllib.loads((ROOT / "benchmarks" / "planted.toml").read_text("utf-8"))
    for name, problem in problems.items():
        with tempfile.TemporaryDirectory() as out:
            files = written(name, problem, Path(out))
            options = {"ref": files["right"], "gen": files["gen"], "shrink_budget": 3}
            for example in fuzz.hunt(files["wrong"], out=out, **options).solvers[0].counterexamples:
                tell(name, example, clues["planted"])
    heading("clue", *clues)
    for clue in sorted(sum(clues.values(), Counter())):
        row(clue, *(counts[clue] for counts in clues.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
