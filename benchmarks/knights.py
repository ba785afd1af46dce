"""The knights puzzle's figures: python -m benchmarks.knights"""

import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.measure import DUIPAI, ROOT, heading, row, timed
from generators import sample_at
from solvers.search import search
from solvers.text import format_input

_LOOKUP = "from solvers import answer as solve\n"
_NUMBA_HEURISTIC = """import numba
GOAL = "111110111100*110000100000"
@numba.njit
def h(board):
    count = 0
    for i in range(25):
        count += board[i] != "*" and board[i] != GOAL[i]
    return count
"""


def ida_against_textbook(folder: Path) -> str:
    rng = Random(14)
    boards = [sample_at(14, rng) for _ in range(300)]
    timed(["g++", "-O2", ROOT / "examples" / "knights" / "ida.cpp", "-o", "ida"], folder)
    search("ida", boards[0])
    ours = theirs = 0.0
    for start in range(0, len(boards), 10):
        text = format_input(group := boards[start : start + 10])
        done = subprocess.run(
            [folder / "ida", "--nodes"], input=text, capture_output=True, text=True
        )
        started = time.perf_counter()
        found = [search("ida", board) for board in group]
        ours, theirs = ours + time.perf_counter() - started, theirs + float(done.stderr)
        assert done.stdout == "".join(f"{answer} {nodes}\n" for answer, nodes in found)
    return f"{theirs / ours:.1f} times as fast ({ours:.2f} s against {theirs:.2f} s)"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "lookup.py").write_text(_LOOKUP)
        (folder / "h.py").write_text(_NUMBA_HEURISTIC)
        heading("measure", "result")
        row("`ida` against the textbook C++, equal node counts", ida_against_textbook(folder))
        fresh = {"DUIPAI_CACHE": str(folder / "cache")}
        built = timed([*DUIPAI, "gen", "--distance", "1"], folder, variables=fresh)
        row("building the table", f"{built.seconds:.1f} s, {built.peak_mib:.0f} MiB")
        hunts = [timed([*DUIPAI, "--seeds", "1-400", "--walk", "12"], folder) for _ in range(3)]
        row("the README's hunt, warm", f"{sorted(hunts)[1].seconds:.1f} s")
        for solver, title in (
            ("bidirectional", "`prove bidirectional`"),
            ("lookup.py:solve", "`prove` of a Python lookup"),
        ):
            proof = timed([*DUIPAI, "prove", solver, "--json", "--restart"], folder)
            rate = proof.document["cases"] / proof.seconds
            row(title, f"{proof.seconds:.0f} s, {rate:,.0f} boards a second")
        for heuristic, title in ("ida", "`audit ida`"), ("h.py:h", "`audit` of a numba heuristic"):
            audit = timed([*DUIPAI, "audit", heuristic, "--json"], folder)
            row(title, f"{audit.seconds:.0f} s for {audit.document['boards']:,} boards")


if __name__ == "__main__":
    main()
