"""The judge's input format: T, then T boards of five lines."""

import unicodedata
from collections.abc import Sequence

from solvers.board import MAX_BOARDS, SIDE, SQUARES, check


class InputError(ValueError):
    """An input breaks the format. The message names the line."""


def format_input(boards: Sequence[str]) -> str:
    """Clean judge format: LF endings, no blank lines, no spaces."""
    lines = [f"{b[:5]}\n{b[5:10]}\n{b[10:15]}\n{b[15:20]}\n{b[20:]}\n" for b in boards]
    return f"{len(boards)}\n{''.join(lines)}"


def split_input(text: str) -> list[str]:
    """The boards of an input that `format_input` wrote."""
    cells = text.partition("\n")[2].replace("\n", "")
    return [cells[start : start + SQUARES] for start in range(0, len(cells), SQUARES)]


def parse_input(text: str) -> list[str]:
    """The boards of an input as people save it.

    Blank lines, spaces and full-width characters do not matter. The count may be left out, and
    a board may stand on one line.
    """
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = [(number, "".join(line.split())) for number, line in numbered if line.strip()]
    if not lines:
        raise InputError("it is empty: expected the number of boards, then five lines a board")
    first_line, first = lines[0]
    has_count = len(first) < SIDE and first.removeprefix("-").isdecimal()
    if has_count and not 1 <= int(first) <= MAX_BOARDS:
        raise InputError(f"line {first_line}: an input holds 1 to 10 boards, not {first}")
    boards = _read_boards(lines[1:] if has_count else lines)
    if has_count and len(boards) != int(first):
        raise InputError(
            f"line {first_line} says {first} board(s), but {len(boards)} follow: "
            "correct the count, or add or remove boards"
        )
    if len(boards) > MAX_BOARDS:
        raise InputError(f"an input holds 1 to 10 boards, not {len(boards)}: split the file")
    return boards


def _read_boards(lines: list[tuple[int, str]]) -> list[str]:
    boards, cells, start = [], "", 0
    for number, row in lines:
        if stray := [cell for cell in row if cell not in "01*"]:
            raise InputError(f"line {number}: {stray[0]!r} is not a cell: use 0, 1 or *")
        if len(row) != SIDE and (cells or len(row) != SQUARES):
            raise InputError(f"line {number}: a row needs 5 cells, but this one has {len(row)}")
        start = start if cells else number
        cells += row
        if len(cells) == SQUARES:
            try:
                check(cells)
            except ValueError as error:
                raise InputError(f"line {start}: {error}") from None
            boards.append(cells)
            cells = ""
    if cells:
        found = len(cells) // SIDE
        raise InputError(f"line {start}: a board needs 5 rows, but this one has {found}")
    return boards
