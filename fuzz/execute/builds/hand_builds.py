"""For each compiled language, the commands with which a user would build a program and start it.

They start from the source, and not from duipai's cache, so they still serve after an edit.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fuzz.execute.builds.compilers import EXECUTABLE_SUFFIX, Build
from fuzz.execute.builds.rust import OPTIONS as RUST_OPTIONS
from fuzz.model.files import decode, read_bytes
from fuzz.model.programs import Program

Command = list[str]
_EXECUTABLE = "by_hand"
_START = [f".{os.sep}{_EXECUTABLE}"]
_FOLDER = Path("by_hand_build")
"""Takes a copy of the source, where the compiler needs it under another name."""


class HandBuild(NamedTuple):
    """The commands that compile a program, and the one that then starts it."""

    compile: list[Command]
    start: Command


HandBuilder = Callable[[Program, str, Build], HandBuild]
"""Takes the program, its compiler, and duipai's own build of it."""


def c_or_cpp(program: Program, tool: str, built: Build) -> HandBuild:
    flags = ["-O2", built.facts["standard"], "-DONLINE_JUDGE", *built.facts["flags"]]
    is_c = program.language == "C"
    # The compiler does not know an ending such as .CPP, and would take the file for an object.
    suffix = Path(program.target).suffix
    kind = [] if suffix.islower() else ["-x", "c" if is_c else "c++"]
    libraries = ["-lm"] if is_c else []
    return HandBuild([[tool, *flags, *kind, program.target, *libraries, "-o", _EXECUTABLE]], _START)


def rust(program: Program, tool: str, built: Build) -> HandBuild:
    output = _EXECUTABLE + EXECUTABLE_SUFFIX
    command = [tool, *RUST_OPTIONS, built.facts["standard"], program.target, "-o", output]
    return HandBuild([command], _START)


def go(program: Program, tool: str, built: Build) -> HandBuild:
    copy, source = _under_its_name(program, built)
    command = [tool, "build", "-o", _EXECUTABLE + EXECUTABLE_SUFFIX, source]
    return HandBuild([*copy, command], _START)


def java(program: Program, tool: str, built: Build) -> HandBuild:
    copy, source = _under_its_name(program, built)
    neighbours = ["-sourcepath", str(Path(program.target).parent)] if program.sources[1:] else []
    classes = str(_FOLDER) if copy else "."  # Java 8 does not make a missing folder.
    command = [tool, "-encoding", "UTF-8", "-d", classes, *neighbours, source]
    *virtual_machine, _, main = built.command
    return HandBuild([*copy, command], [*virtual_machine, classes, main])


def kotlin(program: Program, tool: str, built: Build) -> HandBuild:
    copy, source = _under_its_name(program, built)
    jar = f"{_EXECUTABLE}.jar"
    command = [tool, "-include-runtime", "-d", jar, source]
    return HandBuild([*copy, command], [*built.command[:-1], jar])


def _under_its_name(program: Program, built: Build) -> tuple[list[Command], str]:
    """The commands that give the source the name and the encoding that its compiler wants, and the
    file to compile after them.
    """
    source, name = Path(program.target), built.facts["file_name"]
    data, copy = read_bytes(source), str(_FOLDER / name)
    is_plain_utf8 = decode(data).encode() == data
    if is_plain_utf8 and source.name == name:
        return [], program.target
    if is_plain_utf8 and os.name == "posix":
        return [["mkdir", "-p", str(_FOLDER)], ["cp", program.target, copy]], copy
    return [[sys.executable, "-m", "fuzz.execute.builds.copy_as_utf8", program.target, copy]], copy
