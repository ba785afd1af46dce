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
from fuzz.problems.puzzles.reads import Read, first_changed

LOW_BITS = 0xFFFFFFFF
"""Those of a key that hold the number."""
_SUFFIX = ".atlas2"
_KEPT_FILES = 8
"""A table may take 100 MB, and each edit of the rules makes another."""


class Header(NamedTuple):
    starts: list[int]
    """The first number at each distance, and then the total."""
    is_whole: bool
    answers: list[str]
    """The expected output at each distance."""
    defined: list[str]
    """The optional functions that the rules have."""
    memory: int
    reads: list[Read]
    untracked: str
    """Why `reads` is not all that the rules read, if it is not."""
    digest: str = ""
    """Of the states, their distances and the answers."""


class TableFile(NamedTuple):
    """A table, as one process names it to another."""

    path: Path
    digest: str
    memory: int
    """The bytes that its search was allowed."""


class DistanceTable:
    def __init__(self, path: Path, data: mmap.mmap) -> None:
        start = data.find(b"\n") + 1
        header = Header(*json.loads(data[:start]))
        self.header = header._replace(reads=[Read(*read) for read in header.reads])
        self.file = TableFile(path, header.digest, header.memory)
        self.starts, self.is_whole = header.starts, header.is_whole
        self.radius, size = len(self.starts) - 2, self.starts[-1]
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
        """Those of a shortest solution, from this state to a goal."""
        numbers = [number]
        for _ in range(self.distance(number)):
            numbers.append(self._toward[numbers[-1]])
        return numbers

    def find(self, text: str) -> int | None:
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
    digest = hashlib.sha256(json.dumps([header.starts, header.is_whole, header.answers]).encode())
    for part in rest:
        digest.update(part)
    header = header._replace(digest=digest.hexdigest())
    line = json.dumps(header)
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
    """One for which all that the rules read is known, and is still the same."""
    for distance_table in filter(
        None, map(read_table, stem.parent.glob(f"{stem.name}-*{_SUFFIX}"))
    ):
        if not distance_table.header.untracked and not first_changed(
            distance_table.header.reads, variables
        ):
            with contextlib.suppress(OSError):  # The time only says which table to remove first.
                os.utime(distance_table.file.path)
            return distance_table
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
