"""The user's own checker, as a program or as a Python function."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fuzz.execute.runners import Runners
from fuzz.judge.limits import breach, fault
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError
from fuzz.model.outcomes import Verdict
from fuzz.model.programs import Kind, Program
from fuzz.model.runs import Request, Run

_TESTLIB_WRONG = (1, 2, 4, 7, 8)  # wrong, presentation, extra output, points, unexpected end
_PROTOCOL_OF_STATUS = {0: "testlib", 42: "kattis", 43: "kattis"}
_POINTS_STATUS = 7
_POINTS = re.compile(rb"^points (\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)", re.MULTILINE)
_PARTIAL = re.compile(rb"^[ \t]*partially correct", re.MULTILINE)
_POINTS_TOLERANCE = 1e-9
"""Relative. Equal scores may differ by rounding."""
_CRASH_WORDS = (
    b"Traceback (most recent call last)",
    b'Exception in thread "',
    b"\nNode.js v",
    b"\ngoroutine ",  # Go's panic exits with 2.
    b"SyntaxError: ",
    b": syntax error",
    b": command not found",
    b"can't open file",
)


def _ended_badly(program: Program, run: Run) -> bool:
    """Stopped, killed, or dead of an exception, whose status of 1 only looks like a verdict."""
    broken = breach(run, program.limits)
    if not broken:
        return False
    crashed = any(words in run.errors for words in _CRASH_WORDS)
    return broken.verdict is not Verdict.RE or run.status < 0 or crashed


def last_words(*texts: bytes | None) -> str:
    return next((text for text in texts if text), b"").decode(errors="replace").strip()[-2000:]


class Ruling(NamedTuple):
    accepted: bool
    words: str
    points: float | None = None


@dataclass(frozen=True)
class Checker:
    program: Program
    protocol: str = "testlib"

    @property
    def needs_answers(self) -> bool:
        """Ours only compare."""
        return bool(self.program.builtin)

    def __call__(self, case: Case, output: bytes, runners: Runners) -> str | None:
        """Why this output is wrong, if it is."""
        if case.answer is None and self.needs_answers:
            return None
        ruling = self._ruling(case, output, runners)
        if ruling.accepted or (ruling.points and self._is_full(ruling.points, case, runners)):
            return None
        return f"the checker says: {ruling.words or 'wrong'}"

    def _is_full(self, points: float, case: Case, runners: Runners) -> bool:
        if case.answer is None:
            return is_full_without_reference(self.program, points, case)
        return reaches(points, self._ruling(case, case.answer, runners).points)

    def _ruling(self, case: Case, output: bytes, runners: Runners) -> Ruling:
        files = ("input", case.text), ("output", output), ("answer", case.answer or b"")
        if self.program.kind is Kind.FUNCTION:
            (run,) = runners.run(self.program, [Request(files=files)])
            if breach(run, self.program.limits):
                raise fault(self.program, run, case)
            return Ruling(not run.output, last_words(run.output))
        if self.protocol == "kattis":
            arguments = ("input", "answer", "feedback/")
            request = Request(output, arguments, "", files[::2], "feedback/judgemessage.txt")
        else:
            request = Request(b"", ("input", "output", "answer"), "", files)
        (run,) = runners.run(self.program, [request])
        return ruling_of(self.program, self.protocol, run, case)


def reaches(points: float, reference: float | None) -> bool:
    """testlib's `quitp` has no scale, so full marks are what the reference gets.

    Where the reference is accepted with no points, any points are partial credit.
    """
    return reference is not None and points >= reference * (1 - _POINTS_TOLERANCE)


def is_full_without_reference(program: Program, points: float, case: Case) -> bool:
    """Less than one point is partial on any scale. Raises CaseError for more."""
    if points < 1:
        return False
    raise CaseError(
        f"{program.title} gives {points:g} points on {case.origin}, and nothing says "
        "whether those are full marks: give --ref",
        case.input,
    )


def points_of(protocol: str, run: Run) -> float | None:
    """What testlib's `quitp` gave. Its line comes last, after any debug output."""
    if protocol != "testlib" or run.status != _POINTS_STATUS:
        return None
    found = _POINTS.findall(run.errors) or _POINTS.findall(run.output)
    return float(found[-1]) if found else None


def accepts(protocol: str, run: Run) -> bool:
    if protocol == "kattis":
        return run.status == 42
    return run.status == 0 and not _is_partial(run)


def _is_partial(run: Run) -> bool:
    """testlib's _pc(n) exits with n, even where n is 0."""
    return bool(_PARTIAL.search(run.errors) or _PARTIAL.search(run.output))


def ruling_of(program: Program, protocol: str, run: Run, case: Case) -> Ruling:
    """What a checker's or an interactor's run means. Raises CaseError if that is no verdict."""
    words, accepted = last_words(run.collected, run.errors, run.output), accepts(protocol, run)
    if protocol == "kattis":
        wrong = run.status == 43
    else:
        wrong = run.status in _TESTLIB_WRONG or _is_partial(run)
    if _ended_badly(program, run) or not (accepted or wrong):
        other = _PROTOCOL_OF_STATUS.get(run.status, protocol)
        hint = f" (did you mean --{program.role}-protocol {other}?)" if other != protocol else ""
        raise fault(program, run, case, hint)
    return Ruling(accepted, words, points_of(protocol, run))
