"""Eight puzzle generator, run as `gen.py SEED`: 0 to 30 random moves back from the goal."""

import random
import sys

GOAL = "123804765"
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    board = list(GOAL)
    for _ in range(rng.randint(0, 30)):
        blank = board.index("0")
        r, c = divmod(blank, 3)
        square = rng.choice(
            [(r + dr) * 3 + c + dc for dr, dc in STEPS if 0 <= r + dr < 3 and 0 <= c + dc < 3]
        )
        board[blank], board[square] = board[square], board[blank]
    print("".join(board))


if __name__ == "__main__":
    main()
