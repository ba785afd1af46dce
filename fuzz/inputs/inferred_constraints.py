"""What every input seen has in common. With no validator, a smaller input must have it too.

The constraints are the range or the alphabet of each column, the least lengths, and those of the
properties in properties.py that all the inputs have.

The guess can be wrong in two ways. What they share by coincidence only costs some shrinking. A real
constraint that we do not look for goes unseen, so a result that only these constraints guard is
marked as not validated.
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
    fits,
    parse,
    records,
    size_variables,
    split_lines,
)
from fuzz.inputs.shape_inference import infer

# These thresholds were found by trial. Each trades keeping a coincidence, which leaves an input
# larger than it need be, against dropping a real constraint, which can make it illegal.
_MANY = 10  # examples. Much that fewer have in common is coincidence.
_CELLS_PER_LETTER = 8  # With more, a letter that stands only once does so by design.
_LIKE_SIZE_RATIO = 4  # Columns whose largest values differ by more hold different things.
_VARIED = 4  # different values of n, all of which a column must stay within
_NEAR_SHARE = 0.6  # of n, which some index reaches if n really is its bound
_LARGEST_STATED_MINIMUM = 10  # No statement is expected to demand a size of more than this.

_NEED_MANY = (
    "corners",
    "distinct rows",
    "distinct in rows",
    "nonzero",
    "disjoint",
    "no three in line",
)
"""The properties that a few random inputs often have by coincidence."""


class InferredConstraints:
    """The constraints that some examples of one shape suggest.

    A part, here, is the columns of a whole input or of one of its tests.
    """

    def __init__(self, shape: Shape, examples: list[list[Row]]) -> None:
        """Examples that do not have this shape are left out."""
        self.shape = shape
        fitting = [parse(shape, lines) for lines in examples if fits(shape, lines)]
        self.fits_all = len(fitting) == len(examples)
        self.shape_is_sure = self.fits_all and len(examples) >= _MANY
        parts = [part for record in fitting for part in self._parts(record)]
        self.alphabets: defaultdict[Column, set[bytes]] = defaultdict(set)
        """The cells seen in each column that does not hold integers."""
        extremes: defaultdict[Column, list[int]] = defaultdict(list)
        for part in parts:
            for column, cells in part.cells.items():
                if values := part.numbers.get(column):
                    extremes[column] += {min(values), max(values)}
                else:
                    self.alphabets[column].update(cells)
        self.ranges = {column: (min(values), max(values)) for column, values in extremes.items()}
        """The least and the greatest value allowed in each column of integers."""
        self.sizes = {
            Column.of_variable(part.nested, variable)
            for part in parts
            for variable in size_variables(part.shape)
        }
        """Columns that say how many there are of something."""
        self._properties = {each for each in _shared_by(parts) if self._credible(each, parts)}
        self.references: dict[Column, Variable] = {}
        """Columns whose numbers pick one of a header's n things."""
        self._find_references(parts)
        for column in self.sizes & extremes.keys():
            self.ranges[column] = _least_size(extremes[column]), self.ranges[column][1]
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
        self.sizes |= {
            Column.of_variable(column.nested, n) for column, n in self.references.items()
        }

    def _credible(self, prop: Property, parts: list[Columns]) -> bool:
        """Leave out what inputs would too often show by chance, or what no statement promises."""
        name, column, *rest = prop
        if len(parts) < _MANY and name in _NEED_MANY:
            return False
        if name == "once":
            cells = sum(len(part.cells.get(column, [])) for part in parts)
            return len(parts) >= _MANY or cells > _CELLS_PER_LETTER * len(self.alphabets[column])
        if name == "nonzero":  # A range that starts at 0 was written with 0 in mind.
            return self.ranges[column][0] < 0 < self.ranges[column][1]
        if name == "disjoint":
            # No statement promises that a count differs from another number, as in n != m.
            if {column, rest[0]} & self.sizes:
                return False
            # Only numbers of like size are likely to be one kind of thing.
            one, other = (max(map(abs, self.ranges[each])) for each in (column, rest[0]))
            return max(one, other) <= _LIKE_SIZE_RATIO * min(one, other)
        if name in ("within", "below"):
            return _is_real_bound(name, column, rest[0], parts)
        return True

    @property
    def property_count(self) -> int:
        return len(self._properties)

    def has(self, *prop: object) -> bool:
        """Whether the examples share a property, as in `has("within", column, variable)`."""
        return prop in self._properties

    def allow(self, record: Record) -> bool:
        """Whether it has our properties, and keeps to the values and lengths seen."""
        return all(
            self._in_range(part) and self._has_properties(part) for part in self._parts(record)
        )

    def broken_by(self, record: Record) -> Iterator[Property]:
        tests = chain.from_iterable(map(property_tests, self._parts(record)))
        return (prop for prop, test in tests if prop in self._properties and not test())

    def _has_properties(self, part: Columns) -> bool:
        return all(test() for prop, test in property_tests(part) if prop in self._properties)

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


