"""Find the values of a line where the phrases for the layout have missed them, or their names.

Chinese statements word a line in too many ways for a table. But after "the next m lines" there is
nearly always a count of values, and the new names that follow are theirs. The result is only used
if its layout reads every sample.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from fuzz.inputs.spec.wording.facts import (
    Constraint,
    EachRow,
    Fact,
    Facts,
    LayoutFact,
    Line,
    MoreValues,
    RowKind,
    Rows,
    Sort,
)
from fuzz.inputs.spec.wording.reader import GRAMMAR, PlacedFacts, Reading
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.spec.wording.tokens import CJK, RUN, TokenKind
from fuzz.inputs.statements.asides import with_asides

_BESIDE_NO_VALUE = ("小", "国", "市", "君")
_JOINERS = (",", "和", "与", "及")
_INDICES = ("i", "j")

Names = dict[str, int]
"""Names in the order of the text, each with the place of its token."""


def with_loose_layout(readings: Sequence[Reading], of_input: Collection[str]) -> list[Reading]:
    """`of_input` has the sentences of the section on the input. Only those are changed."""
    given: set[str] = set()
    mended = []
    for place, reading in enumerate(readings):
        if reading.sentence in of_input and re.search(CJK, reading.sentence):
            following = (x for each in readings[place + 1 : place + 2] for x in each.facts)
            goes_on = isinstance(next(following, None), EachRow | RowKind | MoreValues)
            reading = _with_whole_lists(reading, given)
            reading = _with_values(reading, given, goes_on, is_first=not given and not place)
            reading = with_asides(_with_names(_with_own_counts(reading, given), given))
        given |= {_key(name) for values in _values_in(reading.facts) for name in values.names}
        mended.append(reading)
    return mended


def _values_in(facts: Facts) -> list[MoreValues]:
    return [fact for fact in facts if isinstance(fact, MoreValues)]


def _key(name: str) -> str:
    """What tells one value from another: a_i and a_1, ..., a_n are one, but x_1 and x_2 are two."""
    run = RUN.fullmatch(name)
    return run[1] if run else re.sub(r"_\{?[ijk](, ?[ijk])?\}?$|[_{}]", "", name)


def _starts_a_line(phrase: PlacedFacts) -> bool:
    return any(isinstance(fact, Line | Rows | EachRow | RowKind) for fact in phrase.facts)


def _with_whole_lists(reading: Reading, given: set[str]) -> Reading:
    """After unknown words, a phrase may have taken only the end of a list such as "a, b and c"."""
    tokens, phrases, named = reading.tokens, [], set()
    free = 0  # The first token after the phrases that give a line or its values.
    for phrase in reading.phrases:
        values, at = next(iter(phrase.facts), None), phrase.start
        is_an_end = isinstance(values, MoreValues) and values.names and not values.count
        while is_an_end and at > free and tokens[at].text in _JOINERS:
            kind, name = tokens[at - 1]
            if kind is not TokenKind.NAME or _key(name) in given:
                break
            named.add(at - 1)
            at -= 2
        if isinstance(values, MoreValues) and at < phrase.start:
            names = (token.text for token in tokens[at + 1 : phrase.start : 2])
            facts = [replace(values, names=(*names, *values.names)), *phrase.facts[1:]]
            phrase = phrase._replace(facts=facts)
        if any(isinstance(fact, LayoutFact | Constraint) for fact in phrase.facts):
            free = phrase.end
        phrases.append(phrase)
    return reading._replace(phrases=phrases, unknown=[x for x in reading.unknown if x not in named])


def _with_values(reading: Reading, given: set[str], goes_on: bool, is_first: bool) -> Reading:
    """Give values to each line that has none. With `goes_on`, the next sentence gives some."""
    heads = [each for each in reading.phrases if _starts_a_line(each)]
    if is_first and not heads:
        heads = [PlacedFacts([Line()], 0, 0)]
    for head, later in zip(heads, [*heads[1:], None], strict=False):
        end = later.start if later else len(reading.tokens)
        inside = [each for each in reading.phrases if head.start <= each.start < end]
        is_continued = isinstance(later.facts[0], EachRow) if later else goes_on
        if any(_values_in(x.facts) for x in inside) or RowKind in map(type, head.facts):
            continue
        line = GRAMMAR.match("zh_line", reading.tokens, head.start)
        start = line.end if line else head.end
        found = _counted_values(reading, start, end)
        if not found and not is_continued and (names := _new_names(reading, start, end, given)):
            found = PlacedFacts([MoreValues(names=tuple(names))], head.end, head.end)
        if found:
            reading = _with_phrase(reading, found, head)
    return reading


def _counted_values(reading: Reading, start: int, end: int) -> PlacedFacts | None:
    """The first words such as 三个整数 between two places, or else the first such as n 个."""
    for kind in ("zh_values", "zh_loose_values"):
        for at in range(start, end):
            is_of_a_part = at > 0 and reading.tokens[at - 1].text in "第每这某任"
            if not is_of_a_part and (match := GRAMMAR.match(kind, reading.tokens, at)):
                return PlacedFacts(match.meaning, at, match.end)
    return None


def _with_phrase(reading: Reading, new: PlacedFacts, head: PlacedFacts) -> Reading:
    """The new phrase takes the place of those within it, and follows the head of its line."""
    kept = [x for x in reading.phrases if x is head or not new.start <= x.start < x.end <= new.end]
    before = [each for each in kept if each.start <= head.start]
    return reading._replace(
        phrases=[*before, new, *kept[len(before) :]],
        unknown=[at for at in reading.unknown if not new.start <= at < new.end],
    )


def _with_own_counts(reading: Reading, given: set[str]) -> Reading:
    """In "the first number is k, and then come k numbers", k stands on the line too."""
    phrases, given = [], set(given)
    for phrase in reading.phrases:
        facts: list[Fact] = []
        for fact in phrase.facts:
            if isinstance(fact, MoreValues):
                earlier = (x.text for x in reading.tokens[: phrase.end] if x.kind is TokenKind.NAME)
                if _key(fact.count) not in given and list(earlier).count(fact.count) > 1:
                    facts.append(MoreValues(Sort.INTEGER, names=(fact.count,)))
                given |= {_key(name) for name in (fact.count, *fact.names)}
            facts.append(fact)
        phrases.append(phrase._replace(facts=facts) if facts != list(phrase.facts) else phrase)
    return reading._replace(phrases=phrases)


def _with_names(reading: Reading, given: set[str]) -> Reading:
    """Name the values that lack names, where just as many new names follow them."""
    phrases, given = list(reading.phrases), set(given)
    named: set[int] = set()
    for place, phrase in enumerate(reading.phrases):
        found = _values_in(phrase.facts)
        given |= {_key(name) for values in found for name in values.names}
        if len(found) != 1:
            continue
        values = found[0]
        others = (x for x in reading.phrases[place + 1 :] if _has_other_values(x))
        end = next((each.start for each in others), len(reading.tokens))
        counts = {stem for stem, _ in NAME.findall(values.count)}
        names = _new_names(reading, phrase.start, end, given | counts)
        if names := _fitting(values, names):
            mended = replace(values, names=(*values.names, *names))
            facts = [mended if fact is values else fact for fact in phrase.facts]
            phrases[place] = phrase._replace(facts=facts)
            given |= set(map(_key, names))
            named |= set(names.values())
    unknown = [at for at in reading.unknown if at not in named]
    return reading._replace(phrases=phrases, unknown=unknown)


def _has_other_values(phrase: PlacedFacts) -> bool:
    is_new_line = any(isinstance(fact, Line | Rows | RowKind) for fact in phrase.facts)
    return is_new_line or any(values.names for values in _values_in(phrase.facts))


def _fitting(values: MoreValues, names: Names) -> Names:
    """Those of the names that the values lack, or none unless their number leaves no doubt."""
    if values.count.isdigit():
        lacking = int(values.count) - len(values.names)
        if any(map(RUN.fullmatch, [*values.names, *names])):
            return names if not values.names and len(names) == 1 and lacking > 1 else {}
        if values.names and 0 < lacking < len(names):  # The list was cut short.
            return dict(list(names.items())[:lacking])
        return names if len(names) == lacking else {}
    is_item = all("_" in name for name in names) or values.sort is Sort.CHARACTER
    return names if values.count and not values.names and len(names) == 1 and is_item else {}


def _new_names(reading: Reading, start: int, end: int, given: set[str]) -> Names:
    """The names between two places that no value has yet, each by its first place."""
    found: Names = {}
    seen = {*given, *_INDICES}
    for at, name in _names(reading, start, end):
        if _key(name) not in seen:
            seen.add(_key(name))
            found[name] = at
    return found


def _names(reading: Reading, start: int, end: int) -> Iterator[tuple[int, str]]:
    """It leaves out those of a comparison or a length, and those like 小 A and B 国."""
    tokens = reading.tokens
    for at in range(start, end):
        kind, text = tokens[at]
        beside = [*tokens[at - 1 : at], *tokens[at + 1 : at + 2]]
        if GRAMMAR.match("guarantee", tokens, at):
            return
        if Constraint(f"|@| = {text}") in reading.facts and tokens.count(tokens[at]) == 1:
            continue
        if any(x.kind is TokenKind.RELATION or x.text in _BESIDE_NO_VALUE for x in beside):
            continue
        if kind in (TokenKind.NAME, TokenKind.RUN):
            yield at, text
        elif kind is TokenKind.TUPLE and "..." not in text:
            parts = re.split(r", ?(?![^{]*\})", text[1:-1])
            if all(map(NAME.fullmatch, parts)):
                yield from ((at, part) for part in parts)
