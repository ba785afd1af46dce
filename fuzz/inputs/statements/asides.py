"""Tell the words that promise nothing from those that might, where no phrase accounts for them.

Luogu's hints mix the bounds with credits, advice and explanations, and a Chinese sentence on the
layout often goes on with the story. Such words are harmless if they have no sign of a claim. The
signs are rows of `wording/chinese_remarks.py`. The promises of a description count here too.
"""

import re
from collections.abc import Collection, Iterator

from fuzz.inputs.spec.wording.chinese_descriptions import FEW_CHOICES
from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.facts import (
    IT,
    NEVER,
    STRING,
    Claim,
    Constraint,
    Description,
    Fact,
    Facts,
    GraphIs,
    LayoutFact,
    Mention,
    MoreValues,
    Provided,
    RowKind,
    Scope,
    about,
    over,
)
from fuzz.inputs.spec.wording.reader import GRAMMAR, PlacedFacts, Reading
from fuzz.inputs.spec.wording.tokens import CJK, Token, TokenKind
from fuzz.inputs.statements.document_model import IMAGE

_PAUSES = {Token(TokenKind.WORD, mark) for mark in ",;:()!?"}
_ENGLISH_WORDS = re.compile("[a-z]{2,} [a-z]{2,} ")
# Numbers in one sentence. Two ranges in words have four, so fewer than this may be bounds.
_NUMBERS_OF_AN_EXAMPLE = 5
# The share of an explanation's numbers that the samples have. The others are worked out from them.
_SHARE_IN_SAMPLES = 0.6


def without_facts(reading: Reading) -> Reading:
    return reading._replace(phrases=[], unknown=[])


def explains_a_sample(reading: Reading, in_samples: Collection[str], is_expected: bool) -> bool:
    """Whether a hint has the samples' numbers and no sign of a bound.

    With `is_expected`, the sentence before it explains one, so it needs no numbers.
    """
    formulas = " ".join(x.text for x in reading.tokens if x.kind is not TokenKind.WORD)
    numbers = re.findall(r"(?<![\w.^])\d+", formulas)
    shared = [each for each in numbers if each in in_samples]
    has_numbers = len(shared) > 1 and len(shared) >= len(numbers) * _SHARE_IN_SAMPLES
    return (
        (is_expected or (has_numbers and not set(shared) <= {"0", "1"}))
        and not re.search("[<>^]", formulas)
        and not any(isinstance(fact, Scope) for fact in reading.facts)
        and not any(_has(kind, reading.tokens) for kind in ("sure_claim", "choice_word"))
    )


def may_explain(reading: Reading) -> bool:
    """Whether a hint has no word on the tests. Above the bounds, it then explains the task."""
    facts = (fact for phrase in reading.phrases for fact in phrase.facts)
    return (
        bool(reading.unknown)
        and IMAGE not in reading.sentence
        and all(_is_equation(x) for x in facts if isinstance(x, Claim))
        and not any(_has(kind, reading.tokens) for kind in ("sure_claim", "word_on_tests"))
    )


def _is_equation(claim: Claim) -> bool:
    return isinstance(claim, Constraint) and " = " in claim.text and "sum" not in claim.text


def is_an_english_note(reading: Reading, is_all_english: bool) -> bool:
    """Whether an English hint has no claim and no word on the tests, like Codeforces's notes.

    In a statement with Chinese too, it must have a number, as a sample's explanation has.
    """
    facts = [fact for phrase in reading.phrases for fact in phrase.facts]
    has_number = any(token.kind is TokenKind.NUMBER for token in reading.tokens)
    is_example = has_number and not _has("choice_word", reading.tokens)
    return (
        not re.search(CJK, reading.sentence)
        and (is_all_english or (is_example and bool(_ENGLISH_WORDS.search(reading.sentence))))
        and all(_is_result(x) for x in facts if isinstance(x, Claim | Scope))
        and not any(_has(kind, reading.tokens) for kind in ("sure_claim", "about_tests"))
        and IMAGE not in reading.sentence
    )


