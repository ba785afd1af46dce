"""The corpus folder: reading and writing its entries."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from fuzz.errors import DuipaiError
from fuzz.files import read_bytes, shown_path, write_atomically
from fuzz.model import Minimal, Verdict

FORMAT = 1
_SUFFIXES = (".json", ".in", ".out", ".orig", ".hint")


@dataclass
class Note:
    """What NAME.json holds."""

    problem: str
    solver: str
    verdict: str
    origin: str = ""
    command: str = ""
    message: str = ""
    actual: str = ""
    minimal: str = Minimal.UNSHRUNK.value
    valid: bool | None = None
    flaky: bool = False
    answered: bool = True
    sha256: str = ""
    folder: str = ".."
    solvers: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    generator: str = ""
    seed: int = 0
    draws: str = ""


@dataclass
class Entry:
    path: Path
    """Its NAME.in."""
    note: Note
    input: bytes

    def beside(self, suffix: str) -> bytes | None:
        file = self.path.with_suffix(suffix)
        return read_bytes(file) if file.is_file() else None


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path_for(self, note: Note, data: bytes) -> Path:
        """Names come from content, so a repeat adds nothing."""
        identity = repr((note.problem, note.solver, note.verdict, checksum(data)))
        last = re.split(r"[/\\]", note.solver)[-1]
        stem = re.sub(r"\W+", "_", last).strip("_")[:32] or "solver"
        return self.folder / f"{stem}-{note.verdict}-{checksum(identity.encode())[:10]}.in"

    def entries(self) -> tuple[list[Entry], list[str]]:
        """The whole entries, and a complaint about each of the others."""
        entries, complaints = [], []
        for file in sorted(self.folder.glob("*.json")):
            try:
                entries.append(self.read(file.with_suffix(".in")))
            except DuipaiError as error:
                # Another hunt may just have replaced it. A lone .json is none of ours.
                if file.exists() and re.search(r"-[0-9a-f]{10}$", file.stem):
                    complaints.append(f"skipped the recorded case {shown_path(file)}: {error}")
        return entries, complaints

    def read(self, path: Path) -> Entry:
        data = read_bytes(path)
        try:
            stored = json.loads(read_bytes(path.with_suffix(".json")))
            if stored["format"] != FORMAT:
                raise DuipaiError(f"its format is {stored['format']!r}, which needs a newer duipai")
            note = Note(**{f.name: stored[f.name] for f in fields(Note) if f.name in stored})
            Verdict(note.verdict), Minimal(note.minimal)
            blank = Note("", "", "")
            for name, value in vars(note).items():
                if name != "valid" and type(value) is not type(getattr(blank, name)):
                    raise TypeError(name)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise DuipaiError("it is damaged: delete it, and a hunt will write it anew") from None
        for version in (data, data.replace(b"\r\n", b"\n")):  # git may have changed line endings
            if checksum(version) == note.sha256:
                return Entry(path, note, version)
        raise DuipaiError("its .in file has changed: delete it, or try it with `duipai shrink`")

    def write(self, note: Note, files: dict[str, bytes]) -> Path:
        """Write an entry from its files by suffix. The .json comes last, and makes it count."""
        path = self.path_for(note, files[".in"])
        note.sha256 = checksum(files[".in"])
        for suffix, data in files.items():
            write_atomically(path.with_suffix(suffix), data)
        text = json.dumps({"format": FORMAT, **asdict(note)}, indent=1)
        write_atomically(path.with_suffix(".json"), text.encode() + b"\n")
        return path

    def remove(self, path: Path) -> None:
        for suffix in _SUFFIXES:
            path.with_suffix(suffix).unlink(missing_ok=True)

    def save_trouble(self, data: bytes) -> Path:
        """Keep an input on which the problem's own programs failed."""
        path = self.folder / "errors" / f"{checksum(data)[:10]}.in"
        write_atomically(path, data)
        return path
