"""Settle what the sentences leave open of a layout, once they have all been read."""

import re
from collections.abc import Container
from itertools import pairwise

from fuzz.inputs.spec.wording.facts import CASE, Sort
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.layout_model import (
    InputLine,
    Item,
    LayoutDoubt,
    Loop,
    UnclearLayout,
    stem_of,
)


def join_counted_arrays(root: Loop) -> None:
    """An array whose length is given in each of some rows belongs to those rows."""
    for loop in (root, *root.loops()):
        _join_in(loop, root)


def _join_in(loop: Loop, root: Loop) -> None:
    for rows, line in pairwise([*loop.body]):
        if not isinstance(rows, Loop) or len(rows.body) != 1 or rows.unit == CASE:
            continue
        row = rows.body[0]
        if isinstance(row, InputLine) and isinstance(line, InputLine) and line.items:
            ends = line.items[0].ends
            lengths = {stem for stem, _ in NAME.findall(ends[1] if ends else "")}
            if lengths & {stem_of(item.name) for item in row.items if not item.ends}:
                row.items += line.items
                loop.body.remove(line)
    stems = {stem_of(item.name) for item in root.items() if not item.ends}
    for row in (part for part in loop.body if isinstance(part, InputLine) and part.items):
        first = row.items[0]
        length = first.ends[1] if first.ends else ""
        is_own = re.fullmatch("[A-Za-z]_i", length) and loop is not root
        if is_own and length[0] not in {*stems, *(x.name for x in root.items())}:
            row.items.insert(0, Item(length, Sort.INTEGER))


def settle_missing_count(root: Loop, doubts: Container[LayoutDoubt]) -> None:
    """In "a line has one integer. Then n lines follow", that integer must be n."""
    items = list(root.items())
    counts = {loop.count for loop in root.loops()} | {x.ends[1] for x in items if x.ends}
    missing = {x for x in counts if x.isalpha()} - {stem_of(item.name) for item in items}
    lines = (part for part in root.body if isinstance(part, InputLine))
    unnamed = [x for line in lines for x in line.items if x.is_unnamed and not x.ends]
    if len(missing) == len(unnamed) == 1 and unnamed[0].sort is not Sort.STRING:
        unnamed[0].name, unnamed[0].is_unnamed = missing.pop(), False
        return
    for loop in (root, *root.loops()):
        for place, rows in enumerate(loop.body):
            is_uncounted = isinstance(rows, Loop) and {rows.count} == missing
            if is_uncounted and LayoutDoubt.UNSAID_COUNT in doubts:
                loop.body.insert(place, InputLine([Item(missing.pop(), Sort.INTEGER)]))
                return


def settle_unsaid_cases(root: Loop, doubts: Container[LayoutDoubt]) -> None:
    """Where no sentence speaks of cases, a count that is not called t mostly counts rows.

    Raises UnclearLayout if cases of several lines would be counted by one of several values.
    """
    cases = next((loop for loop in root.loops() if loop.unit == CASE), None)
    if not cases or cases.count in ("t", "T") or LayoutDoubt.UNSAID_CASES not in doubts:
        return
    if len(cases.body) == 1 and isinstance(cases.body[0], InputLine):
        cases.unit = ""
    elif len(list(root.items())) > len(list(cases.items())) + 1:
        raise UnclearLayout


def turn_last_list(root: Loop, doubts: Container[LayoutDoubt]) -> None:
    """Statements often say "n integers" of a column, and "n lines" of a line."""
    loop = next((each for each in root.loops() if each.unit == CASE), root)
    last = loop.body[-1] if loop.body else None
    line = last.body[0] if isinstance(last, Loop) and len(last.body) == 1 else last
    if not isinstance(line, InputLine) or not line.items or line.key:
        return
    if line.items[1:]:
        if last is line and LayoutDoubt.TURNED_LIST in doubts:
            loop.body[-1:] = [InputLine([item]) for item in line.items]
        return
    (item,) = line.items
    if isinstance(last, Loop) and not item.ends and LayoutDoubt.TURNED_LIST in doubts:
        item.name, item.ends = stem_of(item.name), ("1", last.count)
        loop.body[-1] = line
    elif last is line and item.ends and item.ends[0] == "1" and LayoutDoubt.TURNED_LIST in doubts:
        loop.body[-1], item.ends = Loop(item.ends[1], body=[line]), None
