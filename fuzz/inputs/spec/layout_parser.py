"""Read a layout as it is written, and fold what its dots stand for into loops.

Each line is folded across, and then the lines are folded down. At a row of dots, the pieces before
and after it are compared. Where they differ only in their subscripts, as A_1 and A_N do, they are
the first and the last turn of a loop.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import field, replace

from fuzz.inputs.formula import Formula, Word
from fuzz.inputs.spec.grammar import as_written, parse_formulas
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.normalize import SpecLine
from fuzz.model.records import record

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
# In c_1c_2, the second c starts a name. In a_N-1, the -1 belongs to the subscript.
_BARE = r"(?:\d+(?:[A-Za-z](?![A-Za-z]*_))?|[A-Za-z](?:[A-Za-z](?!_))*)(?:[-+]\d+|,\w(?!\w))?"
_TOKEN = re.compile(
    rf"(?P<gap>[ ,]*)(?:(?P<dots>\.\.\.)|(?P<name>[^\W\d_][^\W_]*'*(?:_[A-Za-z]{{2,}}(?=_))?)"
    rf"(?P<at>(?:_ ?(?:{_BRACES}|\([^()]*\)|{_BARE})|\[[^\[\]]*\])*)"
    r"|'(?P<quoted>[!-&(-~]+)'|(?P<literal>-?\d+|[^\w ,]+))"
)
_DOTS_LINE = re.compile(r"[:.・|\s]+")


@record
class LayoutCell:
    """One value in a line of the layout."""

    word: Word
    literal: bool = False
    glued: bool = field(default=False, compare=False)
    """No space comes before it."""


@record
class Row:
    """One line of the layout."""

    items: tuple[Piece, ...]
    line: SpecLine = field(compare=False)


@record
class LayoutLoop:
    """A body that is repeated for each value of the index from `first` to `last`."""

    index: Word
    first: Formula
    last: Formula
    body: tuple[Piece, ...]
    glued: bool = False
    """Its cells are the letters of one word."""


@record
class Dots:
    """An ellipsis that is not yet folded into a loop."""

    glued: bool = False
    line: int = 0


Piece = LayoutCell | Row | LayoutLoop | Dots
# The indices of a loop within a line, and of a loop over lines.
_ACROSS = Word("across")
_DOWN = Word("down")


class _NotOneLoop(Exception):
    """Two pieces are not turns of one loop."""


def parse_layout(lines: list[SpecLine], keyed: bool = False) -> list[Piece]:
    """Rows, and loops of rows. With `keyed`, the very first word is a literal, as in `add x`."""
    reader = _LayoutReader(lines)
    pieces: list[Piece] = []
    for line in lines:
        try:
            if _DOTS_LINE.fullmatch(line.text):
                pieces.append(Dots(line=line.number))
            else:
                cells = reader.cells(line, keyed and not pieces)
                pieces.append(Row(tuple(_folded(cells, _ACROSS)), line))
        except SpecError as error:
            raise SpecError(str(error), line.number) from None
    return _folded(pieces, _DOWN)


class _LayoutReader:
    """Splits lines into cells. It needs all the lines to tell what a name such as xN means."""

    def __init__(self, lines: list[SpecLine]) -> None:
        found = [token for line in lines for token in _TOKEN.finditer(line.text) if token["name"]]
        self._plain = {token["name"] for token in found if not token["at"]}
        self._numbered = {re.sub(r"\d+$", "", name) for name in self._plain if name[-1].isdigit()}
        """The stems of names such as x1, for which xN is an element too."""
        firsts = {token["name"]: token["at"].strip("_{}") for token in reversed(found)}
        self._paired = {name for name, at in firsts.items() if at in ("11", "00", "01", "12")}
        """Names such as a_{11}, whose two subscripts have no comma between them."""

    def cells(self, line: SpecLine, keyed: bool) -> list[Piece]:
        cells: list[Piece] = []
        for token in _TOKEN.finditer(line.text):
            glued = bool(cells) and not token["gap"]
            if token["dots"]:
                cells.append(Dots(glued))
            elif token["literal"] or token["quoted"] or (keyed and not cells):
                text = token["quoted"] or token[0].strip(" ,")
                cells.append(LayoutCell(Word(text), literal=True, glued=glued))
            else:
                cells.append(LayoutCell(self._word(token["name"], token["at"]), glued=glued))
        if re.sub("[ ,]", "", _TOKEN.sub("", line.text)):
            raise SpecError("cannot read it as a line of the input, such as: A_1 A_2 ... A_N")
        return cells

    def _word(self, name: str, subscripts: str) -> Word:
        if not subscripts:
            for stem in sorted(self._numbered, key=len, reverse=True):
                rest = name.removeprefix(stem)
                if rest != name and (rest.isdigit() or rest in self._plain):
                    return self._word(stem, f"_{{{rest}}}")
            return Word(name)
        texts = [
            re.sub(r"^[{\[]\s*(.*?)\s*[}\]]$", r"\1", text)
            for text in re.findall(rf"{_BRACES}|\[[^\]]*\]|\([^()]*\)|{_BARE}", subscripts)
        ]
        if name in self._paired and len(texts) == 1 and "," not in texts[0]:
            texts = list(_two_subscripts(texts[0]))
        return Word(name, tuple(f for text in texts for f in parse_formulas(text, self._meaning)))

    def _meaning(self, text: str, at: tuple[Formula, ...]) -> Formula:
        if text not in self._plain and len(text) == 2 and self._plain >= set(text):
            return as_written(text[0], ()) * Word(text[1])
        return Formula.of(self._word(text, "")._replace(at=at) if at else self._word(text, ""))


def _two_subscripts(text: str) -> tuple[str, ...]:
    found = re.fullmatch(r"(\(.*?\)|\w(?:-\d)?) ?(.+)", text)
    return found.groups() if found else (text,)


def _folded(pieces: list[Piece], index: Word) -> list[Piece]:
    """The pieces, with each ellipsis and the turns around it replaced by a loop."""
    done: list[Piece] = []
    while pieces:
        piece, *pieces = pieces
        if not isinstance(piece, Dots):
            done.append(piece)
            continue
        while pieces and isinstance(pieces[0], Dots):
            pieces.pop(0)
        # The period is the number of pieces in one turn: 2 for x_1 y_1 ... x_N y_N.
        for period in range(1, min(len(done), len(pieces)) + 1):
            before, after = _turns(done[::-1], period, -1), _turns(pieces, period, 1)
            if loop := _widest_loop(before, after, index, piece):
                found, turns_before, turns_after = loop
                done[len(done) - period * turns_before :] = [found]
                del pieces[: period * turns_after]
                break
        else:
            example = "A_1 ... A_N" if index is _ACROSS else "u_1 v_1, then :, then u_M v_M"
            raise SpecError(
                f"cannot tell what the dots repeat. Give the first and the last, as in: {example}",
                piece.line,
            )
    return _joined_letters(done) if index is _ACROSS else done


def _turns(pieces: list[Piece], period: int, direction: int) -> list[Sequence[Piece]]:
    """The turns next to the dots that have the same names, the nearest first."""
    turns: list[Sequence[Piece]] = []
    for start in range(0, len(pieces) - period + 1, period):
        turn = pieces[start : start + period][::direction]
        if turns and _names_in(turn) != _names_in(turns[0]):
            break
        turns.append(turn)
    return turns


def _names_in(pieces: Sequence[Piece]) -> list[object]:
    """The pieces' names without their subscripts. In a row, each name counts once."""
    names: list[object] = []
    for piece in pieces:
        if isinstance(piece, Row):
            names.append(tuple(dict.fromkeys(_names_in(piece.items))))
        elif isinstance(piece, LayoutLoop):
            names += _names_in(piece.body)
        else:
            names.append(
                (piece.word.text, len(piece.word.at)) if isinstance(piece, LayoutCell) else None
            )
    return names


