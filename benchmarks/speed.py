"""duipai beside a bash loop, cyaron and oj, on the same work: python -m benchmarks.speed

Every figure is a whole process's, and the median of turns that alternate between the tools.
"""

import shutil
import sys
import tempfile
import time
import venv
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.kinds import LARGE, PYTHON, REAL, SMALL, Kind, Trio, copy_programs
from benchmarks.measure import DUIPAI, ROOT, heading, row, timed
from benchmarks.rivals import BASH_LOOP

_TURNS = 3
# By ending: how a user of the other tools compiles a program, and starts it.
_COMPILE = {".cpp": "g++ -O2 {0}.cpp -o {0}", ".rs": "rustc -O {0}.rs", ".java": "javac {0}.java"}
_START = {".py": "./bare/bin/python {0}.py", ".js": "node {0}.js", ".java": "java {0}"}


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rechecks: list[tuple[int, float]] = []
        """For each hunt on a fast path: how many passes ran again, in what share of its time."""
        venv.create(folder / "bare", symlinks=True)  # for the rivals: no packages, so a quick start
        copy_programs(folder)

    def compile(self, name: str) -> float:
        command = _COMPILE.get(Path(name).suffix, "true").format(Path(name).stem)
        return timed(command.split(), self.folder).seconds

    def duipai(
        self, trio: Trio, rounds: int, *flags: str, status: int = 0, **variables: str
    ) -> float:
        generator, reference, solver = trio
        command = [
            *DUIPAI,
            solver,
            "--ref",
            reference,
            "--gen",
            generator,
            "--seeds",
            f"1-{rounds}",
        ]
        shutil.rmtree(self.folder / "counterexamples", ignore_errors=True)
        result = timed([*command, *flags, "--json"], self.folder, status, variables)
        (solver_result,) = result.document["solvers"]
        if solver_result["rechecked"]:
            share = solver_result["recheck_seconds"] / result.seconds
            self.rechecks.append((solver_result["rechecked"], share))
        return result.seconds

    def rival(self, tool: str, trio: Trio, rounds: int, jobs: int = 2, status: int = 0) -> float:
        commands = [_START.get(file.suffix, "./{0}").format(file.stem) for file in map(Path, trio)]
        if tool == "bash":
            return timed(
                ["bash", "-c", BASH_LOOP, "-", str(rounds), *commands], self.folder, status
            ).seconds
        command = [
            sys.executable,
            str(ROOT / "benchmarks" / "rivals.py"),
            tool,
            str(rounds),
            str(jobs),
        ]
        return timed([*command, *commands], self.folder, status).seconds


def medians(runs: Sequence[Callable[[], float]]) -> list[float]:
    return [
        median(times)
        for times in zip(*([run() for run in runs] for _ in range(_TURNS)), strict=True)
    ]


def throughput(bench: Bench, kind: Kind, rivals: Sequence[str], jobs: int = 2) -> None:
    """Rounds a second: the rivals', duipai's, and that of its plain path."""
    trio, workers = kind.trio, ("-j", str(jobs))
    for name in set(trio):
        bench.compile(name)
    bench.duipai(trio, 3)
    bench.rechecks.clear()
    fast = kind.fast * jobs // 2
    seconds = medians(
        [
            *(partial(bench.rival, tool, trio, kind.slow, jobs) for tool in rivals),
            partial(bench.duipai, trio, fast, *workers),
            partial(bench.duipai, trio, kind.slow, *workers, "--no-fork-server"),
        ]
    )
    counts = [*[kind.slow] * len(rivals), fast, kind.slow]
    rates = [count / taken for count, taken in zip(counts, seconds, strict=True)]
    title = kind.title + (", one worker" if jobs == 1 else "")
    speeds = (f"{rate:,.{int(rate < 20)}f} ({rate / rates[0]:.1f}x)" for rate in rates)
    rechecked, share = map(median, zip(*bench.rechecks, strict=True))
    row(title, *speeds, f"{rechecked:.0f}, in {share:.1%}")


def latency(bench: Bench) -> None:
    trio = ("gen.cpp", "brute.cpp", "saved.cpp")
    text = "#include <bits/stdc++.h>\n" + (bench.folder / "wrong.cpp").read_text()

    def after_saving(tool: str) -> float:
        (bench.folder / "saved.cpp").write_text(f"{text}// {time.time()}\n")
        if tool == "duipai":
            return bench.duipai(trio, 1000, "--fail-fast", status=1)
        return bench.compile("saved.cpp") + bench.rival(tool, trio, 20, status=1)

    for _ in range(6):  # by then the headers exist: the solver's, and the sanitizers'
        after_saving("duipai")
    tools, right = ("bash", "cyaron", "oj"), ("gen.cpp", "brute.cpp", "sol.cpp")
    heading("seconds", "bash loop", "cyaron", "oj", "duipai")
    saved = medians([partial(after_saving, tool) for tool in (*tools, "duipai")])
    row(
        "from saving a C++ file to a counterexample (only duipai's is shrunk)",
        *(f"{s:.2f}" for s in saved),
    )
    started = medians(
        [*(partial(bench.rival, t, right, 1) for t in tools), partial(bench.duipai, right, 1)]
    )
    row("start-up: one round", *(f"{s:.2f}" for s in started))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        heading(
            "rounds a second",
            "bash loop",
            "cyaron",
            "oj",
            "duipai",
            "duipai, plain path",
            "rechecks",
        )
        for kind in (SMALL, PYTHON):
            throughput(bench, kind, ("bash", "cyaron", "oj"))
        heading("rounds a second", "bash loop", "duipai", "duipai, plain path", "rechecks")
        for kind in (*REAL, LARGE):
            throughput(bench, kind, ["bash"])
        throughput(bench, LARGE, ["bash"], jobs=1)
        latency(bench)
        timed(["gcc", "-O2", "-static", "bare_fork.c", "-o", "bare_fork"], bench.folder)
        fork = float(timed(["./bare_fork"], bench.folder).output)
        rounds = SMALL.fast // 10
        forked = bench.duipai(SMALL.trio, rounds, "-j", "2", DUIPAI_NO_SNAPSHOT="1")
        print(f"\nA bare fork, exit and wait: {fork:.0f} us.")
        print(f"Small C++ with no snapshots: {rounds / forked:,.0f} rounds a second.")


if __name__ == "__main__":
    main()
