"""`duipai study`: five measurements of the searches and the walk. docs/knights.md explains each."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fuzz.model.results import Observer
from fuzz.problems.knights.puzzle import Knights
from generators.walk import walk_boards
from solvers.board import SAMPLES
from solvers.heuristics import HEURISTICS
from solvers.search import Search, search
from solvers.table import answer, distance

_SEEDS = range(1, 401)
"""The seeds of the walks. The study's results are fixed, so these must not change."""
_WALKS = (6, 9, 12, 15)
"""The lengths of the walks, in moves."""
_WALK_NAMES = [f"walk {moves}" for moves in _WALKS]


class StudyRow(NamedTuple):
    """One table of the study."""

    name: str
    title: str
    rows: list[str]
    series: Mapping[str, Sequence[int | None]]
    """Each column. None means that the search gave up."""
    charted: list[str]
    """The names of the columns that the HTML page draws."""
    fields: list[int]
    """Its row of the CSV."""


@cache
def _walked(moves: int) -> list[str]:
    return [walk_boards(seed, moves)[0] for seed in _SEEDS]


def _answer(found: Search) -> int:
    assert found.answer is not None
    return found.answer


def study(observe: Observer) -> list[StudyRow]:
    Knights().open(observe)
    return [_sample(), _heuristic(), _admissible(), _overestimate_catches(), _walk_distances()]


def _sample() -> StudyRow:
    series: dict[str, list[int]] = {}
    for name in ("ida", "overestimate"):
        found = [search(name, board) for board in SAMPLES]
        series[f"{name} answer"] = [_answer(result) for result in found]
        series[f"{name} nodes"] = [result.nodes for result in found]
    fields = [value for values in series.values() for value in values]
    title = "The two searches on the sample boards"
    charted = ["ida nodes", "overestimate nodes"]
    return StudyRow("sample", title, ["sample 1", "sample 2"], series, charted, fields)


def _heuristic() -> StudyRow:
    boards = [*SAMPLES, max(_walked(15), key=distance)]
    guided = [search("ida", board) for board in boards]
    blind = [search("iddfs", board) for board in boards]
    series: dict[str, list[int | None]] = {
        "answer": [found.answer for found in guided],
        "ida nodes": [found.nodes for found in guided],
        "iddfs nodes": [None if found.answer is None else found.nodes for found in blind],
    }
    fields = [-1 if v is None else v for row in zip(*series.values(), strict=True) for v in row]
    rows = ["sample 1", "sample 2", "deepest of walk 15"]
    title = "What the heuristic saves (iddfs gives up at 50,000,000 nodes)"
    return StudyRow("heur", title, rows, series, ["ida nodes", "iddfs nodes"], fields)


def _admissible() -> StudyRow:
    right, wrong, boards = HEURISTICS["ida"], HEURISTICS["overestimate"], _walked(12)
    counts = {
        "all": len(boards),
        "h > distance": sum(right(board) > distance(board) for board in boards),
        "wrong h > distance": sum(wrong(board) > distance(board) for board in boards),
        "wrong h > h": sum(wrong(board) > right(board) for board in boards),
    }
    title, fields = "Which heuristic overestimates, on walk 12", list(counts.values())
    return StudyRow("admissible", title, list(counts), {"boards": [*fields]}, ["boards"], fields)


def _overestimate_catches() -> StudyRow:
    found = {
        name: [[search(name, board) for board in _walked(moves)] for moves in _WALKS]
        for name in ("ida", "overestimate")
    }
    wrong = [
        sum(result.answer != answer(b) for result, b in zip(results, _walked(moves), strict=True))
        for moves, results in zip(_WALKS, found["overestimate"], strict=True)
    ]
    series: dict[str, list[int | None]] = {"wrong answers": [*wrong]}
    for name, walks in found.items():
        series[f"{name} nodes"] = [sum(result.nodes for result in results) for results in walks]
    title = f"How often {len(_SEEDS)} walks catch overestimate"
    return StudyRow("overCatch", title, _WALK_NAMES, series, ["wrong answers"], wrong)


def _walk_distances() -> StudyRow:
    distances = [[distance(board) for board in _walked(moves)] for moves in _WALKS]
    pairs = [(100 * sum(found) // len(found), max(found)) for found in distances]
    series: dict[str, list[int | None]] = {
        "mean distance x 100": [mean for mean, _ in pairs],
        "largest distance": [largest for _, largest in pairs],
    }
    title, fields = "How far a walk really goes", [value for pair in pairs for value in pair]
    return StudyRow("walkDist", title, _WALK_NAMES, series, ["mean distance x 100"], fields)
