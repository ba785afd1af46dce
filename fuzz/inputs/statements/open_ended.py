"""Inputs whose cases have no count, and go on until the end of the file or a sentinel."""

import re
from collections.abc import Collection, Iterator, Sequence

from fuzz.inputs.spec.wording.facts import NEVER, Claim, Constraint, Mention, MoreValues
from fuzz.inputs.spec.wording.reader import GRAMMAR, PlacedFacts, Reading, search
from fuzz.inputs.statements.draft_model import Draft, SourcedLine
from fuzz.model.files import as_text

CASE_COUNT = "Cases"
"""The name of the number of cases, which the input does not show."""
# Cases in one input. Statements seldom bound them, and a few show what is not cleared in between.
_MOST_CASES = 20
_SENTINEL = re.compile(r"0( 0)*|-1( -1)*")


def has_phrase(kind: str, readings: Sequence[Reading], of_input: Collection[str]) -> bool:
    """Whether a sentence of the section on the input has one."""
    return any(any(search(kind, x.tokens)) for x in readings if x.sentence in of_input)


def without_the_end(reading: Reading) -> Reading:
    """The reading without the clause on the input's end, in which n = 0 is no constraint."""
    tokens = reading.tokens
    at = next((at for at in range(len(tokens)) if GRAMMAR.match("end_of_input", tokens, at)), None)
    if at is None or any(search("guarantee", tokens)):
        return reading
    pauses = [0, *(place for place in range(at) if tokens[place].text in ",;")]
    start = pauses[-1]
    if len(pauses) > 1 and tokens[start - 1].text == "时":  # 当 n = 0 时，输入结束
        start = pauses[-2]
    later = (x for each in reading.phrases if each.start > at for x in each.facts)
    if any(isinstance(x, Constraint) and "<" in x.text for x in later):
        return reading
    if not start and any(isinstance(x, Claim) for x in reading.facts) and _has_names(reading):
        start = at
    kept = (each for each in reading.phrases if each.start < start)
    return reading._replace(
        phrases=[_without_promises(x) if x.end > at else x for x in kept],
        unknown=[place for place in reading.unknown if place < start],
    )


def _without_promises(phrase: PlacedFacts) -> PlacedFacts:
    """A description may reach into that clause, and its word for the end then promises nothing."""
    return phrase._replace(facts=[fact for fact in phrase.facts if fact != Mention(NEVER)])


def _has_names(reading: Reading) -> bool:
    return any(isinstance(fact, MoreValues) and fact.names for fact in reading.facts)


def open_ended_layouts(one_case: str, samples: Sequence[bytes]) -> Iterator[str]:
    """The layouts that repeat this one. That with the samples' sentinel comes first."""
    if "case:" in one_case or not samples:
        return
    last, *others = {" ".join(as_text(x).strip().rpartition("\n")[2].split()) for x in samples}
    for sentinel in [f"{last}\n", ""] if not others and _SENTINEL.fullmatch(last) else [""]:
        yield f"case_1\n:\ncase_{{{CASE_COUNT}}}\n{sentinel}\ncase:\n{one_case}"


def with_open_end(draft: Draft, layout: str) -> Draft:
    draft.layout = layout
    draft.lines.append(SourcedLine(f"{CASE_COUNT} is not printed", ""))
    is_bounded = any(f"{CASE_COUNT} <" in line.text for line in draft.lines)
    bound = f"1 <= {CASE_COUNT}" if is_bounded else f"1 <= {CASE_COUNT} <= {_MOST_CASES}"
    draft.lines.append(SourcedLine(bound, "", is_guess=True))
    return draft
