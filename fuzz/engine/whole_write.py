"""Write several files so that all of them arrive, or none does.

1. The new files, and copies of those that they replace, are written to a hidden staging folder
   inside the destination. This takes nearly all of the time and the disk space, and changes nothing
   that was there.
2. The files are renamed into place. A name that both sets have is never missing, as a judge may be
   reading the folder. Ctrl-C waits until all is done, and an error undoes the renames.

Only a forced kill or a power cut within step 2, which takes milliseconds, can mix the two sets.
"""

import contextlib
import os
import shutil
import signal
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fuzz.model.errors import DuipaiError
from fuzz.model.files import shown_path

_STAGING_PREFIX = ".duipai-partial-"


class OldFile(NamedTuple):
    """A file that makes way for the new ones."""

    name: str
    kept_as: str | None = None
    """Its new name. With none, it is deleted."""


class _Rename(NamedTuple):
    source: Path
    target: Path
    backup: Path | None = None
    """A copy of the file that it replaces. With none, the target must not exist."""


def write_whole(
    folder: Path,
    files: Iterable[tuple[str, bytes]],
    old_files: Iterable[OldFile] = (),
    on_written: Callable[[], None] = lambda: None,
) -> list[Path]:
    """Returns the paths written. Names start from `folder`, and are renamed in the order given.

    Raises DuipaiError if the disk fails, or if a name is taken by any but the `old_files`.
    `on_written` is called once the files are in place, before any Ctrl-C that has been waiting.
    """
    staging = folder / f"{_STAGING_PREFIX}{os.urandom(6).hex()}"
    new_folders = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        for left_by_a_kill in folder.glob(f"{_STAGING_PREFIX}*"):
            shutil.rmtree(left_by_a_kill)
        staging.mkdir(parents=True)
        arrivals = {}
        for number, (name, data) in enumerate(files):
            arrivals[name] = _Rename(staging / f"new{number}", folder / name)
            arrivals[name].source.write_bytes(data)
        departures = []
        for number, (name, kept_as) in enumerate(old_files):
            old, backup = folder / name, staging / f"old{number}"
            if name in arrivals:
                shutil.copy2(old, backup, follow_symlinks=False)
                arrivals[name] = arrivals[name]._replace(backup=backup)
                if kept_as:
                    copy = shutil.copy2(old, staging / f"kept{number}", follow_symlinks=False)
                    departures.append(_Rename(Path(copy), folder / kept_as))
            else:
                departures.append(_Rename(old, folder / kept_as if kept_as else backup))
        with _interrupts_delayed():
            _rename_all([*departures, *arrivals.values()], folder)
            on_written()
    except OSError as error:
        raise DuipaiError(
            f"cannot write in {shown_path(folder)} ({error.strerror}), so nothing there has "
            "changed: mend that, or choose another folder"
        ) from None
    finally:
        with _interrupts_delayed():
            shutil.rmtree(staging, ignore_errors=True)  # The next write deletes what this cannot.
            _remove_while_empty(new_folders)
    return [arrival.target for arrival in arrivals.values()]


def _rename_all(renames: list[_Rename], folder: Path) -> None:
    done: list[_Rename] = []
    try:
        for source, target, backup in renames:
            # The disk is asked only now, as it alone knows whether A.py and a.py are one name.
            if not backup and os.path.lexists(target):
                raise DuipaiError(
                    f"{shown_path(target)} exists, and is not ours: move it, or choose another "
                    "folder"
                )
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            done.append(_Rename(source, target, backup))
    except (OSError, DuipaiError):
        _undo(done, folder)
        _remove_empty_subfolders([each.target for each in renames[: len(done) + 1]], folder)
        raise
    _remove_empty_subfolders([each.source for each in done], folder)


def _undo(done: list[_Rename], folder: Path) -> None:
    try:
        for source, target, backup in reversed(done):
            if backup:
                backup.replace(target)
            else:
                target.replace(source)
    except OSError as error:
        raise DuipaiError(
            f"{shown_path(folder)} is half written ({error.strerror}), so do not use it: "
            "mend that, and write it again"
        ) from None


def _remove_empty_subfolders(former_files: list[Path], folder: Path) -> None:
    for parent in {file.parent.relative_to(folder) for file in former_files}:
        _remove_while_empty(folder / each for each in (parent, *parent.parents) if each.parts)


def _remove_while_empty(innermost_first: Iterable[Path]) -> None:
    with contextlib.suppress(OSError):  # This is how rmdir says that a folder is not empty.
        for folder in innermost_first:
            folder.rmdir()


@contextlib.contextmanager
def _interrupts_delayed() -> Iterator[None]:
    """Ctrl-C and a polite kill take effect when the block ends. Only the main thread may ask."""
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
