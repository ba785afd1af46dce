"""Turn the lines of a spec's layout into a shape with names.

layout_parser.py finds the rows, and the loops that dots stand for. Here each loop becomes an axis
and each cell a name on it. A count, such as the N of `A_1 ... A_N`, must be a name from earlier.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from fuzz.inputs.formula import Atom, Axis, Call, Element, Formula, Name, Type, Word, as_code
from fuzz.inputs.shape import (
    ONE,
    Block,
    Repeat,
    RowForm,
    RowPart,
    Shape,
    Size,
    TableBlock,
    Variable,
)
from fuzz.inputs.spec.layout_parser import LayoutCell, LayoutLoop, Piece, Row, parse_layout
from fuzz.inputs.spec.model import Condition, Origin, Relation, Sign, SpecError
from fuzz.inputs.spec.normalize import SpecLine

HEADING = re.compile(r"([A-Za-z]+)(?:_\{?\w\}?)? ?:")
"""Starts a block that says what each case or query holds."""
_ONCE = Formula.of(1)

Indices = Mapping[Word, Axis]
"""For each loop around the current cell, its index and its axis."""
_Headers = dict[Atom, Variable]
"""Where each name of the earlier headers stands."""


class NameEntry(NamedTuple):
    """A name under its stem. x_1 and x_2, written out, are two entries under x."""

    name: Name
    at: tuple[Formula, ...]
    """Its subscripts: axes, or fixed ones."""


class Layout:
    """A layout's shape and names. Raises SpecError.

    `names` are in the order of the input, and `entries` finds them by how they are written.
    `rules` are what the layout itself demands, such as that c_1c_2...c_N has N letters.
    `unprinted` are the counts that the input leaves out. The layout may show them or not.
    """

    def __init__(self, lines: list[SpecLine], unprinted: Collection[str] = ()) -> None:
        self._unprinted = unprinted
        self.root = Axis(None, _ONCE, _ONCE, subscripted=False)
        self.names: list[Name] = []
        self.entries: defaultdict[str, list[NameEntry]] = defaultdict(list)
        self.rules: list[Condition] = []
        self._axes: dict[tuple[Axis, Formula, Formula], Axis] = {}
        self._line = lines[0]
        """The line that an error is blamed on."""
        main, self._blocks = _split(lines)
        self.shape = self._shape(parse_layout(main), self.root, {})
        for stem, blocks in self._blocks.items():  # Those that were used have been removed.
            raise SpecError(
                f"nothing uses this block. Above it, write {stem}_1, then :, then {stem}_T",
                blocks[0][0].number,
            )

    def _error(self, message: str) -> SpecError:
        return SpecError(message, self._line.number)

    def hidden(self, text: str, axis: Axis) -> Name:
        """Add a name that the input does not show."""
        self.names.append(Name(text, axis))
        return self.names[-1]

    def make_text(self, name: Name) -> Name:
        """Make a name a string, if it is not one yet. Returns the name of its length."""
        if not name.length:
            name.type, name.length = Type.TEXT, Name(f"|{name.text}|", name.axis)
            self.names.insert(self.names.index(name), name.length)
        return name.length

    def _shape(self, pieces: Sequence[Piece], axis: Axis, indices: Indices) -> Shape:
        blocks: list[Block] = []
        headers: _Headers = {}
        for piece in pieces:
            if isinstance(piece, LayoutLoop):
                blocks.append(self._loop(piece, axis, indices, headers))
                continue
            assert isinstance(piece, Row)
            form = self._form(piece, axis, indices)
            if not form.parts:  # The line holds only counts that are not printed.
                continue
            table = _table(form, None, headers)
            if table.is_header:
                parts = enumerate(table.forms[0].parts)
                headers |= {part.names[0]: (len(blocks), place) for place, part in parts}
            blocks.append(table)
        return tuple(blocks)

    def _loop(self, loop: LayoutLoop, parent: Axis, indices: Indices, headers: _Headers) -> Block:
        row = loop.body[0]
        if not isinstance(row, Row):
            raise self._error("for a loop within a loop, write case_1, :, case_T and a block case:")
        self._line = row.line
        match loop.body:
            case [Row(items=[LayoutCell(word=Word(text=stem))])] if stem.lower() in self._blocks:
                first, last = (
                    self._resolved(end, parent, indices) for end in (loop.first, loop.last)
                )
                axis = Axis(parent, first, last, subscripted=False)
                return self._loop_over_blocks(stem.lower(), axis, headers)
        axis = self._axis(loop, parent, indices)
        indices = {**indices, loop.index: axis}
        if len(loop.body) == 1:
            return _table(self._form(row, axis, indices), axis, headers)
        return Repeat(Size.of(axis, headers), self._shape(loop.body, axis, indices), axis)

    def _loop_over_blocks(self, stem: str, axis: Axis, headers: _Headers) -> Block:
        """A loop over what headings define: one block repeats, and several are alternatives."""
        blocks = [lines for _, *lines in self._blocks.pop(stem)]
        if len(blocks) == 1:
            rows = Size.of(axis, headers)
            return Repeat(rows, self._shape(parse_layout(blocks[0]), axis, {}), axis, stem)
        kind = self.hidden(stem, axis)
        kind.choices = tuple(range(len(blocks)))
        forms = []
        for number, lines in enumerate(blocks):
            pieces = parse_layout(lines, keyed=True)
            chosen = Formula.of(Call("=", (Formula.of(kind), Formula.of(number))))
            turn = Axis(axis, _ONCE, chosen, subscripted=False)
            shape = self._shape(pieces, turn, {})
            if not isinstance(shape[0], TableBlock) or shape[0].axis:
                raise SpecError(f"start each kind of {stem} with a word or number", lines[0].number)
            forms.append(shape[0].forms[0]._replace(axis=turn, lines=shape))
        rows = Size.of(axis, headers)
        return TableBlock(rows, None, keyed=True, forms=tuple(forms), axis=axis, kind=kind)

    def _form(self, row: Row, axis: Axis, indices: Indices) -> RowForm:
        self._line = row.line
        parts = []
        for item in row.items:
            if isinstance(item, LayoutCell):
                if (name := self._declare(item, axis, indices)).is_printed:
                    parts.append(RowPart((name,)))
                continue
            assert isinstance(item, LayoutLoop)
            cells = [cell for cell in item.body if isinstance(cell, LayoutCell)]
            if len(cells) < len(item.body) or (item.glued and len(cells) > 1):
                raise self._error("a line can repeat only single values")
            if item.glued:
                parts.append(RowPart((self._spelt_out_string(item, cells[0].word, axis, indices),)))
                continue
            inner = self._axis(item, axis, indices)
            names = (self._declare(cell, inner, {**indices, item.index: inner}) for cell in cells)
            parts.append(RowPart(tuple(names), inner))
        return RowForm(tuple(parts), row.line.text)

    def _spelt_out_string(self, loop: LayoutLoop, word: Word, axis: Axis, indices: Indices) -> Name:
        """Declare the string that is written as c_1c_2...c_N."""
        name = self._declare(LayoutCell(Word(word.text, word.at[:-1])), axis, indices)
        length = self.make_text(name)
        name.first_letter = int(loop.first.constant or 0)
        count = loop.last - loop.first + 1
        if isinstance(count.atom, Word) and not self.entries[count.atom.text]:
            length.text = count.atom.text  # The input does not give N, so N is its length.
            self.entries[length.text].append(NameEntry(length, ()))
        else:
            claim = Relation(self._resolved(count, axis, indices) - length, Sign.ZERO)
            self.rules.append(Condition(Origin(*self._line), axis, claim))
        return name

    def _axis(self, loop: LayoutLoop, parent: Axis, indices: Indices) -> Axis:
        """Loops of one extent share their axis, so that A_i and B_i lie side by side."""
        first, last = (self._resolved(end, parent, indices) for end in (loop.first, loop.last))
        count = (last - first + 1).constant
        if (count is not None and count < 1) or (first.names() and not last.names()):
            raise self._error("the subscripts must count up, as in A_1 ... A_N")
        return self._axes.setdefault((parent, first, last), Axis(parent, first, last))

    def _resolved(self, formula: Formula, axis: Axis, indices: Indices) -> Formula:
        """A loop's end with its words looked up. A fraction, as in N/2, is rounded down."""

        def known(atom: Atom) -> Formula | Atom:
            if isinstance(atom, Call):
                inner = tuple(self._resolved(each, axis, indices) for each in atom.arguments)
                if atom.function == "abs" and isinstance(inner[0].atom, Name):
                    return self.make_text(inner[0].atom)
                return Call(atom.function, inner)
            assert isinstance(atom, Word)
            return indices[atom] if atom in indices else self._earlier_name(atom, axis, indices)

        whole = formula.mapped(known)
        if whole.denominator == 1:
            return whole
        return Formula.of(Call("//", (whole * whole.denominator, Formula.of(whole.denominator))))

    def _earlier_name(self, word: Word, axis: Axis, indices: Indices) -> Name | Element:
        """The latest name that is written so, and is visible from this axis."""
        at = _subscripts(word, indices)
        for stem in (word.text, word.text.swapcase()):  # Statements mix up n and N.
            for name, own in reversed(self.entries.get(stem, [])):
                if own == at and name.axis in axis.path:
                    return name
        if word.text in self._unprinted:
            # K_i belongs to its row, and a plain N to its case or to the whole input.
            owner = next(each for each in reversed(axis.path) if at or not each.subscripted)
            return self._declare(LayoutCell(word), owner, indices)
        raise self._error(
            f"{shown(word)} counts something here, but no earlier value has that name"
        )

    def _declare(self, cell: LayoutCell, axis: Axis, indices: Indices) -> Name:
        word, line = cell.word, self._line.number
        if cell.literal:
            self.names.append(
                Name(word.text, axis, line, Type.WORD, (as_code(word.text.encode()),))
            )
            return self.names[-1]
        at = _subscripts(word, indices)
        loops = [each for each in at if any(isinstance(atom, Axis) for atom in each.atoms())]
        name = Name(word.text if len(loops) == len(at) else shown(word), axis, line)
        name.is_printed = word.text not in self._unprinted
        for other, own in self.entries[word.text]:
            if own == at and (other.axis in axis.path or axis in other.axis.path):
                raise self._error(f"{name.text} stands for two things: rename one")
        self.names.append(name)
        self.entries[word.text].append(NameEntry(name, at))
        return name


