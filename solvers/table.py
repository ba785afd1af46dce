"""The exact distance of every board, kept in the user's cache folder and memory-mapped.

The file holds one byte a board in rank order, then for each distance the running count of its
boards by block of ranks, then a CRC-32 of both. The counts find the k-th board at a distance
without a scan of the table.
"""

import mmap
import os
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import Path

from solvers.board import BOARD_COUNT, MAX_DISTANCE, capped, check, neighbours
from solvers.ranking import ranking

FILE_NAME = "knights-1.table"
_BLOCK = 4096
"""Ranks between two running counts. A smaller block is quicker to scan, but enlarges the file."""
_ROW = -(-BOARD_COUNT // _BLOCK) + 1
"""Running counts for one distance: one before each block, and then the total."""
_SIZE = BOARD_COUNT + 4 * _ROW * (MAX_DISTANCE + 1) + 4
"""The file's length in bytes. A count takes 4, as does the CRC."""


class Table:
    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self._ranking = ranking()
        counts = memoryview(data)[BOARD_COUNT:-4].cast("I")
        self._before = [counts[d * _ROW : (d + 1) * _ROW] for d in range(MAX_DISTANCE + 1)]

    def distance(self, board: str) -> int:
        return self.data[self._ranking.rank(board)]

    def count(self, distance: int) -> int:
        """How many boards lie at this distance."""
        return self._before[distance][-1]

    def boards(self, distance: int, start: int = 0) -> Iterator[str]:
        """The boards at a distance in text order, from number `start`."""
        if start >= self.count(distance):
            return
        byte = bytes([distance])
        block = bisect_right(self._before[distance], start) - 1
        chunk = self.data[block * _BLOCK : (block + 1) * _BLOCK]
        # Splitting at the distance's byte skips the block's earlier boards without a Python loop.
        after = chunk.split(byte, start - self._before[distance][block] + 1)[-1]
        rank = block * _BLOCK + len(chunk) - len(after) - 1
        while rank >= 0:
            yield self._ranking.board(rank)
            rank = self.data.find(byte, rank + 1, BOARD_COUNT)

    def path(self, board: str) -> list[str]:
        """The boards of one shortest solution, from this board to the goal."""
        path = [board]
        for _ in range(self.distance(board)):
            path.append(min(neighbours(path[-1]), key=self.distance))
        return path


def _read(path: Path) -> Table | None:
    """The table in this file, unless it is missing or damaged."""
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        return None
    if len(data) == _SIZE and zlib.crc32(memoryview(data)[:-4]).to_bytes(4) == data[-4:]:
        return Table(data)
    data.close()
    return None


def _write(path: Path, advance: Callable[[int], None]) -> None:
    from solvers import space

    # The caller holds the lock, so one name serves, and a killed build's file is overwritten.
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            distances = space.distances(advance)
            counts = space.running_counts(distances, _BLOCK)
            file.write(distances.data)
            file.write(counts.data)
            file.write(zlib.crc32(counts.data, zlib.crc32(distances.data)).to_bytes(4))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def load(folder: Path, advance: Callable[[int], None] = lambda boards: None) -> Table:
    """Open the table in a folder, building it first if need be.

    During a build, `advance` is called with the number of boards finished since its last call.
    """
    path = folder / FILE_NAME
    while (found := _read(path)) is None:
        from filelock import FileLock

        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if _read(path) is None:
                _write(path, advance)
    return found


def cache_folder() -> Path:
    if named := os.environ.get("DUIPAI_CACHE"):
        return Path(named).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("duipai", appauthor=False)


_shared: Table | None = None


def table(advance: Callable[[int], None] = lambda boards: None) -> Table:
    """This process's table."""
    global _shared
    if _shared is None:
        _shared = load(cache_folder(), advance)
    return _shared


def distance(board: str) -> int:
    """The fewest moves from a board to the goal, however many."""
    check(board)
    return table().distance(board)


def answer(board: str) -> int:
    """The puzzle's answer: the distance, or -1 above 15."""
    return capped(distance(board))
