"""A description of a program, small enough to travel with every task."""

import re
from collections.abc import Callable, Sequence
from dataclasses import field, replace
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import NamedTuple, Protocol

from fuzz.model.limits import Limits
from fuzz.model.records import record
from fuzz.model.runs import Request, Runner

INCLUDE_FLAGS = ("-I", "-isystem", "-iquote", "-idirafter")
"""The flags of a C or C++ compiler that name a folder of headers."""
DRAWN_ARGUMENT = re.compile(r"\{(-?\d{1,18})\.\.(-?\d{1,18})\}")
"""A range in a generator's arguments, such as `{1..9}`, from which each run gets one number."""


class Role(StrEnum):
    SOLVER = "solver"
    REFERENCE = "reference"
    GENERATOR = "generator"
    CHECKER = "checker"
    VALIDATOR = "validator"
    INTERACTOR = "interactor"

    @property
    def is_given_files(self) -> bool:
        """Whether it gets the test as files that its arguments name, and not on standard input."""
        return self in (Role.CHECKER, Role.INTERACTOR)


class Kind(StrEnum):
    """How a program is run."""

    PROCESS = "process"
    """Started again for every input: a source file, an executable or a command."""
    FUNCTION = "function"
    """A Python function, which is called many times in one process."""
    STRATEGY = "strategy"
    """A Hypothesis strategy, in the role of a generator."""
    BUILTIN = "built-in"
    """One of duipai's own, which runs inside the worker."""


class Instrument(StrEnum):
    """What a build reports of itself, at the end of its standard error."""

    WORK = "work"
    """How many steps it took."""
    COVERAGE = "coverage"
    """Which blocks it ran, and how its comparisons came out."""
    INSPECTION = "inspection"
    """Where a sanitizer stopped it. With no sanitizer, it is only unoptimised."""


class Form(StrEnum):
    """What a program's target is."""

    FILE = "file"
    MODULE = "module"
    OBJECT = "object"
    """A file that holds a pickled Python object, which was passed to the API."""


@record
class Calling:
    """How a request becomes calls of a Python function. By default: one call, on its texts."""

    returns: str = "str"
    """What it must return: "str" or "int or str" as its output, or "bool" as a ruling."""
    warm_up: bytes | None = None
    """An input on which a function may take long, once, to compile itself or fill its tables."""
    join: Callable[[Sequence[bytes]], bytes] | None = field(default=None, repr=False)
    """Makes one input that asks all that several ask, where an input holds several calls."""

    def calls(self, request: Request) -> list[tuple[str, ...]]:
        """The arguments of each call that this request stands for."""
        texts = [data for _, data in request.files] or [request.input]
        return [tuple(text.decode(errors="surrogateescape") for text in texts)]


class PythonObject(NamedTuple):
    """A function or a strategy that was passed to the API."""

    file: Path
    """The file that holds its pickle. The file's stem is the object's name."""
    is_strategy: bool
    """Whether it is a Hypothesis strategy, and not a function."""
    sources: tuple[str, ...] = ()
    """The file that defines it. A pickle may hold only its name, and so hide an edit."""


class Declaration(NamedTuple):
    """What a package says of one of its programs, which the source does not show."""

    language: str = ""
    """The name of a row of `LANGUAGES`, where the file's ending does not settle it."""
    working_files: tuple[tuple[str, str], ...] = ()
    """As in `Program`, and so is the next."""
    valid_status: int | None = None
    linked: tuple[str, ...] = ()
    """The whole paths of its other sources, if it is C or C++."""
    graders: tuple[str, ...] | None = None
    """The whole paths of the files that take the place of --grader for it."""
    flags: tuple[str, ...] = ()
    """For the compiler of C or C++. Those of --cflags override them."""
    takes_seed: bool = True
    """Whether a generator may be given its seed as one argument more."""
    modules: str = ""
    """A further folder from which it imports, if it is Python."""


class Builtin(Protocol):
    """A solver or a checker that comes with duipai."""

    def open(self) -> Runner: ...