def _is_result(fact: Fact) -> bool:
    """In "the total time is 11", the number is worked out from a sample.

    A 0 or a 1 may be a rule, as in "the first cell is 0".
    """
    is_of_words = isinstance(fact, Constraint) and fact.subject == (IT,)
    return is_of_words and bool(re.fullmatch(r"@ = (?![01]$)\d+", getattr(fact, "text", "")))


def as_hint(reading: Reading) -> Reading:
    """The reading of a sentence among the hints. If it is harmless, only its mentions are left."""
    tokens = reading.tokens
    if any(
        is_so(reading) for is_so in (_is_plain, _is_worked_example, _is_definition, _is_scoring)
    ):
        return without_facts(reading)
    is_scoped = any(isinstance(fact, Scope) for fact in reading.facts)
    has_claims = any(isinstance(fact, Claim) for fact in reading.facts)
    is_about_input = not _has("other_topic", tokens)
    if (is_scoped and (has_claims or is_about_input)) or _has("sure_claim", tokens):
        return without_harmless_clauses(reading)
    mentions: list[Mention] = []
    if is_about_input:
        clauses = (TokenStream(tokens[start:end]) for start, end in _clauses(reading))
        for clause in (each for each in clauses if not _has("allowance", each)):
            mentions += map(Mention, _meanings("promise", clause))
            if _has("likely_claim", clause) or Mention(NEVER) in mentions:
                return reading
    return reading._replace(phrases=[PlacedFacts(mentions, 0, len(tokens))], unknown=[])


def as_list_of_letters(reading: Reading) -> Reading | None:
    """The reading of a sentence whose unknown words only list or explain some letters.

    They are taken for all the letters of the last string. The samples check that.
    """
    quoted = {token.text for token in reading.tokens if token.kind is TokenKind.QUOTED}
    facts = [fact for phrase in reading.phrases for fact in phrase.facts]
    if len(quoted) < 2 or not all(re.fullmatch(r"[^\s()\[\]{}]", each) for each in quoted):
        return None
    if any(isinstance(fact, RowKind | Provided) for fact in facts):
        return None
    for start, end in _clauses(reading):
        clause = TokenStream(reading.tokens[start:end])
        if not any(start <= at < end for at in reading.unknown):
            continue
        has_letter = any(token.kind is TokenKind.QUOTED for token in clause)
        signs = ["rule_of_letters", *([] if has_letter else ["sure_claim", "likely_claim"])]
        if any(_has(kind, clause) for kind in signs) or _has("other_topic", clause):
            return None
    kept = [x for x in reading.phrases if not any(map(_is_alphabet, x.facts)) or _has_values(x)]
    end = len(reading.tokens)
    letters = PlacedFacts(about((STRING,), [over("".join(quoted))]), end, end)
    return reading._replace(phrases=[*kept, letters], unknown=[])


def _is_alphabet(fact: Fact) -> bool:
    return isinstance(fact, Constraint) and " over " in fact.text


def _has_values(phrase: PlacedFacts) -> bool:
    return any(isinstance(fact, MoreValues) for fact in phrase.facts)


def with_asides(reading: Reading) -> Reading:
    """The reading of a sentence on the layout, with each harmless clause as a description."""
    if _is_plain(reading):
        return reading._replace(unknown=[])
    if _has("guarantee", reading.tokens):
        reading = without_harmless_clauses(reading)
    elif reading.unknown:
        reading = _with_legend(reading)
    for clause_start, end in _clauses(reading):
        unknown = [at for at in reading.unknown if clause_start <= at < end]
        if not unknown or _has("guarantee", TokenStream(reading.tokens[:end])):
            continue
        start = unknown[0]
        inside = [each for each in reading.phrases if each.end > clause_start and each.start < end]
        if any(_has_loose_claims(each.facts) for each in inside):
            continue
        words = _without("word_of_layout", reading, start, end)
        is_on_layout = _has("layout_word", TokenStream(reading.tokens[start:end]))
        if is_on_layout and _has("varying_layout", TokenStream(reading.tokens[:end])):
            continue
        if _has("allowance", words) and not _has("sure_claim", words):
            facts: list[Description | Mention] = []
        elif _has("sure_claim", words) or _has("likely_claim", words):
            continue
        else:
            facts = [Description(words), *map(Mention, _meanings("promise", words))]
        phrases = [*reading.phrases, PlacedFacts(facts, start, end)]
        reading = reading._replace(
            phrases=sorted(phrases, key=lambda each: each.start),
            unknown=[at for at in reading.unknown if at not in unknown],
        )
    return reading


