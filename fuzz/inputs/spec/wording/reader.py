"""Read a sentence from left to right into facts, and note each word that no phrase accounts for."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from fuzz.inputs.spec.wording import (
    assurances,
    atcoder,
    chinese,
    chinese_descriptions,
    chinese_graphs,
    chinese_layout,
    chinese_queries,
    chinese_remarks,
    chinese_story,
    common,
    english,
    english_alphabets,
    english_descriptions,
    english_graphs,
    english_harmless,
    english_items,
    english_layout,
    english_loose,
    english_promises,
    english_remarks,
    signs_of_distinct,
    signs_of_graphs,
    signs_of_ranges,
    signs_of_rules,
    topics,
    usaco,
)
from fuzz.inputs.spec.wording.engine import Grammar, Match, TokenStream
from fuzz.inputs.spec.wording.facts import (
    Claim,
    Constraint,
    Description,
    EachRow,
    Fact,
    Facts,
    LayoutFact,
    Line,
    Mention,
    MoreValues,
    Provided,
    RowKind,
    Rows,
    Scope,
    guarded,
)
from fuzz.inputs.spec.wording.tokens import TokenKind, tokens
from fuzz.inputs.spec.wording.typos import without_typos

# The first of two equally long matches wins, so the narrowest phrases come first.
PHRASES = [
    *atcoder.PHRASES,
    *common.PHRASES,
    *english_layout.PHRASES,
    *english.PHRASES,
    *english_alphabets.PHRASES,
    *english_graphs.PHRASES,
    *english_items.PHRASES,
    *english_loose.PHRASES,
    *english_remarks.PHRASES,
    *english_descriptions.PHRASES,
    *english_promises.PHRASES,
    *english_harmless.PHRASES,
    *usaco.PHRASES,
    *chinese_remarks.PHRASES,
    *chinese.PHRASES,
    *chinese_story.PHRASES,
    *chinese_graphs.PHRASES,
    *chinese_layout.PHRASES,
    *chinese_queries.PHRASES,
    *chinese_descriptions.PHRASES,
    *assurances.PHRASES,
    *topics.PHRASES,
    *signs_of_distinct.PHRASES,
    *signs_of_graphs.PHRASES,
    *signs_of_ranges.PHRASES,
    *signs_of_rules.PHRASES,
]
GRAMMAR = Grammar(PHRASES)
# A clause that one of these follows is complete, whatever comes after them.
_ENDS_OF_CLAUSES = {",", ";", "(", ")", "and", "—", "且"}


class PlacedFacts(NamedTuple):
    """The facts of one phrase, and its place among the sentence's tokens."""

    facts: Facts
    start: int
    end: int


class Reading(NamedTuple):
    """What one sentence says."""

    sentence: str
    tokens: TokenStream
    phrases: list[PlacedFacts]
    unknown: list[int]
    """The places of the tokens that no phrase accounts for."""

    @property
    def facts(self) -> list[Fact]:
        """The facts that can be trusted.

        An unknown word may deny or limit a clause beside it, as "unless" would, so such a clause is
        left out. What is said of the layout is kept, as the samples check it.
        """
        return [fact for each in self.phrases if self._is_safe(each) for fact in each.facts]

    def _is_safe(self, phrase: PlacedFacts) -> bool:
        if not self.unknown or not all(isinstance(fact, Claim) for fact in phrase.facts):
            return True
        opened = [0]
        for at, token in enumerate(self.tokens[: phrase.start]):
            if token.text == "(":
                opened.append(at)
            elif token.text == ")" and len(opened) > 1:
                opened.pop()
        if any(opened[-1] <= at < phrase.start for at in self.unknown):
            return False
        is_followed = any(each.start == phrase.end for each in self.phrases)
        following = [token.text for token in self.tokens[phrase.end : phrase.end + 1]]
        return is_followed or set(following) <= _ENDS_OF_CLAUSES