def shown(word: Word) -> str:
    """A word for a message, as in A_{i,j}."""

    def subscript(formula: Formula) -> str:
        atom = formula.atom
        if isinstance(atom, Word):
            return {"across": "j", "down": "i"}.get(atom.text, shown(atom))
        return "..." if formula.constant is None else str(formula.constant)

    at = ",".join(map(subscript, word.at))
    if not at:
        return word.text
    return f"{word.text}_{at}" if len(at) == 1 else f"{word.text}_{{{at}}}"


def _subscripts(word: Word, indices: Indices) -> tuple[Formula, ...]:
    """A word's subscripts, with each loop's index replaced by its axis."""
    at = word.at
    for index, axis in indices.items():
        at = tuple(each.replaced(index, axis) for each in at)
    return at


def _split(lines: list[SpecLine]) -> tuple[list[SpecLine], dict[str, list[list[SpecLine]]]]:
    """The main lines, and the blocks by their stems. A block's first line is its heading."""
    main: list[SpecLine] = []
    blocks: dict[str, list[list[SpecLine]]] = {}
    current = main
    for line in lines:
        if heading := HEADING.match(line.text):
            current = [line]
            blocks.setdefault(heading[1].lower(), []).append(current)
            line = line._replace(text=line.text[heading.end() :].strip())
        if line.text:
            current.append(line)
    for block in (block for same in blocks.values() for block in same if len(block) == 1):
        raise SpecError("this block is empty: put its lines below it", block[0].number)
    return main, blocks


def _table(form: RowForm, axis: Axis | None, headers: _Headers) -> TableBlock:
    """A table of such rows along the axis, or of one row, with the sizes that follow from that."""
    columns, counted = None, False
    match form.parts:
        case parts if not any(part.axis for part in parts):  # u v w
            columns = Size(len(parts))
        case [RowPart(names=[_], axis=Axis() as inner)]:  # A_1 ... A_N
            columns = Size.of(inner, headers)
        case [RowPart(names=[count], axis=None), RowPart(names=[_], axis=Axis() as inner)]:
            counted = inner.length.atom is count  # K A_1 ... A_K
    rows = Size.of(axis, headers) if axis else ONE
    return TableBlock(rows, columns, counted=counted, forms=(form,), axis=axis)
