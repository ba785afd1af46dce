"""The rules. A board is 25 characters, row by row: `0` white, `1` black, `*` empty."""

SIDE = 5
SQUARES = SIDE * SIDE
KNIGHTS = 12
"""Of each colour."""
GOAL = "111110111100*110000100000"
LIMIT = 15
"""The most moves that the problem allows. A further board's answer is -1."""
MAX_BOARDS = 10
"""In one input."""
BOARD_COUNT = 67_603_900
"""25 places for the empty square, times C(24, 12) colourings. All can reach the goal."""
MAX_DISTANCE = 39
"""The moves that the farthest board needs."""
SAMPLES = ("1011001*11101110100100000", "01011110*1011100101000100")

# Node counts and the reverse walk both depend on this order.
STEPS = ((1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1))
JUMPS = tuple(
    tuple(
        (row + down) * SIDE + column + right
        for down, right in STEPS
        if 0 <= row + down < SIDE and 0 <= column + right < SIDE
    )
    for row in range(SIDE)
    for column in range(SIDE)
)
"""For each square, the squares a knight's move away."""


def move(board: str, square: int) -> str:
    """The board after the knight on `square` jumps to the empty square."""
    filled = board.replace("*", board[square])
    return f"{filled[:square]}*{filled[square + 1 :]}"


def neighbours(board: str) -> list[str]:
    """The boards one move away, in move order."""
    return [move(board, square) for square in JUMPS[board.index("*")]]


def rows(board: str) -> list[str]:
    return [board[:5], board[5:10], board[10:15], board[15:20], board[20:]]


def black_mask(cells: str) -> int:
    """Bit i is set when cell i holds a black knight."""
    return int(cells.replace("*", "0")[::-1], 2)


def capped(distance: int) -> int:
    """The puzzle's answer for a board at this true distance."""
    return distance if distance <= LIMIT else -1


def check(board: str) -> None:
    """Raise ValueError unless this is a legal board."""
    white, black, empty = (board.count(cell) for cell in "01*")
    if (white, black, empty, len(board)) != (KNIGHTS, KNIGHTS, 1, SQUARES):
        raise ValueError(
            "a board needs 25 cells: 12 white knights (0), 12 black knights (1) and one empty "
            f"square (*), but this one has {white} white, {black} black and {empty} empty"
        )
