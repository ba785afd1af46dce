"""A statement as plain data, whichever site printed it and however it was saved."""

from dataclasses import field
from enum import Enum, auto

from fuzz.model.records import record

IMAGE = "[image]"
"""Stands where the statement has a picture, which may hold a bound that nobody can read."""


class SectionKind(Enum):
    STORY = auto()
    INPUT = auto()
    OUTPUT = auto()
    CONSTRAINTS = auto()
    SUBTASKS = auto()
    NOTES = auto()
    """Explanations of the samples, and whatever else says nothing about all inputs."""


@record
class Paragraph:
    """A paragraph, a list's item or a line that ends with a break.

    Formulas are LaTeX between single `$`. Text in a typewriter font stands between backticks,
    unless the statement has put quotes around it. Text that was copied from a browser has neither.
    """

    text: str


@record
class Preformatted:
    """Lines whose breaks matter, such as AtCoder's layout. Formulas stand between `$` here too."""

    text: str


@record
class TableRows:
    """A table, with its header first. A merged cell is repeated in each place that it covers."""

    rows: list[list[str]]


Block = Paragraph | Preformatted | TableRows


@record
class Heading:
    """What the markup marks as a heading. It opens a section, and is never part of one."""

    text: str


@record
class Section:
    kind: SectionKind
    blocks: list[Block]
    is_hint: bool = False
    """It lies under Luogu's last heading, where a sentence need not be about the input."""


@record
class Sample:
    input: bytes
    output: bytes | None


@record
class Document:
    """A kind of section may occur several times, or not at all."""

    title: str
    sections: list[Section]
    samples: list[Sample] = field(default_factory=list)
    time_limit: float | None = None
    """Seconds."""
    memory_mib: int | None = None
    restored_powers: list[str] = field(default_factory=list)
    """The powers in its text that are guesses: 10^5 where a browser's copy has 105."""
