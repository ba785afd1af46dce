"""What the layouts share."""

import string
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from fuzz.engine.job import Job
from fuzz.engine.test_set_listing import listing
from fuzz.engine.verdict_table import JudgedTest
from fuzz.judge.batch import BatchJudge
from fuzz.judge.checker import Checker
from fuzz.judge.interactive import InteractiveJudge, Interactor
from fuzz.judge.named_checkers import NamedChecker
from fuzz.model.files import read_bytes
from fuzz.model.limits import Limits
from fuzz.model.programs import Program
from fuzz.model.results import Report


@dataclass
class Export:
    """A judged test set, and the files that a layout has made of it so far."""

    job: Job
    report: Report
    limits: Limits
    tests: list[JudgedTest]
    points: dict[str, float]
    """By group. A problem with no groups has one, with no name."""
    status_of: Callable[[Program, bytes], int]
    """Runs a program on an input, and gives its exit status."""
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def checker(self) -> Checker | None:
        """The checker, if it is a program of the user's."""
        judge = self.job.problem.rules.judge
        assert isinstance(judge, BatchJudge | InteractiveJudge)
        return judge.checker if judge.checker and not judge.checker.program.builtin else None

    @property
    def interactor(self) -> Interactor | None:
        judge = self.job.problem.rules.judge
        return judge.interactor if isinstance(judge, InteractiveJudge) else None

    @property
    def comparison(self) -> NamedChecker:
        """How outputs are compared where no program of the user's does it."""
        judge = self.job.problem.rules.judge
        assert isinstance(judge, BatchJudge | InteractiveJudge)
        if judge.checker and isinstance(judge.checker.program.builtin, NamedChecker):
            return judge.checker.program.builtin
        if not isinstance(judge, BatchJudge):
            return NamedChecker()
        own, error = judge.comparison, judge.comparison.tolerance
        items = "tokens and spaces" if own.mode == "exact" else own.mode
        return NamedChecker(items, ignore_case=own.ignore_case, absolute=error, relative=error)

    def warn(self, words: str) -> None:
        self.report.warnings.append(words)

    def cannot_run(self, judge: str, program: Program, wanted: str) -> None:
        self.warn(f"{judge} cannot run {program.title}, so it is left out: it takes {wanted}")

    def warn_of_file_io(self, judge: str) -> None:
        """For a judge whose configuration cannot name the files."""
        if files := next((solver.files for solver in self.job.solvers if solver.files), None):
            self.warn(f"{judge} will use standard input and output, and not {' and '.join(files)}")

    def add_tests(self, name: Callable[[JudgedTest], str], ending: str) -> None:
        for test in self.tests:
            self.files[f"{name(test)}.in"] = test.case.text
            self.files[f"{name(test)}{ending}"] = test.case.answer or b""

    def add_program(self, program: Program, name: str, folder: str = "") -> list[str]:
        """Add its source as `name`, with its local headers beside it. Returns their names."""
        first, *others = map(Path, program.sources)
        for other in others:
            if other.parent != first.parent and other.name != "testlib.h":
                self.warn(
                    f"the judge gets {other.name} beside {program.title}, which may not find it "
                    "there: keep the two in one folder"
                )
        self.files[folder + name] = read_bytes(first)
        self.files |= {folder + other.name: read_bytes(other) for other in others}
        return [other.name for other in others]

    def add_token_checker(self) -> bool:
        """Add our checker.cpp if case or a tolerance calls for it. Returns whether it was added."""
        how = self.comparison
        if how.items in ("sorted tokens", "tokens and spaces"):
            self.warn(f"the judge will not compare {how.items}: give a testlib --checker")
        if not how.ignore_case and (how.absolute, how.relative) == (None, None):
            return False
        text = string.Template(Path(__file__).with_name("checker.cpp").read_text("utf-8"))
        errors = {"absolute": how.absolute, "relative": how.relative}
        values = {name: -1 if error is None else f"{error:.6g}" for name, error in errors.items()}
        case = str(how.ignore_case).lower()
        self.files["checker.cpp"] = text.substitute(values, ignore_case=case).encode()
        return True

    def add_yaml(self, name: str, content: dict[str, Any]) -> None:
        self.files[name] = yaml.safe_dump(content, sort_keys=False, allow_unicode=True).encode()

    def add_configuration(self, name: str, content: dict[str, Any]) -> None:
        """Call this last. The file's comments list our files, which --force may then replace."""
        self.add_yaml(name, content)
        self.files[name] += listing(self.files)


def uses_testlib(program: Program) -> bool:
    return program.language == "C++" and b"testlib" in read_bytes(Path(program.sources[0]))


def shares(total: float, count: int) -> list[int]:
    """Split `total` into `count` whole numbers as evenly as possible, with the larger ones last."""
    return [(round(total) + place) // count for place in range(count)]
