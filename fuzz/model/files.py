"""Reading the files that people save, and writing ours so that none is ever seen half done."""

import codecs
import hashlib
import io
import os
import re
import shlex
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from fuzz.model.errors import DuipaiError
from fuzz.model.limits import MAX_DATA, MIB

HOME = Path(__file__).parents[2]
"""The folder that holds our packages."""
_PIECE_BYTES = 1 << 16
"""How much of a large text is split at a time. Larger pieces take more memory, and fewer calls."""
_SPACE = re.compile(rb"\s")
_LINE_END = re.compile(rb"\n|\r(?!\n)")
_DOS_END_OF_FILE = b"\x1a"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
"""UTF-32 comes first, because its little-endian mark starts with that of UTF-16."""


def read_bytes(path: Path) -> bytes:
    """A whole file or pipe. Raises DuipaiError if it cannot be read or is over the size limit."""
    try:
        with path.open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size, str(path))
            return file.read() if path.is_file() else read_stream(file, str(path))
    except OSError as error:
        raise DuipaiError(f"cannot read {path}: {error.strerror}") from None


def read_stream(file: BinaryIO, name: str) -> bytes:
    chunks: list[bytes] = []
    while chunk := file.read(MIB):
        chunks.append(chunk)
        _check_size(len(chunks) * MIB, name)
    return b"".join(chunks)


def _check_size(size: int, name: str) -> None:
    if size > MAX_DATA:
        raise DuipaiError(f"{name} is over the limit of {MAX_DATA // MIB} MiB: use a smaller file")


def to_utf8(data: bytes) -> bytes:
    """Undo a byte-order mark, UTF-16 or UTF-32. Any other bytes stay as they are."""
    encoding = next(
        (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None
    )
    # With no mark, UTF-16 shows in its first character: ASCII there has exactly one zero byte.
    if encoding is None and data[:2].count(0) == 1 and len(data) % 2 == 0:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    return data.decode(encoding, "replace").encode() if encoding else data


def decode(data: bytes) -> str:
    """Text in any encoding that an editor in English or Chinese is likely to save."""
    data = to_utf8(data)
    for encoding in ("utf-8", "gb18030"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode(errors="replace")


def with_lf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def pieces(data: bytes, boundary: re.Pattern[bytes]) -> Iterator[bytes]:
    """Cut a text into short pieces that each end at a boundary.

    Splitting 20 MB into tokens all at once would take a gigabyte.
    """
    start = 0
    while start < len(data):
        found = boundary.search(data, start + _PIECE_BYTES)
        end = found.end() if found else len(data)
        yield data[start:end]
        start = end


def tokens(data: bytes) -> Iterator[bytes]:
    if len(data) < _PIECE_BYTES:
        return iter(data.split())
    return chain.from_iterable(map(bytes.split, pieces(data, _SPACE)))


def count_tokens(data: bytes) -> int:
    if len(data) < _PIECE_BYTES:
        return len(data.split())
    return sum(len(piece.split()) for piece in pieces(data, _SPACE))


def tidy(data: bytes) -> bytes:
    """A saved test in judge format: LF endings, no trailing spaces, one last newline."""
    data = to_utf8(data).removesuffix(_DOS_END_OF_FILE)
    untidy = any(blank in data for blank in (b"\r", b" \n", b"\t\n", b"\f\n", b"\v\n"))
    if untidy or not data.endswith(b"\n"):
        cleaned = io.BytesIO()
        for piece in pieces(data, _LINE_END):
            cleaned.write(b"\n".join(map(bytes.rstrip, piece.splitlines())) + b"\n")
        data = cleaned.getvalue()
    if not data.endswith(b"\n\n") or not (filled := data.rstrip(b"\n")):
        return data
    # After a count of 0, an empty last line is the empty array, which a solver may try to read.
    last_line = filled.rfind(b"\n") + 1
    first_tokens = filled[last_line : last_line + 40].split()[:4]
    return data if b"0" in first_tokens else filled + b"\n"


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file under another name and then rename it, so that no reader sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cache_folder() -> Path:
    if named := os.environ.get("DUIPAI_CACHE"):
        return Path(named).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("duipai", appauthor=False)


def shown_path(path: Path | str) -> str:
    """A path as the user would type it from the working folder."""
    absolute = Path(os.path.normpath(Path(path).absolute()))
    inside = absolute.is_relative_to(Path.cwd())
    return str(absolute.relative_to(Path.cwd()) if inside else absolute)


def relative(path: Path, start: Path) -> str:
    """The way from a folder to a path, as it is stored."""
    try:
        return Path(os.path.relpath(path.resolve(), start.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def as_text(data: bytes) -> str:
    """Bytes as text that `as_bytes` turns back exactly."""
    return data.decode(errors="surrogateescape")


def as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def command_line(words: list[str]) -> str:
    """Quote these words for the user's shell, which on Windows is taken to be cmd."""
    return " ".join(map(_for_cmd, words)) if os.name == "nt" else shlex.join(words)


def _for_cmd(word: str) -> str:
    import subprocess  # A command that starts no program would load it only for this.

    quoted = subprocess.list2cmdline([word])
    return f'"{quoted}"' if quoted == word and re.search(r"[&|<>^()]", word) else quoted


def from_folder(folder: str, command: str) -> str:
    """A shell command that changes to the folder and then runs the command."""
    move = ["cd", "/d"] if os.name == "nt" else ["cd"]
    return f"{command_line([*move, folder])} && {command}"
