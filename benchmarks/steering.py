"""The planted faults of planted.toml: python -m benchmarks.steering [WAY...] [FAULT...]

A cell holds the seconds until the fault was found. "fixed" hunts the right program against itself.
"""

import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import fuzz
from benchmarks.measure import ROOT, heading, row
from fuzz.engine.finding import Finding
from fuzz.engine.recorder import Recorder

_CPP = "#include <bits/stdc++.h>\nusing namespace std;\n{}int main(int, char **argv) {{\n{}\n}}\n"
_RANDOM = (
    "mt19937_64 rng;\nlong long rnd(long long low, long long high) "
    "{ return uniform_int_distribution<long long>(low, high)(rng); }\n"
)
_SEEDING = "srand(atoi(argv[1])), rng.seed(atoi(argv[1]));\n"


class Way(NamedTuple):
    source: str = "gen"
    steer: bool = True
    solver: str = "wrong"


WAYS = {
    "no-steer": Way(steer=False),
    "steer": Way(),
    "spec": Way("spec"),
    "fixed": Way(solver="right"),
}


def written(name: str, problem: dict[str, Any], folder: Path) -> dict[str, Path]:
    old, new = problem["fault"]
    assert problem["right"].count(old) == 1, name
    texts = {"right": problem["right"], "wrong": problem["right"].replace(old, new)}
    language = name.partition("_")[0]
    if language == "cpp":
        texts = {role: _CPP.format("", text) for role, text in texts.items()}
        texts["gen"] = _CPP.format(_RANDOM, _SEEDING + problem["gen"])
    else:
        texts["gen"] = "from random import *\n" + problem["gen"]
    files = {role: folder / f"{role}.{language}" for role in texts} | {"spec": folder / "spec"}
    for role, text in (texts | {"spec": problem["spec"]}).items():
        files[role].write_text(text + "\n")
    return files


def seconds_to_find(files: dict[str, Path], way: Way) -> float | None:
    """Until a failure is first seen. The ordinary builds are made before the clock starts."""
    options: dict[str, Any] = {
        way.source: files[way.source],
        "ref": files["right"],
        "shrink": False,
    }
    with tempfile.TemporaryDirectory() as out:
        fuzz.hunt(files[way.solver], seeds=1, out=Path(out, "built"), **options)
        seen: list[float] = []
        hold = Recorder.hold

        def noted(self: Recorder, finding: Finding) -> None:
            seen.append(time.monotonic())
            hold(self, finding)

        with mock.patch.object(Recorder, "hold", noted):
            started = time.monotonic()
            report = fuzz.hunt(files[way.solver], steer=way.steer, out=out, **options)
    return None if report.ok else min([*seen, time.monotonic()]) - started


def main(*words: str) -> None:
    problems = tomllib.loads((ROOT / "benchmarks" / "planted.toml").read_text("utf-8"))
    ways = [word for word in words if word in WAYS] or list(WAYS)
    names = [word for word in words if word in problems] or list(problems)
    found = dict.fromkeys(ways, 0)
    heading("fault", *ways)
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            files = written(name, problems[name], Path(folder))
            times = {way: seconds_to_find(files, WAYS[way]) for way in ways}
        found = {way: count + (times[way] is not None) for way, count in found.items()}
        row(name, *("-" if seconds is None else f"{seconds:.1f}" for seconds in times.values()))
    row(f"found, of {len(names)}", *found.values())


if __name__ == "__main__":
    main(*sys.argv[1:])
