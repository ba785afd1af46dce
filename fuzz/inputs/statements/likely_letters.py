"""Guess a string's alphabet from its samples and from the letters that the statement shows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fuzz.inputs.statements.hints import Hints

# A string with one of these is mostly an expression, and not just any row of its letters.
_BRACKETS = set("()[]{}")
_SPAN = re.compile(r"`+([^`]+)`+|\$([^$]+)\$")
_FONT = re.compile(r"\\(?:texttt|text|tt|mathtt|verb)\b|\\?[{}]|[\s'!]")
# Spans that are joined by no more than this are items of one list.
_BETWEEN_ITEMS = re.compile(r"[\s,，、]*(?:[和与或及]|and|or)?\s*")
_SAYS_IT_IS_ALL = re.compile("字符集|[仅只](包?含|有|由)|组成|构成|中的一个|之一|(?i:only|consist)")
# A longer word is an example of a string.
_LONGEST_ALPHABET = 6


class LikelyLetters(NamedTuple):
    letters: set[str]
    reason: str
    unread: list[str]
    """The sentences that may give the true alphabet."""


def likely_letters(
    stem: str, seen: set[str], legends: Sequence[set[str]], hints: Hints
) -> LikelyLetters:
    """The samples' letters, and those of each list, legend or class that goes with them."""
    explained = set[str]().union(*(legend for legend in legends if legend & seen))
    explained |= (listed := listed_letters(seen, hints))
    explained |= hints.letters_beside(seen - explained)
    letters = seen | explained
    is_known = all(each in "01" or hints.quotes(each) for each in seen - explained)
    # Letters of one case are seldom more than letters, but signs and digits may have a syntax.
    is_known |= hints.is_informal and bool(re.fullmatch("[a-z]+|[A-Z]+", "".join(seen)))
    is_known &= len(letters) > 1  # No problem is about strings of one letter.
    unread = hints.to_check_for(stem) if not is_known or letters & _BRACKETS else []
    reason = "the samples use these characters, or the statement explains them"
    if letters == seen and not listed:
        reason = "the samples use only these characters, and duipai found no list of them in the "
        reason += "statement"
    return LikelyLetters(letters, reason, [*unread, *hints.with_more_letters(letters)])


def listed_letters(seen: set[str], hints: Hints) -> set[str]:
    """The first list that has all the samples' letters, as in "made of only `A`, `B` and `?`"."""
    sentences = filter(_SAYS_IT_IS_ALL.search, hints.premises())
    lists = (letters for sentence in sentences for letters in _lists_in(sentence))
    return next((each for each in lists if seen <= each and len(each) > 1), set())


def _lists_in(sentence: str) -> Iterator[set[str]]:
    letters: set[str] = set()
    end = 0
    for span in _SPAN.finditer(sentence):
        if not _BETWEEN_ITEMS.fullmatch(sentence[end : span.start()]):
            yield letters
            letters = set()
        text, end = span[1] or _FONT.sub("", span[2]), span.end()
        if text == "".join((span[2] or "").split()) and re.search("[A-Za-z]", text):
            continue  # With no font of its own, a letter in a formula is a name.
        if re.fullmatch("[!-~](,[!-~])*", text):
            letters |= set(text[::2])
        elif text.isalnum() and len(set(text)) == len(text) <= _LONGEST_ALPHABET:
            letters |= set(text)
    yield letters
