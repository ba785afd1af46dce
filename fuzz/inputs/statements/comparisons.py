"""Find the comparisons in a sentence, whether or not the grammar can read the sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fuzz.inputs.spec.wording.facts import Description
from fuzz.inputs.spec.wording.reader import Reading
from fuzz.inputs.spec.wording.tokens import Token, TokenKind

FORMULAS = (TokenKind.NAME, TokenKind.NUMBER, TokenKind.EXPRESSION, TokenKind.RUN)
_INEQUALITIES = ("<", "<=", ">", ">=")


class Comparison(NamedTuple):
    """One link of a chain such as 1 <= k <= n, wherever it stands, with the smaller side first."""

    low: str
    sign: str
    high: str


def _as_comparisons(name: str, members: Token) -> Iterator[Comparison]:
    """The ends of an interval, or of a set with no gaps. Another set is an unknown limit."""
    items = [item.strip() for item in members.text[1:-1].split(",")]
    start = int(items[0]) if items[0].isdigit() else 0
    is_run = "..." in items or items == [str(start + at) for at in range(len(items))]
    if members.kind is TokenKind.INTERVAL or is_run:
        yield Comparison(items[0], "<=", name)
        yield Comparison(name, "<" if members.text.endswith(")") else "<=", items[-1])
    else:
        yield Comparison(name, "<=", members.text)


def comparisons_in(stream: Sequence[Token]) -> Iterator[Comparison]:
    """In 1 <= a, b <= 9, each name of the list is compared with the formula across each sign."""

    def is_in_chain(token: Token) -> bool:
        return token.kind in (*FORMULAS, TokenKind.RELATION) or token.text == ","

    for name, word, members in zip(stream, stream[1:], stream[2:], strict=False):
        if word.text == "in" and members.kind in (TokenKind.SET, TokenKind.INTERVAL):
            yield from _as_comparisons(name.text, members)
    for _, chain in groupby(stream, is_in_chain):
        lists: list[list[str]] = [[]]
        signs = []
        for token in chain:
            if token.kind is TokenKind.RELATION:
                signs.append(token.text)
                lists.append([])
            elif token.kind in FORMULAS:
                lists[-1].append(token.text)
        for left, sign, right in zip(lists, signs, lists[1:], strict=False):
            if sign not in _INEQUALITIES or not left or not right:
                continue
            pairs = [(each, right[0]) for each in _up_to_a_number(left[::-1])]
            pairs += [(left[-1], each) for each in _up_to_a_number(right)[1:]]
            for one, other in pairs:
                low, high = (one, other) if "<" in sign else (other, one)
                yield Comparison(low, sign.replace(">", "<"), high)


def _up_to_a_number(formulas: list[str]) -> list[str]:
    """In a <= 9, 1 <= b the comma ends a chain, as a list of names has no number."""
    numbers = (at for at, each in enumerate(formulas) if not re.search("[A-Za-z]", each))
    return formulas[: next(numbers, len(formulas)) or 1]


def hides_a_bound(reading: Reading) -> bool:
    """Whether words that were taken for a description say what a value's range or form is."""
    for fact in reading.facts:
        if not isinstance(fact, Description):
            continue
        words = list(fact.words)
        if len(words) == 1 and words[0].kind is TokenKind.EXPRESSION:  # "a number, which is 2n"
            return re.match(r"\d", words[0].text) is not None
        for word, following in zip(words, words[1:], strict=False):
            if word.text in _INEQUALITIES and re.match(r"-?\d", following.text):
                return True
    return False
