"""Try the ways to read the sentences on the input, until a layout reads every sample."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.parsing import parse_rules
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.spec.wording.facts import (
    Constraint,
    LayoutFact,
    MoreValues,
    over,
)
from fuzz.inputs.spec.wording.reader import PlacedFacts, Reading, loosely
from fuzz.inputs.spec.wording.tokens import CJK
from fuzz.inputs.statements.completion import tokens_by_layout
from fuzz.inputs.statements.draft_model import Draft
from fuzz.inputs.statements.layout_model import LayoutDoubt, UnclearLayout
from fuzz.inputs.statements.loose_layout import with_loose_layout
from fuzz.inputs.statements.open_ended import (
    has_phrase,
    open_ended_layouts,
    with_open_end,
    without_the_end,
)
from fuzz.inputs.statements.prose import ProseReader
from fuzz.model.files import as_text

# Doubts that are answered in the less usual way at once. With more, a wrong layout may fit by luck.
_MOST_DOUBTS = 2


def best_draft(
    readings: list[Reading], of_input: Sequence[str], samples: Sequence[bytes]
) -> tuple[list[Reading], Draft | None]:
    """The first way to read the section on the input whose layout fits, and its draft."""
    signs = [has_phrase(kind, readings, of_input) for kind in ("end_of_input", "many_cases")]
    cut = [without_the_end(x) if signs[0] and x.sentence in of_input else x for x in readings]
    if all(signs) and (draft := _open_ended_draft(cut, samples)):
        return cut, draft  # The samples may have only one case each.
    ways = [readings]
    chinese = {sentence for sentence in of_input if re.search(CJK, sentence)}
    if chinese and len(chinese) < len(set(of_input)):  # It may say everything in two languages.
        for left_out in (set(of_input) - chinese, chinese):
            ways.append([_only_claims(x) if x.sentence in left_out else x for x in readings])
    for way in ways:
        loose = with_loose_layout(way, chinese) if samples else way
        for each in [way] if loose == way else [loose, way]:
            if draft := fitting_draft(each, samples):
                return each, draft
    if any(signs) and (draft := _open_ended_draft(cut, samples)):
        return cut, draft
    loose = list(map(_with_more_values, readings))
    draft = fitting_draft(loose, samples) if loose != readings else None
    return (loose, draft) if draft else (readings, None)


def _open_ended_draft(readings: Sequence[Reading], samples: Sequence[bytes]) -> Draft | None:
    """The draft in which the sentences give one case of many, if that reads every sample."""
    for doubts in ((), *((each,) for each in LayoutDoubt)):
        try:
            reader = ProseReader(readings, (LayoutDoubt.NO_CASES, *doubts))
        except UnclearLayout:
            continue
        for layout in open_ended_layouts(reader.text, samples):
            if tokens_by_layout(layout, samples) is not None:
                return with_open_end(reader.draft(), layout)
    return None


def _only_claims(reading: Reading) -> Reading:
    """A sentence that is given in the other language too adds only its formulas."""
    facts = [x for x in reading.facts if isinstance(x, Constraint) and "@" not in x.text]
    is_on_layout = any(isinstance(fact, LayoutFact) for fact in reading.facts)
    whole = PlacedFacts(facts, 0, len(reading.tokens))
    return reading._replace(phrases=[whole], unknown=[]) if is_on_layout else reading


def fitting_draft(readings: Sequence[Reading], samples: Sequence[bytes]) -> Draft | None:
    """The draft of the first layout that reads every sample, and does not seem to by luck."""
    unfit: set[str] = set()
    fallback = None
    for doubts in _doubts() if samples else [_Doubts(())]:
        try:
            reader = ProseReader(readings, doubts)
        except UnclearLayout:
            continue
        if reader.text in unfit or tokens_by_layout(reader.text, samples) is None:
            unfit.add(reader.text)
        else:
            is_joined = LayoutDoubt.JOINED_DIGITS in doubts.chosen
            is_luck = is_joined and not _keeps_lengths(reader, samples)
            if not is_luck and not _may_lack_cases(reader, samples):
                return reader.draft()
            fallback = fallback or reader
    return fallback.draft() if fallback else None


def _may_lack_cases(reader: ProseReader, samples: Sequence[bytes]) -> bool:
    """Whether the first line's one value counts nothing, and a later line is called the first."""
    if any(sample.split()[:1] != [b"1"] for sample in samples):
        return False  # With several cases, the layout would not have read the sample.
    head, _, rest = reader.text.partition("\n")
    is_idle = head.isalpha() and not re.search(rf"(?<![A-Za-z]){head}\b", rest)
    return is_idle and reader.layout.first_lines > 1 and head not in reader.layout.lengths


def _keeps_lengths(reader: ProseReader, samples: Sequence[bytes]) -> bool:
    """Any one number passes for the digits of a row, until its length is checked."""
    letters = "".join(as_text(b"".join(samples)).split())
    alphabet = over(letters).text.removeprefix("@ is a string")
    lines = [reader.text, "", *(line.text + alphabet for line in reader.lengths())]
    try:
        spec, _ = parse_rules("\n".join(lines))
        for sample in samples:
            validated(spec, sample)
    except (SpecError, Invalid):
        return False
    return True


def _with_more_values(reading: Reading) -> Reading:
    """Words that seemed to be a description may give values after all."""
    has_names = any(isinstance(fact, MoreValues) and fact.names for fact in reading.facts)
    again = None if has_names else loosely(reading)
    has_values = again and any(isinstance(fact, MoreValues) for fact in again.facts)
    return again if again and has_values else reading


class _Doubts:
    """Doubts to answer in the less usual way. It notes each doubt that a layout asks about."""

    def __init__(self, chosen: Iterable[LayoutDoubt]) -> None:
        self.chosen = set(chosen)
        self.asked: set[object] = set()

    def __contains__(self, doubt: object) -> bool:
        self.asked.add(doubt)
        return doubt in self.chosen


def _doubts() -> Iterator[_Doubts]:
    """A choice is left out if it answers all that an earlier one was asked in the same way.

    It would give the same layout again, and most statements raise only a few of the doubts.
    """
    earlier: list[_Doubts] = []
    for count in range(_MOST_DOUBTS + 1):
        for doubts in map(_Doubts, combinations(LayoutDoubt, count)):
            if not any(each.asked.isdisjoint(each.chosen ^ doubts.chosen) for each in earlier):
                yield doubts
                earlier.append(doubts)
