"""Guess that the ends of a range, and the corners of a rectangle, come in order."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

# Two stems in lower case, with a space between them. A second l has become ll.
_NAMES_OF_ENDS = re.compile(r"l r|ll rr|min(\w*) max\1|lo hi|low high|left right")
# Beside up and down, l and r may as well be two margins or two numbers of steps.
_DIRECTIONS = set("udlr")


def ordered_ends(row: list[Name], sampled: SampledSpec, hints: Hints) -> Iterator[str]:
    are_directions = {stem_of_name(name).lower() for name in row} >= _DIRECTIONS
    for left, right in pairwise(row):
        (low, high), (least, most) = sampled.ranges[left], sampled.ranges[right]
        if sampled.are_related(left, right) or low > least or high > most:
            continue
        if left.text.partition("_")[2] != right.text.partition("_")[2]:  # l_2 and r_1
            continue
        stems = f"{stem_of_name(left)} {stem_of_name(right)}"
        is_alike = (low, high) == (least, most)
        if not is_alike and {left, right} & sampled.counts:
            continue
        is_named = is_alike and _NAMES_OF_ENDS.fullmatch(stems.lower()) and not are_directions
        is_pair = is_alike and hints.is_informal and (len(row) == 2 or stems == "x y")
        is_range = (is_named or is_pair) and Topic.INTERVAL in hints.topics_of_line(
            stem_of_name(left)
        )
        if is_range or (hints.is_informal and (is_named or hints.are_ends(left.text, right.text))):
            yield f"{shown_name(left)} <= {shown_name(right)}"


def ordered_corners(row: list[Name], sampled: SampledSpec, hints: Hints) -> Iterator[str]:
    """They come in the order that the samples show, as y may grow upwards or downwards."""
    for low, high in sides_of_rectangle(row, hints):
        if not sampled.are_related(low, high):
            ends = (low, high) if sampled.is_at_most(low, high) else (high, low)
            yield " <= ".join(map(shown_name, ends))


def sides_of_rectangle(row: list[Name], hints: Hints) -> list[tuple[Name, Name]]:
    """The two x and the two y of a row that gives a rectangle by its corners, or nothing."""
    if len(row) < 4 or not hints.has(Topic.CORNERS):
        return []
    by_name = {_plain(name.text): name for name in row}
    points = [
        (by_name[x], by_name[y])
        for x, y in dict.fromkeys(tuple(map(_plain, point)) for point in hints.found("corner"))
        if x in by_name and y in by_name
    ]
    axes = [[name for name in row if axis in name.text.lower()] for axis in "xy"]
    if len(points) == 2:
        axes = [list(each) for each in zip(*points, strict=True)]
    elif not hints.found("two_corners", stem_of_name(row[0])):
        axes = [
            [x for x in each if re.fullmatch(r"(?i)[xy]+[12]", _plain(x.text))] for each in axes
        ]
    elif not any(axes) and len(row) == 4:
        axes = [row[::2], row[1::2]]
    return [(each[0], each[1]) for each in axes] if all(len(each) == 2 for each in axes) else []


def _plain(name: str) -> str:
    return re.sub(r"_\{?i\}?$|[_{} ]", "", name)