def read(sentence: str, names: Collection[str] = ()) -> Reading:
    """Read one sentence. `names` are known to be names, though no $ signs mark them."""
    stream = TokenStream(tokens(sentence, names))
    reading = _best_reading(sentence, stream)
    if reading.unknown and (mended := without_typos(stream)) != stream:
        return _best_reading(sentence, TokenStream(mended))
    return reading


def _best_reading(sentence: str, stream: TokenStream) -> Reading:
    reading = _read(sentence, stream, "filler")
    if not reading.unknown:
        return reading
    others = (_as_harmless, _as_layout, _as_restated, loosely)
    return next(filter(None, (other(reading) for other in others)), reading)


def _read(sentence: str, stream: TokenStream, skipped: str, first: Match | None = None) -> Reading:
    """`skipped` is the kind of phrase that is passed over where no other phrase starts."""
    reading = Reading(sentence, stream, [], [])
    at = 0
    while at < len(stream):
        if match := first if first and not at else _next_phrase(reading, at):
            facts = [each for fact in match.meaning for each in _with_mentions(fact)]
            earlier = (fact for each in reading.phrases for fact in each.facts)
            guards = [fact.guard for fact in earlier if isinstance(fact, Provided)][-1:]
            facts = [each for fact in facts for each in _under(guards, fact)]
            reading.phrases.append(PlacedFacts(facts, at, match.end))
            at = match.end
        elif (filler := GRAMMAR.match(skipped, stream, at)) and filler.end > at:
            at = filler.end
        else:
            reading.unknown.append(at)
            at += 1
    return reading


def _under(guards: list[str], fact: Fact) -> Facts:
    """In "if x = 0, it is lost (0 <= x <= 9)", the bounds of x itself have no condition."""
    text = fact.text if isinstance(fact, Constraint) else ""
    others = [guard for guard in guards if f"<= {guard.partition(' = ')[0]} <" not in text]
    return guarded([fact], others) or [fact]


def _as_layout(reading: Reading) -> Reading | None:
    """The sentence without its unknown words, if those only say where in the input things stand.

    Such words cannot promise anything, and the samples check the layout.
    """
    if not GRAMMAR.match("layout_filler", reading.tokens, reading.unknown[0]):
        return None
    again = _read(reading.sentence, reading.tokens, "layout_filler")
    facts = again.facts
    values = next((at for at, x in enumerate(facts) if isinstance(x, MoreValues)), len(facts))
    # In "the first of them is even", the words that are passed over belong to the subject.
    has_claims = any(isinstance(fact, Claim) for fact in facts[:values])
    skips_later = values < len(facts) and any(
        each.start > reading.unknown[0] and each.facts and _is_about_a_pronoun(each.facts)
        for each in again.phrases
    )
    return None if again.unknown or has_claims or skips_later else again


def loosely(reading: Reading) -> Reading | None:
    """The sentence as one on the layout, whatever its first words are. See `english_loose`."""
    first = GRAMMAR.match("loose_layout", reading.tokens)
    if not first or any(
        each.start < first.end and isinstance(fact, Scope | RowKind | Provided)
        for each in reading.phrases
        for fact in each.facts
    ):
        return None
    again = _read(reading.sentence, reading.tokens, "filler", first)
    return None if again.unknown else again


def _as_restated(reading: Reading) -> Reading | None:
    """Where a sentence says one thing twice, as in "A, that is, B", either half is enough.

    In "A, so B", the first half is.
    """
    stream, unknown = reading.tokens, reading.unknown
    texts = [token.text for token in stream]
    matches = ((at, GRAMMAR.match("restatement", stream, at)) for at in range(1, len(stream)))
    start, marker = next(((at, match) for at, match in matches if match), (0, None))
    if not marker or texts[start - 1] not in "(,":
        return None
    depths = accumulate((text == "(") - (text == ")") for text in texts[start:])
    end = next((at for at, depth in enumerate(depths, start) if depth < 0), len(texts))
    claims = [x for x in reading.phrases if any(isinstance(fact, Claim) for fact in x.facts)]
    if start <= unknown[0] and unknown[-1] < end:
        other, has_claim = range(start, end), any(x.end == start - 1 for x in claims)
        goes_on = re.search(r"and (that|also|it)|, (and|but)|guarantee", " ".join(texts[start:end]))
        is_one_claim = not goes_on and (texts[start - 1] == "(" or "and" not in texts[start:end])
    elif unknown[-1] < start and marker.meaning:
        cuts = (at for at in range(unknown[0]) if texts[at] in _ENDS_OF_CLAUSES)
        other = range(max(cuts, default=0), start)
        has_claim = any(start < x.start and x.end <= end for x in claims)
        is_one_claim = not _ENDS_OF_CLAUSES & set(texts[unknown[0] : start - 1])
    else:
        return None
    scopes = [x for x in reading.phrases if any(isinstance(fact, Scope) for fact in x.facts)]
    kept = [each for each in reading.phrases if each.start not in other or each in scopes]
    return reading._replace(phrases=kept, unknown=[]) if has_claim and is_one_claim else None


