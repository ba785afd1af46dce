"""Guess what a maze takes for granted: one start and one goal, on free cells, and outer walls."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fuzz.inputs.formula import Name, Type
from fuzz.inputs.spec.values import Values
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.legends import meaning, walls_and_free
from fuzz.inputs.statements.sampled_spec import SampledSpec
from fuzz.model.files import as_text

# Values of a grid. One with more holds text or amounts, and is no maze.
_MOST_KINDS = 10
_RULE_ON_A_CELL = re.compile(r"!= '|_\{1, ?1\}")
_Cells = Sequence[Sequence[str]]


class _Grid(NamedTuple):
    name: Name
    values: set[str]
    samples: list[_Cells]
    """One for each test case."""
    sides: list[Name]
    """Its height and its width, as far as the input gives them."""


def grid_rules(sampled: SampledSpec, hints: Hints) -> Iterator[str]:
    for grid in filter(None, (_grid(name, sampled) for name in sampled.spec.names if name.line)):
        stated = "\n".join(x.origin.text for x in sampled.spec.rules if grid.name in x.names)
        if " has " not in stated:
            yield from _marks(grid, hints)
        if len(grid.sides) == 2 and not _RULE_ON_A_CELL.search(stated):
            walls = walls_and_free(grid.values, hints.premises())[0] or {"#"} & grid.values
            yield from _walls(grid, min(walls), hints) if len(walls) == 1 else ()


def _grid(name: Name, sampled: SampledSpec) -> _Grid | None:
    """Rows of letters, or a matrix of letters or integers."""
    if name.length and name.indices:
        values = set(as_text(name.alphabet or b""))
    elif name.type is Type.INTEGER and len(name.indices) == 2:
        low, high = sampled.ranges[name]  # Among amounts, only the least may be a code.
        values = set(map(str, range(low, (high if high - low < _MOST_KINDS else low) + 1)))
    else:
        return None
    samples = [cells for sample in sampled.samples for cells in _cells(name, sample)]
    sides = [x for axis in name.indices if isinstance(x := axis.length.atom, Name)]
    if len(name.indices) == 1:
        sides += sampled.widths_of(name)
    is_filled = samples and all(cells and all(cells) for cells in samples)
    return _Grid(name, values, samples, sides) if is_filled and len(values) <= _MOST_KINDS else None


def _cells(name: Name, sample: Values) -> list[_Cells]:
    items = [as_text(x) if name.length else str(x) for x in sample.columns[name]]
    rows: _Cells = items
    down = name.indices[0]
    if name.axis is not down:
        rows = [items[start:stop] for start, stop in sample.spans(name.axis, down)]
    return [rows[start:stop] for start, stop in sample.spans(down, down.path[-2])]


def _marks(grid: _Grid, hints: Hints) -> Iterator[str]:
    """A value that each sample has once is mostly the start or the goal."""
    counts = {x: {sum(row.count(x) for row in each) for each in grid.samples} for x in grid.values}
    once, twice = ({x for x in grid.values if counts[x] == {times}} for times in (1, 2))
    is_pattern = len(grid.values) < 3 and "S" not in grid.values
    if is_pattern or not once | twice:
        return
    letters = set(re.findall("[A-Za-z@$]", "".join(grid.values)))
    places = meaning("marked_place", grid.values, hints.premises())
    has_a_start = "S" in letters or hints.has(Topic.START) or hints.found("marked_place")
    # Where signs are the ground and the walls, each letter stands for something special.
    if letters != grid.values and has_a_start and not hints.found("several_pieces"):
        places |= letters
    pairs = twice & letters & meaning("two_pieces", grid.values, hints.premises())
    yield from (f"{grid.name.text} has exactly 1 '{mark}'" for mark in sorted(once & places))
    yield from (f"{grid.name.text} has exactly 2 '{mark}'" for mark in sorted(pairs))


def _walls(grid: _Grid, wall: str, hints: Hints) -> Iterator[str]:
    """The border may be said to be a wall. Nobody starts or ends a walk inside of one."""
    name, (height, width) = grid.name.text, (side.text for side in grid.sides)
    shown = f"'{wall}'" if grid.name.length else wall
    borders = ([*x[0], *x[-1], *(row[at] for row in x for at in (0, -1))] for x in grid.samples)
    if all(set(each) == {wall} for each in borders) and hints.found("outer_wall"):
        for cells in ("1,j", f"{height},j", "i,1", f"i,{width}"):
            yield f"{name}_{{{cells}}} = {shown}"
    elif hints.is_informal and hints.found("walk_from_corner"):
        yield f"{name}_{{1,1}} != {shown}"
        if hints.found("walk_to_corner"):
            yield f"{name}_{{{height},{width}}} != {shown}"
