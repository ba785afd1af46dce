"""The numbers and words that programs mention. A fault often lies at one, or next to it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from fuzz.model.files import read_bytes
from fuzz.model.programs import Program

_NUMBER = re.compile(
    rb"(?<![\w.])(?:(\d{1,9})[eE](\d\d?)|(\d{1,2})(?:[lL]{1,2})? *(\*\*|<<) *(\d\d?)"
    rb"|(\d[\d_']{0,24}))"
)
"""A number as in `1e9`, as in `1LL << 40` or `10**9`, or as in `1_000` or `1'000`."""
_WORD = re.compile(rb"""(["'])([!#-&(-~]{1,20})\1""")
"""A short quoted string with no space or quote in it."""
_MOST_KEPT = 200
"""Numbers, and as many words. With more, as from a table, each would be tried too seldom."""
_LONGEST_SOURCE = 200_000
"""Bytes read of each source, which bounds the time that a generated file takes."""


class Constants(NamedTuple):
    numbers: tuple[int, ...] = ()
    words: tuple[bytes, ...] = ()


def constants_in(programs: Iterable[Program]) -> Constants:
    """Those in each program's main source file, in order of appearance."""
    sources = (program.sources[0] for program in programs if program.language and program.sources)
    text = b"\n".join(read_bytes(Path(source))[:_LONGEST_SOURCE] for source in sources)
    numbers = dict.fromkeys(_value(*found.groups()) for found in _NUMBER.finditer(text))
    words = dict.fromkeys(found[2] for found in _WORD.finditer(text))
    # Every style reaches the smallest numbers anyway.
    return Constants(tuple(n for n in numbers if n > 2)[:_MOST_KEPT], tuple(words)[:_MOST_KEPT])


def _value(
    mantissa: bytes, zeros: bytes, base: bytes, operator: bytes, exponent: bytes, digits: bytes
) -> int:
    """The number that the groups of `_NUMBER` spell."""
    if digits:
        return int(digits.translate(None, b"_'"))
    if mantissa:
        return int(mantissa + b"0" * int(zeros))
    if operator == b"<<":
        return int(base) << int(exponent)
    return int(int(base) ** int(exponent))
