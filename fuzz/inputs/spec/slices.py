"""Parts of arrays, such as A_2, A_3, ..., A_N.

Such a list is first shortened to the slice A_{2...N}, which can stand wherever a name can. A rule
on a slice is then a rule on A_i with the condition 2 <= i <= N.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from fuzz.inputs.formula import Call, Formula, Word
from fuzz.inputs.spec.grammar import SLICE, SUMS, as_written, parse_formulas
from fuzz.inputs.spec.model import SpecError

INDEX = "item'"
"""The name of a slice's index starts so. No layout can mean anything else by it."""

SUBSCRIPT = r"_(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\w+)"
"""The pattern of a name's subscript, such as _i or _{i,j}."""
_ELEMENT = rf"\b[A-Za-z][A-Za-z0-9]*{SUBSCRIPT}"
_ROW = rf"\({_ELEMENT}(?:, ?{_ELEMENT})+\)"
_DOTS = r", ?\.\.\.,? ?"
_SAME = rf"(?P=stem){SUBSCRIPT}"
_LIST = rf"\b(?P<stem>[A-Za-z][A-Za-z0-9]*){SUBSCRIPT}(?:, ?{_SAME})*{_DOTS}{_SAME}(?:, ?{_SAME})*"
# A list may stand in brackets, as in A = (A_1, ..., A_N). Those of min(...) belong to the call.
_BRACKETED_LIST = rf"(?:\b\w+ ?= ?)?(?<!\w)\((?P<list>{_LIST})\)"
_LIST_OF_ROWS = rf"{_ROW}(?:, ?{_ROW})*{_DOTS}{_ROW}(?:, ?{_ROW})*"


def with_slices(text: str) -> str:
    """The text, with each list that has dots shortened to a slice. Raises SpecError."""
    if "..." not in text:  # Most specs have no such list, and its patterns are slow to compile.
        return text
    text = re.sub(_BRACKETED_LIST, r"\g<list>", text)
    text = re.sub(_LIST_OF_ROWS, lambda found: _slices_of_rows(found[0]), text)
    return re.sub(_LIST, lambda found: _slice_text(*_around_dots(found[0], _ELEMENT)), text)


def _around_dots(text: str, item: str) -> tuple[list[str], list[str]]:
    before, _, after = text.partition("...")
    return re.findall(item, before), re.findall(item, after)


def _slices_of_rows(text: str) -> str:
    before, after = (
        [re.findall(_ELEMENT, row) for row in rows] for rows in _around_dots(text, _ROW)
    )
    if len(set(map(len, before + after))) > 1:
        raise SpecError("each pair in the list must have the same names")
    columns = zip(zip(*before, strict=True), zip(*after, strict=True), strict=True)
    return f"({', '.join(_slice_text(*column) for column in columns)})"


def _slice_text(before: Sequence[str], after: Sequence[str]) -> str:
    words = [[_word(item) for item in side] for side in (before, after)]
    changing = changing_subscripts(*words)
    firsts, lasts = (item.partition("_")[2] for item in (before[0], after[-1]))
    pairs = enumerate(zip(_subscript_texts(firsts), _subscript_texts(lasts), strict=True))
    at = (f"{first}...{last}" if place in changing else first for place, (first, last) in pairs)
    return f"{words[0][0].text}_{{{','.join(at)}}}"


def _word(text: str) -> Word:
    word = parse_formulas(text, as_written)[0].atom
    assert isinstance(word, Word)
    return word


def _subscript_texts(text: str) -> list[str]:
    inside = text[1:-1] if text.startswith("{") else text
    return re.split(r",(?![^{(]*[})])", inside)


def counts_down(first: Formula, last: Formula) -> bool:
    """Whether subscripts go from high to low, as from N to 1."""
    distance = (last - first).constant
    return distance < 0 if distance is not None else last.constant is not None


def changing_subscripts(before: Sequence[Word], after: Sequence[Word]) -> list[int]:
    """Which subscripts change along a list. Raises SpecError unless they count up by one."""
    usage = SpecError("the subscripts must count up by one, as in A_1, A_2, ..., A_N")
    first, last = before[0], after[-1]
    if any((word.text, len(word.at)) != (first.text, len(first.at)) for word in (*before, *after)):
        raise usage
    changing = [place for place, at in enumerate(first.at) if at != last.at[place]]
    if not changing:
        raise usage
    for place in changing:
        # In A_{p_1}, ..., A_{p_N} it is the subscript of p that counts.
        is_nested = any(isinstance(atom, Word) and atom.at for atom in first.at[place].atoms())
        if is_nested or counts_down(first.at[place], last.at[place]):
            raise usage
    for one, other in (*pairwise(before), *pairwise(after)):
        following = list(one.at)
        following[changing[-1]] += 1
        if tuple(following) != other.at:
            raise usage
    return changing


def slices_in(formulas: Sequence[Formula]) -> list[Call]:
    atoms = (atom for formula in formulas for atom in formula.atoms())
    return list(dict.fromkeys(a for a in atoms if isinstance(a, Call) and a.function == SLICE))


def indexed(formulas: Sequence[Formula]) -> tuple[list[Formula], list[Formula]]:
    """The formulas with an index in place of each slice, and the conditions on those indices.

    Each condition is a formula that is at least 0 within its slice.
    """
    calls = (a for formula in formulas for a in formula.atoms() if isinstance(a, Call))
    if any(call.function in SUMS and slices_in(call.arguments) for call in calls):
        raise SpecError("a sum cannot be over a part of an array: a --validator can check it")
    conditions = []
    for number, part in enumerate(slices_in(formulas)):
        index, (first, last) = Formula.of(Word(INDEX + "'" * number)), part.arguments
        formulas = [formula.replaced(part, index) for formula in formulas]
        conditions += [index - first, last - index]
    return list(formulas), conditions
