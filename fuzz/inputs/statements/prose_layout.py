"""Build an input's layout from what its sentences say of lines and values.

Prose leaves some things open, such as whether letters have spaces between them. Each `LayoutDoubt`
is the less usual answer to one such question. `layout_search` tries each against the samples.
"""

import re
from collections.abc import Container, Iterator

from fuzz.inputs.spec.wording.facts import (
    CASE,
    CountsCases,
    EachRow,
    LayoutFact,
    Line,
    MoreValues,
    RowKind,
    Rows,
    Sort,
)
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.layout_items import ItemMaker, Place
from fuzz.inputs.statements.layout_model import (
    InputLine,
    Item,
    LayoutDoubt,
    Loop,
    UnclearLayout,
    stem_of,
)
from fuzz.inputs.statements.layout_repairs import (
    join_counted_arrays,
    settle_missing_count,
    settle_unsaid_cases,
    turn_last_list,
)

_NO_VALUES = ("i", "j", "min", "max", "in", "sum", "sumall")
_UNSAID_WIDTHS = {
    LayoutDoubt.ONE_VALUE_IN_ROWS: 1,
    LayoutDoubt.TWO_VALUES_IN_ROWS: 2,
    LayoutDoubt.THREE_VALUES_IN_ROWS: 3,
}


