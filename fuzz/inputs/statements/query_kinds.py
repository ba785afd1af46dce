"""What becomes of a constraint once the rows are split into kinds of query."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fuzz.inputs.spec.wording.facts import Claim, Constraint, RowKind
from fuzz.inputs.spec.wording.reader import Reading, search
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.draft_model import SourcedLine
from fuzz.inputs.statements.layout_model import InputLine, Item, Loop
from fuzz.inputs.statements.prose_layout import ProseLayout
from fuzz.inputs.statements.spec_names import SpecNames

_CODE = r"([A-Za-z]+)(?:_\S+)?"
_RANGE_OF_CODES = re.compile(rf"(\d) <= {_CODE} <= (\d)")
_LIST_OF_CODES = re.compile(rf"{_CODE} (?:in \{{[\d, ]+\}}|= \d(?: or \1\S* = \d)+)")
_LIST_EQUALS_CODE = re.compile(r"\w+(, \w+)+ = \d")
_SETS_AN_ITEM = re.compile(r"\w+_\{?[a-hk-z]\}? = [^<>=]+")
# No array is this long, so a bound this high is not that of a position.
_FAR_BOUND = r"<=? (10\^\{?(9|1\d)|2\^\{?[3-6]\d)[^A-Za-z]*$"


def is_about_the_kind(claim: Claim, layout: ProseLayout) -> bool:
    """Whether it is like 1 <= t <= 2, where the rows are of the kinds 1 and 2."""
    if not isinstance(claim, Constraint):
        return False
    if found := _RANGE_OF_CODES.fullmatch(claim.text):
        stem, codes = found[2], set(map(str, range(int(found[1]), int(found[3]) + 1)))
    elif found := _LIST_OF_CODES.fullmatch(claim.text):
        stem, codes = found[1], set(re.findall(r"\b\d+", claim.text))
    else:
        return False
    keys = {line.key for line in kinds_of_query(layout.root)}
    return len(keys) > 1 and keys == codes and all(x.stem != stem for x in layout.root.items())


def without_kind_guards(claim: Claim, line: InputLine, layout: ProseLayout) -> Claim:
    """ "If t = 2" is no condition on the values of the kind of query that starts with 2."""
    if not isinstance(claim, Constraint):
        return claim
    own = {f"{name}{at} = {line.key}" for name in layout.kind_names for at in ("", "_i")}
    return replace(claim, guards=tuple(guard for guard in claim.guards if guard not in own))


def is_assignment(claim: Claim, reading: Reading) -> bool:
    """After a kind of query, a_x = y may as well say what the query does.

    In "t = 1 means setting x, t = 2 means...", x and t may have been taken for a list.
    """
    if isinstance(claim, Constraint) and _LIST_EQUALS_CODE.fullmatch(claim.text):
        return any(True for _ in search("explained_code", reading.tokens))
    is_equation = isinstance(claim, Constraint) and _SETS_AN_ITEM.fullmatch(claim.text)
    return bool(is_equation) and any(isinstance(fact, RowKind) for fact in reading.facts)


def for_each_kind(
    claim: Claim, line: InputLine, last: Item, root: Loop, names: SpecNames
) -> list[Claim]:
    """The claim with the names of each kind of query, as kinds may spell one name differently.

    A claim that stands between two kinds is only about the first of them.
    """
    copies = []
    named = names.in_claim(claim, last)
    text = " ".join([*named.subject, named.text if isinstance(named, Constraint) else ""])
    stems = {stem for stem, _ in NAME.findall(text)}
    for loop in root.loops():
        kinds = [part for part in loop.body if isinstance(part, InputLine) and part.key]
        is_about_kinds = any(item.stem in stems for kind in kinds for item in kind.items)
        if is_about_kinds and line not in kinds[:-1]:
            copies += [names.in_claim(claim, x.items[-1]) for x in kinds if x.items]
    return copies


def kinds_of_query(root: Loop) -> list[InputLine]:
    lines = (part for loop in root.loops() for part in loop.body)
    return [line for line in lines if isinstance(line, InputLine) and line.key]


def bounds_on_positions(
    lines: Sequence[SourcedLine], root: Loop, sentence_of: Mapping[Item, str]
) -> Iterator[str]:
    """The sentences whose bound went to a position, though another kind's amount has its name."""
    items = [item for kind in kinds_of_query(root) for item in kind.items]
    names = [item.name for item in items]
    has_array = any(item.ends for item in root.items()) or "序列" in "".join(sentence_of.values())
    for item in items:
        name = rf"[$ ]*{re.escape(item.name)}\b[$ ]*"
        is_position = re.search(f"(第|位置为?){name}|{name}位置", sentence_of.get(item, ""))
        if has_array and is_position and names.count(item.name) > 1:
            bound = rf"(?<![\w|]){re.escape(item.reference)}\b[^<]*{_FAR_BOUND}"
            yield from (line.sentence for line in lines if re.search(bound, line.text))
