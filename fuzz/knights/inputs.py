"""Between boards, the engine's inputs, and the files that people save."""

from collections.abc import Sequence

from fuzz.errors import DuipaiError
from fuzz.files import decode
from solvers.text import InputError, format_input, parse_input, split_input


def input_of(boards: Sequence[str]) -> bytes:
    return format_input(boards).encode()


def boards_of(data: bytes) -> list[str]:
    return split_input(data.decode())


def read_boards(data: bytes, name: str) -> list[str]:
    try:
        return parse_input(decode(data).removesuffix("\x1a"))
    except InputError as error:
        raise DuipaiError(f"{name}: {error}") from None
