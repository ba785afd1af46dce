"""What a cached table depends on: the files, folders and variables that its rules read.

Each has a stamp, which is a text that changes when the thing does. A table is out of date once any
of its stamps differs.
"""

import hashlib
import os
import stat
from collections.abc import Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from fuzz.model.files import as_bytes, checksum

_FOLDER = "folder"


class Aspect(StrEnum):
    """What the rules learned about a name. Cached tables store these values."""

    CONTENT = "content"
    STATUS = "status"
    """What `os.stat` tells: whether it is there, and a file's size and time."""
    PRESENCE = "presence"
    """Whether it is there, at a place where an import looked."""
    LISTING = "listing"
    VARIABLE = "variable"
    WORKING_FOLDER = "working folder"


class Dependency(NamedTuple):
    """One aspect of one path or variable, with its stamp at the time of reading."""

    aspect: str
    name: str
    stamp: str

    @property
    def is_data(self) -> bool:
        """Whether it may matter in itself, and not only as the way to something that is read."""
        if self.aspect in (Aspect.PRESENCE, Aspect.WORKING_FOLDER):
            return False
        return not self.stamp.startswith(_FOLDER)


def stamp(aspect: str, name: str, variables: Mapping[str, str]) -> str:
    """Values are hashed, so that the cache holds no one's secrets."""
    if aspect == Aspect.VARIABLE:
        return checksum(as_bytes(repr(variables.get(name.upper() if os.name == "nt" else name))))
    try:
        return _stamp_of_path(aspect, Path(name))
    except (OSError, ValueError) as error:
        return type(error).__name__


def _stamp_of_path(aspect: str, path: Path) -> str:
    if aspect == Aspect.WORKING_FOLDER:
        return str(Path.cwd())
    if aspect == Aspect.LISTING:  # in the system's order, which the rules see too
        return checksum(as_bytes(repr([(one.name, one.is_dir()) for one in path.iterdir()])))
    status = path.stat()
    is_file = stat.S_ISREG(status.st_mode)
    if aspect == Aspect.CONTENT and is_file:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    if aspect == Aspect.STATUS:
        details = (status.st_mode, status.st_size, status.st_mtime_ns) if is_file else _FOLDER
        return f"{details} {path.readlink() if path.is_symlink() else ''}"
    return str(stat.S_IFMT(status.st_mode))


def first_changed(reads: Iterable[Dependency], variables: Mapping[str, str]) -> Dependency | None:
    return next((r for r in reads if stamp(r.aspect, r.name, variables) != r.stamp), None)
