"""Find the values that an English noun or pronoun stands for, as in "all the ages differ".

Where the noun may mean more than one thing, nothing is found, and the sentence stays unread.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fuzz.inputs.spec.wording.english_words import Meant
from fuzz.inputs.spec.wording.facts import (
    CASE,
    IT,
    ONLY_VALUE,
    STRING,
    Claim,
    Constraint,
    GraphIs,
    Sort,
    Subject,
)
from fuzz.inputs.spec.wording.reader import Reading
from fuzz.inputs.spec.wording.resolving import Unresolved
from fuzz.inputs.spec.wording.tokens import CJK, Token
from fuzz.inputs.statements.layout_model import InputLine, Item, Loop, stem_of

# The nouns are in the singular, as `_singular` writes them.
_ANY_VALUES = {"number", "integer", "value", "element"}
_POINTS = {"point", "cell", "location", "position", "coordinate", "square", "place"}
_ROWS = {"pair", "triple", "tuple", "query", "condition", "constraint", "rule", "record", "element"}
_ROWS |= {"segment", "interval", "range"}
_CASES = {"test", "case", "testcase"}
_ARRAYS = {"array", "list", "set", "sequence", "permutation", "group", *_ANY_VALUES}
_GRIDS = {"board", "grid", "matrix", "matrice", "field", "table", "map"}
_BETWEEN_NOUNS = re.compile(" , and | , | and ")
_TEXTS = (Sort.STRING, Sort.CHARACTER)


def _singular(noun: str) -> str:
    irregular = {"indices": "index", "indexes": "index", "vertices": "vertex"}
    return irregular.get(noun) or re.sub("ies$", "y", noun).removesuffix("s")


def _has(text: str, noun: str) -> bool:
    return noun in map(_singular, re.findall("[a-z]+", text.lower()))


class EnglishNouns:
    def __init__(self, root: Loop, sentence_of: Mapping[Item, str]) -> None:
        """The layout may still grow after this. It must be written before a noun is asked for."""
        self._root, self._sentence_of = root, sentence_of
        self._descriptions: dict[Item, str] = {}

    def describe(self, items: Sequence[Item], words: Sequence[Token]) -> None:
        """The parts of "the age and the weight of a goat" are in the order of the values."""
        text = " ".join(token.text for token in words).removesuffix(" , respectively")
        parts = [text] if len(items) == 1 else _BETWEEN_NOUNS.split(text)
        if len(parts) == len(items):
            self._descriptions |= zip(items, parts, strict=True)

    def called(self, words: str, latest: InputLine, bounds: str) -> Subject:
        """`words` start with a `Meant`. `latest` is the line before the sentence that has them,
        and `bounds` are all the constraints of the statement.
        """
        meant = next((each for each in Meant if words.startswith(each)), None)
        noun = _singular(words.removeprefix(meant or ""))
        match meant:
            case Meant.ITEMS:
                return self._items(noun, latest)
            case Meant.NAMED_ITEMS:
                sentences = (self._sentence_of.get(item, "") for item in latest.items)
                is_named = noun in _ANY_VALUES or any(_has(each, noun) for each in sentences)
                # Where no sentence gave the rows' values, the noun cannot be checked.
                is_named |= any(item not in self._sentence_of for item in self._root.items())
                return self._items(noun, latest) if is_named else ()
            case Meant.ITEMS_OF_A_ROW:
                found = self._items(noun, latest)
                return tuple(x.replace("_{i,j}", "_i") for x in found if x.endswith("_{i,j}"))
            case Meant.LATEST_ROW:
                rows = (self._repeated(*each) for each in self._lines() if each[1] is latest)
                return tuple(item.reference for row in rows for item in row)
            case Meant.SIZE:
                return self._size(noun)
            case Meant.KINDS | Meant.KINDS_FROM_ONE:
                return self._kinds(bounds, is_from_one=meant is Meant.KINDS_FROM_ONE)
        return ()

    def _lines(self) -> Iterator[tuple[Loop, InputLine]]:
        for loop in (self._root, *self._root.loops()):
            yield from ((loop, part) for part in loop.body if isinstance(part, InputLine))

    def _repeated(self, loop: Loop, line: InputLine) -> list[Item]:
        """The line's arrays, or else its values if it is one of many rows."""
        is_a_row = loop is not self._root and loop.unit != CASE and not line.key
        return [item for item in line.items if item.ends] or (line.items if is_a_row else [])

    def _items(self, noun: str, latest: InputLine) -> Subject:
        if noun in _CASES:
            cases = [loop for loop in self._root.loops() if loop.body == [latest]]
            has_arrays = any(item.ends for item in latest.items)
            return tuple(item.reference for item in latest.items if cases and not has_arrays)
        lines = {
            line: items for loop, line in self._lines() if (items := self._repeated(loop, line))
        }
        named = [
            line
            for line, items in lines.items()
            if any(_has(self._sentence_of.get(item, ""), noun) for item in items)
        ]
        is_one_array = len(lines.get(latest, ())) == 1 and (latest in named or not named)
        if is_one_array or (noun in _ANY_VALUES and latest in lines):
            named = [latest]
        if len(chosen := named or list(lines)) != 1:
            return ()
        items = lines[chosen[0]]
        described = [item for item in items if _has(self._descriptions.get(item, ""), noun)]
        stems = "".join(item.stem[0] for item in items).lower()
        if len(items) > 2 and noun in _POINTS:
            items = items[:2] if stems.startswith(("xy", "rc")) and stems[2] != "z" else []
        elif len(items) > 1 and noun not in _POINTS | _ROWS:
            items = described if len(described) == 1 else []
        return tuple(item.reference for item in items)

    def _size(self, noun: str) -> Subject:
        """The formula for how many items one of these things has."""
        sized = re.compile(rf"(?:the )?(?:size|length) of (?:the |this |each )?(?:[ij] )?{noun}")
        said = [x for x, words in self._descriptions.items() if sized.match(words) and not x.ends]
        if len(said) == 1 and noun not in _GRIDS:
            return (said[0].reference,)
        items = list(self._root.items())
        references = {stem_of(item.name): item.reference for item in items if not item.ends}
        texts = [f"|{item.reference}|" for item in items if item.sort in _TEXTS]
        if noun in _GRIDS:
            sizes = {
                f"{loop.count} * {item.ends[1] if item.ends else f'|{item.reference}|'}"
                for loop, line in self._lines()
                for item in self._repeated(loop, line)
                if loop.count in references and len(line.items) == 1
                if item.ends or item.sort in _TEXTS
            }
            widths = [x.length for x in items if x.length]
            sizes = {re.sub(r"\|.*\|", widths[0], x) if widths else x for x in sizes}
            return tuple(sizes) if len(sizes) == 1 and "|" not in min(sizes) else ()
        lengths = {item.ends[1] for item in items if item.ends}
        if not lengths:
            return tuple(texts) if len(texts) == 1 else ()
        length = min(lengths)
        is_a_name = re.fullmatch(r"[A-Za-z]+(_\w)?", length) and stem_of(length) in references
        is_clear = len(lengths) == 1 and noun in _ARRAYS and is_a_name and not texts
        return (references[stem_of(length)],) if is_clear else ()

    def _kinds(self, bounds: str, is_from_one: bool) -> Subject:
        """The heading of the queries' blocks, or else the value that starts each query's row."""
        found = []
        for loop in self._root.loops():
            lines = [part for part in loop.body if isinstance(part, InputLine)]
            if keys := [line.key for line in lines if line.key]:
                is_in_order = keys == [str(number) for number, _ in enumerate(keys, 1)]
                found += [loop.heading] if is_in_order or not is_from_one else []
            elif lines and loop.unit != CASE and not (first := lines[0].items[0]).ends:
                name, low = rf"{stem_of(first.name)}(_\S+)?", "1" if is_from_one else "[01]"
                if re.search(rf"(?m)^({low} <= {name} <= \d$|{name} (in \{{|= ){low}\b)", bounds):
                    found.append(first.stem)
        return tuple(found) if len(found) == 1 else ()


def for_another_name(line: str, other: str) -> str:
    """A limit on a sum, or a promise of distinct values, for another name. Raises Unresolved."""
    found = re.fullmatch(
        r"(sum\w*\()\w+(\) <= [^A-Za-z]+)|()\w[^ ]*(?:, \.\.\., \S+)?( is distinct)", line
    )
    if not found:
        raise Unresolved
    return f"{found[1] or ''}{other}{found[2] or found[4]}"


def about_the_last_value(claim: Claim, reading: Reading) -> Claim:
    """A sentence that gives no values and starts "It consists of" speaks of the one before."""
    if isinstance(claim, GraphIs) or re.search(CJK, reading.sentence):
        return claim
    text = " ".join([*claim.subject, claim.text if isinstance(claim, Constraint) else ""])
    if re.search(r"is a string|\|[@«]|leading zero", text):
        meant = STRING
    else:
        meant = ONLY_VALUE if reading.tokens[0].text in ("it", "they", "each", "all") else IT
    return replace(claim, subject=tuple(each.replace(IT, meant) for each in claim.subject))
