"""Work out the formulas in which statements write their bounds."""

import math
import re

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