def _with_legend(reading: Reading) -> Reading:
    """The sentence may end by saying what one value's codes mean: 若灯亮着，则 c = 1，否则 c = 0.

    If it speaks of a second value's code, one value may depend on the other.
    """
    start = max(at for at, _ in _clauses(reading) if at <= reading.unknown[0])
    rest = TokenStream(reading.tokens[start:])
    codes = list(_meanings("zh_code", rest))
    is_complete = len(codes) > 1 or _has("zh_last_case", rest)
    if len(set(codes)) != 1 or not is_complete or not _has("zh_case", rest):
        return reading
    words = _without("zh_code", reading, start, len(reading.tokens))
    later = (fact for each in reading.phrases if each.end > start for fact in each.facts)
    if (
        any(isinstance(fact, LayoutFact) for fact in later)
        or any(token.kind is TokenKind.RELATION for token in words)
        or any(_has(kind, words) for kind in ("sure_claim", "layout_word"))
    ):
        return reading
    facts: Facts = [Description(words), *map(Mention, [FEW_CHOICES, *_meanings("promise", words)])]
    kept = [each for each in reading.phrases if each.end <= start]
    legend = PlacedFacts(facts, start, len(reading.tokens))
    return reading._replace(phrases=[*kept, legend], unknown=[])


def _without_labels(reading: Reading) -> Reading:
    """In 每盏灯的亮度 1 <= h <= 9, the unknown words only say what the bounded value stands for."""
    unknown = reading.unknown
    for start, _ in _clauses(reading):
        first = next((each for each in reading.phrases if each.end > start and each.facts), None)
        if not first or not all(map(_needs_no_subject, first.facts)):
            continue
        label = [reading.tokens[at] for at in unknown if start <= at < first.start]
        words = _without("guarantee", reading, start, first.start)
        if (
            all(re.match(CJK, token.text) for token in label)
            and not _PAUSES.intersection(words[:-1])
            and not any(_has(kind, words) for kind in ("more_than_a_label", "promise"))
        ):
            unknown = [at for at in unknown if not start <= at < first.start]
    return reading._replace(unknown=unknown)


def _needs_no_subject(fact: Fact) -> bool:
    """Whether it is about the graph, or is an inequality or a property of values that it names."""
    if isinstance(fact, Constraint) and "@" not in fact.text:
        return bool(re.search("[<>]|!=| in ", fact.text))
    return isinstance(fact, GraphIs) or (
        isinstance(fact, Claim) and "«" not in "".join(fact.subject)
    )


def without_harmless_clauses(reading: Reading) -> Reading:
    """In a sentence with bounds, some clauses only set the task, allow more, or make a remark."""
    tokens = reading.tokens
    for start, end in _clauses(reading):
        clause = TokenStream(tokens[start:end])
        if not start or not any(start <= at < end for at in reading.unknown):
            continue
        is_request = GRAMMAR.match("request", clause) and _has(
            "guarantee", TokenStream(tokens[:start])
        )
        if is_request and not _has("guarantee", TokenStream(tokens[start:])):
            end = len(tokens)
        elif not _is_harmless(clause, _is_in_brackets(tokens, start)):
            continue
        reading = reading._replace(
            phrases=[each for each in reading.phrases if not start <= each.start < end],
            unknown=[at for at in reading.unknown if not start <= at < end],
        )
    return _without_labels(reading) if reading.unknown else reading


