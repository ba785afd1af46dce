"""Signs that a hunt tests less than it seems to."""

import zlib
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from fuzz.execute.runners import Runners
from fuzz.inputs.prepare import prepare
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case
from fuzz.model.errors import Doubt

FINGERPRINTS = 1000
"""How many of a hunt's first generated cases are looked at."""
_ENOUGH, FEW_INPUTS, _MOST_ASKED = 10, 20, 100
_NEARLY_ALL = 0.98


class Fingerprint(NamedTuple):
    input: int
    answer: int | None
    """0 for an empty one."""


def fingerprint(case: Case) -> Fingerprint:
    answer = None if case.answer is None else zlib.crc32(case.answer.strip())
    return Fingerprint(zlib.crc32(case.text), answer)


def few_inputs(seen: Collection[Fingerprint]) -> int:
    """How many different inputs there were, if they were nearly all the same."""
    tally = Counter(each.input for each in seen)
    if len(seen) < _ENOUGH or len(tally) > len(seen) / 5:
        return 0
    alike = len(tally) <= FEW_INPUTS or max(tally.values()) > 0.9 * len(seen)
    return len(tally) if alike else 0


def health_warnings(seen: Collection[Fingerprint]) -> list[str]:
    inputs, answers = {each.input for each in seen}, {each.answer for each in seen}
    if answers == {0}:
        return ["the reference's output is always empty: does it write to a file? See --files"]
    if len(seen) < _ENOUGH:
        return []
    warnings = []
    if len(inputs) <= len(seen) / 5:
        warnings.append(
            f"the generator keeps repeating itself: {len(inputs)} different input(s) in its first "
            f"{len(seen)}. Seed it from its first argument, and widen its ranges"
        )
    if len(answers) == 1 < len(inputs) and None not in answers:
        warnings.append("the reference's output is always the same: the inputs may be too alike")
    elif len(seen) >= 100 and len(answers) > 1:
        ((_, most),) = Counter(each.answer for each in seen).most_common(1)
        if most >= _NEARLY_ALL * len(seen):
            warnings.append(
                f"{most / len(seen):.1%} of the generator's inputs have the same answer, so few of "
                "them test much: make the other answers likelier"
            )
    return warnings


def check_the_oracle_speaks(rules: Rules, samples: list[Case], runners: Runners) -> None:
    """An empty answer may be right for one input, but not for all."""
    answered: list[Case] = []
    while len(answered) < min(len(samples), _MOST_ASKED):
        if not (more := prepare(rules, samples[len(answered) : _MOST_ASKED], runners).cases):
            break
        answered += more
    if (
        rules.oracle
        and len(answered) >= _ENOUGH
        and not any((case.answer or b"").strip() for case in answered)
    ):
        raise Doubt(
            f"{rules.oracle.programs[0].title} prints nothing on any input, so nobody is blamed: "
            "does it write to a file (see --files), or never call its main function?"
        )
