"""Guess that a value is an index, by its name, its place in a row and the words about it.

`numbering` is surer, but needs a statement that names the things which are numbered.
"""

from itertools import pairwise

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name, written_stem

# A value that no sample has above this may be a code, such as a query's kind, and not an index.
_MOST_CODE = 3
_NAMES_OF_INDICES = "lruvxyst"


def size_of_index(name: Name, sampled: SampledSpec, hints: Hints) -> Name | None:
    """The size that bounds this value, if the words make it an index and the samples agree."""
    stem, row = stem_of_name(name), sampled.row_of(name)
    topics = hints.topics_of(stem)
    if is_cell(name, sampled, hints) and (side := _side_of_grid(name, sampled)):
        return side
    is_first_of_many = len(row) > 2 and name is row[0] and stem in "st" and bool(name.indices)
    # A second value that is called x has become xx.
    is_usual_name = stem[0].lower() in _NAMES_OF_INDICES and len(set(stem)) == 1
    is_usual_name &= not is_first_of_many
    may_be_code = max(sampled.seen(name), default=0) <= _MOST_CODE and not is_usual_name
    may_be_code &= row != [name] or Topic.INDEX not in hints.topics_of_line(stem)
    may_be_code &= len(row) != 2 or Topic.INTERVAL not in hints.topics_of_line(stem)
    may_be_code &= not hints.numbers_a_thing(stem)
    is_index = ends_a_range(name, sampled, hints) or bool(
        topics & {Topic.INDEX, Topic.INTERVAL, Topic.CELL}
    )
    is_end = ends_an_edge(name, sampled, hints)
    return sampled.size_for(name) if is_end or (is_index and not may_be_code) else None


def ends_an_edge(name: Name, sampled: SampledSpec, hints: Hints) -> bool:
    stem = stem_of_name(name)
    row = sampled.row_of(name)
    is_in_place = len(row) > 1 and name in row[:2] if name.indices else stem[0] in "stST"
    return is_in_place and Topic.EDGE in hints.topics_of(stem)


def ends_a_range(name: Name, sampled: SampledSpec, hints: Hints) -> bool:
    row = sampled.row_of(name)
    if len(row) == 2 and Topic.INTERVAL in hints.topics_of_line(stem_of_name(name)):
        return True
    if any(name in pair and hints.are_ends(*map(written_stem, pair)) for pair in pairwise(row)):
        return True
    return written_stem(name).lower() in {"l", "r"} <= {written_stem(x).lower() for x in row}


def is_cell(name: Name, sampled: SampledSpec, hints: Hints) -> bool:
    """Whether it seems to be a row or a column, by the words or by its name."""
    stem, stems = stem_of_name(name), "".join(map(stem_of_name, sampled.row_of(name)))
    topics = hints.topics_of_line(stem)
    if Topic.EDGE in topics:
        return False
    is_point = (
        stems.lower() == "xy" and bool(name.indices) and not topics & {Topic.INDEX, Topic.INTERVAL}
    )
    return Topic.CELL in hints.topics_of(stem) or (is_point and not hints.has(Topic.EDGE))


def _side_of_grid(name: Name, sampled: SampledSpec) -> Name | None:
    """Of x and y, or of a row of two values, the first lies within the grid's first size."""
    stem, row = stem_of_name(name).lower().rstrip("0123456789"), sampled.row_of(name)
    stem = stem[0] if stem in ("xx", "yy") else stem  # A second x has become xx.
    own_counts = name.axis.length.names()
    sides = [x for x in sampled.single_values(name) if x not in own_counts and x not in row][:2]
    if "".join(each.text for each in row).lower() == "nmxy":  # The grid's size is beside them.
        sides = row[:2]
    is_column = stem == "y" or (stem != "x" and row[1:] == [name])
    if not sides or not (stem in "xy" or len(row) == 2):
        return None
    side = sides[-1] if is_column else sides[0]
    return side if sampled.is_at_most(name, side) else None
