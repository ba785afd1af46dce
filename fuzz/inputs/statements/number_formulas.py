"""Work out the formulas in which statements write their bounds."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from fuzz.inputs.formula import Formula, Name
from fuzz.inputs.spec.grammar import parse_formulas
from fuzz.inputs.spec.model import SpecError

FACTOR = r"\d+(?:\^\{?\d\d?\}?)?"


def number_of(formula: str) -> int | None:
    """The value of a formula such as -2 * 10^5."""
    found = re.fullmatch(
        rf"(-?)({FACTOR}(?:\*{FACTOR})*)", re.sub(r" |\{(\d+)\}(?=\^)", r"\1", formula)
    )
    if not found:
        return None
    factors = (factor.partition("^") for factor in found[2].split("*"))
    size = math.prod(int(base) ** int(power.strip("{}") or 1) for base, _, power in factors)
    return -size if found[1] else size


class Size(NamedTuple):
    text: str
    formula: Formula


def size_of(text: str, names: Mapping[str, Name]) -> Size | None:
    """A formula such as 2n or n * m, if it has some of these names and no others."""
    # Statements mix n and N.
    text = re.sub("[A-Za-z]+", lambda x: x[0] if x[0] in names else x[0].swapcase(), text)
    words = set(re.findall(r"[A-Za-z]\w*", text))
    if not words or not words <= set(names) or not re.fullmatch(r"[\w^*+\-{}() ]+", text):
        return None
    try:
        (formula,) = parse_formulas(text, lambda word, _: Formula.of(names[word]))
    except (SpecError, KeyError):
        return None
    return Size(text, formula)
