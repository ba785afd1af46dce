"""Knights (Luogu P2324): an admissible heuristic.

A move shifts one knight, so each misplaced knight costs at least one move. Counting the empty
square too would overestimate: a board one move from the goal would score 2.
"""

GOAL = "111110111100*110000100000"


def misplaced(board: str) -> int:
    """Count the knights that are not on a goal square of their colour."""
    return sum(cell not in ("*", goal) for cell, goal in zip(board, GOAL, strict=True))
