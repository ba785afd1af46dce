"""What every input seen has in common. With no validator, a smaller input must have it too.

A habit may be chance, and then it only costs some shrinking. A rule that is no habit goes unseen,
which is why a result that only habits guard is marked as not validated.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain

from fuzz.inputs.columns import Column, Columns
from fuzz.inputs.properties import OPPOSITES, Property, are_parents, property_tests
from fuzz.inputs.shape import (
    Mismatch,
    Record,
    Row,
    Shape,
    TableBlock,
    Variable,
    counts,
    fits,
    parse,
    records,
    split_lines,
)
from fuzz.inputs.shape_inference import infer

_MANY = 10
"""With fewer inputs than this, much that they share is chance."""
_NEED_MANY = (
    "corners",
    "distinct rows",
    "distinct in rows",
    "nonzero",
    "disjoint",
    "no three in line",
)


class InferredConstraints:
    def __init__(self, shape: Shape, examples: list[list[Row]]) -> None:
        """Examples that do not have this shape are left out."""
        self.shape = shape
        fitting = [parse(shape, lines) for lines in examples if fits(shape, lines)]
        self.fits_all = len(fitting) == len(examples)
        self.shape_is_sure = self.fits_all and len(examples) >= _MANY
        parts = [part for record in fitting for part in self._parts(record)]
        self.alphabets: defaultdict[Column, set[bytes]] = defaultdict(set)
        ends: defaultdict[Column, list[int]] = defaultdict(list)
        held: dict[Property, bool] = {}
        for part in parts:
            for habit, test in property_tests(part):
                held[habit] = held.get(habit, True) and test()
            for column, cells in part.cells.items():
                if values := part.numbers.get(column):
                    ends[column] += {min(values), max(values)}
                else:
                    self.alphabets[column].update(cells)
        self.ranges = {column: (min(values), max(values)) for column, values in ends.items()}
        self.sizes = {_header(part.nested, size) for part in parts for size in counts(part.shape)}
        """Columns that say how many there are of something."""
        self._held = {habit for habit in held if held[habit] and self._credible(habit, parts)}
        self.references: dict[Column, Variable] = {}
        """Columns whose numbers pick one of a header's n things."""
        self._find_references(parts)
        for column in self.sizes & ends.keys():
            self.ranges[column] = _least_size(ends[column]), self.ranges[column][1]
        self._least_lengths = _least_lengths(parts)

    def _parts(self, record: Record) -> Iterator[Columns]:
        for where, shape, inner in records(self.shape, record):
            yield Columns(where is not None, shape, inner)

    def _find_references(self, parts: list[Columns]) -> None:
        # The first two parts are the whole input and, if it has tests, the first of them.
        variables = [variable for part in parts[:2] for variable in part.variables]
        for column, (low, high) in self.ranges.items():
            bounds = [variable for variable in variables if self.has("within", column, variable)]
            if bounds and column not in self.sizes and low >= 0:
                self.references[column] = bounds[0]
                self.ranges[column] = min(1, low), high
        self.sizes |= {_header(column.nested, n) for column, n in self.references.items()}

    def _credible(self, habit: Property, parts: list[Columns]) -> bool:
        """Leave out what inputs would too often show by chance, or what no statement promises."""
        name, column, *rest = habit
        if len(parts) < _MANY and name in _NEED_MANY:
            return False
        if name == "once":
            cells = sum(len(part.cells.get(column, [])) for part in parts)
            return len(parts) >= _MANY or cells > 8 * len(self.alphabets[column])
        if name == "nonzero":  # A range that starts at 0 was written with 0 in mind.
            return self.ranges[column][0] < 0 < self.ranges[column][1]
        if name == "disjoint":
            # No statement promises that a count differs from another number, as in n != m.
            if {column, rest[0]} & self.sizes:
                return False
            # Only numbers of like size are likely to be one kind of thing.
            one, other = (max(map(abs, self.ranges[each])) for each in (column, rest[0]))
            return max(one, other) <= 4 * min(one, other)
        if name in ("within", "below"):
            return _is_real_bound(name, column, rest[0], parts)
        return True

    @property
    def count(self) -> int:
        return len(self._held)

    def has(self, *habit: object) -> bool:
        return habit in self._held

    def allow(self, record: Record) -> bool:
        """Whether it has our properties, and keeps to the values and lengths seen."""
        return all(self._in_range(part) and self._kept_in(part) for part in self._parts(record))

    def broken_by(self, record: Record) -> Iterator[Property]:
        tests = chain.from_iterable(map(property_tests, self._parts(record)))
        return (habit for habit, test in tests if habit in self._held and not test())

    def _kept_in(self, part: Columns) -> bool:
        return all(test() for habit, test in property_tests(part) if habit in self._held)

    def _in_range(self, part: Columns) -> bool:
        for column, cells in part.cells.items():
            values = part.numbers.get(column)
            if values and column in self.ranges:
                low, high = self.ranges[column]
                if min(values) < low or max(values) > high:
                    return False
            elif not self.alphabets[column].issuperset(cells):
                return False
        return all(length >= self._least_lengths.get(at, 1) for at, length in _free_lengths(part))