def _widest_loop(
    before: list[Sequence[Piece]], after: list[Sequence[Piece]], index: Word, dots: Dots
) -> tuple[LayoutLoop, int, int] | None:
    """The loop, and how many of the turns on each side it takes in."""
    if _names_in(before[0]) != _names_in(after[0]):
        return None
    for turns_before in range(len(before), 0, -1):
        for turns_after in range(len(after), 0, -1):
            matcher = _LoopMatcher(index)
            try:
                body = matcher.pieces(before[turns_before - 1], after[turns_after - 1])
            except _NotOneLoop:
                continue
            if matcher.ends and matcher.counts_by_one(
                before[:turns_before][::-1], after[:turns_after]
            ):
                second = before[turns_before - 2][0] if turns_before > 1 else dots
                glued = isinstance(second, LayoutCell | Dots) and second.glued
                return LayoutLoop(index, *matcher.ends, body, glued), turns_before, turns_after
    return None


class _LoopMatcher:
    """Finds the turn that has these two as its first and last: A_1 and A_N give A_i."""

    def __init__(self, index: Word) -> None:
        self._index = Formula.of(index)
        self.ends: tuple[Formula, Formula] | None = None

    def counts_by_one(self, before: list[Sequence[Piece]], after: list[Sequence[Piece]]) -> bool:
        """Whether the turns in between count on by one. A_0 may stand before A_1 ... A_N."""
        assert self.ends
        first, last = self.ends
        for turns, end, direction in ((before, first, 1), (after[::-1], last, -1)):
            for distance, turn in enumerate(turns[1:], 1):
                other = _LoopMatcher(_DOWN)
                other.ends = end, end + direction * distance
                try:
                    other.pieces(turns[0], turn)
                except _NotOneLoop:
                    return False
        return True

    def pieces(self, first: Sequence[Piece], last: Sequence[Piece]) -> tuple[Piece, ...]:
        if any(isinstance(piece, LayoutLoop) for piece in (*first, *last)):
            first, last = _as_runs(first, last), _as_runs(last, first)
        if len(first) != len(last):
            raise _NotOneLoop
        return tuple(map(self._piece, first, last))

    def _piece(self, first: Piece, last: Piece) -> Piece:
        match first, last:
            case Row(), Row():
                return Row(self.pieces(first.items, last.items), first.line)
            case LayoutCell(), LayoutCell():
                return replace(first, word=self._word(first.word, last.word))
            case LayoutLoop(), LayoutLoop():
                body = self.pieces(first.body, last.body)
                ends = self._formula(first.first, last.first), self._formula(first.last, last.last)
                return LayoutLoop(first.index, *ends, body, first.glued or last.glued)
        raise _NotOneLoop

    def _word(self, first: Word, last: Word) -> Word:
        if first.text != last.text or len(first.at) != len(last.at):
            raise _NotOneLoop
        return Word(first.text, tuple(map(self._formula, first.at, last.at)))

    def _formula(self, first: Formula, last: Formula) -> Formula:
        if first == last:
            return first
        self.ends = self.ends or (first, last)
        start, end = self.ends
        if first - start == last - end:
            return self._index + first - start
        if first + start == last + end:  # as the rows of a triangle grow shorter
            return first + start - self._index
        one, other = first.shifted_atom(), last.shifted_atom()
        if one and other and one[1] == other[1]:  # K_1 and K_N
            match one[0], other[0]:
                case Word() as left, Word() as right:
                    return Formula.of(self._word(left, right)) + one[1]
        raise _NotOneLoop


