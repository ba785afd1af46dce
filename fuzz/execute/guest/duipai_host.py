"""What the long-lived hosts of users' functions and strategies have in common."""

import contextlib
import faulthandler
import os
import pickle
import signal
import sys
from typing import Any, BinaryIO

from duipai_loading import describe, expose, load


class ParentChannel:
    """Pickled messages to and from the parent, out of reach of the user's prints and reads."""

    def __init__(self) -> None:
        self._reader: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._writer: BinaryIO = os.fdopen(os.dup(1), "wb")
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        os.close(nothing)

    def send(self, message: object) -> None:
        pickle.dump(message, self._writer, pickle.HIGHEST_PROTOCOL)
        self._writer.flush()

    def receive(self) -> Any:
        """The next message. Raises EOFError when the parent has gone."""
        return pickle.load(self._reader)

    def guard_group(self) -> None:
        """Have this process group killed when the parent goes, even if user code never returns."""
        if not hasattr(os, "fork") or os.fork():
            return
        import select

        os.close(self._writer.fileno())
        hang_up = select.poll()
        hang_up.register(self._reader, select.POLLHUP)
        hang_up.poll()
        os.killpg(0, signal.SIGKILL)


def start() -> tuple[ParentChannel, Any]:
    """Load the object that the arguments name, and tell the parent how that went."""
    channel = ParentChannel()
    channel.guard_group()
    faulthandler.enable()
    target, form, entry, folders = sys.argv[1:]
    sys.argv = [target]
    expose(folders.split(os.pathsep))
    try:
        loaded = load(target, form, entry)
    except BaseException as error:
        with contextlib.suppress(OSError):
            channel.send(describe(error))
        os._exit(1)
    channel.send(None)
    return channel, loaded
