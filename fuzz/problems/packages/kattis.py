"""A package in Kattis's and ICPC's format (problem.yaml), legacy or current."""

import math
import re
import shlex
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import Struct, field

from fuzz.execute.languages import CPP, language_of
from fuzz.model.errors import DuipaiError
from fuzz.model.files import decode, read_bytes
from fuzz.model.outcomes import Verdict
from fuzz.model.promises import ANY, Promise
from fuzz.problems.packages.package_folder import PackageFolder, command
from fuzz.problems.settings import GivenTest, Settings, TestGroup

Words = str | list[str | int | float]
_CRASH = {Verdict.RE, Verdict.MLE, Verdict.OLE}
_VERDICTS = {"AC": set(), "WA": {Verdict.WA}, "TLE": {Verdict.TLE}, "RTE": _CRASH}
_PROMISES = {
    "accepted": Promise(),
    "partially_accepted": Promise("a partial score", ANY, scores=(1e-9, math.inf)),
    "rejected": Promise("rejected", ANY),
    "wrong_answer": Promise("WA", {Verdict.WA}),
    "time_limit_exceeded": Promise("TLE", {Verdict.TLE}),
    "run_time_error": Promise("RE", _CRASH),
    "brute_force": Promise("TLE or RE", {Verdict.TLE, *_CRASH}),
}
_ALLOWED_BEFORE_2023 = {"time_limit_exceeded": {Verdict.WA}, "run_time_error": ANY}
_UNSUPPORTED_FOLDERS = (
    *("include", "graders", "generators", "static_validator", "data/invalid_input"),
    *("data/invalid_output", "data/valid_output"),
)
_HARMLESS_KEYS = {"authors", "model_solution", "use_for_time_limit"}
"""Keys of submissions.yaml that change no verdict, and so need no notice."""


class _LimitsYaml(Struct):
    time_limit: float | None = None
    time_multiplier: float = 5
    time_multipliers: dict[str, float] = {}
    memory: int = 2048
    output: int = 128


class _ProblemYaml(Struct):
    problem_format_version: str = "legacy"
    type: str | list[str] = "pass-fail"
    validation: str = "default"
    validator_flags: str | None = None
    limits: _LimitsYaml | None = field(default_factory=_LimitsYaml)
    constants: dict[str, Any] = {}

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version.startswith("legacy")


class _TestDataYaml(Struct):
    """testdata.yaml or test_group.yaml, over those of the folders above."""

    input_validator_flags: Words | dict[str, Words] = ""
    input_validator_args: Words | dict[str, Words] = ""
    output_validator_flags: Words = ""
    output_validator_args: Words = ""
    accept_score: float | None = None
    grader_flags: str = ""
    max_score: float | str | None = None
    score_aggregation: str = "pass-fail"
    require_pass: Words = ""
    args: Words = ""


def read(folder: PackageFolder, file: Path) -> Settings:
    problem, here = folder.parsed(file, yaml.safe_load, _ProblemYaml), folder.path
    kinds = {*_words(problem.type), *problem.validation.split()}
    for kind in kinds & {"multi-pass", "submit-answer"}:
        raise DuipaiError(f"{kind} problems are not supported")
    for part in (part for part in _UNSUPPORTED_FOLDERS if (here / part).is_dir()):
        folder.unsupported(f"the folder {part}, which")
    if problem.constants or "score" in kinds:
        folder.unsupported("constants, and a validator's own scores. That part")
    judges = _entries(here / "output_validators")
    if (here / "output_validator").is_dir():
        judges.append(here / "output_validator")
    if problem.is_legacy and "custom" not in kinds:
        judges = []
    if len(judges) > 1 or (not judges and kinds & {"custom", "interactive"}):
        raise DuipaiError(f"it needs one output validator, but has {len(judges)}")
    judge = folder.required_program(judges[0]) if judges else "kattis"
    paths = _entries(here / "input_validators") + _entries(here / "input_format_validators")
    validators = {path.stem: name for path in paths if (name := folder.optional_program(path))}
    role = "interactor" if "interactive" in kinds else "checker"

    def settings_for(data: _TestDataYaml) -> dict[str, Any]:
        own = data.input_validator_flags or data.input_validator_args
        flags = [
            problem.validator_flags or "",
            data.output_validator_flags,
            data.output_validator_args,
        ]
        commands = (
            command(name, _words(own.get(stem, "") if isinstance(own, dict) else own))
            for stem, name in validators.items()
        )
        words = [word for each in flags for word in _words(each)]
        return {"validators": tuple(commands), role: command(judge, words)}

    places = sorted(
        {
            test.parent
            for part in ("sample", "secret")
            for test in (here / "data" / part).rglob("[!.]*.in")
        }
    )
    if not places:
        raise DuipaiError("data/sample and data/secret hold no .in file")
    described = [(place, _inherited_yaml(folder, place)) for place in places]
    groups = [
        replace(_group(folder, place, data, "scoring" in kinds), settings=settings_for(data))
        for place, data in described
    ]
    promises = _promises(folder, problem)
    accepted = [name for name, promise in promises.items() if not promise.permitted]
    settings = Settings(
        ref=min(accepted, key=lambda name: language_of(name) is not CPP, default=None),
        checker_protocol="kattis",
        interactor_protocol="kattis",
        groups=tuple(groups),
        promises=promises,
        **groups[-1].settings,
    )
    return _with_limits(settings, problem, here)


def _entries(path: Path) -> list[Path]:
    return sorted(path.glob("[!.]*"))


