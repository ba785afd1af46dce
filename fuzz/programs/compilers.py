"""Calling a compiler, and the compile steps of the languages other than C and C++."""

import os
import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypedDict

from fuzz.errors import BuildError
from fuzz.files import decode
from fuzz.programs.program import Program

COMPILE_SECONDS = 120
EXECUTABLE = "program.exe" if os.name == "nt" else "program"


class Facts(TypedDict, total=False):
    """What a compile step learned. It is cached with the files that it made."""

    note: str
    warnings: list[str]
    main: str
    serves: bool
    """The fork server is linked in."""
    draws: bool
    """The hook on random draws is linked in."""


Compiler = Callable[[Program, str, Path], Facts]
"""Compiles a program with a tool into an empty folder."""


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
    words = decode(done.stdout).strip()
    if done.returncode:
        raise BuildError(words or f"{command[0]} ended with status {done.returncode}")
    return words


def compile_rust(program: Program, tool: str, folder: Path) -> Facts:
    options = ["-O", "--edition=2021", "--crate-name=main", "--cfg=online_judge", "-Awarnings"]
    call([tool, *options, program.target, "-o", folder / EXECUTABLE])
    return {}


def check_javascript(program: Program, tool: str, folder: Path) -> Facts:
    call([tool, "--check", program.target])
    return {}


def compile_java(program: Program, tool: str, folder: Path) -> Facts:
    # javac wants no byte-order mark, and a file named after its public class, which for
    # contestants is `Main` whatever they call the file.
    source = Path(program.target)
    text = decode(source.read_bytes())
    public = re.search(r"^public\s+(?:final\s+)?class\s+(\w+)", text, re.MULTILINE)
    copy = folder / f"{public[1] if public else source.stem}.java"
    copy.write_text(text, "utf-8", newline="")
    options = ["-encoding", "UTF-8", "-nowarn", "-d", ".", "-sourcepath", str(source.parent)]
    call([tool, *options, copy.name], folder)
    mains = [
        file.relative_to(folder).with_suffix("")
        for file in sorted(folder.rglob("*.class"))
        if b"\0\4main" in (code := file.read_bytes()) and b"([Ljava/lang/String;)V" in code
    ]
    if not mains:
        raise BuildError("no class has `public static void main(String[] args)`")
    return {"main": ".".join(min(mains, key=lambda main: main.name != copy.stem).parts)}
