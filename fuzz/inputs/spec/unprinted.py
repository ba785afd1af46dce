"""Counts that the input leaves out, as in `T is not printed`.

The first loop that such a name counts goes on until something ends it. Rows and cases end at a
sentinel, which is a line of literals such as `0 0`, or else at the end of the input. The items of
one line end with that line.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fuzz.inputs.formula import Axis, Formula, Name, Type, as_code
from fuzz.inputs.shape import Block, Repeat, RowPart, Shape, TableBlock, is_number
from fuzz.inputs.spec.model import Condition, Origin, Relation, Sign, SpecError


class _Loop(NamedTuple):
    """A loop of the layout, with what it takes to find its end."""

    axis: Axis
    leading: list[Name]
    """The single values with which each turn starts."""
    sentinel: list[Name]
    """The literals that come straight after its last turn."""
    has_clear_end: bool


def unprinted_in(constraints: Iterable[str]) -> set[str]:
    """The stems that these lines call not printed. The layout cannot be read without them."""
    found = (re.fullmatch(r"(.+) (?:is|are) not printed\.?", line) for line in constraints)
    subjects = (name for each in found if each for name in each[1].split(","))
    return {name.partition("_")[0].strip(" $") for name in subjects}


def sentinel_in(following: Shape) -> list[Name]:
    """The literals of the first of these blocks, if that is one line of nothing else."""
    block = following[0] if following else None
    if not isinstance(block, TableBlock) or block.axis:
        return []
    return _literals(block.forms[0].parts)


def _literals(parts: Sequence[RowPart]) -> list[Name]:
    names = [part.names[0] for part in parts]
    return names if all(name.is_literal for name in names) else []


def _leading(block: Block) -> list[Name]:
    if isinstance(block, Repeat):
        return _leading(block.body[0]) if block.body else []
    names = []
    for part in () if block.kind else block.forms[0].parts:
        if part.axis:
            break
        names.append(part.names[0])
    return names


def _loops(shape: Shape, is_whole_input: bool) -> Iterator[_Loop]:
    """All the loops, in the order in which they start."""
    for place, block in enumerate(shape, 1):
        if block.axis:
            sentinel, is_last = sentinel_in(shape[place:]), is_whole_input and place == len(shape)
            yield _Loop(block.axis, _leading(block), sentinel, is_last or bool(sentinel))
        if isinstance(block, Repeat):
            yield from _loops(block.body, is_whole_input=False)
            continue
        for form in block.forms:
            for column, part in enumerate(form.parts, 1):
                if part.axis:
                    rest = form.parts[column:]
                    is_last = not any(each.axis for each in rest)
                    yield _Loop(part.axis, list(part.names), _literals(rest), is_last)
            yield from _loops(form.more_lines, is_whole_input=False)


def rules_of_unprinted(count: Name, shape: Shape, origin: Origin) -> list[Condition]:
    """The rule that no turn looks like the sentinel. Raises SpecError if the loop has no end."""
    loops = _loops(shape, is_whole_input=True)
    loop = next((each for each in loops if count in each.axis.length.names()), None)
    if not loop or (loop.axis.length - count).constant is None:
        raise SpecError(
            f"{count.text} must count rows, cases or items, as the N of A_1 ... A_N does"
        )
    if not loop.has_clear_end:
        raise SpecError(
            f"nothing shows where the {count.text} items end: "
            "they must come last, or before a line of literals such as 0 0"
        )
    if not loop.sentinel or len(loop.leading) < len(loop.sentinel):
        return []
    differences = []
    for name, literal in zip(loop.leading, loop.sentinel, strict=False):
        token = literal.text.encode()
        if name.type in (Type.TEXT, Type.WORD):
            value = as_code(token)
        elif is_number(token):
            value = int(token) * 10**name.places
        else:
            return []  # No number looks like this word.
        differences.append(Relation(Formula.of(name) - value, Sign.NONZERO))
    first, *others = differences
    return [Condition(origin, loop.leading[0].axis, first, tuple(others))]
