"""Knights (Luogu P2324): a correct solver written as a plain function.

IDA* that updates the count of misplaced knights move by move and never undoes the last move.
"""

GOAL = "111110111100*110000100000"
LIMIT = 15
STEPS = ((1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1))
JUMPS = [
    [(r + dr) * 5 + c + dc for dr, dc in STEPS if 0 <= r + dr < 5 and 0 <= c + dc < 5]
    for r in range(5)
    for c in range(5)
]


def solve(board: str) -> int:
    """Return the fewest moves from `board` (25 characters, row by row), or -1 above 15."""
    cells = list(board)

    def search(empty: int, previous: int, h: int, moves_left: int) -> bool:
        if h == 0:
            return True
        for square in JUMPS[empty]:
            if square == previous:
                continue
            knight = cells[square]
            next_h = h + (knight != GOAL[empty]) - (knight != GOAL[square])
            if next_h >= moves_left:
                continue
            cells[empty], cells[square] = knight, "*"
            found = search(square, empty, next_h, moves_left - 1)
            cells[empty], cells[square] = "*", knight
            if found:
                return True
        return False

    misplaced = sum(cell not in ("*", goal) for cell, goal in zip(board, GOAL, strict=True))
    for bound in range(misplaced, LIMIT + 1):
        if search(board.index("*"), -1, misplaced, bound):
            return bound
    return -1
