"""Compare an output with the answer. All of it works on bytes, so no encoding can upset it."""

import decimal
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice, zip_longest
from typing import NamedTuple

_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,6})?")
_TOKEN, _SPACE = re.compile(rb"\S+"), re.compile(rb"\s|\Z")
_EXACT = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
_PIECE = 1 << 20


class Place(NamedTuple):
    line: int
    token: int
    text: bytes | None
    """None where the text has ended."""

    def __str__(self) -> str:
        if self.text is None:
            return "nothing more"
        return repr(self.text[:60].decode(errors="replace")) + "..." * (len(self.text) > 60)


@dataclass(frozen=True)
class Comparison:
    """By default, the same tokens in the same order."""

    exact: bool = False
    tolerance: float | None = None

    def __call__(self, answer: bytes, output: bytes) -> str | None:
        """The first difference in words, or None if there is none."""
        if answer == output:
            return None
        if self.exact:
            return _first_line_difference(answer, output)
        for index, (wanted, got) in enumerate(zip_longest(_tokens(answer), _tokens(output))):
            if wanted != got and not self._close(wanted, got):
                place = _locate(output, index)
                expected = _locate(answer, index)
                line, token, _ = place if got else expected
                return f"line {line}, token {token}: expected {expected}, got {place}"
        return None

    def _close(self, wanted: bytes | None, got: bytes | None) -> bool:
        """Within the absolute or relative tolerance, in decimal so that exactly epsilon passes."""
        if self.tolerance is None or not wanted or not got:
            return False
        if not _NUMBER.fullmatch(wanted) or not _NUMBER.fullmatch(got):
            return False
        with decimal.localcontext(_EXACT):
            target, value = Decimal(wanted.decode()), Decimal(got.decode())
            scale = abs(target).max(1)
            return abs(target - value) <= Decimal(repr(self.tolerance)) * scale


def _tokens(data: bytes) -> Iterator[bytes]:
    """Split piece by piece: a list of all the tokens of 50 MB would take a gigabyte."""

    def pieces(start: int = 0) -> Iterator[list[bytes]]:
        while start < len(data):
            space = _SPACE.search(data, start + _PIECE)
            assert space
            yield data[start : space.end()].split()
            start = space.end()

    return iter(data.split()) if len(data) < _PIECE else chain.from_iterable(pieces())


def _locate(data: bytes, index: int) -> Place:
    found = next(islice(_TOKEN.finditer(data), index, None), None)
    if not found:
        return Place(0, 0, None)
    line_start = data.rfind(b"\n", 0, found.start()) + 1
    token = sum(1 for _ in _TOKEN.finditer(data, line_start, found.end()))
    return Place(data.count(b"\n", 0, line_start) + 1, token, found[0])


def _first_line_difference(answer: bytes, output: bytes) -> str:
    pairs = enumerate(zip_longest(answer.splitlines(True), output.splitlines(True)), 1)
    line, texts = next((line, pair) for line, pair in pairs if pair[0] != pair[1])
    byte = next(i for i, (a, b) in enumerate(zip_longest(*(t or b"" for t in texts))) if a != b)
    wanted, got = (Place(line, 0, text and text[max(0, byte - 20) :]) for text in texts)
    return f"line {line}, byte {byte + 1}: expected {wanted}, got {got}"
