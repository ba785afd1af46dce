"""Build a program, or find it built, and say how to start it."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fuzz.errors import BuildError
from fuzz.model import MIB
from fuzz.programs import cache, native, sources
from fuzz.programs.compilers import EXECUTABLE, Facts
from fuzz.programs.languages import BY_NAME, CPP, PYTHON, C
from fuzz.programs.program import Kind, Program, Role
from fuzz.programs.reading import PythonFile, named_files
from fuzz.run.guest import FOLDER as GUESTS

_MOST_THREAD_STACK_MIB = 1024


@dataclass
class Build:
    command: list[str]
    facts: Facts = field(default_factory=Facts)
    environment: dict[str, str] = field(default_factory=dict)
    files: tuple[str, str] = ("", "")
    """Files that it may use in place of standard input and output."""


def build(program: Program) -> Build:
    """Raises BuildError, with the compiler's own words."""
    try:
        result = _build(program)
    except BuildError as error:
        raise BuildError(f"{program.title} does not compile:\n{error}") from None
    if program.files:
        result.files = program.files
    elif program.language and program.kind is Kind.PROCESS and not program.entry:
        reopens = native.LINKS_GUESTS and program.language in (C.name, CPP.name)
        if program.role is not Role.CHECKER:
            result.files = named_files(Path(program.target), reopens)
    return result


def _build(program: Program) -> Build:
    if not program.language:
        return Build([program.target])
    language = BY_NAME[program.language]
    tool, folder, facts = language.tool(), Path(), Facts()
    if language.compile:
        role = Role.SOLVER if program.role is Role.REFERENCE else program.role
        wanted = (program.digest, program.flags, role, program.files)
        folder, facts = cache.fetch(
            cache.key(tool, *wanted),
            partial(language.compile, program, tool),
            lambda: sources.digest(program.sources) == program.digest,
        )
    mib = program.limits.memory // MIB - language.overhead_mib
    words = {
        "tool": tool,
        "tools": Path(tool).parent,
        "guests": GUESTS,
        "source": program.target,
        "entry": program.entry,
        "folders": os.pathsep.join(program.folders),
        "build": folder,
        "program": folder / EXECUTABLE,
        "main": facts.get("main"),
        "mib": mib,
        "stack_mib": min(mib, _MOST_THREAD_STACK_MIB),
    }
    result = Build([word.format_map(words) for word in language.command], facts)
    if language is PYTHON:
        _prepare_python(program, result)
    return result


def _prepare_python(program: Program, result: Build) -> None:
    source = Path(program.sources[0])
    preload = PythonFile(source).preloadable() if source.suffix == ".py" else []
    if program.kind is not Kind.PROCESS:
        return
    result.facts = Facts(serves=native.LINKS_GUESTS, draws=program.role is Role.GENERATOR)
    result.environment["DUIPAI_PRELOAD"] = " ".join(preload)
    if program.role is Role.GENERATOR:
        result.environment["DUIPAI_GENERATOR"] = "1"


def server_library() -> str:
    """The fork server for warm interpreters. With no C compiler, they fork in Python instead."""
    try:
        return str(native.guest("server.c", C.tool(), ["-shared", "-Wl,-z,now"]))
    except BuildError:
        return ""
