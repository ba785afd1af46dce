"""Calling a compiler, what a build gives, and the compile steps that take only one call."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from fuzz.execute.builds.executables import static_size
from fuzz.execute.builds.named_files import NamedFiles
from fuzz.model.errors import BuildError
from fuzz.model.files import decode, with_lf
from fuzz.model.programs import Program

COMPILE_SECONDS = 120
EXECUTABLE_SUFFIX = ".exe" if os.name == "nt" else ""
EXECUTABLE = f"program{EXECUTABLE_SUFFIX}"


class Facts(TypedDict, total=False):
    """What a compile step learned. It is cached with the files that it made."""

    note: str
    standard: str
    """The flag for the standard of C or C++ that it was built by."""
    flags: list[str]
    """The user's flags, after those that this system needs."""
    warnings: list[str]
    main: str
    has_guests: bool
    """Our own C files are linked in."""
    serves: bool
    """The fork server is linked in."""
    reopens: bool
    """It reopens a standard stream, and that is ignored."""
    blocks: list[tuple[int, int]]
    """Of a traced build: each place, and its line in the source."""
    comparisons: list[int]
    """The other places that are in the source itself. Without this, all are."""


Compiler = Callable[[Program, str, Path], Facts]
"""Compiles a program with a tool into an empty folder."""


@dataclass
class Build:
    command: list[str]
    facts: Facts = field(default_factory=Facts)
    server: list[str] | None = None
    """The command that starts it as a fork server, if it can be one."""
    environment: dict[str, str] = field(default_factory=dict)
    files: NamedFiles = field(default_factory=NamedFiles)

    @property
    def static_size(self) -> int:
        return static_size(Path(self.command[0]))


def find_tool(language: str, names: Sequence[str]) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise BuildError(f"{language} needs {' or '.join(names)}: install it, or fix PATH")


def call(command: Sequence[str | Path], folder: Path | None = None) -> str:
    """Run a compiler and return its words. Raises BuildError with them if it fails."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=COMPILE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{command[0]} did not finish in {COMPILE_SECONDS} s") from None
    except OSError as error:
        raise BuildError(f"cannot start {command[0]}: {error.strerror}") from None
    words = decode(with_lf(done.stdout)).strip()
    if done.returncode:
        raise BuildError(words or f"{command[0]} ended with status {done.returncode}")
    return words
