"""A problem of Library Checker (info.toml)."""

import shlex
import tomllib
from pathlib import Path

from msgspec import Struct

from fuzz.model.errors import DuipaiError
from fuzz.model.files import cache_folder, checksum, write_atomically
from fuzz.model.outcomes import Verdict
from fuzz.model.promises import Promise
from fuzz.problems.packages.package_folder import PackageFolder
from fuzz.problems.settings import GivenTest, Settings, TestGroup

_MEMORY_MIB = 1024
"""The memory limit, which info.toml does not give."""


class _Tests(Struct):
    name: str
    number: int


class _SolutionTable(Struct):
    name: str
    expect: Verdict | None = None
    allow_tle: bool = False
    allow_re: bool = False
    allow_wa: bool = False
    function: bool = False


class _Info(Struct):
    timelimit: float
    tests: list[_Tests]
    solutions: list[_SolutionTable] = []
    params: dict[str, int | float | str] = {}
    checker: str = "checker.cpp"
    verifier: str = "verifier.cpp"


def read(folder: PackageFolder, file: Path) -> Settings:
    info, here = folder.parsed(file, tomllib.loads, _Info), folder.path
    reference = folder.required_program(here / "sol" / "correct.cpp")
    promises = {reference: Promise()}
    for solution in info.solutions:
        if solution.function:
            folder.unsupported(f"{solution.name} is a function for a grader, and")
        elif name := folder.optional_program(here / "sol" / solution.name):
            promises[name] = _promise(solution)
    given, generators = list[GivenTest](), []
    for tests in info.tests:
        path = here / "gen" / tests.name
        if path.suffix == ".in":
            files = (path.with_stem(f"{path.stem}_{i:02}") for i in range(tests.number))
            given += map(GivenTest, files)
        else:
            generators.append(folder.required_program(path))
            given += (GivenTest((generators[-1], str(i))) for i in range(tests.number))
    return Settings(
        ref=reference,
        gen=tuple(generators),
        checker=folder.required_program(here / info.checker),
        validator=folder.required_program(here / info.verifier),
        time_limit=info.timelimit,
        memory_limit=_MEMORY_MIB,
        cflags=shlex.join(f"-I{path}" for path in _includes(here, info)),
        groups=(TestGroup("", 0, given=tuple(given)),),
        promises=promises,
    )


def _promise(solution: _SolutionTable) -> Promise:
    allows = {
        Verdict.TLE: solution.allow_tle,
        Verdict.RE: solution.allow_re,
        Verdict.WA: solution.allow_wa,
    }
    allowed = {verdict for verdict, is_allowed in allows.items() if is_allowed}
    required = {solution.expect} if solution.expect else set()
    words = " or ".join([solution.expect or "AC", *sorted(allowed - required)])
    for verdicts in required, allowed:  # There, too much memory is a crash.
        if Verdict.RE in verdicts:
            verdicts.add(Verdict.MLE)
    return Promise(words, required, allowed)


def _define(name: str, value: int | float | str) -> str:
    if isinstance(value, str):
        return f'#define {name} "{value}"'
    cast = "(long long)" if isinstance(value, int) else ""
    return f"#define {name} {cast}{value}"


def _includes(here: Path, info: _Info) -> list[Path]:
    """The repository's common headers, and params.h, which its own tool writes into the problem."""
    lines = (_define(name, value) for name, value in info.params.items())
    text = "".join(f"{line}\n" for line in lines).encode()
    home = cache_folder() / "params" / checksum(text)[:16]
    try:
        write_atomically(home / "params.h", text)
        (home / "below").mkdir(exist_ok=True)  # for "../params.h"
    except OSError as error:
        raise DuipaiError(f"cannot write {home}: {error.strerror}. See DUIPAI_CACHE") from None
    commons = (parent / "common" for parent in (here, *here.parents[:3]))
    return [*[path for path in commons if path.is_dir()][:1], home, home / "below"]
