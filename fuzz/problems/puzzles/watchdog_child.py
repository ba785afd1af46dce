"""The child's side of `watchdog.py`: it runs tasks, and shows its parent what it is doing.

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
"""Seconds for a step that calls no user's code, such as sorting millions of states."""

_page: bytearray | mmap.mmap = bytearray(PAGE.size)
_call_numbers = count(1)
_current_argument = NO_ARGUMENT
_to_parent: list[Callable[[object], None]] = []


class Reply(NamedTuple):
    """The result of a task, or the error that ended it."""

    value: Any
    error: Exception | None = None


def short_repr(value: object) -> str:
    """A value as an error shows it. A state may be huge, so it is cut short."""
    return f"{value!r:.200}"


def announce_call(name: str, seconds: int, argument: object = NO_ARGUMENT) -> None:
    """Announce a call. This process is stopped unless it announces another within `seconds`."""
    global _current_argument
    _current_argument = argument
    PAGE.pack_into(_page, 0, next(_call_numbers), seconds, name.encode())


def announce_own_work() -> None:
    """Announce that the user's code has returned, so that its time limit no longer applies."""
    announce_call("the search", _OWN_SECONDS)


def send_to_parent(message: Progress | Reply | str) -> None:
    for send in _to_parent:
        send(message)


def serve(receive: Callable[[], Callable[[], Any]], send: Callable[[object], None]) -> None:
    """Run tasks until the parent hangs up.

    Standard input and output already lead nowhere. The process's only argument is the path of the
    shared page's file.
    """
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
    signal.signal(signal.SIGINT, _send_argument_and_exit)
    try:
        while True:
            send_to_parent(_run_task(receive()))
    except (EOFError, BrokenPipeError):
        os._exit(0)  # The user's threads and exit handlers must not keep it alive.


def _send_argument_and_exit(*_: object) -> None:
    """Handle the SIGINT that the parent sends to learn on which state the call is stuck."""
    send_to_parent("" if _current_argument is NO_ARGUMENT else f"({short_repr(_current_argument)})")
    os._exit(1)


def _run_task(task: Callable[[], Any]) -> Reply:
    announce_own_work()
    try:
        return Reply(task())
    except DuipaiError as error:
        return Reply(None, error)
    except BaseException:  # such as from a state's own __eq__
        return Reply(None, DuipaiError(f"the search failed:\n{traceback.format_exc(-3)}"))