def likeliest(shapes: list[Shape], examples: list[list[Row]]) -> InferredConstraints:
    """Those of the first shape, or of one that only has its blocks in another order.

    M edges and then Q queries fit just as Q and then M do. The true order shows more habits.
    """
    rivals = (shape for shape in shapes if _tables(shape) == _tables(shapes[0]))
    learned = (InferredConstraints(shape, examples) for shape in rivals)
    return max(learned, key=lambda inferred: (inferred.fits_all, inferred.count))


def _tables(shape: Shape) -> Counter[TableBlock]:
    tables = (Counter([b]) if isinstance(b, TableBlock) else _tables(b.body) for b in shape)
    return sum(tables, Counter())


def infer_constraints(inputs: list[bytes]) -> InferredConstraints | None:
    """None if no shape fits the first of them."""
    examples = [split_lines(data) for data in dict.fromkeys(inputs)]
    shapes = infer(examples[0], examples[1:]) if examples else []
    return likeliest(shapes, examples) if shapes else None


def shared_properties(inferred: InferredConstraints | None) -> Callable[[bytes], bool]:
    """A test of whether an input has every property that the inputs seen share.

    A generator may keep a promise of the statement only by chance: eight numbers up to 10^18 are
    distinct on every seed, but not once their draws are lowered. Its bounds are no chance, so
    values may leave the range seen.
    """
    return lambda data: not any(_breaches(inferred, data))


def unusual_in(inferred: InferredConstraints | None) -> Callable[[bytes], list[str]]:
    """Names what an input has, and none of those seen has."""
    return lambda data: list(dict.fromkeys(_breaches(inferred, data)))


def _breaches(inferred: InferredConstraints | None, data: bytes) -> Iterator[str]:
    if not inferred:
        return
    try:
        record = parse(inferred.shape, split_lines(data))
    except Mismatch:
        yield from ["this layout"] * inferred.shape_is_sure
    else:
        yield from (OPPOSITES[name] for name, *_ in inferred.broken_by(record))


def _header(nested: bool, variable: Variable) -> Column:
    return Column(nested, variable[0], None, variable[1])


def _is_real_bound(name: str, column: Column, variable: Variable, parts: list[Columns]) -> bool:
    """Small values lie within a large n by chance. An index follows n up, and comes near it."""
    parts = [part for part in parts if column in part.numbers and variable in part.variables]
    first, table = parts[0], parts[0].table(column)
    values, sizes = first.numbers[column], counts(first.shape)
    varied = len({part.variables[variable] for part in parts}) >= 4
    if name == "below":
        return varied or (not table.is_header and min(values) == 0)
    if table.is_header:  # as in "n k"
        return varied or ((column.block, column.field) not in sizes and variable in sizes)
    near = any(max(part.numbers[column]) >= 0.6 * part.variables[variable] for part in parts)
    is_permutation = len(set(values)) == first.variables[variable]
    return (near and (varied or table.has_fields)) or is_permutation or are_parents(values)


def _free_lengths(part: Columns) -> Iterator[tuple[Column, int]]:
    """The lengths of the rows that no header counts."""
    for block, (table, rows) in enumerate(zip(part.shape, part.record, strict=True)):
        if isinstance(table, TableBlock) and table.columns is None and not table.keyed:
            yield from ((Column(part.nested, block), len(row)) for row in rows)


def _least_lengths(parts: list[Columns]) -> dict[Column, int]:
    lengths = defaultdict(list)
    for column, length in chain.from_iterable(map(_free_lengths, parts)):
        lengths[column].append(length)
    fixed = {
        column: seen[0]
        for column, seen in lengths.items()
        if seen.count(seen[0]) == len(seen) >= _MANY
    }
    return {column: _least_size(seen) for column, seen in lengths.items()} | fixed


def _least_size(seen: list[int]) -> int:
    """Sizes must go below those seen, or nothing would shrink, unless those show their floor."""
    least = min(seen)
    if len(seen) < _MANY or len(set(seen)) == 1:
        return min(least, 1)
    return least if least <= 10 and seen.count(least) > 1 else min(least, 2)