def likeliest_constraints(shapes: list[Shape], examples: list[list[Row]]) -> InferredConstraints:
    """The constraints of the first shape, or of one that has the same blocks in another order.

    An input of M edges and then Q queries also fits the shape of Q rows and then M. With the true
    order, the examples share more properties.
    """
    reorderings = (shape for shape in shapes if _tables(shape) == _tables(shapes[0]))
    learned = (InferredConstraints(shape, examples) for shape in reorderings)
    return max(learned, key=lambda inferred: (inferred.fits_all, inferred.property_count))


def _tables(shape: Shape) -> Counter[TableBlock]:
    tables = (Counter([b]) if isinstance(b, TableBlock) else _tables(b.body) for b in shape)
    return sum(tables, Counter())


def infer_constraints(inputs: list[bytes]) -> InferredConstraints | None:
    """None if no shape fits the first of them."""
    examples = [split_lines(data) for data in dict.fromkeys(inputs)]
    shapes = infer(examples[0], examples[1:]) if examples else []
    return likeliest_constraints(shapes, examples) if shapes else None


def shared_properties(inferred: InferredConstraints | None) -> Callable[[bytes], bool]:
    """A test of whether an input has every property that the inputs seen share.

    A generator may keep a promise of the statement only by chance: eight numbers up to 10^18 are
    distinct on every seed, but not once their draws are lowered. Its bounds are deliberate, so
    values may leave the range seen.
    """
    return lambda data: not any(_unusual_traits(inferred, data))


def unusual_in(inferred: InferredConstraints | None) -> Callable[[bytes], list[str]]:
    """A function that says, in words, what an input has that none of those seen has."""
    return lambda data: list(dict.fromkeys(_unusual_traits(inferred, data)))


def _unusual_traits(inferred: InferredConstraints | None, data: bytes) -> Iterator[str]:
    if not inferred:
        return
    try:
        record = parse(inferred.shape, split_lines(data))
    except Mismatch:
        if inferred.shape_is_sure:
            yield "this layout"
    else:
        yield from (OPPOSITES[name] for name, *_ in inferred.broken_by(record))


def _shared_by(parts: list[Columns]) -> list[Property]:
    """The properties that hold in every part that they apply to."""
    holds: dict[Property, bool] = {}
    for part in parts:
        for prop, test in property_tests(part):
            holds[prop] = holds.get(prop, True) and test()
    return [prop for prop in holds if holds[prop]]


def _is_real_bound(name: str, column: Column, variable: Variable, parts: list[Columns]) -> bool:
    """Whether a header's n really bounds a column that never exceeds it.

    Any small values lie within a large n. An index grows with n, and sometimes comes near it.
    """
    parts = [part for part in parts if column in part.numbers and variable in part.variables]
    first, table = parts[0], parts[0].table(column)
    values, sizes = first.numbers[column], size_variables(first.shape)
    varied = len({part.variables[variable] for part in parts}) >= _VARIED
    if name == "below":
        return varied or (not table.is_header and min(values) == 0)
    if table.is_header:  # as in "n k"
        return varied or ((column.block, column.field) not in sizes and variable in sizes)
    near = any(
        max(part.numbers[column]) >= _NEAR_SHARE * part.variables[variable] for part in parts
    )
    is_permutation = len(set(values)) == first.variables[variable]
    return (near and (varied or table.has_fields)) or is_permutation or are_parents(values)


def _free_lengths(part: Columns) -> Iterator[tuple[Column, int]]:
    """The lengths of the rows that no header counts."""
    for block, (table, rows) in enumerate(zip(part.shape, part.record, strict=True)):
        if isinstance(table, TableBlock) and table.columns is None and not table.keyed:
            yield from ((Column(part.nested, block), len(row)) for row in rows)


def _least_lengths(parts: list[Columns]) -> dict[Column, int]:
    """The least length to allow for those rows. One that never varies is taken to be fixed."""
    lengths = defaultdict(list)
    for column, length in chain.from_iterable(map(_free_lengths, parts)):
        lengths[column].append(length)
    return {
        column: seen[0] if len(seen) >= _MANY and len(set(seen)) == 1 else _least_size(seen)
        for column, seen in lengths.items()
    }


def _least_size(seen: list[int]) -> int:
    """The least size to allow. It is mostly below those seen, or else nothing could shrink."""
    least = min(seen)
    if len(seen) < _MANY or len(set(seen)) == 1:
        return min(least, 1)
    if least <= _LARGEST_STATED_MINIMUM and seen.count(least) > 1:
        return least  # Varied sizes that stop here more than once show the statement's bound.
    return min(least, 2)
