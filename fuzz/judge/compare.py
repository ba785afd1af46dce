"""Compare an output with the answer. All of it works on bytes, so no encoding can upset it."""

import decimal
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, zip_longest
from typing import NamedTuple

from fuzz.model.files import tokens
from fuzz.model.outcomes import Reason, Verdict

NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,6})?")
_TOKEN = re.compile(rb"\S+")
_EXACT = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


class Place(NamedTuple):
    line: int
    token: int
    text: bytes | None
    """None where the text has ended."""

    def __str__(self) -> str:
        if self.text is None:
            return "nothing more"
        return repr(self.text[:60].decode(errors="replace")) + ("..." if self.text[60:] else "")


@dataclass(frozen=True)
class Comparison:
    mode: str = "tokens"
    """tokens: blanks do not matter. lines: only trailing ones do not. exact: every byte does."""
    tolerance: float | None = None
    ignore_case: bool = False

    def __call__(self, answer: bytes, output: bytes) -> Reason | None:
        """The first difference, if there is one."""
        if answer == output:
            return None
        if self.mode == "tokens":
            return self._by_tokens(answer, output)
        return self._by_lines(answer, output)

    def _fold(self, data: bytes) -> bytes:
        return data.lower() if self.ignore_case else data

    def _by_tokens(self, answer: bytes, output: bytes) -> Reason | None:
        index = self._first_other_token(self._fold(answer), self._fold(output))
        if index is None:
            return None
        expected, got = _locate(answer, index), _locate(output, index)
        line, token, _ = got if got.text else expected
        message = f"line {line}, token {token}: expected {expected}, got {got}"
        return Reason(Verdict.WA, message, line=line)

    def _first_other_token(self, answer: bytes, output: bytes) -> int | None:
        for index, (wanted, got) in enumerate(zip_longest(tokens(answer), tokens(output))):
            if wanted != got and not self._close(wanted, got):
                return index
        return None

    def _by_lines(self, answer: bytes, output: bytes) -> Reason | None:
        split = io.BytesIO if self.mode == "exact" else _judged_lines
        for line, (wanted, got) in enumerate(zip_longest(split(answer), split(output)), 1):
            if wanted == got:
                continue
            one, other = self._fold(wanted or b""), self._fold(got or b"")
            near = self.tolerance is not None and self._first_other_token(one, other) is None
            if one == other or near:
                continue
            byte = next(i for i, (a, b) in enumerate(zip_longest(one, other)) if a != b)
            start = max(0, byte - 20)
            expected, found = (Place(line, 0, text and text[start:]) for text in (wanted, got))
            message = f"line {line}, byte {byte + 1}: expected {expected}, got {found}"
            return Reason(Verdict.WA, message, line=line)
        return None

    def _close(self, wanted: bytes | None, got: bytes | None) -> bool:
        """Within the absolute or relative tolerance, in decimal so that exactly epsilon passes."""
        if self.tolerance is None or not wanted or not got:
            return False
        if not NUMBER.fullmatch(wanted) or not NUMBER.fullmatch(got):
            return False
        return is_within(wanted, got, self.tolerance, self.tolerance)


def is_within(wanted: bytes, got: bytes, absolute: float, relative: float) -> bool:
    """Whether two numbers differ by no more than either error. Nothing overflows in decimal."""
    with decimal.localcontext(_EXACT):
        target, value = Decimal(wanted.decode()), Decimal(got.decode())
        allowed = max(Decimal(repr(absolute)), Decimal(repr(relative)) * abs(target))
        return abs(target - value) <= allowed


def _judged_lines(data: bytes) -> Iterator[bytes]:
    return map(bytes.rstrip, io.BytesIO(data))


def _locate(data: bytes, index: int) -> Place:
    found = next(islice(_TOKEN.finditer(data), index, None), None)
    if not found:
        return Place(0, 0, None)
    line_start = data.rfind(b"\n", 0, found.start()) + 1
    token = sum(1 for _ in _TOKEN.finditer(data, line_start, found.end()))
    return Place(data.count(b"\n", 0, line_start) + 1, token, found[0])