def _is_about_a_pronoun(facts: Facts) -> bool:
    """Whether a phrase makes only claims, and some need the words before it for their subject."""
    claims = [fact for fact in facts if isinstance(fact, Claim)]
    is_chain = all(isinstance(fact, Constraint) and "@" not in fact.text for fact in claims)
    return len(claims) == len(facts) and not is_chain


def _as_harmless(reading: Reading) -> Reading | None:
    """The sentence as one phrase, if it says nothing of the input and its form promises nothing."""
    facts = reading.facts
    has_place = any(isinstance(fact, Line | Rows | EachRow) for fact in facts)
    has_values = any(isinstance(fact, MoreValues) for fact in facts)
    if (has_place and has_values) or any(isinstance(fact, Claim | Rows | Scope) for fact in facts):
        return None
    match = GRAMMAR.match("harmless", reading.tokens)
    if not match or match.end < len(reading.tokens):
        return None
    whole = [each for fact in match.meaning for each in _with_mentions(fact)]
    return reading._replace(phrases=[PlacedFacts(whole, 0, match.end)], unknown=[])


def _next_phrase(reading: Reading, at: int) -> Match | None:
    is_described = _follows_described_condition(reading, at)
    if is_described and (match := GRAMMAR.match("described_condition", reading.tokens, at)):
        return match
    match = GRAMMAR.match("phrase", reading.tokens, at)
    filler = GRAMMAR.match("filler", reading.tokens, at)
    if match and not (filler and filler.end > match.end):
        facts = [*(fact for each in reading.phrases for fact in each.facts), *match.meaning]
        is_layout = any(isinstance(f, LayoutFact) and not isinstance(f, MoreValues) for f in facts)
        # "and m" goes on with a line only in a sentence about the layout.
        goes_on = reading.tokens[at].text in (",", "and", ":", "—", "-")
        if is_layout or not goes_on or not any(isinstance(f, MoreValues) for f in match.meaning):
            return match
        return GRAMMAR.match("description", reading.tokens, at)
    has_values = any(isinstance(f, MoreValues) for each in reading.phrases for f in each.facts)
    if has_values and not filler and not reading.unknown:
        return GRAMMAR.match("aside", reading.tokens, at)
    return None


def _follows_described_condition(reading: Reading, at: int) -> bool:
    """In "— it is lit if x = 1", the description stops before x = 1, which is no constraint."""
    if not reading.phrases or reading.phrases[-1].end != at:
        return False
    is_described = any(isinstance(fact, Description) for fact in reading.phrases[-1].facts)
    return is_described and reading.tokens[at - 1].text in ("if", "when", "whether")


def _with_mentions(fact: Fact) -> Iterator[Fact]:
    yield fact
    if isinstance(fact, Description):
        yield from map(Mention, filter(None, search("promise", TokenStream(fact.words))))


def search(kind: str, stream: TokenStream) -> Iterator[Any]:
    """The meaning of each phrase of this kind, wherever it starts at a word."""
    end = 0
    for at, token in enumerate(stream):
        if (
            at >= end
            and token.kind is TokenKind.WORD
            and (match := GRAMMAR.match(kind, stream, at))
        ):
            end = match.end
            yield match.meaning
