"""Number the boards in text order.

A board splits into a head and a tail. Its rank is the number of boards with an earlier head, plus
the tail's place among the tails that complete that head. Text order makes a scan of the distance
table meet boards in the order that shrinking calls smallest.
"""

from bisect import bisect_right
from collections import defaultdict
from functools import cache

from solvers.board import KNIGHTS, SQUARES

HEAD = 12
"""Cells in the head. An even split keeps both tables small."""
TAIL = SQUARES - HEAD


def _pieces(length: int) -> list[str]:
    """Every row of cells with at most one empty square, in text order."""
    full, any_kind = [""], [""]
    for _ in range(length):
        any_kind = ["*" + rest for rest in full] + [c + rest for c in "01" for rest in any_kind]
        full = [cell + rest for cell in "01" for rest in full]
    return any_kind


class Ranking:
    """Converts between a board and its rank, by one table of heads and one of tails."""

    def __init__(self) -> None:
        groups: defaultdict[tuple[bool, int], list[str]] = defaultdict(list)
        for tail in _pieces(TAIL):
            groups["*" in tail, tail.count("1")].append(tail)
        self.tail_place = {t: i for group in groups.values() for i, t in enumerate(group)}
        self._heads = _pieces(HEAD)
        self._tails = [groups["*" not in head, KNIGHTS - head.count("1")] for head in self._heads]
        self._starts = [0]
        for tails in self._tails:
            self._starts.append(self._starts[-1] + len(tails))
        self.head_start = dict(zip(self._heads, self._starts, strict=False))

    def rank(self, board: str) -> int:
        return self.head_start[board[:HEAD]] + self.tail_place[board[HEAD:]]

    def board(self, rank: int) -> str:
        head = bisect_right(self._starts, rank) - 1
        return self._heads[head] + self._tails[head][rank - self._starts[head]]


@cache
def ranking() -> Ranking:
    return Ranking()
