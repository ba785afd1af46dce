"""The inside of a watched process: it performs tasks, and shows its parent what it is doing.

Each call of the user's code is announced in a page of memory that the parent maps too. So the
parent can tell a call that never ends from many short ones, even if it hangs inside C.
"""

import mmap
import os
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from fuzz.model.errors import DuipaiError
from fuzz.model.results import Progress

PAGE = struct.Struct("QQ32s")
"""The number of the latest call, the seconds that it may take, and its name."""
NO_ARGUMENT = object()
_OWN_SECONDS = 300
"""For a step of ours that calls nothing, such as sorting millions of states on a slow machine."""

_page: bytearray | mmap.mmap = bytearray(PAGE.size)
_numbers = count(1)
_argument = NO_ARGUMENT
_to_parent: list[Callable[[object], None]] = []


class Reply(NamedTuple):
    value: Any
    error: Exception | None = None


def request(value: object) -> str:
    return f"{value!r:.200}"


def begin(name: str, seconds: int, argument: object = NO_ARGUMENT) -> None:
    """Announce a call. This process is stopped unless it announces another within `seconds`."""
    global _argument
    _argument = argument
    PAGE.pack_into(_page, 0, next(_numbers), seconds, name.encode())


def begin_own_work() -> None:
    begin("the search", _OWN_SECONDS)


def tell(message: Progress | Reply | str) -> None:
    for send in _to_parent:
        send(message)


def serve(receive: Callable[[], Callable[[], Any]], send: Callable[[object], None]) -> None:
    """Standard input and output already lead nowhere. The only argument names the page's file."""
    global _page
    path = Path(sys.argv.pop())
    with path.open("r+b") as file:
        _page = mmap.mmap(file.fileno(), PAGE.size)
    if os.name == "posix":  # so that a parent that is killed leaves no file behind
        path.unlink()
    _to_parent.append(send)
    os.dup2(1, 2)
    # Printing must not fail either, whatever the characters.
    sys.stdout = sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    signal.signal(signal.SIGINT, _tell_argument)
    try:
        while True:
            tell(_performed(receive()))
    except (EOFError, BrokenPipeError):
        os._exit(0)  # The user's threads and exit handlers must not keep it alive.


def _tell_argument(*_: object) -> None:
    """The parent asks this just before it stops us."""
    tell("" if _argument is NO_ARGUMENT else f"({request(_argument)})")
    os._exit(1)


def _performed(task: Callable[[], Any]) -> Reply:
    begin_own_work()
    try:
        return Reply(task())
    except DuipaiError as error:
        return Reply(None, error)
    except BaseException:  # such as from a state's own __eq__
        return Reply(None, DuipaiError(f"the search failed:\n{traceback.format_exc(-3)}"))