@record
class Program:
    """What to run and how. It is also the key under which a worker keeps the program's runner."""

    name: str
    """What the user called it, which is how messages name it."""
    role: Role
    kind: Kind
    target: str = ""
    """An absolute path, or the name of a module or of a command on PATH."""
    form: Form = Form.FILE
    arguments: tuple[str, ...] = ()
    """They may hold `{seed}`, `{paths}` and ranges, which are filled in for each run."""
    entry: str = ""
    """The name of the function or strategy in a Python target. Empty for a script."""
    language: str = ""
    """The name of a row of `LANGUAGES`. Empty for an executable, a command or a built-in."""
    limits: Limits = field(default_factory=Limits)
    flags: tuple[str, ...] = ()
    """Further flags for the compiler of C or C++."""
    linked: tuple[str, ...] = ()
    """Its other sources in C or C++, each of which is compiled by itself."""
    graders: tuple[str, ...] = ()
    """The problem's sources that are built with it, and call it. In Python, the one to start."""
    imported_as: str = ""
    """The module that a Python grader imports to get it."""
    files: tuple[str, str] | None = None
    """Named files that take the place of standard input and output."""
    sources: tuple[str, ...] = ()
    """Every local file that it is made of."""
    digest: str = ""
    """A checksum of its sources when it was resolved, by which a later edit is noticed."""
    folders: tuple[str, ...] = ()
    """Where Python looks for its imports."""
    calling: Calling = field(default_factory=Calling)
    """How it is called, if it is a function."""
    builtin: Builtin | None = None
    instrument: Instrument | None = None
    """None for the ordinary build, which is the one that gives verdicts."""
    fill: int | None = None
    """The byte with which a sanitized inspection fills uninitialised memory."""
    variables: tuple[tuple[str, str], ...] = ()
    """Further environment variables for its runs."""
    working_files: tuple[tuple[str, str], ...] = ()
    """Each name that it finds in its working folder, with the path of the file to copy there."""
    valid_status: int | None = None
    """The only exit status by which a validator accepts, where its package names one."""
    plain_only: bool = False
    """It has behaved differently on a fast path, so every run of it is a new process."""

    @property
    def must_use_files(self) -> bool:
        """A solver is held to --files, and a generator to the one of its files that is wanted.

        A reference need only be able to use them.
        """
        return bool(self.files) and self.role in (Role.SOLVER, Role.GENERATOR)

    @property
    def units(self) -> tuple[str, ...]:
        """The files that a command to compile it names, its own first."""
        return self.target, *self.linked, *self.graders

    @property
    def is_sanitized(self) -> bool:
        """Whether it is compiled with any sanitizer, by --sanitize or by the user's own flags."""
        return any(flag.startswith("-fsanitize=") for flag in self.flags)

    @property
    def title(self) -> str:
        """Its role and name, as in "the solver sol.cpp".

        A reference gets only its name, as contestants and setters have different words for it.
        """
        return self.name if self.role is Role.REFERENCE else f"the {self.role} {self.name}"

    def with_time_limit(self, seconds: float) -> "Program":
        return replace(self, limits=replace(self.limits, seconds=seconds))

    def under(self, root: Path) -> "Program":
        """This program on a machine that holds a copy of its sources below `root`."""

        def move(word: str) -> str:
            return str(mirrored(word, root)) if word in self.sources else word

        includes = [f"-I{mirrored(folder, root)}" for folder in include_folders(self.flags)]
        return replace(
            self,
            target=move(self.target),
            arguments=tuple(map(move, self.arguments)),
            sources=tuple(map(move, self.sources)),
            linked=tuple(map(move, self.linked)),
            graders=tuple(map(move, self.graders)),
            working_files=tuple((name, move(path)) for name, path in self.working_files),
            folders=tuple(str(mirrored(folder, root)) for folder in self.folders),
            flags=(*includes, *self.flags),
        )


Subject = tuple[Program, ...]
"""One solver, to be judged; or several, to be compared with each other."""


def on_plain_path(subject: Subject) -> Subject:
    return tuple(replace(solver, plain_only=True) for solver in subject)


def subject_name(subject: Subject) -> str:
    return " vs ".join(solver.name for solver in subject)


def include_folders(flags: Sequence[str]) -> list[str]:
    pairs = product(flags, INCLUDE_FLAGS)
    return [flag.removeprefix(prefix) for flag, prefix in pairs if flag.startswith(prefix)]


def mirrored(path: str, root: Path) -> Path:
    """Where the copy of a file lies, on a cluster's machine that keeps its copies below `root`."""
    return root.joinpath(*Path(path).parts[1:])
