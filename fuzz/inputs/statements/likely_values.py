"""Guess which values a claim is about, where no name or description says so.

"No two lamps are in one place" must be about the input's only table, and a bound on a name that
the layout lacks must be about the only value with no bound. Each guess is reported as assumed.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from fuzz.inputs.spec.wording.chinese_words import REAL_NUMBER
from fuzz.inputs.spec.wording.facts import (
    CALLED,
    CASE,
    IT,
    Claim,
    Constraint,
    Differ,
    Sort,
    Subject,
)
from fuzz.inputs.spec.wording.resolving import NAME, Referents, lines_of_claim
from fuzz.inputs.statements.draft_model import SourcedLine
from fuzz.inputs.statements.layout_model import InputLine, Item, Loop

_TEXTS = (Sort.STRING, Sort.CHARACTER)
# With one of these, a noun means something that is worked out from the values.
_DERIVED = re.compile(
    "和|差|积|距|余|异或|相邻|长度|前缀|后缀|子[串序树]|答案|结果|输出|路径|[行列]$|斜率|总|组|位数|度数|深度|字[符母]$"
)
_LENGTH = re.compile("(.*(串|单词|名字|名称)的?|其)?(长度|字[符母]个?数)")
# In the sentence that gives some values, these nouns can only mean those.
_OWN_VALUES = re.compile("(每个|各|其|所有)?(整?数|数字|横纵坐标|坐标)?的?(值|大小|数值)?|最多")
_TOTAL_LENGTH = re.compile("(总长度?|长度之?和|长度总和)$")
_TOTAL = re.compile("(总重量?|总和|总质量|总体积)$")
_IS_A_COUNT = re.compile("(个数|数量|数目|次数|种类)$")
_MAY_BE_THE_ANSWER = re.compile("(数|值|价|费|费用|时间|分|量|和|益)$|最|方案")
_ANY_NUMBER = re.compile("(整数|数字|数值|元素|的数|个数)(的值|的大小)?$")
_PLACE = re.compile("(位置|坐标|点|格子?|区间|线段|[数点]对|日期)$")
_LINK = re.compile("(边|路|航线|关系|无序.*对|条.+)$")
_NO_CONTENT = re.compile("[的所有每个两任意位置坐标不同]")
_NAMES_OF_VALUES = ("a", "b", "c", "h", "v", "w", "x", "val")
_FUNCTIONS_AND_INDICES = {"i", "j", "min", "max", "sum", "sumall"}
_NAMES_OF_LENGTHS = ("n", "N", "L", "len")


class _Table(NamedTuple):
    """The columns of some rows, or one array."""

    items: list[Item]
    sentence: str


def _is_upper_bound(claim: Claim) -> TypeGuard[Constraint]:
    return isinstance(claim, Constraint) and bool(re.search(r"@\|? <", claim.text))


def _is_sort_of_number(claim: Claim) -> TypeGuard[Constraint]:
    """Whether it only says that the subject is an integer, is positive, or is not negative."""
    return isinstance(claim, Constraint) and claim.text in ("@ is an integer", "@ >= 0", "@ >= 1")


def _is_array(item: Item) -> bool:
    return item.sort not in _TEXTS and "_" in item.reference


def for_other_strings(
    claim: Constraint, strings: Subject, lines: Sequence[SourcedLine]
) -> list[SourcedLine]:
    """A separate sentence on the letters of "the string" is about each that has no alphabet."""
    lettered = {re.split("[_ ]", x.text)[0] for x in lines if re.search(r" over | in \{", x.text)}
    bare = (x for x in strings if x.partition("_")[0] not in lettered and " over " in claim.text)
    return [SourcedLine(claim.text.replace("@", x, 1), "", is_guess=True) for x in bare]


class LikelyValues:
    def __init__(
        self, root: Loop, sentence_of: Mapping[Item, str], bounded: Collection[str]
    ) -> None:
        """`bounded` has the stems with an upper bound by name, in lower case."""
        self.last_guess: Subject = ()
        """The values that `lines_for` last took a noun to mean."""
        self._items = list(root.items())
        loops = [x for x in root.loops() if len(x.body) == 1 and x.unit != CASE]
        rows = [line.items for x in loops if isinstance(line := x.body[0], InputLine)]
        rows = [row for row in rows if row and not any(item.ends for item in row)]
        rows += [[item] for item in self._items if item.ends and "," not in item.reference]
        self._tables = [_Table(row, sentence_of.get(row[0], "")) for row in rows]
        self._sentence_of, self._bounded = sentence_of, bounded
        edges = (each for each in self._tables if re.search("边|路", each.sentence))
        self._ends = [item for each in edges for item in each.items[:2]]
        self._unbounded = [
            item
            for item in self._items
            if item.name.partition("_")[0].lower() not in bounded and item not in self._ends
        ]

    def lines_for(self, claim: Claim, own: Sequence[Item], known: Collection[Item]) -> list[str]:
        """The lines for a claim about a noun that no description has, if there is a good guess.

        `own` has the values that the claim's sentence gave just before it, and `known` all
        that have been given by then.
        """
        self.last_guess = ()
        if len(claim.subject) > 1 and all(map(CALLED.fullmatch, claim.subject)):
            return self._one_array_each(claim)
        if isinstance(claim, Constraint) and claim.subject == (IT,) and " decimals" in claim.text:
            return self._about(self._by_sort(REAL_NUMBER), claim)
        called = CALLED.fullmatch(claim.subject[0]) if len(claim.subject) == 1 else None
        if not called or called[1].isascii():
            return []
        are_numbers = own and all(item.sort not in _TEXTS for item in own)
        is_all_of_them = len(own) == 1 or (len(own) == 2 and "坐标" in called[1])
        is_own = are_numbers and is_all_of_them and _OWN_VALUES.fullmatch(called[1])
        if is_own and isinstance(claim, Constraint):
            return self._about(tuple(item.reference for item in own), claim)
        if (subject := self._by_sort(called[1])) and isinstance(claim, Constraint):
            return self._about(subject, claim)
        texts = tuple(item.reference for item in self._items if item.sort in _TEXTS)
        if isinstance(claim, Constraint) and " over " in claim.text:
            is_clear = len(texts) == 1 or called[1] in ("字符", "字母")
            return self._about(texts, claim) if is_clear else []
        if _TOTAL.search(called[1]) and len(self._unbounded) == 1 and _is_upper_bound(claim):
            total = tuple(f"sum({x.reference})" for x in self._unbounded if _is_array(x))
            return self._about(total, claim)
        if _DERIVED.search(called[1]):
            return []
        if isinstance(claim, Differ):
            return self._distinct(called[1], known)
        if _is_upper_bound(claim) or _is_sort_of_number(claim):
            return self._about(tuple(x.reference for x in self._with_no_bound(called[1])), claim)
        return []

    def _about(self, subject: Subject, claim: Constraint) -> list[str]:
        self.last_guess = subject
        return (
            lines_of_claim(claim, Referents(subject, called=lambda _: subject)) if subject else []
        )

    def _one_array_each(self, claim: Claim) -> list[str]:
        """A bound on two nouns is meant for the arrays that lack one, if there are just two."""
        arrays = tuple(item.reference for item in self._unbounded if _is_array(item))
        is_derived = any(_DERIVED.search(noun.strip("«»")) for noun in claim.subject)
        if len(arrays) != len(claim.subject) or is_derived or not _is_upper_bound(claim):
            return []
        return self._about(arrays, replace(claim, subject=claim.subject[:1]))

    def _by_sort(self, noun: str) -> Subject:
        """The real numbers, or the lengths of the strings, if the noun names nothing narrower."""
        if noun == REAL_NUMBER:
            return tuple(item.reference for item in self._items if item.sort is Sort.REAL)
        texts = [x for x in self._unbounded if x.sort is Sort.STRING and not x.length]
        lengths = tuple(f"|{item.reference}|" for item in texts)
        if lengths and _TOTAL_LENGTH.search(noun):
            return (f"sumall({' + '.join(lengths)})",)
        return lengths if _LENGTH.fullmatch(noun) else ()

    def _with_no_bound(self, noun: str) -> list[Item]:
        """The values that lack a bound, if one sentence gives them all and may mean this noun."""
        if noun.endswith("编号"):
            numbers = [x for x in self._unbounded if "编号" in self._sentence_of.get(x, "")]
            return [*self._ends, *numbers] if re.fullmatch("(.?点的?|城市的?)?编号", noun) else []
        items = [x for x in self._unbounded if x.sort not in _TEXTS]
        items = [x for x in items if "_" in x.reference] or items
        sentences = {self._sentence_of.get(item, "") for item in items}
        are_all_called = all(x.ends and noun[-2:] in self._sentence_of.get(x, "") for x in items)
        if len(items) > 1 and are_all_called and not _IS_A_COUNT.search(noun):
            return items
        if len(sentences) != 1 or (len(items) > 1 and not re.search("坐标|数$", noun)):
            return []
        if _IS_A_COUNT.search(noun):  # It may count the items that have some property.
            return []
        is_meant = _ANY_NUMBER.search(noun) or noun[-2:] in sentences.pop()
        is_meant = is_meant or (len(items) == 1 and not _MAY_BE_THE_ANSWER.search(noun))
        return items if is_meant else []

    def _distinct(self, noun: str, known: Collection[Item]) -> list[str]:
        tables = [x for x in self._tables if not re.search("询问|操作|查询", x.sentence)]
        tables = [x for x in tables if x.items[0] in known] or tables
        if _LINK.search(noun):
            tables = [each for each in tables if each.items[0] in self._ends] or tables
        if len(tables) > 1:
            letters = set(_NO_CONTENT.sub("", noun))
            shared = [len(letters & set(each.sentence)) for each in tables]
            tables = [x for x, size in zip(tables, shared, strict=True) if size == max(shared) > 0]
        if len(tables) != 1:
            return []
        items = tables[0].items
        stems = [item.stem for item in items]
        if len(items) == 1:
            return [f"{stems[0]} is distinct"]
        if _LINK.search(noun):
            return [f"({stems[0]}, {stems[1]}) is a simple graph"]
        is_point = "".join(stems).lower().startswith(("xy", "rc", "lr", "valueavalueb"))
        is_place = _PLACE.search(noun) or (len(items) == 2 and noun.endswith(("元素", "属性")))
        if re.search("[横纵]", noun):
            return []
        if is_place and (is_point or (len(items) == 2 and "位置" not in noun)):
            is_solid = "".join(stems).lower().startswith("xyz")
            return [f"({', '.join(stems[: 3 if is_solid else 2])}) is distinct"]
        return []

    def _value_for(self, stem: str, subscript: str) -> str | None:
        """The reference of the only value that a bounded name can mean, though none is so named."""
        if not subscript:
            texts = [x for x in self._unbounded if x.sort is Sort.STRING and not x.length]
            is_length = stem in _NAMES_OF_LENGTHS and len(texts) == 1
            if texts or stem.lower() not in _NAMES_OF_VALUES:
                return f"|{texts[0].reference}|" if is_length else None
            subscript = "i"
        numbers = [x for x in self._unbounded if x.sort not in _TEXTS and "_" in x.reference]
        is_index = re.fullmatch(r"\{?[ij](, ?j)?\}?", subscript)
        if len(numbers) != 1 or not is_index or ("," in subscript) != ("," in numbers[0].reference):
            return None
        return numbers[0].reference

    def misnamed(self, lines: Sequence[str]) -> dict[str, str]:
        """Where as many names are unknown as values lack a bound, they stand for those, in order.

        A statement may call an edge's ends x and y in one place, and a and b in another.
        """
        stems = {item.stem for item in self._items} | _FUNCTIONS_AND_INDICES
        bounded = (x.rpartition("<")[0] for x in lines if " is " not in x and "|" not in x)
        found = [x for text in bounded for x in NAME.findall(text) if x[0] not in stems]
        strangers = dict(found)
        items = [x for x in self._items if x.stem.lower() not in self._bounded]
        items = [x for x in items if x.sort not in _TEXTS]
        if len(items) != len(strangers):
            items = [item for item in items if item not in self._ends]
        if len(items) != len(strangers) or any(len(stem) > 1 for stem in strangers):
            return {}
        pairs = list(zip(strangers.items(), items, strict=True))
        if any(subscript and "_" not in item.reference for (_, subscript), item in pairs):
            return {}
        # One name for one array is left to `with_known_names`, which knows the usual ones.
        if len(pairs) == 1 and not found[0][1] and "_" in items[0].reference:
            return {}
        return {stem: item.reference for (stem, _), item in pairs}

    def with_known_names(self, line: str) -> str:
        """The bound with the likely value in place of the one name that the layout lacks."""
        stems = {item.stem for item in self._items} | _FUNCTIONS_AND_INDICES
        strangers = {x for x in NAME.findall(line) if x[0] not in stems}
        if len(strangers) != 1 or " is " in line or not re.search(r"<=? \d[^<>A-Za-z]*$", line):
            return line
        value = self._value_for(*next(iter(strangers)))
        if not value or f"|{next(iter(strangers))[0]}|" in line:
            return line
        return NAME.sub(lambda found: found[0] if found[1] in stems else value, line)
