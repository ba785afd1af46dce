"""The four searches, on packed boards.

A packed board is the mask of its black knights shifted left by 5, plus its empty square. The
searches keep explicit stacks, because recursion under numba's cache can crash.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from solvers.board import GOAL, LIMIT, SQUARES, black_mask, check, neighbours
from solvers.heuristics import CELLS, HEURISTICS
from solvers.jit import JUMP_TABLE, Ints, compiled

DEFAULT_NODE_CAP = 50_000_000
"""The boards that a search may visit before it gives up."""
_GAVE_UP = -2
_STORED_DEPTH = 8
"""Moves from the goal that `bidirectional` stores: about half of the limit of 15."""
_SLOTS = 1 << 16
"""Slots in the hash table of those boards. It is a power of two, and leaves most slots empty."""


class Search(NamedTuple):
    answer: int | None
    """The fewest moves, -1 above the limit, or None when the search gave up at its node cap."""
    nodes: int


def search(name: str, board: str, node_cap: int = DEFAULT_NODE_CAP) -> Search:
    """Solve a board with `iddfs`, `ida`, `overestimate` or `bidirectional`."""
    check(board)
    if name == "bidirectional":
        answer, nodes = _meet(_pack(board), *_near_goal(), JUMP_TABLE, LIMIT, node_cap)
    else:
        h = HEURISTICS[name](board)
        answer, nodes = _deepen(
            _pack(board), _pack(GOAL), h, _changes(name), JUMP_TABLE, LIMIT, node_cap
        )
    return Search(None if answer == _GAVE_UP else answer, nodes)


def _pack(board: str) -> int:
    return black_mask(board) << 5 | board.index("*")


@cache
def _changes(name: str) -> Ints:
    """How h changes, by the empty square, the square that a knight leaves, and its colour."""
    cost = np.array([[HEURISTICS[name].cost(cell, s) for cell in CELLS] for s in range(SQUARES)])
    filling = cost[:, :2] - cost[:, 2:]
    return np.ascontiguousarray(filling[:, None, :] - filling[None, :, :], np.int64)


@compiled
def _deepen(
    start: int, goal: int, start_h: int, changes: Ints, jumps: Ints, limit: int, cap: int
) -> tuple[int, int]:
    """Iterative deepening. Returns the answer and the nodes visited.

    `slack` is the bound less the depth and h, and a move that makes it negative is cut. A row of
    the stack holds a packed board, its slack, and how many of its moves have been tried.
    """
    # Indices are unsigned, which avoids numba's test for negative ones.
    u = np.uint64
    stack = np.empty((limit + 2, 3), np.int64)
    nodes = 0
    for bound in range(limit + 1):
        nodes += 1
        if start == goal:
            return bound, nodes
        if nodes >= cap:
            return _GAVE_UP, cap
        if start_h > bound:
            continue
        black, empty = start >> 5, start & 31
        slack, tried, depth = bound - start_h, 0, 0
        while True:
            square = jumps[u(empty), u(tried)]
            if square < 0:
                if depth == 0:
                    break
                depth -= 1
                black, empty = stack[u(depth), 0] >> 5, stack[u(depth), 0] & 31
                slack, tried = stack[u(depth), 1], stack[u(depth), 2]
                continue
            tried += 1
            nodes += 1
            colour = black >> square & 1
            moved = black ^ (colour << square | colour << empty)
            if moved << 5 | square == goal:
                return bound, nodes
            if nodes >= cap:
                return _GAVE_UP, cap
            left = slack - 1 - changes[u(empty), u(square), u(colour)]
            if left >= 0:
                stack[u(depth), 0] = black << 5 | empty
                stack[u(depth), 1], stack[u(depth), 2] = slack, tried
                depth += 1
                black, empty, slack, tried = moved, square, left, 0
    return -1, nodes


@cache
def _near_goal() -> tuple[Ints, Ints]:
    """An open-addressed table of the boards near the goal, and their distances."""
    keys, depths = np.zeros(_SLOTS, np.int64), np.zeros(_SLOTS, np.int64)
    previous: set[str] = set()
    level = {GOAL}
    for depth in range(_STORED_DEPTH + 1):
        if depth:
            previous, level = level, {n for board in level for n in neighbours(board)} - previous
        for key in map(_pack, level):
            slot = _slot(keys, key)
            keys[slot], depths[slot] = key, depth
    return keys, depths


@compiled
def _slot(keys: Ints, key: int) -> int:
    """The slot that holds a key, or else the free one where it belongs."""
    slot = (key * 2654435761 >> 24) & (_SLOTS - 1)
    while keys[slot] != 0 and keys[slot] != key:
        slot = (slot + 1) & (_SLOTS - 1)
    return slot


@compiled
def _meet(
    start: int, keys: Ints, depths: Ints, jumps: Ints, limit: int, cap: int
) -> tuple[int, int]:
    """Deepen from the start to a stored board. Returns the answer and the nodes visited."""
    path, tried = np.empty(limit + 1, np.int64), np.empty(limit + 1, np.int64)
    nodes = 0
    for bound in range(limit - _STORED_DEPTH + 1):
        path[0], tried[0], depth = start, 0, 0
        while depth >= 0:
            black, empty = path[depth] >> 5, path[depth] & 31
            if tried[depth] == 0:
                nodes += 1
                # Only the deepest level is new: earlier rounds looked the others up.
                if depth == bound:
                    slot = _slot(keys, path[depth])
                    if keys[slot] != 0:
                        return depth + depths[slot], nodes
                if nodes >= cap:
                    return _GAVE_UP, cap
            square = jumps[empty, tried[depth]]
            tried[depth] += 1
            if depth == bound or square < 0:
                depth -= 1
            elif depth == 0 or square != path[depth - 1] & 31:
                colour = black >> square & 1
                depth += 1
                path[depth] = (black ^ (colour << square | colour << empty)) << 5 | square
                tried[depth] = 0
    return -1, nodes