class ProseLayout:
    """Takes the facts in the order of the text. Raises UnclearLayout."""

    def __init__(self, doubts: Container[LayoutDoubt]) -> None:
        self.root = Loop("1")
        self.line = InputLine()
        """The line that values are added to."""
        self.latest: list[Item] = []
        """The items of the last `MoreValues`."""
        self.lengths: set[str] = set()
        """The names of strings' lengths, which no unnamed value may take."""
        self.has_unsaid_rows = False
        self.first_lines = 0
        """How many lines have been called the first."""
        self.kind_names: set[str] = set()
        """The names that the statement may have for the number that starts each kind of query."""
        self.has_left_out_values = False
        """Values with no names have been left out of the current sentence."""
        self._maker = ItemMaker(doubts)
        self._named_by_bounds: list[Item] = []
        self._is_new_sentence = True
        self._doubts = doubts
        self._open = [self.root]
        """The loops that the next line lies in, from the outside in."""
        self._rows: Loop | None = None
        self._case_count = ""
        self._place: LayoutFact | None = Line()
        """Where the next values go, unless they go on with the current line."""

    def add(self, fact: LayoutFact) -> None:
        match fact:
            case CountsCases(name):
                single = [x for x in self.line.items if not x.ends and name in ("", x.name)]
                if single and not self._case_count and len(self._open) == 1:
                    is_first = self._doubted(LayoutDoubt.EARLIER_COUNT)
                    self._case_count = single[0 if is_first else -1].name
            case Rows():
                self._announce(fact)
            case MoreValues(names=()) if self._doubted(LayoutDoubt.ONLY_NAMED_VALUES):
                self.has_left_out_values = True
            case MoreValues():
                self._add_values(fact)
                self._is_new_sentence = False
            case RowKind(key) if not self._doubted(LayoutDoubt.STRAY_VALUES):
                self._add_kind(key)
            case Line() | EachRow():
                self._place = fact
                self.first_lines += isinstance(fact, Line) and fact.is_first

    def add_condition(self, guard: str) -> None:
        """Take "if t = 2" for the start of a kind of query, if it is one."""
        if not (found := re.fullmatch(r"(\w+) = '?([^' ]+)'?", guard)):
            return
        name, key = found.groups()
        only = self.line.items[0].name if len(self.line.items) == 1 else ""
        if self._rows and self._rows.body == [self.line] and stem_of(only) == stem_of(name):
            self.kind_names.add(stem_of(name))
        is_new = stem_of(name) in self.kind_names and key != self.line.key
        if is_new and self._doubted(LayoutDoubt.KINDS_BY_CONDITION):
            self._add_kind(key)

    def end_sentence(self) -> None:
        """A line that a sentence speaks of, but gives no values, adds nothing."""
        is_unsaid = isinstance(self._place, Line) and bool(self.root.body)
        if is_unsaid and self._doubted(LayoutDoubt.ONE_VALUE_IN_LINE):
            self._add_values(MoreValues(count="1"))
        elif is_unsaid and self._doubted(LayoutDoubt.ARRAY_IN_LINE):
            lengths = [item.ends[1] for item in self.root.items() if item.ends]
            for count in [*self._free_counts(), *lengths[-1:]][:1]:
                self._add_values(MoreValues(count=count))
        if isinstance(self._place, Line) and self._place.unit == CASE:
            self._enter(self._place)
        if self.root.body:
            self._place = EachRow() if self._rows and not self._rows.body else None
        self._is_new_sentence, self.has_left_out_values = True, False
        if not self._case_count and self._doubted(LayoutDoubt.UNSAID_CASES):
            self.add(CountsCases())

    def name_values(self, formula: str) -> None:
        """Give unnamed values the new names in a formula, as in "n integers (a_i < 9)"."""
        known = {stem_of(item.name) for item in self.root.items() if not item.is_unnamed}
        if any(item.is_unnamed and item.sort is Sort.STRING for item in self.line.items[:1]):
            known |= self.lengths
        is_bound = re.match(r"-?\d\S* <", formula)
        are_rows_empty = is_bound and self._rows and not self._rows.body
        for found in NAME.finditer(formula):
            item = next((item for item in self.line.items if item.is_unnamed), None)
            item = item or (self._unnamed_array() if found[2] else None)
            if item and (item.ends or found[1] == "a") and found[2] and self._is_new_sentence:
                # Bounds that stand apart from their arrays name them in the order of the input.
                item = next(x for x in self.root.items() if x is item or (x.is_unnamed and x.ends))
            if item and item.sort is Sort.STRING and is_bound and "|" not in formula:
                others = [x for x in self.root.items() if x.is_unnamed and x is not item]
                item = others[0] if len(others) == 1 else None  # A string has no such bound.
            is_new = found[1] not in known and found[1] not in _NO_VALUES
            is_new &= not (len(found[1]) == 2 and set(found[1]) <= known)  # nm is a product.
            # Statements mix n and N, and neither is an array.
            is_new &= not (item and item.ends and not found[2] and found[1].swapcase() in known)
            if are_rows_empty and is_new and not item:
                self._add_values(MoreValues(names=(found[0],)))
                known.add(found[1])
            elif item and is_new:
                if item.name == self._case_count:
                    self._case_count = found[0]
                item.name, item.is_unnamed = found[1] if item.ends else found[0], False
                self._named_by_bounds.append(item)
                known.add(found[1])

    def doubtfully_named(self) -> Iterator[Item]:
        """Those that got a bound's name, which may as well be that of a value beside them."""
        parts = (part for loop in (self.root, *self.root.loops()) for part in loop.body)
        for line in (part for part in parts if isinstance(part, InputLine)):
            kinds = {(item.sort, bool(item.ends)) for item in line.items if item.is_unnamed}
            named = (item for item in line.items if item in self._named_by_bounds)
            yield from (item for item in named if (item.sort, bool(item.ends)) in kinds)

    def with_missed_names(self) -> list[Item]:
        """Those whose names their sentence seems to give, though none were found there."""
        return self._maker.made_up

    def _unnamed_array(self) -> Item | None:
        """The input's one unnamed value, if that is an array."""
        unnamed = [item for item in self.root.items() if item.is_unnamed]
        return unnamed[0] if len(unnamed) == 1 and unnamed[0].ends else None

    def finish(self) -> None:
        """Settle the rows whose values no sentence gave, and note those that none named."""
        if self._rows and self._rows.body == [self.line] and not self.line.key:
            items = self.line.items
            self.has_unsaid_rows = all(x.is_unnamed or x in self._named_by_bounds for x in items)
        for loop in (self.root, *self.root.loops()):
            for rows in [part for part in loop.body if isinstance(part, Loop) and not part.body]:
                if (width := self._unsaid_width(rows)) and not rows.count.isdigit():
                    rows.body.append(InputLine(self._items(MoreValues(count=width))))
                    self.has_unsaid_rows = True
                else:
                    loop.body.remove(rows)
        join_counted_arrays(self.root)
        if not any(self.root.items()) and self._doubted(LayoutDoubt.ONE_VALUE_IN_LINE):
            self._place = Line()
            self._add_values(MoreValues(count="1"))
        settle_unsaid_cases(self.root, self._doubts)
        settle_missing_count(self.root, self._doubts)
        turn_last_list(self.root, self._doubts)

    def _unsaid_width(self, rows: Loop) -> str:
        """The number of values in rows of which no sentence gives any, if they have some."""
        if self._doubted(LayoutDoubt.ARRAY_IN_LINE):
            return next((name for name in self._free_counts() if name != rows.count), rows.count)
        return next((str(_UNSAID_WIDTHS[x]) for x in _UNSAID_WIDTHS if self._doubted(x)), "")

    def _doubted(self, doubt: LayoutDoubt) -> bool:
        return doubt in self._doubts

    def _announce(self, rows: Rows) -> None:
        self._place = EachRow()
        if self._rows and self._rows.unit == CASE and rows.count == self._case_count:
            return
        is_empty = self._rows and not any(self._rows.items())
        if (
            self._rows
            and self._rows.count == rows.count
            and (is_empty or self._doubted(LayoutDoubt.SAME_ROWS) != self._is_being_named())
        ):
            return  # "n lines follow. Each of the n lines contains..."
        if rows.count == self._case_count and len(self._open) == 1:
            self._enter(Line(CASE))
            self._rows = self._open[-1]
            return
        self._enter(Line(rows.unit, is_first=rows.count.isdigit() and rows.unit != CASE))
        self._rows = Loop(rows.count)
        self._open[-1].body.append(self._rows)

    def _is_being_named(self) -> bool:
        return self._has_unnamed() and not self._is_new_sentence

    def _has_unnamed(self) -> bool:
        return bool(self._rows and self.line in self._rows.body) and all(
            item.is_unnamed for item in self.line.items
        )

    def _enter(self, line: Line) -> None:
        """Open or close loops, so that the last open one is where this line belongs."""
        units = [loop.unit for loop in self._open]
        if (
            self._case_count
            and len(units) == 1
            and not self._doubted(LayoutDoubt.LINE_BEFORE_CASES)
        ):
            line = Line(CASE)
        if line.unit in units[1:]:
            del self._open[units.index(line.unit, 1) + 1 :]
        elif line.unit and line.is_first and len(self._open) == 2 and not self._free_counts():
            return  # The cases are called queries or games.
        elif line.unit == CASE:
            count = self._case_count or next(iter(self._free_counts()), "")
            if count and (self._case_count or not self._doubted(LayoutDoubt.NO_CASES)):
                self._case_count = count
                self._drop_empty_rows()
                self._open_loop(Loop(count, CASE))
        elif line.unit and (line.is_first or len(self._open) < 2):
            self._open_queries(line.unit)

    def _open_queries(self, unit: str) -> None:
        counts = self._free_counts()
        if self._rows and not any(self._rows.items()) and self._rows in self._open[-1].body:
            announced = self._rows.count
            self._drop_empty_rows()
            # In "2q lines follow", each query has two of them.
            counts = [name for name in counts if name in re.findall("[A-Za-z]+", announced)]
            counts = counts or (self._free_counts() if announced.isdigit() else [announced])
        if len(counts) > 1 and self._doubted(LayoutDoubt.EARLIER_COUNT):
            counts.pop()
        if not counts:
            return
        is_whole_input = len(list(self.root.items())) == 1
        self._open_loop(Loop(counts[-1], CASE if is_whole_input else unit))
        if is_whole_input:
            self._case_count = counts[-1]

    def _open_loop(self, loop: Loop) -> None:
        self._open[-1].body.append(loop)
        self._open.append(loop)
        self._rows = loop

    def _drop_empty_rows(self) -> None:
        body = self._open[-1].body
        if body and isinstance(body[-1], Loop) and not body[-1].body:
            body.pop()

    def _free_counts(self) -> list[str]:
        """The single values of the open loop that count nothing yet."""
        used = [loop.count for loop in self.root.loops() if loop.body]
        used += [item.ends[1] if item.ends else item.length for item in self.root.items()]
        stems = set(re.findall("[A-Za-z]+", " ".join(used)))
        lines = (part for part in self._open[-1].body if isinstance(part, InputLine))
        return [
            item.name
            for line in lines
            for item in line.items
            if not item.ends and item.name not in stems and item.sort in (Sort.INTEGER, Sort.UNSAID)
        ]

    def _add_kind(self, key: str) -> None:
        others = (x for x in self.root.loops() if x is not self._rows and x.unit != CASE)
        unsaid = [x for x in others if all(item.is_unnamed for item in x.items())]
        if unsaid and not self.line.key and self._doubted(LayoutDoubt.KINDS_IN_EARLIER_ROWS):
            self._rows = unsaid[-1]
            self._rows.body.clear()
        if self._rows and self._rows.body == [self.line] and not self.line.key:
            self.kind_names |= {stem_of(item.name) for item in self.line.items[:1]}
            self._rows.body.clear()  # Its value only gave the kind.
        if not self._rows or (any(self._rows.items()) and not self.line.key):
            self._open_queries("query")
        if not self._rows or (any(self._rows.items()) and not self.line.key):
            raise UnclearLayout
        self.line, self._place = InputLine(key=key), None
        self._rows.body.append(self.line)

    def _add_values(self, values: MoreValues) -> None:
        place, self._place = self._place, None
        if isinstance(place, EachRow) and self._doubted(LayoutDoubt.UNCOUNTED_ROWS):
            counts = self._free_counts()[:2]
            if counts and (not self._rows or self._rows.body):
                self._announce(Rows(counts[-1]))
                self._place = None
        if isinstance(place, EachRow) and not self._rows:
            place = Line()
        if not place and self._is_new_sentence and self._doubted(LayoutDoubt.STRAY_VALUES):
            return
        if not place and self._is_new_sentence and self._starts_a_line(values):
            place = Line()
        goes_on = not place and not self._is_new_sentence and not self._is_repetition(values)
        if goes_on and self._doubted(LayoutDoubt.LINE_FOR_EACH):
            place = Line()
        if isinstance(place, EachRow) and self._rows:
            if not self._rows.body or not isinstance(self._rows.body[-1], InputLine):
                self._new_line(self._rows)
            elif not self._has_unnamed():
                return  # It says again what the rows hold.
            elif not values.names:
                return
        elif isinstance(place, Line):
            self._enter(place)
            is_after_rows = self._rows and self._open[-1].body[-1:] == [self._rows]
            if (
                self._rows
                and is_after_rows
                and not self._rows.body
                and self._unsaid_width(self._rows)
            ):
                self._new_line(self._open[-1])
            elif self._rows and is_after_rows and not self._rows.body:
                # In "two lines follow. The first line contains...", they are not rows.
                is_listed = self._rows.count.isdigit() or self._doubted(LayoutDoubt.LINE_IN_ROWS)
                if is_listed:
                    self._drop_empty_rows()
                    self._rows = None
                self._new_line(self._rows or self._open[-1])
            elif self._rows and is_after_rows and self._doubted(LayoutDoubt.LINE_IN_ROWS):
                self._new_line(self._rows)
            elif not (place.is_first and self._open[-1].body == [self.line] and self._is_unnamed()):
                self._new_line(self._open[-1])
        elif not self.root.body:
            self._new_line(self.root)
        if self._is_repetition(values):
            return
        items = self._items(values)
        unnamed = self.line.items[-1] if self.line.items and self._is_unnamed() else None
        if unnamed and (unnamed.ends or unnamed.length) and len(items) == 1 and not values.count:
            if items[0].name == unnamed.length:
                raise UnclearLayout  # A string cannot be its own length.
            unnamed.name, unnamed.is_unnamed = stem_of(items[0].name), False
            return  # "n integers, the i-th of which is a_i"
        if values.names and self._is_unnamed() and (place or not values.count):
            if len(items) == len(self.line.items):  # Earlier claims on these items still hold.
                for old, item in zip(self.line.items, items, strict=True):
                    old.name, old.ends, old.is_unnamed = item.name, item.ends, False
                    old.sort = old.sort if item.sort is Sort.UNSAID else item.sort
                items = [*self.line.items]
            self.line.items.clear()  # "two integers: x and y"
        self.line.items += items
        self.latest = items
        is_listed = self._rows is not None and self._rows.count == str(len(items)) != "1"
        is_spread = values.one_per_row or (is_listed and self._doubted(LayoutDoubt.ONE_PER_LINE))
        if is_spread and self._rows in self._open[-1].body:
            self._open[-1].body[-1:] = [InputLine([item]) for item in items]
            self._rows = None

    def _starts_a_line(self, values: MoreValues) -> bool:
        """Whether values are on a new line, where their sentence names no line."""
        is_before_cases = bool(self._case_count) and len(self._open) == 1
        return not self._is_repetition(values) and (
            is_before_cases or self._doubted(LayoutDoubt.NEW_LINE)
        )

    def _is_unnamed(self) -> bool:
        return all(item.is_unnamed for item in self.line.items)

    def _is_repetition(self, values: MoreValues) -> bool:
        arrays = {item.name for item in self.line.items if item.ends or item.length}
        names = {stem_of(name) if stem_of(name) in arrays else name for name in values.names}
        return bool(names) and names <= {item.name for item in self.line.items}

    def _new_line(self, loop: Loop) -> None:
        self.line = InputLine()
        loop.body.append(self.line)

    def _items(self, values: MoreValues) -> list[Item]:
        rows = self._rows if self._rows and self.line in self._rows.body else None
        lengths = [item.ends[1] for item in self.root.items() if item.ends]
        place = Place(rows, not self.line.items, lengths, self._free_counts()[:1])
        return list(self._maker.items(values, place))
