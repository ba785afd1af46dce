"""Every setting, declared once. Flags, duipai.toml, the API and the corpus derive from this.

A field that is made by `_option` is one that users can set. Its annotation says which values are
legal, its `FlagGroup` which commands take its flag, and its `Use` where else it is kept.
"""

import typing
from collections.abc import Collection, Mapping
from dataclasses import field, fields, replace
from enum import Enum, Flag, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, inspect

from fuzz.model.errors import DuipaiError
from fuzz.model.outcomes import Verdict
from fuzz.model.programs import Declaration, PythonObject
from fuzz.model.promises import Promise
from fuzz.model.records import record
from fuzz.model.scoring import ScoringRule
from fuzz.model.spelling import closest

if TYPE_CHECKING:
    from fuzz.inputs.statements.source_model import SpecSource
    from fuzz.problems.saved_problem import SavedProblem

FULL_SCORE = 100


class FlagGroup(Enum):
    """Flags that a command takes together. A hunt takes all groups but SUITE."""

    PROBLEM = auto()
    CASES = auto()
    RUNS = auto()
    SHRINKING = auto()
    SUITE = auto()
    OTHER = auto()


class Use(Flag):
    """Where a setting is kept, and what it means for a job."""

    NONE = 0
    FILE = auto()
    """It is a key of duipai.toml."""
    RECORD = auto()
    """It decides verdicts, so a recorded case keeps it."""
    DEFINES = auto()
    """It says which problem it is."""
    PUZZLE = auto()
    """Only a puzzle has it."""
    JUDGES = FILE | RECORD
    NAMES = FILE | RECORD | DEFINES


class Option(NamedTuple):
    """What is declared of a setting besides its type and its default."""

    group: FlagGroup
    use: Use
    metavar: str
    help: str
    flags: tuple[str, ...] = ()
    key: str = ""
    """In duipai.toml. This and the flags follow from the setting's name, unless they are given."""


Text = Annotated[str, Meta(pattern=r"\A\s*[^\s\0][^\0]*\Z")]
FileName = Annotated[str, Meta(pattern=r"\A(?!\.\.?\Z)[^/\\\0]+\Z")]
_PROBLEM, _CASES, _RUNS, _SHRINKING, _SUITE, _OTHER = FlagGroup


def _between(least: float, most: float = 10**9) -> Meta:
    return Meta(ge=least, le=most)


def _option(default: Any, group: FlagGroup, use: Use, metavar: str, help: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(group, use, metavar, help, **more)})


class GivenTest(NamedTuple):
    source: Path | tuple[str, ...]
    """Its file, or a generator with all its arguments."""
    answer: Path | None = None
    points: float | None = None
    """What it is worth, where its group scores each test and not all or nothing."""
    label: str = ""
    """What its package calls it."""
    settings: Mapping[str, Any] | None = None
    """Those that differ from its group's."""
    written: str = ""
    """The file that holds it, where its generator writes several."""
    is_sample: bool = False
    """Whether the statement shows it."""


@record
class TestGroup:
    """Tests that score together. A field that is None takes the problem's own value."""

    name: str
    points: float
    tests: str | None = None
    generators: tuple[str, ...] | None = None
    count: int | None = None
    constraints: tuple[str, ...] = ()
    given: tuple[GivenTest, ...] = ()
    needs: tuple[str, ...] = ()
    """The groups that must pass too for it to score, as must those that they need."""
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def scores_each_test(self) -> bool:
        return any(test.points is not None for test in self.given)


