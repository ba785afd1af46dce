"""Record all that the rules read while their table is built.

Python's audit events tell of opened files and listed folders. The functions that raise no event are
wrapped. What neither can follow, such as the clock, another program or native code, is noted as
`untracked`, and such a table is never used again.

The hooks cannot be removed, so this is only for the rules' own process.
"""

import builtins
import os
import random
import sys
import sysconfig
import threading
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib.machinery import ExtensionFileLoader, PathFinder
from pathlib import Path
from typing import Any

from fuzz.problems.puzzles.dependencies import Aspect, Dependency, first_changed, stamp

_TRACKED_MODULES = """
    __future__ _io abc array ast atexit base64 binascii bisect builtins cmath codecs collections
    configparser contextlib copy copyreg csv dataclasses decimal encodings enum fileinput fnmatch
    fractions functools glob graphlib gzip hashlib heapq io itertools json math numbers operator os
    pathlib pickle pprint queue random re statistics string struct sys textwrap tomllib types
    typing unicodedata warnings zlib
    """
"""The standard modules that read nothing, or only by the means that are followed here."""
_UNTRACKED_EVENTS = (
    *("os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.getxattr", "os.listxattr", "os.fwalk", "subprocess.", "socket.", "ctypes."),
)
_UNTRACKED_IN_OS = (
    *("urandom", "getrandom", "times", "getpid", "getppid", "getuid", "getlogin", "uname"),
    *("cpu_count", "statvfs"),
)
# On Windows, the tests in `os.path` do not go through `os.stat`.
_STATUS_IN_PATH = ("exists", "lexists", "isfile", "isdir", "islink")
_OUR_MODULES = ("fuzz", "duipai_host")
_STDLIB_FOLDER = sysconfig.get_path("stdlib") + os.sep


def _is_standard(path: str) -> bool:
    """Whether it is one of Python's own files. The cache's key has Python's version for those."""
    return (path + os.sep).startswith(_STDLIB_FOLDER) and "-packages" not in path