def _words(words: Words | list[str]) -> list[str]:
    return shlex.split(words) if isinstance(words, str) else list(map(str, words))


def _inherited_yaml(folder: PackageFolder, place: Path) -> _TestDataYaml:
    """The settings of a folder of tests, merged from `data` down to the folder itself."""
    merged: dict[str, Any] = {}
    depth = len(place.relative_to(folder.path).parts)
    for parent in reversed([place, *place.parents[: depth - 1]]):
        merged.pop("max_score", None)  # It is not inherited, nor is how to reach it.
        merged.pop("score_aggregation", None)
        for file in filter(Path.is_file, (parent / "testdata.yaml", parent / "test_group.yaml")):
            merged |= folder.parsed(file, yaml.safe_load, dict[str, Any])
            # Each file is checked alone too, so that an error names the one with the bad value.
            folder.parsed(file, yaml.safe_load, _TestDataYaml)
    return msgspec.convert(merged, _TestDataYaml, strict=False)


def _group(folder: PackageFolder, place: Path, data: _TestDataYaml, is_scoring: bool) -> TestGroup:
    name, points = place.relative_to(folder.path / "data").as_posix(), 0.0
    if data.args:
        raise DuipaiError(f"{name} gives arguments to submissions, which is not supported")
    tests = sorted(place.glob("[!.]*.in"))
    if unanswered := [test.name for test in tests if not test.with_suffix(".ans").is_file()]:
        folder.notices.append(f"{name}/{unanswered[0]} has no .ans file, so a solution answers it")
    for test in tests:
        if test.with_suffix(".files").exists() or re.search(rb"(?m)^\w*args:", _own_yaml(test)):
            raise DuipaiError(f"{name}/{test.stem} has files or arguments, which is not supported")
    if is_scoring and not name.startswith("sample"):
        if isinstance(data.max_score, float):  # the current format
            points = float(data.max_score or 0)
            scores_each_test = data.score_aggregation == "sum"
        else:
            points = data.accept_score or len(tests)
            scores_each_test = "min" not in data.grader_flags.split()
        if scores_each_test:
            folder.unsupported(f"points for each test. {name}", "scores all or nothing")
    given = tuple(GivenTest(test, test.with_suffix(".ans")) for test in tests)
    return TestGroup(name, points, given=given, needs=tuple(_words(data.require_pass)))


def _own_yaml(test: Path) -> bytes:
    file = test.with_suffix(".yaml")
    return read_bytes(file) if file.is_file() else b""


def _promises(folder: PackageFolder, problem: _ProblemYaml) -> dict[str, Promise]:
    """What each submission must get, by the name of its folder and by submissions.yaml."""
    home, promises = folder.path / "submissions", {}
    file = home / "submissions.yaml"
    notes = folder.parsed(file, yaml.safe_load, dict[str, dict[str, Any]]) if file.is_file() else {}
    for path in sorted(home.glob("[!.]*/[!.]*")):
        kind, names = path.parent.name, (path.parent.name, f"{path.parent.name}/{path.name}")
        own = {
            key: value
            for pattern, keys in notes.items()
            if any(fnmatchcase(name, pattern) for name in names)
            for key, value in keys.items()
        }
        if kind not in _PROMISES and not own.keys() & {"permitted", "required", "score"}:
            folder.unsupported(f"the folder {kind} declares no verdict, and")
        elif name := folder.optional_program(path):
            promise = _PROMISES.get(kind, Promise("any verdict", allowed=ANY))
            if problem.is_legacy:
                promise = promise._replace(allowed=_ALLOWED_BEFORE_2023.get(kind, set()))
            promises[name] = _amended(folder, promise, own)
    return promises


def _amended(folder: PackageFolder, promise: Promise, keys: dict[str, Any]) -> Promise:
    """A promise, changed by the keys that submissions.yaml has for its submission."""
    for key, value in keys.items():
        if (
            key in ("permitted", "required")
            and isinstance(value, list)
            and set(map(str, value)) <= _VERDICTS.keys()
        ):
            verdicts = set[Verdict]().union(*map(_VERDICTS.__getitem__, value))
            promise = promise._replace(words=" or ".join(value))
            if key == "permitted":
                promise = promise._replace(allowed=verdicts)
            else:
                promise = promise._replace(required=set() if "AC" in value else verdicts)
        elif key == "score" and isinstance(value, int | float):
            promise = promise._replace(words=f"{value:g} points", scores=(value, value))
        elif key not in _HARMLESS_KEYS:
            folder.unsupported(f"the key {key} of submissions.yaml, which")
    return promise


def _with_limits(settings: Settings, problem: _ProblemYaml, here: Path) -> Settings:
    """Add the package's limits. With no time limit, add the factor from which one is found."""
    limits = problem.limits or _LimitsYaml()
    settings = replace(settings, memory_limit=limits.memory, output_limit=min(128, limits.output))
    seconds = limits.time_limit
    for name, pattern in (".timelimit", ""), ("domjudge-problem.ini", r"timelimit\W*"):
        text = decode(read_bytes(here / name)) if (here / name).is_file() else ""
        if found := re.search(pattern + r"(\d+(\.\d+)?)", text):
            seconds = seconds or float(found[1])
    if seconds:
        return replace(settings, time_limit=seconds)
    factor = limits.time_multipliers.get("ac_to_time_limit", 2)
    return replace(settings, time_factor=limits.time_multiplier if problem.is_legacy else factor)
