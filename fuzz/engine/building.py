"""The task that builds a program."""

from typing import NamedTuple

from fuzz.programs.build import build
from fuzz.programs.program import Kind, Program
from fuzz.run.runners import Runners


class Built(NamedTuple):
    notes: list[str]
    warnings: list[str]
    """What the compiler said that may explain a failure."""


def build_program(program: Program, runners: Runners) -> Built:
    """Raises BuildError."""
    if program.kind in (Kind.BUILTIN, Kind.STRATEGY):
        return Built([], [])
    built = build(runners.locate(program))
    notes = [built.facts.get("note", "")]
    if any(built.files) and not program.files:
        notes.append(f"is given the file(s) that it names: {' '.join(built.files).strip()}")
    return Built(list(filter(None, notes)), built.facts.get("warnings", []))
