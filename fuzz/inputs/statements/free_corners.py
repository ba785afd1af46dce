"""Keep a promise that the ends of a walk through a grid are free, as in "(1, 1) is not a wall".

Such a sentence names no letter, so it can be written as a rule only once the grid's letters are
known, and the statement says which of them is a wall or which is free.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fuzz.inputs.spec.wording.facts import Constraint, Scope
from fuzz.inputs.spec.wording.reader import read
from fuzz.inputs.statements.legends import walls_and_free

_WALL = r"walls?|obstacles?|blocked|impassable|障碍物?|墙壁?"
_FREE = r"empty|free|open|\bpassable|空地|空格子?|空的|可以?通[行过]的?"
_FIRST = r"\( ?1 ?, ?1 ?\)|(?:top|upper)[- ]left|左上角"
_LAST = r"\( ?[A-Za-z] ?, ?[A-Za-z] ?\)|(?:bottom|lower)[- ]right|右下角"
_START, _GOAL = r"start(?:ing)?|起点", r"goal|finish|end(?:ing)?|destination|终点"
_CELL = r"(?:corners?|cells?|squares?|points?|的?格子|的?位置|处)"
_PLACE = rf"(?:the )?(?:{_CELL} ?)?(?:{_FIRST}|{_LAST}|{_START}|{_GOAL})(?: ?{_CELL})*"
# It starts a clause and ends the sentence, so that no condition or exception is left out.
# It is slow to compile, so it is left as text until a statement has a grid.
_PROMISE = (
    r"(?i)(?:^|(?<=[，,；;])) ?(?:it(?: i)?s guaranteed,? that |(?:数据|输入|题目)?保证)? ?"
    r"(?:both )?"
    rf"(?P<places>(?:{_PLACE} ?(?:and|[和与及、]) ?)*{_PLACE}|the (?:four )?corner {_CELL}) ?"
    r"(?:is|are|[都均]|一定)* ?(?:both |always )?"
    rf"(?:(?:not|never|不是|不为|不会是|没有) ?(?:an? )?(?P<wall>{_WALL})"
    rf"|[是为]? ?(?:an? )?(?P<free>{_FREE})|[是为]? ?(?P<letter>[!-~]))(?: {_CELL})? ?[.。]?$"
)
_CONDITION = re.compile(r"(?i)\b(?:if|when|unless|or)\b|如果|[若当或]")
_WALK = re.compile(
    rf"(?i)(?:from|从)[^.。]{{0,20}}?(?:{_FIRST}).{{0,40}}?(?:to|到|至).{{0,20}}?({_LAST})"
)
_MATRIX = re.compile(r"(?m)^:\n([A-Za-z]+)_\{(\w+),1\}[^\n]*\.\.\. ?\1_\{\2,(\w+)\}$")
_ROWS = re.compile(r"(?m)^([A-Za-z]+)_1\n(?:\1_2\n)?:\n\1_\{?(\w+)\}?$")


class _Grid(NamedTuple):
    name: str
    height: str
    width: str
    letters: set[str]
    is_text: bool


def free_corners(sentence: str, spec: str, statement: Sequence[str]) -> tuple[list[str], bool]:
    """The lines for the sentence's promise, and whether the spec then keeps all of the sentence."""
    text = _bare(sentence)
    grids = [] if _CONDITION.search(text) else list(_grids(spec))
    if len(grids) != 1 or not (promise := re.search(_PROMISE, text)):
        return [], False
    grid, prose = grids[0], [each for each in statement if each != sentence]
    cells = _cells(promise["places"], grid, " ".join(map(_bare, prose)))
    rule = _rule(promise, grid, prose)
    if not cells or not rule:
        return [], False
    front = text[: promise.start()].strip("，,；; ")
    return [f"{grid.name}_{{{cell}}} {rule}" for cell in cells], not front or _keeps(spec, sentence)


def _bare(sentence: str) -> str:
    sentence = re.sub(r"\\(?:texttt|mathtt)\s*\{\\?(.)\}", r"\1", sentence)
    return (
        " ".join(re.sub(r"[$`'\"“”‘’]", "", sentence).split()).replace("（", "(").replace("）", ")")
    )


def _keeps(spec: str, sentence: str) -> bool:
    """Whether all that stands before the sentence's last clause is bounds which the spec has."""
    cuts = (found.start() for found in re.finditer("[，,；;]", sentence))
    front = next(
        (sentence[:at] for at in cuts if re.fullmatch(_PROMISE, _bare(sentence[at + 1 :]))), ""
    )
    reading, lines = read(front), spec.splitlines()
    kept = (
        isinstance(x, Scope) or isinstance(x, Constraint) and x.text in lines for x in reading.facts
    )
    return bool(front) and not reading.unknown and all(kept)


def _grids(spec: str) -> Iterator[_Grid]:
    spec = re.sub(r"_\{[^{}]*\}", lambda subscript: subscript[0].replace(" ", ""), spec)
    sizes = _MATRIX.findall(spec)
    for name, height in _ROWS.findall(spec):
        length = re.search(rf"(?m)^(?:\|{name}_i\| = |{name}_i is a string of length )(\w+)", spec)
        sizes += [(name, height, length[1])] if length else []
    for name, height, width in sizes:
        letters = re.search(rf"(?m)^{name}(?:_\S+)? is a .*over (\S+)$", spec)
        listed = re.search(rf"(?m)^{name}_\S+ in \{{('.*')\}}$", spec)
        found = set(letters[1] if letters else re.findall("'(.)'", listed[1]) if listed else "")
        yield _Grid(name, height, width, found or set("01"), is_text=bool(found))


def _cells(places: str, grid: _Grid, story: str) -> list[str]:
    """The subscripts of the places, or none unless each is known to be a corner."""
    first, last = "1,1", f"{grid.height},{grid.width}"

    def is_last(place: str) -> bool:
        return "(" not in place or place.replace(" ", "") == f"({last})"

    named = re.findall(f"(?i)({_FIRST})|({_LAST})|({_START})|({_GOAL})", places)
    if not named:
        return [first, f"1,{grid.width}", f"{grid.height},1", last]
    is_across = any(map(is_last, _WALK.findall(story)))
    if any(not is_last(end) or (start or goal) and not is_across for _, end, start, goal in named):
        return []
    return [first if top or start else last for top, _, start, _ in named]


def _rule(promise: re.Match[str], grid: _Grid, prose: Sequence[str]) -> str:
    """What follows a cell's name, such as `!= '#'`. It is empty if the legend leaves a doubt."""
    if promise["letter"]:
        sign, letters = "=", {promise["letter"]} & grid.letters
    else:
        walls, free = walls_and_free(grid.letters, prose)
        sign, letters = ("!=", walls) if promise["wall"] else ("=", free)
    if len(letters) != 1:
        return ""
    return f"{sign} '{min(letters)}'" if grid.is_text else f"{sign} {min(letters)}"
