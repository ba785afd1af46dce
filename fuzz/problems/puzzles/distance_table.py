"""The table of a puzzle of rules, as a file in the cache that every process maps.

After a line of JSON come the states' hashes, the keys, the ends of the texts, the steps toward the
goal, the texts and a CRC-32 of all that. A key is a text's CRC-32 and then its state's number, and
the keys are sorted.
"""

import contextlib
import hashlib
import json
import mmap
import os
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from fuzz.model.errors import DuipaiError
from fuzz.model.files import as_bytes, as_text, write_atomically
from fuzz.problems.puzzles.dependencies import Dependency, first_changed

LOW_BITS = 0xFFFFFFFF
"""The bits of a key that hold the state's number."""
_SUFFIX = ".atlas2"
_KEPT_FILES = 8
"""Tables kept in the cache. One may take 100 MB, and each edit of the rules makes another."""


class Header(NamedTuple):
    """The file's first line. It is stored as a list, so the order of the fields is fixed."""

    starts: list[int]
    """The first number at each distance, and then the total."""
    is_complete: bool
    """Whether the table holds every state that can reach a goal."""
    answers: list[str]
    """The expected output at each distance."""
    defined: list[str]
    """The optional functions that the rules have."""
    memory: int
    dependencies: list[Dependency]
    untracked: str
    """Why `dependencies` is not all that the rules read, if it is not."""
    digest: str = ""
    """A checksum of the states, their distances and the answers."""


class TableFile(NamedTuple):
    """A table, as one process names it to another."""

    path: Path
    digest: str
    memory: int
    """The bytes that its search was allowed."""


class DistanceTable:
    """An open table. States are numbered nearest first, and then in text order."""

    def __init__(self, path: Path, data: mmap.mmap) -> None:
        start = data.find(b"\n") + 1
        header = Header(*json.loads(data[:start]))
        self.header = header._replace(
            dependencies=[Dependency(*each) for each in header.dependencies]
        )
        self.file = TableFile(path, header.digest, header.memory)
        self.starts, self.is_complete = header.starts, header.is_complete
        self.radius, size = len(self.starts) - 2, self.starts[-1]
        # A hash and a key take 8 bytes, and an end and a step 4. The ends have an extra first 0.
        view = memoryview(data)[start:]
        self.hashes = view[: 8 * size].cast("q")
        self._keys = view[8 * size : 16 * size].cast("Q")
        self._ends = view[16 * size : 20 * size + 4].cast("I")
        self._toward = view[20 * size + 4 : 24 * size + 4].cast("I")
        self._data, self._texts = data, start + 24 * size + 4

    def _bytes(self, number: int) -> bytes:
        return self._data[self._texts + self._ends[number] : self._texts + self._ends[number + 1]]

    def text(self, number: int) -> str:
        return as_text(self._bytes(number))

    def texts(self, distance: int, start: int) -> Iterator[str]:
        return map(self.text, range(self.starts[distance] + start, self.starts[distance + 1]))

    def distance(self, number: int) -> int:
        return bisect_right(self.starts, number) - 1

    def numbers_along(self, number: int) -> list[int]:
        """The numbers of the states of a shortest solution, from this state to a goal."""
        numbers = [number]
        for _ in range(self.distance(number)):
            numbers.append(self._toward[numbers[-1]])
        return numbers

    def find(self, text: str) -> int | None:
        """The number of the state with this text, if the table holds it."""
        data, keys = as_bytes(text), self._keys
        crc = zlib.crc32(data)
        place = bisect_left(keys, crc << 32)
        while place < len(keys) and keys[place] >> 32 == crc:
            if self._bytes(number := keys[place] & LOW_BITS) == data:
                return number
            place += 1
        return None


def save(
    stem: Path, header: Header, hashes: "array[int]", rest: "list[array[int] | bytearray]"
) -> TableFile:
    """The name ends in a checksum, so a table that another run has open is never changed."""
    digest = hashlib.sha256(
        json.dumps([header.starts, header.is_complete, header.answers]).encode()
    )
    for part in rest:
        digest.update(part)
    header = header._replace(digest=digest.hexdigest())
    line = json.dumps(header)
    # Padded to a multiple of 8 bytes, so that the arrays after it are aligned.
    aligned = line.ljust(len(line) // 8 * 8 + 7).encode() + b"\n"
    data = b"".join([aligned, hashes, *rest])
    crc = zlib.crc32(data).to_bytes(4)
    path = stem.with_name(f"{stem.name}-{header.digest[:16]}{crc.hex()}{_SUFFIX}")
    if not read_table(path):
        write_atomically(path, data + crc)
    with contextlib.suppress(OSError):  # Another run has one open, or has removed it. Next time.
        files = sorted(path.parent.glob("*.atlas?"), key=lambda file: file.stat().st_mtime)
        for file in files[:-_KEPT_FILES]:
            file.unlink()
    return TableFile(path, header.digest, header.memory)


def cached_table(stem: Path, variables: Mapping[str, str]) -> DistanceTable | None:
    """A table for which all that the rules read is known, and is still the same."""
    for path in stem.parent.glob(f"{stem.name}-*{_SUFFIX}"):
        table = read_table(path)
        if not table or table.header.untracked:
            continue
        if not first_changed(table.header.dependencies, variables):
            with contextlib.suppress(OSError):  # The time only says which table to remove first.
                os.utime(path)
            return table
    return None


def reopen(table: TableFile) -> DistanceTable:
    if distance_table := read_table(table.path):
        return distance_table
    raise DuipaiError(f"the table {table.path} was removed or damaged while in use: run it again")


def read_table(path: Path) -> DistanceTable | None:
    """None if it is missing or damaged."""
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        return None
    if len(data) <= 4 or zlib.crc32(memoryview(data)[:-4]).to_bytes(4) != data[-4:]:
        return None
    return DistanceTable(path, data)
