"""The kinds of program whose speed is measured. Each solves the problem of `duipai init`."""

import shutil
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import PROGRAMS, ROOT

Trio = tuple[str, str, str]
"""A generator, a reference and a solver."""


class Kind(NamedTuple):
    title: str
    trio: Trio
    slow: int
    """How many rounds the tools that exec get."""
    fast: int
    """How many duipai gets: about 10 s of them."""


SMALL = Kind("small C++", ("gen.cpp", "brute.cpp", "sol.cpp"), 500, 100_000)
PYTHON = Kind("small Python", ("gen.py", "brute.py", "sol.py"), 60, 20_000)
LARGE = Kind("1 MB inputs", ("large_gen.cpp", "sol.cpp", "sol.cpp"), 60, 400)
REAL = (
    Kind("contest-style C++", ("gen.cpp", "contest.cpp", "contest.cpp"), 100, 5_000),
    Kind("C++ that fills tables first", ("gen.cpp", "sieve.cpp", "sieve.cpp"), 60, 60_000),
    Kind("C++ with `clock()`", ("gen.cpp", "clocked.cpp", "clocked.cpp"), 300, 70_000),
    Kind("Rust", ("rust_gen.rs", "rust_sol.rs", "rust_sol.rs"), 400, 70_000),
    Kind("Java", ("JavaGen.java", "JavaBrute.java", "JavaSol.java"), 20, 4_000),
    Kind("JavaScript", ("node_gen.js", "node_brute.js", "node_sol.js"), 20, 3_000),
)


def copy_programs(folder: Path) -> None:
    starters = ROOT / "fuzz" / "commands" / "starter"
    for source in [*starters.glob("*/*.cpp"), *starters.glob("*/*.py"), *PROGRAMS.iterdir()]:
        shutil.copy(source, folder)