@record
class Settings:
    base: Path = field(default_factory=Path.cwd)
    """The folder that relative paths start from."""
    solvers: tuple[str, ...] = ()
    """The solvers to test. With none, the problem's own."""
    declared: Mapping[str, Verdict | None] = field(default_factory=dict)
    """The problem's own solvers, and the verdict that each must get."""
    objects: Mapping[str, PythonObject] = field(default_factory=dict)
    """What the API was passed in place of a name, by the word that stands for it here."""

    promises: Mapping[str, Promise] = field(default_factory=dict)
    """What each of its own solvers must get on its tests."""
    groups: tuple[TestGroup, ...] = ()
    scoring: ScoringRule | None = None
    """A package's own rules for its groups. With none, the score is the sum of the groups'."""
    declarations: Mapping[Path, Declaration] = field(default_factory=dict)
    """What a package says of its programs, by the path of each one's main source."""
    constraints: tuple[str, ...] = ()
    """More lines for the spec."""
    validators: tuple[str, ...] = ()
    """Further validators, which a package may have besides `validator`."""
    time_factor: float | None = None
    """The time limit is yet to be found, as this multiple of the right solvers' time."""
    time_resolution: float = 1.0
    """That limit is rounded up to a multiple of this many seconds."""
    notices: tuple[str, ...] = ()
    """Warnings about the parts of a package that we leave out."""
    spec_source: "SpecSource | None" = None
    """What the file that `spec` names holds, once it has been read."""
    saved_problems: "tuple[SavedProblem, ...]" = ()
    """What the files that `tests` names hold besides tests, once they have been read."""
    tests_are_samples: bool = False
    """Whether the reference must pass the small ones among the tests before it is trusted."""
    chosen: frozenset[str] = field(default=frozenset(), compare=False)
    """The settings that the user gave, even at their defaults. A statement leaves those alone."""

    # fmt: off
    gen: tuple[Text, ...] = _option(
        (), _PROBLEM, Use.NAMES, "G",
        "A generator: a program that prints one random input. It gets a seed as its first "
        "argument, or at {seed}. Or a Hypothesis strategy, as file.py:name. May be repeated.",
        key="generators")
    spec: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "FILE",
        "The problem's statement, or just its input format and constraints. Inputs are made from "
        "it, so you need no generator.")
    ref: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "R",
        "The brute force, or any program that is right. It gives the right answers.",
        key="reference")
    puzzle: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "FILE",
        "A puzzle's rules in Python, or eight. You then need no generator and no brute force.")
    package: Text | None = _option(
        None, _PROBLEM, Use.RECORD | Use.DEFINES, "DIR", "A Kattis, Polygon or Library Checker "
        "package. It gives all of the problem, and its solutions.")
    tests: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "PATH",
        "Tests that you have: .in files, with any answers as .ans or .out. Give a folder, a file "
        "or a quoted pattern; or a file that CPH or Competitive Companion saved.")
    checker: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "C",
        "For a problem with many right answers: the program or Python function that judges an "
        "output. Or a name such as wcmp, ncmp, rcmp6 or yesno.")
    checker_protocol: Literal["testlib", "kattis"] = _option(
        "testlib", _PROBLEM, Use.JUDGES, "NAME", "testlib (the default) or kattis.")
    interactor: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "I", "For an interactive problem: the program or Python "
        "function that reads the input and talks to the solver.")
    interactor_protocol: Literal["testlib", "kattis"] = _option(
        "testlib", _PROBLEM, Use.JUDGES, "NAME", "testlib (the default) or kattis.")
    validator: Text | None = _option(
        None, _PROBLEM, Use.NAMES, "V",
        "A program that reads an input, and exits with 0 or 42 if it is legal.")
    compare: Literal["tokens", "lines", "exact"] | None = _option(
        None, _PROBLEM, Use.JUDGES, "HOW",
        "How outputs are compared: tokens (word by word, the default), lines (as Luogu and NOIP "
        "do) or exact.")
    exact: bool = _option(False, _PROBLEM, Use.JUDGES, "", "The same as --compare exact.")
    ignore_case: bool = _option(
        False, _PROBLEM, Use.JUDGES, "", "Take YES, Yes and yes as the same.")
    tolerance: Annotated[float, _between(0)] | None = _option(
        None, _PROBLEM, Use.JUDGES, "EPS",
        "Allow this absolute or relative error in numbers, such as 1e-6.",
        flags=("--float",), key="float")

    seeds: Text | None = _option(
        None, _CASES, Use.NONE, "1-400",
        "Try one input for each of these seeds, and count the failures. Also 7, or 1-5,9.")
    hypothesis: Annotated[int, _between(1)] | None = _option(
        None, _CASES, Use.NONE, "N", "Run N examples from the Hypothesis strategy.")
    walk: Annotated[int, _between(0, 100_000)] | None = _option(
        None, _CASES, Use.PUZZLE, "K", "Make each state by K random moves from the goal.")
    boards: Annotated[int, _between(1, 10)] | None = _option(
        None, _CASES, Use.PUZZLE, "T", "Put T boards in each input.")
    distance: Text | None = _option(
        None, _CASES, Use.PUZZLE, "14-16", "Try only states that need exactly so many moves.")

    node_cap: Annotated[int, _between(1, 10**18)] | None = _option(
        None, _RUNS, Use.PUZZLE | Use.RECORD, "N", "A built-in search gives up after N nodes.")
    time_limit: Annotated[float, _between(0.001, 3600)] = _option(
        2.0, _RUNS, Use.JUDGES, "S",
        "The time limit, in seconds of CPU time. Default: the statement's, or 2.")
    memory_limit: Annotated[int, _between(16, 65536)] = _option(
        512, _RUNS, Use.JUDGES, "MIB",
        "The memory limit, which is also the stack's. Default: the statement's, or 512.")
    output_limit: Annotated[int, _between(1, 128)] = _option(
        128, _RUNS, Use.JUDGES, "MIB",
        "The most output that a run may print. Default, and at most, 128.")
    cflags: Annotated[str, Meta(pattern=r"\A[^\0]*\Z")] = _option(
        "", _RUNS, Use.JUDGES, "FLAGS",
        "Compiler flags for C and C++. They override -O2 -std=gnu++17 -DONLINE_JUDGE.")
    grader: tuple[Text, ...] = _option(
        (), _RUNS, Use.JUDGES, "FILE", "For solutions that are functions, as at the IOI: the "
        "source with main that calls them. Repeat it for each file or language.", key="graders")
    sanitize: bool = _option(
        False, _RUNS, Use.JUDGES, "", "In C and C++, count undefined behaviour as a failure.")
    files: tuple[FileName, FileName] | None = _option(
        None, _RUNS, Use.JUDGES, "IN OUT",
        "The solver must read the file IN and write the file OUT, as with freopen.")
    fork_server: bool = _option(True, _RUNS, Use.NONE, "",
    "Start a new process for every run, which is slower.")

    count: Annotated[int, _between(0, 10_000)] | None = _option(
        None, _SUITE, Use.FILE, "N", "Keep the given tests, and write N from each generator.")

    budget: Annotated[float, _between(0.001)] | None = _option(
        None, _OTHER, Use.FILE, "S",
        "How many seconds to hunt for, unless --seeds is given. Default 10.")
    fail_fast: bool = _option(
        False, _OTHER, Use.NONE, "", "With --seeds, stop at a solver's first failure.")
    steer: bool = _option(
        True, _OTHER, Use.FILE, "",
        "Run the generator just as it is, without steering its random numbers toward rare inputs.")
    shrink_budget: Annotated[float, _between(0)] | None = _option(
        None, _SHRINKING, Use.FILE, "S",
        "How many seconds to spend on making a failing input smaller. Default 30.")
    shrink: bool = _option(True, _SHRINKING, Use.NONE, "",
    "Show a failing input as it was found, and do not make it smaller.")
    jobs: Annotated[int, _between(1, 512)] | None = _option(
        None, _OTHER, Use.NONE, "N",
        "How many programs to run at once. Default: one for each core.", flags=("-j", "--jobs"))
    cluster: Text | None = _option(
        None, _OTHER, Use.NONE, "ADDRESS", "Run on this Dask scheduler's workers.")
    out: Text = _option(
        "counterexamples", _OTHER, Use.FILE, "DIR",
        "The folder where failing inputs are saved. Default counterexamples.")
    # fmt: on

    def updated(
        self, values: Mapping[str, Any], names: Mapping[str, str] | None = None
    ) -> "Settings":
        """With these values, checked. `names` says what errors should call each setting."""
        checked = {}
        for key, value in values.items():
            if key not in OPTIONS:
                raise DuipaiError(f"there is no setting {key!r}{suggestion(key, list(OPTIONS))}")
            checked[key] = _checked((names or {}).get(key, key), key, value)
        return replace(self, chosen=self.chosen | checked.keys(), **checked)

    def overridden(
        self, values: Mapping[str, Any], names: Mapping[str, str] | None = None
    ) -> "Settings":
        """As `updated`, but these values also displace those of ours that they rule out."""
        kept = self
        if values.keys() & {"seeds", "hypothesis"}:
            kept = replace(kept, budget=None)
        if values.keys() & {"exact", "compare", "tolerance", "ignore_case"}:
            kept = replace(kept, checker=None)
        loosens_exact = "tolerance" in values and self.mode == "exact"
        if values.keys() & {"exact", "compare", "checker"} or loosens_exact:
            kept = replace(kept, exact=False, compare=None)
        if values.keys() & {"exact", "checker"} or values.get("compare") == "exact":
            kept = replace(kept, tolerance=None)
        if "checker" in values:
            kept = replace(kept, ignore_case=False)
        return kept.updated(values, names)

    def for_inputs_alone(self) -> "Settings":
        """With nothing that judges, and no existing tests."""
        return replace(self, ref=None, checker=None, interactor=None, tests=None)

    @property
    def mode(self) -> str:
        """How outputs are compared."""
        return "exact" if self.exact else self.compare or "tokens"

    @property
    def chosen_limits(self) -> frozenset[str]:
        """Even at their defaults these must be recorded, or a statement's would replace them."""
        return self.chosen & {"time_limit", "memory_limit"}

    def given(self, use: Use, also: Collection[str] = ()) -> dict[str, Any]:
        """The settings of this use that are not at their defaults, or are named in `also`."""
        values = {n: getattr(self, n) for n, option in OPTIONS.items() if use in option.use}
        return {
            n: value for n, value in values.items() if n in also or value != getattr(Settings, n)
        }

    def judging_flags(self, also: Collection[str] = ()) -> list[str]:
        """The command-line words that give the settings on which verdicts depend."""
        words = []
        for name, value in self.given(Use.RECORD, also).items():
            flag = FLAGS[name]
            if isinstance(TYPES[name], inspect.VarTupleType):
                words += [word for each in value for word in (flag, each)]
            elif isinstance(value, tuple):
                words += [flag, *value]
            elif isinstance(value, bool):
                words.append(flag)
            else:
                words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
        return words

    @property
    def corpus(self) -> Path:
        return self.base / self.out


