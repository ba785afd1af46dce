"""A worker process: it takes tasks from standard input until that closes, then cleans up.

It has a session of its own, so it outlives a killed tool just long enough to do so.
"""

import contextlib
import os
import pickle
import queue
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from fuzz.execute.guest import FOLDER as GUESTS
from fuzz.execute.machine_limits import trouble_in_words
from fuzz.execute.processes import POSIX, environment, kill_tree
from fuzz.execute.runners import Runners
from fuzz.execute.system import lift_soft_limits
from fuzz.model.errors import DuipaiError

_GRACE_SECONDS = 0.1
"""After the hang-up, the time for an orderly exit. A worker that is still busy is then cut off."""


def main(scratch: str, root: str, core: str) -> None:
    """`root` and `core` are those of `Runners`, or empty. All temporary files go in `scratch`."""
    tasks, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    tempfile.tempdir = os.environ["TMPDIR"] = scratch
    os.environ.setdefault("CLASSPATH", str(Path.cwd()))  # for a quoted "java Main"
    lift_soft_limits()
    if POSIX:
        from fuzz.execute.guest.duipai_supervisor import adopt_orphans

        adopt_orphans()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if ignored, every exit status reads as 0
    runners = Runners(Path(root) if root else None, int(core) if core else None)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(tasks, inbox, scratch), daemon=True).start()
    with contextlib.suppress(OSError):
        while reply := _perform_next(inbox, runners):
            pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
        runners.close()
    _clean_up_and_exit(
        scratch, busy=threading.active_count() > 2
    )  # besides this one and the listener


def _perform_next(
    inbox: queue.SimpleQueue[bytes], runners: Runners
) -> tuple[Any, Exception | None] | None:
    """The next task's result and error, or None after the hang-up."""
    if not (pickled := inbox.get()):
        return None
    try:
        task = pickle.loads(pickled)
        del pickled  # It is as large as the task's inputs.
        return task(runners), None
    except DuipaiError as error:
        return None, error
    except (OSError, MemoryError) as error:
        return None, DuipaiError(f"a worker could not go on: {trouble_in_words(error)}")
    except Exception:
        return None, RuntimeError(f"a worker failed:\n{traceback.format_exc()}")


def _listen(tasks: BinaryIO, inbox: queue.SimpleQueue[bytes], scratch: str) -> None:
    with contextlib.suppress(EOFError, OSError, MemoryError, pickle.PickleError):
        while True:
            inbox.put(pickle.load(tasks))
    inbox.put(b"")
    time.sleep(_GRACE_SECONDS)
    _clean_up_and_exit(scratch, busy=True)


def _clean_up_and_exit(scratch: str, busy: bool) -> NoReturn:
    if POSIX and busy:
        cleaner = str(GUESTS / "duipai_cleaner.py")
        os.execve(sys.executable, [sys.executable, cleaner, scratch], environment({}))
    if POSIX:
        from fuzz.execute.guest.duipai_supervisor import kill_descendants

        kill_descendants()
    else:
        kill_tree(os.getpid(), keep_root=True)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)