def _is_in_brackets(tokens: TokenStream, at: int) -> bool:
    before = [token.text for token in tokens[:at]]
    return before.count("(") > before.count(")")


def _is_harmless(clause: TokenStream, is_in_brackets: bool) -> bool:
    if _has("sure_claim", clause) or not re.search(CJK, "".join(x.text for x in clause)):
        return False
    if _has("allowance", clause):
        return True
    if _has("likely_claim", clause) or _has("promise", clause):
        return False
    is_notice = any(GRAMMAR.match("zh_notice", clause, at) for at in range(len(clause)))
    return is_notice or (is_in_brackets and all(x.kind is TokenKind.WORD for x in clause))


def _has_loose_claims(facts: Facts) -> bool:
    """Unknown words may deny a claim beside them, but not one that comes with its values."""
    has_values = any(isinstance(fact, MoreValues) for fact in facts)
    return not has_values and any(isinstance(fact, Claim) for fact in facts)


def _without(kind: str, reading: Reading, start: int, end: int) -> TokenStream:
    """The tokens between two places, but for phrases of this kind and those that give values."""
    given = [x for x in reading.phrases if any(isinstance(f, MoreValues) for f in x.facts)]
    kept, at = [], start
    while at < end:
        match = GRAMMAR.match(kind, reading.tokens, at)
        if not match and not any(each.start <= at < each.end for each in given):
            kept.append(reading.tokens[at])
        at = match.end if match else at + 1
    return TokenStream(kept)


def _is_definition(reading: Reading) -> bool:
    """Whether it only says what a word of the task means."""
    return (
        _has("definition", reading.tokens)
        and not any(_has(kind, reading.tokens) for kind in ("guarantee", "stated_limit"))
        and not any(isinstance(fact, Scope) for fact in reading.facts)
    )


def _is_scoring(reading: Reading) -> bool:
    """Whether it only says how the tests are grouped, numbered or scored."""
    return (
        all(_has(kind, reading.tokens) for kind in ("part_of_tests", "scoring_word"))
        and not _has("firm_claim", reading.tokens)
        and not any(isinstance(fact, Claim) for each in reading.phrases for fact in each.facts)
    )


def _is_plain(reading: Reading) -> bool:
    """Whether the sentence has only words that point to other text or divide the input."""
    at = 0
    while at < len(reading.tokens):
        if match := GRAMMAR.match("plain_word", reading.tokens, at):
            at = match.end
        elif reading.tokens[at] in _PAUSES:
            at += 1
        else:
            return False
    return not any(isinstance(fact, Scope) for fact in reading.facts)


def _is_worked_example(reading: Reading) -> bool:
    """Whether it lists many numbers and has no name, as only a sample's explanation does."""
    formulas = " ".join(x.text for x in reading.tokens if x.kind is not TokenKind.WORD)
    return (
        len(re.findall(r"\d+", formulas)) >= _NUMBERS_OF_AN_EXAMPLE
        and not re.search(r"[A-Za-z^<>]", formulas)
        and not any(isinstance(fact, Scope | Claim) for fact in reading.facts)
        and not any(_has(kind, reading.tokens) for kind in ("sure_claim", "range_word"))
        and re.search(CJK, reading.sentence) is not None
    )


def _clauses(reading: Reading) -> Iterator[tuple[int, int]]:
    """Where each part between two punctuation marks starts and ends."""
    start = 0
    for end in (*(at for at, x in enumerate(reading.tokens) if x in _PAUSES), len(reading.tokens)):
        yield start, end
        start = end + 1


def _meanings(kind: str, stream: TokenStream) -> Iterator[str]:
    """Those of each phrase of this kind, leaving out the rows that only look like one."""
    at = 0
    while at < len(stream):
        match = GRAMMAR.match(kind, stream, at)
        if match and match.meaning:
            yield match.meaning
        at = max(at + 1, match.end if match else 0)


def _has(kind: str, stream: TokenStream) -> bool:
    return any(_meanings(kind, stream))