def _without_none(annotation: Any) -> Any:
    choices = typing.get_args(annotation)
    return choices[0] if type(None) in choices else annotation


def _flag(name: str, option: Option) -> str:
    prefix = "--no-" if getattr(Settings, name) is True else "--"
    return option.flags[0] if option.flags else prefix + name.replace("_", "-")


_FIELDS = {each.name: each for each in fields(Settings) if each.metadata}
_ANNOTATIONS = {name: _without_none(each.type) for name, each in _FIELDS.items()}
TYPES = dict(zip(_FIELDS, inspect.multi_type_info(_ANNOTATIONS.values()), strict=True))
OPTIONS: dict[str, Option] = {name: each.metadata["option"] for name, each in _FIELDS.items()}
FLAGS = {name: _flag(name, option) for name, option in OPTIONS.items()}
_TYPE_DESCRIPTIONS = {
    inspect.StrType: 'text in quotes, such as "brute.cpp"',
    inspect.IntType: "a whole number, without quotes",
    inspect.FloatType: "a number, without quotes or a unit",
    inspect.BoolType: "true or false, without quotes",
    inspect.VarTupleType: 'a list of texts, such as ["gen.py"]',
    inspect.TupleType: "two plain file names, such as a.in and a.out",
}


def suggestion(word: str, known: list[str]) -> str:
    """The end of an error about an unknown word: the closest known one, or all of them."""
    close = closest(word.lower().replace("-", "_"), known, 0.55)
    close = close or next((name for name in known if name.startswith(word.lower())), None)
    return f": did you mean {close!r}?" if close else f": use one of {', '.join(known)}"


def _checked(name: str, key: str, value: Any) -> Any:
    try:
        msgspec.convert(value, _ANNOTATIONS[key])
    except msgspec.ValidationError:
        raise DuipaiError(f"{name} {_why_invalid(key, value)}") from None
    return tuple(value) if isinstance(value, list) else value


def _why_invalid(key: str, value: object) -> str:
    wanted = TYPES[key]
    match wanted, value:
        case inspect.LiteralType(), _:
            return f"must be {' or '.join(typing.get_args(_ANNOTATIONS[key]))}, not {value!r}"
        case inspect.StrType(), str():
            return f"cannot be {value!r}: give it a value, or leave it out"
        case (inspect.IntType(ge=low, le=high), int()) | (
            inspect.FloatType(ge=low, le=high),
            int() | float(),
        ) if not isinstance(value, bool):
            return f"must be from {low:g} to {high:g}, not {value}"
    return f"must be {_TYPE_DESCRIPTIONS[type(wanted)]}, not {value!r}"
