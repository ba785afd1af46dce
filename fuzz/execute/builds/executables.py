"""What an executable's header says of it."""

import struct
from pathlib import Path

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\2\1"
_HEADER = struct.Struct("<32xQ14xHH")  # where the segments are listed, each one's size, how many
_SEGMENT = struct.Struct("<II32xQ")  # type, flags, size in memory
_LOADED = 1  # the type of a segment that is in memory at run time
_WRITABLE = 2  # one of a segment's flags
_HEADER_BYTES = 1 << 14
"""How much of the file is read. The headers of an ordinary executable lie well within it."""
_WINDOWS = b"MZ"
_DOS_HEADER = struct.Struct("<60xI")  # where the real header is
_PE_HEADER = struct.Struct("<36xI")  # the size of the variables that start as zero


def static_size(executable: Path) -> int:
    """The bytes that its global and static variables take. 0 where that cannot be told."""
    try:
        with executable.open("rb") as file:
            start = file.read(_HEADER_BYTES)
        if start.startswith(_WINDOWS):
            return int(_PE_HEADER.unpack_from(start, *_DOS_HEADER.unpack_from(start))[0])
        if not start.startswith(_ELF_64_LITTLE_ENDIAN):
            return 0
        offset, step, count = _HEADER.unpack_from(start)
        segments = [_SEGMENT.unpack_from(start, offset + i * step) for i in range(count)]
    except (OSError, struct.error):
        return 0
    return sum(size for kind, flags, size in segments if kind == _LOADED and flags & _WRITABLE)