def _as_runs(pieces: Sequence[Piece], model: Sequence[Piece]) -> list[Piece]:
    """A triangle's shortest row has no dots. This makes it a loop where the other row has one."""
    looped = {
        cell.word.text
        for loop in model
        if isinstance(loop, LayoutLoop)
        for cell in loop.body
        if isinstance(cell, LayoutCell)
    }
    runs: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, LayoutCell) and piece.word.text in looped and piece.word.at:
            _extend(runs, piece, glued=False)
        else:
            runs.append(piece)
    return runs


def _joined_letters(pieces: list[Piece]) -> list[Piece]:
    """Make one loop of cells that touch, as c_1c_2c_3 is one word."""
    done: list[Piece] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        touching = any(isinstance(each, LayoutCell) and each.glued for each in (piece, following))
        if not isinstance(piece, LayoutCell) or not touching:
            done.append(piece)
        elif not piece.word.at or (not _extend(done, piece, glued=True) and piece.glued):
            raise SpecError("put a space between the values, or name the whole word as one string")
    return done


def _extend(runs: list[Piece], cell: LayoutCell, glued: bool) -> bool:
    """Add a cell to the last loop, or else start a loop with it. Returns whether it was added."""
    *fixed, place = cell.word.at
    body = (LayoutCell(Word(cell.word.text, (*fixed, Formula.of(_ACROSS)))),)
    last = runs[-1] if runs else None
    if isinstance(last, LayoutLoop) and last.body == body and last.last + 1 == place:
        runs[-1] = replace(last, last=place)
        return True
    runs.append(LayoutLoop(_ACROSS, place, place, body, glued))
    return False
