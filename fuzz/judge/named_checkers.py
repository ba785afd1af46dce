"""Checkers that need no file: testlib's usual ones, and Kattis's default with its flags."""

import codecs
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from fuzz.judge.compare import NUMBER, is_within
from fuzz.model.errors import DuipaiError
from fuzz.model.files import tokens
from fuzz.model.programs import Kind, Program, Role
from fuzz.model.runs import Request, Run, Runner

# testlib's exit statuses.
_ACCEPTED = 0
_WRONG = 1
_FAILED = 3

_INTEGER = re.compile(rb"0|-?[1-9]\d*")
_YES_OR_NO = re.compile(rb"yes|no", re.IGNORECASE)
_TESTLIB_SLACK = 1e-15
"""testlib adds this to every tolerance, so that rounding does not fail a number at the bound."""


@dataclass(frozen=True)
class NamedChecker:
    """A checker that splits both texts into items, and compares those in pairs."""

    items: str = "tokens"
    """What is compared: tokens, sorted tokens, lines, lines of tokens, tokens and spaces."""
    form: re.Pattern[bytes] | None = None
    """The pattern that every item of the answer must fit."""
    is_single: bool = False
    """Only the answer's first item counts, and the output must have no other."""
    ignore_case: bool = False
    absolute: float | None = None
    """The absolute error that a number may have."""
    relative: float | None = None
    """The relative error that it may have instead."""
    is_testlib: bool = True
    """False for Kattis's. The two differ on a byte-order mark, and on numbers beyond a double."""

    def open(self) -> Runner:
        return _NamedCheckerRunner(self)

    def check(self, answer: bytes, output: bytes) -> tuple[int, str]:
        """A testlib checker's status, and its words."""
        if self.is_testlib:
            # testlib skips the mark in the output. Our answer is often a reference's output.
            answer, output = (data.removeprefix(codecs.BOM_UTF8) for data in (answer, output))
        wanted_items = self._items(answer)
        if self.is_single:
            wanted_items = iter([next(wanted_items, b"")])
        for number, (wanted, got) in enumerate(zip_longest(wanted_items, self._items(output)), 1):
            if self.form and wanted is not None and not self.form.fullmatch(wanted):
                return _FAILED, f"it cannot take the answer's {_shown(wanted)}: choose another"
            if wanted != got and (wanted is None or got is None or not self._alike(wanted, got)):
                return _WRONG, f"item {number}: expected {_shown(wanted)}, got {_shown(got)}"
        return _ACCEPTED, ""

    def _items(self, data: bytes) -> Iterator[bytes]:
        if self.items == "tokens and spaces":
            return (found[0] for found in re.finditer(rb"\S+|\s+", data))
        if self.items == "sorted tokens":
            return iter(sorted(tokens(data)))
        if self.items == "tokens":
            return tokens(data)
        lines = data.splitlines()
        while lines and not lines[-1].strip():
            lines.pop()
        return iter(lines) if self.items == "lines" else (b" ".join(x.split()) for x in lines)

    def _alike(self, wanted: bytes, got: bytes) -> bool:
        has_tolerance = (self.absolute, self.relative) != (None, None)
        if has_tolerance and NUMBER.fullmatch(wanted) and NUMBER.fullmatch(got):
            absolute, relative = self.absolute or 0, self.relative or 0
            target, value = float(wanted), float(got)  # In doubles, as the originals reckon.
            if math.isfinite(target) and math.isfinite(value):
                return abs(target - value) <= max(absolute, relative * abs(target))
            # Kattis compares such numbers as text. testlib takes any two of one sign for equal,
            # which would let a wrong answer pass.
            if self.is_testlib:
                return is_within(wanted, got, absolute, relative)
        return self.ignore_case and wanted.lower() == got.lower()


def _shown(item: bytes | None) -> str:
    return "nothing more" if item is None else repr(item[:60].decode(errors="replace"))


class _NamedCheckerRunner(Runner):
    def __init__(self, checker: NamedChecker) -> None:
        self._checker = checker

    def run(self, requests: Sequence[Request]) -> list[Run]:
        files = dict(requests[0].files)
        status, words = self._checker.check(files["answer"], files["output"])
        return [Run(b"", words.encode(), status)]


def _reals(error: float, is_relative: bool = True, is_single: bool = False) -> NamedChecker:
    error += _TESTLIB_SLACK
    relative = error if is_relative else None
    return NamedChecker(form=NUMBER, is_single=is_single, absolute=error, relative=relative)


NAMED = {
    "wcmp": NamedChecker(),
    "lcmp": NamedChecker("lines of tokens"),
    "fcmp": NamedChecker("lines"),
    "ncmp": NamedChecker(form=_INTEGER),
    "uncmp": NamedChecker("sorted tokens", _INTEGER),
    **dict.fromkeys(("icmp", "hcmp"), NamedChecker(form=_INTEGER, is_single=True)),
    "yesno": NamedChecker(form=_YES_OR_NO, is_single=True, ignore_case=True),
    "nyesno": NamedChecker(form=_YES_OR_NO, ignore_case=True),
    **{f"rcmp{digits}": _reals(10**-digits) for digits in (4, 6, 9)},
    **dict.fromkeys(("rcmp", "acmp"), _reals(1.5e-6, is_relative=False, is_single=True)),
    "dcmp": _reals(1e-6, is_single=True),
    "rncmp": _reals(1.5e-5, is_relative=False),
    "kattis": NamedChecker(ignore_case=True, is_testlib=False),
}
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}


def _is_finite(word: str) -> bool:
    return bool(NUMBER.fullmatch(word.encode())) and math.isfinite(float(word))


def named_checker(text: str) -> Program | None:
    """The built-in checker that this name and its flags stand for, or None if there is none."""
    name, *flags = text.split()
    if not (checker := NAMED.get(name)):
        return None
    if flags and name != "kattis":
        raise DuipaiError(f"the checker {name} takes no flags: drop {' '.join(flags)}")
    words = iter(flags)
    for flag in words:
        if flag == "case_sensitive":
            checker = replace(checker, ignore_case=False)
        elif flag == "space_change_sensitive":
            checker = replace(checker, items="tokens and spaces")
        elif flag in _TOLERANCES and _is_finite(value := next(words, "")):
            absolute, relative = (
                float(value) if kind in _TOLERANCES[flag] else getattr(checker, kind)
                for kind in ("absolute", "relative")
            )
            checker = replace(checker, absolute=absolute, relative=relative)
        else:
            raise DuipaiError(
                f"Kattis's default check cannot take {flag!r}: it has case_sensitive, "
                f"space_change_sensitive, and {', '.join(_TOLERANCES)} with a number"
            )
    return Program(text, Role.CHECKER, Kind.BUILTIN, digest=text, builtin=checker)