class DependencyTracker:
    """Making one installs its hooks, and `finish` gives what they recorded.

    `_event` and `_import` find their callers by counting stack frames, so the depth at which a hook
    is called must not change.
    """

    def __init__(self) -> None:
        self.untracked = ""
        """What the rules did that cannot be followed, such as "uses dir_fd", or else empty."""
        self._stamps: dict[tuple[str, str], str] = {}
        self._variables, self._folder = dict(os.environ), str(Path.cwd())
        self._loaded_before = set(sys.modules)
        self._is_on, self._thread = True, threading.local()
        sys.addaudithook(partial(self._run_hook, self._event))
        sys.meta_path.insert(0, self)
        for name in ("stat", "lstat", "access", "readlink"):
            self._wrap(os, name, self._status)
        for name in _STATUS_IN_PATH:
            self._wrap(os.path, name, self._status)
        for name in filter(partial(hasattr, os), _UNTRACKED_IN_OS):
            self._wrap(os, name, partial(self._mark_untracked, f"calls os.{name}"))
        self._wrap(os, "getcwd", self._working_folder)
        self._wrap(type(os.environ), "__getitem__", self._variable)
        self._wrap(type(os.environ), "__iter__", partial(self._mark_untracked, "lists os.environ"))
        self._wrap(random, "_urandom", partial(self._mark_untracked, "uses SystemRandom"))
        self._wrap(random, "seed", partial(self._seed, None))
        self._wrap(random.Random, "seed", self._seed)
        self._wrap(builtins, "__import__", self._import)

    def finish(self) -> list[Dependency]:
        """Stop recording, and return all that was read."""
        self._is_on = False
        reads = [Dependency(*key, value) for key, value in self._stamps.items()]
        # The rules may have left the working folder, which is no change in what they read.
        others = (read for read in reads if read.aspect != Aspect.WORKING_FOLDER)
        if changed := first_changed(others, self._variables):
            self._mark_untracked(f"read {changed.name}, which then changed")
        return reads

    def _wrap(self, owner: object, name: str, note: Callable[..., None]) -> None:
        """Make a function call `note` first, with the same arguments."""
        original = getattr(owner, name)

        @wraps(original)
        def wrapper(*arguments: Any, **options: Any) -> Any:
            self._run_hook(note, *arguments, **options)
            return original(*arguments, **options)

        setattr(owner, name, wrapper)

    def _run_hook(self, note: Callable[..., None], /, *arguments: Any, **options: Any) -> None:
        """Call `note`, unless a hook is running: a stamp reads files too, but not for the rules."""
        if not self._is_on or self.untracked or getattr(self._thread, "is_in_hook", False):
            return
        self._thread.is_in_hook = True
        try:
            note(*arguments, **options)
        except Exception as error:
            self._mark_untracked(f"reads something in a way that cannot be followed ({error})")
        finally:
            self._thread.is_in_hook = False

    def _mark_untracked(self, reason: str, *_: object, **__: object) -> None:
        self.untracked = self.untracked or reason

    def _record(self, aspect: Aspect, name: str) -> None:
        if (aspect, name) not in self._stamps:
            self._stamps[aspect, name] = stamp(aspect, name, self._variables)

    def _path(self, aspect: Aspect, given: Any) -> None:
        if isinstance(given, int):  # A descriptor's file was recorded when it was opened.
            return
        path = Path(os.fsdecode(given))
        if not path.is_absolute():
            self._working_folder()
        if not _is_standard(name := str(path.absolute())):
            self._record(aspect, name)

    def _working_folder(self) -> None:
        self._stamps[Aspect.WORKING_FOLDER, ""] = self._folder

    def _status(self, path: Any, *_: object, dir_fd: int | None = None, **__: object) -> None:
        if dir_fd is not None:
            self._mark_untracked("uses dir_fd")
        self._path(Aspect.STATUS, path)

    def _variable(self, _: object, name: str | bytes) -> None:
        self._record(Aspect.VARIABLE, os.fsdecode(name))

    def _seed(self, _: object, a: object = None, version: int = 2) -> None:
        if a is None:
            self._mark_untracked("draws random numbers with no seed")

    def _event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._open(arguments[0], arguments[2])
        elif event in ("os.listdir", "os.scandir"):
            # An import lists whole folders, but depends only on the names that `find_spec` notes.
            if not sys._getframe(2).f_code.co_filename.startswith("<frozen importlib"):
                self._listing(arguments[0] or ".", with_status=event == "os.scandir")
        elif event.startswith(_UNTRACKED_EVENTS):
            self._mark_untracked(f"calls {event}")

    def _open(self, given: Any, flags: int) -> None:
        if isinstance(given, int) or flags & os.O_WRONLY:
            return
        path = Path(os.fsdecode(given))
        if path.exists() and not path.is_file():
            self._mark_untracked(f"opens {path}, which is no plain file")
        elif path.parent.name != "__pycache__":  # Its source is recorded.
            self._path(Aspect.CONTENT, path)

    def _listing(self, folder: Any, with_status: bool) -> None:
        self._path(Aspect.LISTING, folder)
        if with_status and (path := Path(os.fsdecode(folder))).is_dir():
            for entry in path.iterdir():
                self._path(Aspect.STATUS, entry)

    def _import(self, name: str, *rest: Any, level: int = 0, **_: object) -> None:
        """Give up if the rules import a module that may read things unseen, such as `time`."""
        importer = str(sys._getframe(3).f_globals.get("__name__")).partition(".")[0]
        # `__import__` takes its level as the fifth argument, or by keyword.
        is_relative = rest[3] if len(rest) > 3 else level
        if is_relative or importer in sys.stdlib_module_names or importer in _OUR_MODULES:
            return
        top = name.partition(".")[0]
        is_unseen = top in sys.stdlib_module_names or top in self._loaded_before
        if is_unseen and top not in _TRACKED_MODULES.split():
            self._mark_untracked(f"imports {top}")

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """Record a module search, and leave the search itself to the other finders."""
        self._run_hook(self._search, name, path)

    def _search(self, name: str, path: Sequence[str] | None) -> None:
        """Record each place where the module could be, since a new file there would matter."""
        last = name.rpartition(".")[2]
        for folder in sys.path if path is None else path:
            for candidate in (last, f"{last}.py", f"{last}/__init__.py"):
                self._path(Aspect.PRESENCE, Path(folder, candidate))
        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.origin:
            return
        self._path(Aspect.CONTENT, spec.origin)
        if isinstance(spec.loader, ExtensionFileLoader) and name not in sys.stdlib_module_names:
            self._mark_untracked(f"imports {name.partition('.')[0]}, which has native code")
