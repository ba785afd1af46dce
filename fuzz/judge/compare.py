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
"""Decimal arithmetic that never overflows, with far more digits than any tolerance asks for."""
_SHOWN_BYTES = 60
"""How much of a token or a line a message quotes, so that the message stays short."""
_CONTEXT_BYTES = 20
"""How far before the first difference the quotation of a line starts."""


class _Quotation(NamedTuple):
    """A piece of an output, with its line and its token on that line, both counted from 1."""

    line: int
    token: int
    text: bytes | None
    """None where the text has ended."""

    def __str__(self) -> str:
        if self.text is None:
            return "nothing more"
        shown = repr(self.text[:_SHOWN_BYTES].decode(errors="replace"))
        return f"{shown}..." if len(self.text) > _SHOWN_BYTES else shown


@dataclass(frozen=True)
class Comparison:
    mode: str = "tokens"
    """tokens: blanks do not matter. lines: only trailing ones do not. exact: every byte does."""
    tolerance: float | None = None
    """The absolute or relative error that a number may have. With None it must be the same text."""
    ignore_case: bool = False

    def __call__(self, answer: bytes, output: bytes) -> Reason | None:
        """The first difference, if there is one."""
        if answer == output:
            return None
        if self.mode == "tokens":
            return self._by_tokens(answer, output)
        return self._by_lines(answer, output)

    def _fold_case(self, data: bytes) -> bytes:
        return data.lower() if self.ignore_case else data

    def _by_tokens(self, answer: bytes, output: bytes) -> Reason | None:
        index = self._first_different_token(self._fold_case(answer), self._fold_case(output))
        if index is None:
            return None
        expected, got = _locate(answer, index), _locate(output, index)
        line, token, _ = got if got.text else expected
        message = f"line {line}, token {token}: expected {expected}, got {got}"
        return Reason(Verdict.WA, message, line=line)

    def _first_different_token(self, answer: bytes, output: bytes) -> int | None:
        for index, (wanted, got) in enumerate(zip_longest(tokens(answer), tokens(output))):
            if wanted != got and not self._is_close(wanted, got):
                return index
        return None

    def _by_lines(self, answer: bytes, output: bytes) -> Reason | None:
        split = io.BytesIO if self.mode == "exact" else _judged_lines
        for line, (wanted, got) in enumerate(zip_longest(split(answer), split(output)), 1):
            if wanted == got:
                continue
            one, other = self._fold_case(wanted or b""), self._fold_case(got or b"")
            near = self.tolerance is not None and self._first_different_token(one, other) is None
            if one == other or near:
                continue
            byte = next(i for i, (a, b) in enumerate(zip_longest(one, other)) if a != b)
            start = max(0, byte - _CONTEXT_BYTES)
            expected, found = (_Quotation(line, 0, text and text[start:]) for text in (wanted, got))
            message = f"line {line}, byte {byte + 1}: expected {expected}, got {found}"
            return Reason(Verdict.WA, message, line=line)
        return None

    def _is_close(self, wanted: bytes | None, got: bytes | None) -> bool:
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


def _locate(data: bytes, index: int) -> _Quotation:
    """Find the token that has this index in the whole text."""
    found = next(islice(_TOKEN.finditer(data), index, None), None)
    if not found:
        return _Quotation(0, 0, None)
    line_start = data.rfind(b"\n", 0, found.start()) + 1
    token = sum(1 for _ in _TOKEN.finditer(data, line_start, found.end()))
    return _Quotation(data.count(b"\n", 0, line_start) + 1, token, found[0])
