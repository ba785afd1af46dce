"""Make the items of a line from what a sentence says of its values, and name the unnamed ones."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from fuzz.inputs.spec.wording.facts import CASE, MoreValues, Sort
from fuzz.inputs.spec.wording.tokens import RUN
from fuzz.inputs.statements.layout_model import Item, LayoutDoubt, Loop, stem_of

# Values with no names that still get a name each. More of them are taken for an array.
_MOST_UNNAMED = 4
# Values of a line whose names may have been missed. More of them are an array, or no list at all.
_MOST_LISTED = 8


class Place(NamedTuple):
    """Where in the layout the values go."""

    rows: Loop | None
    """The rows that the line is one of, if any."""
    is_first: bool
    """The line has no items yet."""
    lengths: list[str]
    """Those of the earlier arrays."""
    counts: list[str]
    """The first single value that counts nothing yet, if any."""

    @property
    def is_in_rows(self) -> bool:
        return bool(self.rows and self.rows.unit != CASE)


def _ends_of_run(first: str, last: str) -> tuple[str, str]:
    """Of two subscripts, the one that changes counts. That is mostly the last."""
    firsts, lasts = ([each.strip() for each in end.split(",")] for end in (first, last))
    at = 0 if firsts[1:] == lasts[1:] and firsts[0].isdigit() else -1
    return firsts[at], lasts[at]


class ItemMaker:
    def __init__(self, doubts: Container[LayoutDoubt]) -> None:
        self._doubts = doubts
        self.made_up: list[Item] = []
        """Those that stand in for names which were not found."""
        self._unnamed = 0
        self._given_names: set[str] = set()

    def items(self, values: MoreValues, place: Place) -> Iterator[Item]:
        count, names, sort = values.count, values.names, values.sort
        is_few = count.isdigit() and int(count) <= max(len(names), _MOST_UNNAMED)
        is_spaced = LayoutDoubt.SPACED_LETTERS in self._doubts  # Each may have its own letters.
        if (
            not names
            and (is_few or not count)
            and (sort is not Sort.CHARACTER or count in ("", "1") or is_spaced)
        ):
            for _ in range(int(count or 1)):
                length = "1" if sort is Sort.CHARACTER else ""
                yield Item(self._new_name(place, sort), sort, length=length, is_unnamed=True)
            return
        for name in names or ("",):
            if run := RUN.fullmatch(name):
                first, last = _ends_of_run(run[2], run[3])
                if first == "1" and len(names) == 1 and count.isalpha() and last.isalpha():
                    last = count  # "m integers b_1, ..., b_n" is a common slip.
                is_one_word = sort is Sort.STRING and count == "1" and not place.is_in_rows
                yield self._array(
                    place, run[1], Sort.CHARACTER if is_one_word else sort, first, last
                )
            elif len(names) < 2 and count and count != "1" and not (is_few and name):
                array = self._array(
                    place, stem_of(name) or self._new_name(place, sort, count), sort, "1", count
                )
                array.is_unnamed = not name
                yield array
            elif len(names) == 1 and (length := self._length_of_item(place, name)):
                yield self._array(place, stem_of(name), sort, "1", length)
            else:
                # Rows that hold p_{i+1} make a column, as those that hold p_i do.
                in_row = re.sub(r"_\{i ?[-+] ?1\}$", "_i", name)
                yield Item(in_row, sort, length="1" if sort is Sort.CHARACTER else "")
        lacking = int(count) - len(names) if count.isdigit() and int(count) <= _MOST_LISTED else 0
        is_list = names and (is_few or names[1:]) and not any(map(RUN.fullmatch, names))
        if lacking > 0 and is_list and LayoutDoubt.MISSING_NAMES in self._doubts:
            for _ in range(lacking):
                self.made_up.append(Item(self._new_name(place, sort), sort, is_unnamed=True))
                yield self.made_up[-1]

    def _length_of_item(self, place: Place, name: str) -> str:
        """The length of the array that one item's name stands for, if it does."""
        subscript = r"_\{i, ?j\}" if place.is_in_rows else "_i"
        if LayoutDoubt.ITEM_FOR_ARRAY not in self._doubts or not re.search(subscript, name):
            return ""
        lengths, counts = place.lengths, place.counts
        return next(iter(counts + lengths if place.is_in_rows else lengths + counts), "")

    def _array(self, place: Place, stem: str, sort: Sort, first: str, last: str) -> Item:
        if sort is Sort.CHARACTER and LayoutDoubt.SPACED_LETTERS in self._doubts:
            return Item(stem, sort, (first, last), length="1")
        is_word = sort is Sort.CHARACTER or LayoutDoubt.JOINED_DIGITS in self._doubts
        if is_word:
            return Item(stem, Sort.STRING, length=last if first == "1" else f"{last} + 1 - {first}")
        is_in_rows = place.rows and place.rows.count == last
        if is_in_rows and LayoutDoubt.ONE_PER_LINE in self._doubts:
            return Item(stem, sort)
        return Item(stem, sort, (first, last))

    def _new_name(self, place: Place, sort: Sort, count: str = "") -> str:
        """A name for an unnamed value. It has several letters, as few statements' names do."""
        if place.is_in_rows and place.is_first:
            name = "grid" if count else "row" if sort is Sort.STRING else ""
            if name and name not in self._given_names:
                self._given_names.add(name)
                return name
        stem = "text" if sort in (Sort.STRING, Sort.CHARACTER) else "value"
        self._unnamed += 1
        return stem + "abcdefghijklmnopqrstuvwxyz"[(self._unnamed - 1) % 26].upper()
