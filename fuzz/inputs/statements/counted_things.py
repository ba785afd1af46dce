"""Keep a promise such as "at least one cell is black", where a legend says which value that is.

The sentence names no value, so it can be written as a rule only once the spec has one name with a
few values, and a legend gives its words to just one of them.
"""

import re
from collections.abc import Iterator, Sequence

from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.reader import GRAMMAR
from fuzz.inputs.spec.wording.tokens import Token, TokenKind, tokens
from fuzz.inputs.statements.legends import explained

_FEW_LETTERS = re.compile(r"(?m)^([A-Za-z]+)\S* is a string over ((?!\S*\w-\w)\S{2,4})$")
_FEW_NUMBERS = re.compile(
    r"(?m)^(?:([01]) <= ([A-Za-z]+)_\S+ <= ([12])|([A-Za-z]+)_\S+ in \{([\d, ]+)\})$"
)
# These words say where a thing is or link it to its noun, and do not tell the values apart.
_PLAIN = re.compile(
    r"an?|the|of|is|are|be|exists?|contains?|has|which|that|given|located|in|cells?|squares?"
    r"|vert(?:ex|ices)|nodes?|elements?|strip|grid|array|string|row"
)


def counted_things(sentence: str, spec: str, statement: Sequence[str]) -> list[str]:
    """The lines that keep the whole sentence, or none."""
    stream = TokenStream(tokens(sentence))
    match = GRAMMAR.match("counted_things", stream)
    names = dict(_names_with_few_values(spec))
    if not match or match.end < len(stream) or len(names) != 1:
        return []
    ((name, values),) = names.items()
    legend = list(explained(values, (each for each in statement if each != sentence)))
    lines = []
    for how_many, words in match.meaning:
        wanted = {word for word in _stems(words) if not _PLAIN.fullmatch(word)}
        meant = {value for value, said in legend if wanted <= _stems(said)}
        if not wanted or len(meant) != 1 or any(x.kind is not TokenKind.WORD for x in words):
            return []
        lines.append(f"{name} has {how_many} '{meant.pop()}'")
    return lines


def _names_with_few_values(spec: str) -> Iterator[tuple[str, set[str]]]:
    for name, letters in _FEW_LETTERS.findall(spec):
        yield name, set(letters)
    for low, name, high, listed_name, members in _FEW_NUMBERS.findall(spec):
        numbers = map(str, range(int(low), int(high) + 1)) if name else re.findall(r"\d+", members)
        yield name or listed_name, set(numbers)


def _stems(words: Sequence[Token]) -> set[str]:
    return {x.text if _PLAIN.fullmatch(x.text) else x.text.removesuffix("s") for x in words}
