"""Compiled passes over the whole state space.

A packed board is its black mask shifted left by 5, plus its empty square. Python cannot
interrupt a compiled loop, so each call handles only `STRETCH` boards.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solvers.board import BOARD_COUNT, GOAL, MAX_DISTANCE, black_mask
from solvers.jit import JUMP_TABLE, Ints, compiled
from solvers.ranking import HEAD, TAIL, ranking

Bytes = NDArray[np.uint8]
Packed = NDArray[np.int32]
STRETCH = 1 << 20
"""Boards for one compiled call. Ctrl-C and the progress line wait until it returns."""
_UNSEEN = 255
"""In the table, the distance of a board that the search has not reached yet."""


@cache
def _rank_tables() -> tuple[Packed, Packed]:
    """The ranking's two tables, indexed by empty square (or the length, for none) and mask."""

    def table(places: dict[str, int], length: int) -> Packed:
        values = np.zeros((length + 1, 1 << length), np.int32)
        for cells, place in places.items():
            values[(cells + "*").index("*"), black_mask(cells)] = place
        return values

    return table(ranking().head_start, HEAD), table(ranking().tail_place, TAIL)


@compiled
def _rank(black: int, empty: int, heads: Packed, tails: Packed) -> int:
    in_tail = empty - HEAD if empty >= HEAD else TAIL
    return int(heads[min(empty, HEAD), black & ((1 << HEAD) - 1)] + tails[in_tail, black >> HEAD])


@compiled
def _expand(
    level: Packed,
    depth: int,
    table: Bytes,
    found: Packed,
    heads: Packed,
    tails: Packed,
    jumps: Ints,
) -> int:
    """Give `depth` to each unseen neighbour of `level`, and list it in `found`.

    Returns how many.
    """
    count = 0
    for board in level:
        black, empty = board >> 5, board & 31
        for square in jumps[empty]:
            if square < 0:
                break
            colour = black >> square & 1
            moved = black ^ (colour << square | colour << empty)
            rank = _rank(moved, square, heads, tails)
            if table[rank] == _UNSEEN:
                table[rank] = depth
                found[count] = moved << 5 | square
                count += 1
    return count


def distances(advance: Callable[[int], None]) -> Bytes:
    """Every board's distance, by rank, from a breadth-first search. Reports boards finished."""
    table = np.full(BOARD_COUNT, _UNSEEN, np.uint8)
    table[ranking().rank(GOAL)] = 0
    level = np.array([black_mask(GOAL) << 5 | GOAL.index("*")], np.int32)
    found = np.empty(8 * STRETCH, np.int32)  # A board has up to 8 moves.
    depth = 0
    while len(level):
        depth += 1
        parts = []
        for start in range(0, len(level), STRETCH):
            part = level[start : start + STRETCH]
            count = _expand(part, depth, table, found, *_rank_tables(), JUMP_TABLE)
            parts.append(found[:count].copy())
            advance(len(part))
        level = np.concatenate(parts)
    return table


def running_counts(table: Bytes, block: int) -> NDArray[np.uint32]:
    """Row d: how many boards at distance d lie before each block of ranks, then their total."""
    counts = [np.zeros(MAX_DISTANCE + 1, np.int64)]
    for start in range(0, len(table), block):
        counts.append(np.bincount(table[start : start + block], minlength=MAX_DISTANCE + 1))
    return np.ascontiguousarray(np.cumsum(counts, axis=0).T, np.uint32)


@cache
def _masks() -> Packed:
    """Every way to colour 12 of 24 knights black, in text order: the lowest bit changes last."""
    ones = np.array([byte.bit_count() for byte in range(256)], np.uint8)
    total = ones[:, None, None] + ones[None, :, None] + ones[None, None, :]
    rising = np.flatnonzero(total == 12).astype(np.int32)
    mirrored = np.array([int(f"{byte:08b}"[::-1], 2) for byte in range(256)], np.int32)
    masks: Packed = (
        mirrored[rising >> 16] | mirrored[rising >> 8 & 255] << 8 | mirrored[rising & 255] << 16
    )
    return masks


def boards_with_empty(empty: int) -> Packed:
    """The packed boards whose empty square is this one: a 25th of the space.

    Their ranks rise, so a table is read from front to back, which is quicker than at random.
    """
    low = _masks() & ((1 << empty) - 1)
    boards: Packed = ((_masks() - low) << 1 | low) << 5 | empty
    return boards


def ranks(boards: Packed) -> Packed:
    return _ranks(boards, *_rank_tables())


@compiled
def _ranks(boards: Packed, heads: Packed, tails: Packed) -> Packed:
    result = np.empty(len(boards), np.int32)
    for index, board in enumerate(boards):
        result[index] = _rank(board >> 5, board & 31, heads, tails)
    return result


def moved(boards: Packed, empty: int, square: int) -> Packed:
    """Boards that share an empty square, after the knight on `square` jumps to it."""
    colour = boards >> (5 + square) & 1
    after: Packed = boards ^ (colour << (5 + square) | colour << (5 + empty) | (empty ^ square))
    return after
