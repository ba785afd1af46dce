"""Long hunts and large inputs: python -m benchmarks.scale [memory|shrinking|busy|rare]..."""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.kinds import PYTHON, REAL, copy_programs
from benchmarks.measure import DUIPAI, PROGRAMS, heading, row, timed

_ECHO = str(PROGRAMS / "echo.cpp")
_PROBLEM = ("--ref", _ECHO, "--gen", _ECHO, "--json")
_BUSY_SECONDS, _BUSY_ROUNDS = 60, 1_000_000
_NEEDLES = (111111111, 222222222, 333333333)


def memory(folder: Path) -> None:
    timed([*DUIPAI, _ECHO, *_PROBLEM, "--seeds", "1"], folder)
    for rounds in (10_000, 100_000, 1_000_000):
        run = timed([*DUIPAI, _ECHO, *_PROBLEM, "--seeds", f"1-{rounds}"], folder)
        row(f"largest process over {rounds:,} rounds", f"{run.peak_mib:.0f} MiB")


def shrinking(folder: Path) -> None:
    (folder / "right.py").write_text("input()\nprint(len(input().split()))\n")
    wrong = f"input()\na = input().split()\nprint(len(a) + all(str(x) in a for x in {_NEEDLES}))\n"
    (folder / "wrong.py").write_text(wrong)
    for count in (100_000, 1_000_000):
        rng = Random(count)
        numbers = [*(rng.randint(1, 10**9) for _ in range(count - 3)), *_NEEDLES]
        rng.shuffle(numbers)
        (folder / "large.in").write_text(f"{count}\n{' '.join(map(str, numbers))}\n")
        del numbers  # a child's peak starts from our size
        command = [*DUIPAI, "shrink", "large.in", "wrong.py", "--ref", "right.py", "--json"]
        run = timed(command, folder, status=1)
        (example,) = run.document["solvers"][0]["counterexamples"]
        left = f"to {example['input'].split()[0]} in {example['runs']} runs"
        row(f"shrinking {count:,} numbers", f"{left}, {run.seconds:.1f} s, {run.peak_mib:.0f} MiB")


def busy(folder: Path) -> None:
    """Steered hunts of right solvers, a minute each, beside two busy loops. Any blame ends it."""
    copy_programs(folder)
    rounds: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        while rounds.total() < _BUSY_ROUNDS:
            for kind in (*REAL, PYTHON):
                generator, reference, solver = kind.trio
                # Only the draws of C++ and Python can be steered.
                generator = generator if generator.endswith(".py") else "gen.cpp"
                problem = ("--ref", reference, "--gen", generator, "--budget", str(_BUSY_SECONDS))
                run = timed([*DUIPAI, solver, *problem, "--json"], folder)
                rounds[kind.title] += run.document["solvers"][0]["cases"]
                failed[kind.title] += run.document["solvers"][0]["failed"]
    finally:
        for spinner in spinners:
            spinner.kill()
    for title, count in rounds.items():
        row(f"{title}, steered, beside two busy loops", f"{failed[title]} of {count:,} failed")


def rare(folder: Path) -> None:
    for path in ([], ["--no-fork-server"]):
        for jobs in ("1", "2", "4"):
            flags = ["-j", jobs, *path]
            command = [
                *DUIPAI,
                str(PROGRAMS / "rare_fault.cpp"),
                *_PROBLEM,
                "--seeds",
                "1-100000",
                *flags,
            ]
            run = timed(
                [*command, "--no-shrink", "--out", "".join(["out", *flags])], folder, status=1
            )
            (solver,) = run.document["solvers"]
            found = f"{solver['failed']} of {solver['cases']:,} failed, on"
            row(
                f"a fault on 73421, `{' '.join(flags)}`",
                f"{found} {solver['counterexamples'][0]['input'].strip()}",
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (memory, shrinking, busy, rare)}
    heading("measure", "result")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
