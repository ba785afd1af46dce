"""Find the letters that a statement lists or explains, as in "`#` is a wall, `.` is free"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.reader import search
from fuzz.inputs.spec.wording.tokens import Token, TokenKind, tokens

# How the words after a letter start. Chinese has one character in each token.
_EXPLAINS = re.compile(r"[表代为是—:]|is|denot|represent|mean|stand|indicat|mark|for|if")
# The word before a letter, as in "a wall is shown by `#`".
_MARKED_BY = ("by", "as")
_BETWEEN_ITEMS = {",", "and", "or", *"和与或及"}
_WORDS_FOR_LETTER = {"母", "符"}  # The ends of 字母 and 字符.
# A longer word is an example of a string.
_LONGEST_ALPHABET = 6
_DENIALS = {"not", "no", "non", "without", "doesn't", "isn't", "don't", "never", *"不没无非"}
_ENDS_OF_CLAUSES = {",", ";", "and", "or", "otherwise", "while", "(", ")", "或"}
_CONDITIONS = {"if", "如", "若"}


class _Run(NamedTuple):
    """Letters that stand in a row, or one alone, between two words."""

    before: str
    items: list[str]
    following: str
    is_quoted: bool


def legends_in(sentences: Iterable[str]) -> list[set[str]]:
    """The letters of each legend. That is one sentence, or a list with one letter in each item."""
    legends: list[set[str]] = []
    is_in_list = False
    for sentence in sentences:
        letters = {
            letter
            for run in _runs(sentence)
            if run.is_quoted and (_EXPLAINS.match(run.following) or run.before in _MARKED_BY)
            for letter in run.items
            if len(letter) == 1
        }
        # A browser's copy of a list has no quotes, as in "U: go up".
        letters |= set(re.findall(r"^[-*•\s]*([A-Z]) ?[:：]", sentence))
        if is_in_list and len(letters) == 1:
            legends[-1] |= letters
        elif letters:
            legends.append(letters)
        is_in_list = len(letters) == 1
    return legends


def lists_in(sentence: str) -> Iterator[set[str]]:
    """The letters of each list, as in "made of `A`, `B` and `?`" or "over `ACGT`"."""
    return (set("".join(run.items)) for run in _runs(sentence))


def _runs(sentence: str) -> Iterator[_Run]:
    words = tokens(sentence)
    texts = ["", *(word.text for word in words), ""]
    at = 0
    while at < len(words):
        start = end = at
        items: list[str] = []
        while at < len(words) and _is_item(
            words[at], bool(items) or texts[at] in _WORDS_FOR_LETTER
        ):
            items.append(words[at].text)
            at = end = at + 1
            has_brackets = texts[at + 1] == "(" and ")" in texts[at + 1 :]
            if has_brackets and words[start].kind is TokenKind.QUOTED:
                at = texts.index(")", at + 1)  # A letter's meaning may stand in brackets.
            while texts[at + 1] in _BETWEEN_ITEMS:
                at += 1
        if items:
            yield _Run(texts[start], items, texts[end + 1], words[start].kind is TokenKind.QUOTED)
        at = max(end, start + 1)


def _is_item(token: Token, may_be_a_name: bool) -> bool:
    """With no font of its own, a letter is a name, unless a list or the word "letter" leads it."""
    if token.kind is TokenKind.QUOTED and token.text.isascii() and token.text.isalnum():
        return len(set(token.text)) == len(token.text) <= _LONGEST_ALPHABET
    if token.kind is TokenKind.NAME:
        return may_be_a_name and len(token.text) == 1
    is_shown = token.kind in (TokenKind.QUOTED, TokenKind.NUMBER)
    return bool(re.fullmatch("[!-~]" if is_shown else "[#*?+@]", token.text))


def explained(values: set[str], sentences: Iterable[str]) -> Iterator[tuple[str, TokenStream]]:
    """Each value that stands alone in a clause which denies nothing, with that clause."""
    for sentence in sentences:
        clauses: list[list[Token]] = [[]]
        for token in tokens(sentence):
            if token.text == "(" and clauses[-1] and clauses[-1][-1].kind is TokenKind.QUOTED:
                continue  # A letter's meaning may stand in brackets, as in `R` (the robot).
            if token.kind is TokenKind.WORD and token.text in _ENDS_OF_CLAUSES:
                clauses.append([])
            else:
                clauses[-1].append(token)
        # The comma in "if a_i = 1, it is red" and in "1, if it is red" ends nothing.
        for one, other in pairwise(filter(None, clauses)):
            has_no_value = not {token.text for token in other} & values
            if (
                one[-1].text in values
                and has_no_value
                and _CONDITIONS & {one[0].text, other[0].text}
            ):
                other[:0] = one
        for clause in clauses:
            named = {x.text for x in clause if x.kind is not TokenKind.NTH} & values
            is_compared = any(x.kind is TokenKind.RELATION and x.text != "=" for x in clause)
            if len(named) == 1 and not is_compared and not _DENIALS & {x.text for x in clause}:
                yield named.pop(), TokenStream(clause)


def meaning(kind: str, values: set[str], sentences: Iterable[str]) -> set[str]:
    """The values that are explained with a phrase of this kind."""
    return {value for value, clause in explained(values, sentences) if any(search(kind, clause))}


def walls_and_free(values: set[str], sentences: Sequence[str]) -> tuple[set[str], set[str]]:
    """A grid's values for the cells that block the way, and those for the empty ones."""
    walls, free = (meaning(kind, values, sentences) for kind in ("wall_cell", "free_cell"))
    walls, free = walls - free, free - walls
    if len(values) == 2 and (walls or free):  # Each value is then what the other is not.
        return walls or values - free, free or values - walls
    return walls, free
