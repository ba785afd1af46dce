"""The words which suggest a range that no formula gives, for `statements/assumed_bounds.py`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.tokens import Token

# The nouns that stand for one kind of thing.
VERTEX = ("点", "节点", "结点", "顶点", "根", "父亲", "路口")
EDGE = ("边", "道路", "路")
ROW, COLUMN, PLACE = ("行",), ("列",), ("位置",)
NUMBER = "号"
"""Every kind of thing has numbers, so a noun that ends so tells nothing."""
_VALUES = ("数", "数字", "元素", "值", "integer", "number", "value")
_KIND = ("种类", "类型", "种")
_MEASURE = "个/头/只/座/名/位/棵/块/枚/盏/家/本/颗/辆/把/条/张/根/份/件/间/台/支/朵/道/堆/艘/项/门/片/扇/所"
_NUMBER_OF = "[的] 编号/标号/序号/号码/号"
_BETWEEN_PARTS = re.compile("[,和与]|以?及")
_COUNT = re.compile("(.+?)的?[总个条]?数[量目]?")
_NUMBER = re.compile("(.+?)的?[编标序]?号|(.*(?:[起终源汇节结]点|根|位置))")
# A token before a count, as 第 n 个 is no count.
_NO_ORDINAL = "(<start>|!<zh_ordinal_mark> <word>)"


class NumberedThing(NamedTuple):
    """A value, and the words that start or end with the noun for what it numbers."""

    name: str
    after: str = ""
    before: str = ""

    def is_of(self, nouns: Sequence[str]) -> bool:
        """Of n numbers, 第 x 个数 is one by its place, and 整数 x is not."""
        is_before = self.before.endswith(tuple(nouns)) and not self.before.endswith(_VALUES)
        return is_before or self.after.startswith(tuple(nouns))


class Codes(NamedTuple):
    name: str
    numbers: set[int]


_Things = list[tuple[Sequence[str], str]]
"""The nouns for each kind of thing, and its count."""


def _things(size: str, noun: str = "", other: str = "", kinds: Sequence[str] = ()) -> _Things:
    """Chinese has no spaces, so a noun is known by its first or last two characters."""
    nouns = {part for each in (noun, other) if each for part in (each[:2], each[-2:])}
    alike = (each for each in (VERTEX, EDGE) if noun.endswith(each[0]) or noun in each[:2])
    return [([*nouns, *next(alike, ()), *kinds], size)]


def _plural(size: str, word: str) -> _Things | None:
    return [([word[:-1]], size)] if re.fullmatch("[a-z]{3,}s", word) else None


def _described(names: list[str], words: list[Token]) -> list[tuple[str, str]]:
    """Each name with its part of a description such as 灯塔数、索道数和起点, or with all of it."""
    parts = _BETWEEN_PARTS.split("".join(token.text for token in words))
    if len(parts) >= len(names) > 1 or len(parts) == len(names):
        return list(zip(names, parts, strict=False))
    whole = "".join(token.text for token in words).partition(",")[0]
    return [(name, whole) for name in names] if names[1:] == [] or whole == parts[0] else []


def _described_counts(described: list[tuple[str, str]]) -> _Things:
    """What is counted comes last, as in 灯塔间索道数."""
    counts = ((name, _COUNT.fullmatch(words)) for name, words in described)
    return [each for name, found in counts if found for each in _things(name, found[1][-2:])]


def _described_numbers(described: list[tuple[str, str]]) -> list[NumberedThing]:
    numbers = ((name, _NUMBER.fullmatch(words)) for name, words in described)
    return [NumberedThing(name, before=found[1] or found[2]) for name, found in numbers if found]


def _range(subject: str, ends: tuple[str, str]) -> tuple[str, str] | None:
    """The range from 0 to n - 1 is that of n things."""
    size = re.sub(" ?- ?1$", "", ends[1]) if ends[0] == "0" else ends[1]
    return (subject, size) if ends[0] in ("0", "1") else None


def _codes(digit: str, other: str = "", name: str = "") -> Codes:
    return Codes(name, {int(digit), int(other or digit)})


def _told(zh_number: str, ends: tuple[str, str]) -> tuple[int, str, str] | None:
    return (int(zh_number), *ends) if zh_number in ("1", "2", "3") else None


# fmt: off
PHRASES = [
    # See `statements/numbering.py`. A name or a noun, and the number of its values.
    Phrase("range_of_subject", "(<subject:zh_noun_part>|<subject:name>) [都/均] [分别/依次] (在/介于/为|是 [一个] [在/介于]|&<zh_from>) <ends> !<zh_unit>", "高度都在 1 到 m", _range),
    Phrase("range_of_subject", "(<subject:zh_noun_part>|<subject:name>) [都/均] 在/介于 <number> 和 <formula> 之间", "高度在 1 和 m 之间", lambda subject, number, formula: _range(subject, (number, formula))),
    Phrase("zh_from", "从", "从"),
    Phrase("zh_unit", "行/列/个", "行"),
    Phrase("first_and_last_number", "<ends>", "0 到 n - 1", lambda ends: ends if ends[0] in ("0", "1") else None),
    Phrase("count_of_things", f"{_NO_ORDINAL} <size:told_size> {_MEASURE} [不同/有向/无向/单向/双向 [的]] <noun:zh_thing_noun> [的 <other:zh_thing_noun>]", "n 座灯塔", _things),
    Phrase("count_of_things", f"{_NO_ORDINAL} <size:told_size> 种/类 [不同 [的]] [<noun:zh_thing_noun>]", "k 种颜料", lambda size, noun="": _things(size, noun, kinds=_KIND)),
    Phrase("count_of_things", "<described>", "有 n, m 表示灯塔数和索道数", _described_counts),
    Phrase("count_of_things", "<size:told_size> [<adjective:word>] <word>", "n tall lamps", _plural),
    Phrase("zh_ordinal_mark", "第/前/后", "第"),
    Phrase("described", "(<zh_character>|':') <names:some_names> [','] [分别/依次/则] 表示/代表/为/是 <words:~zh_end_of_description>", "有 n, m 表示灯塔数和索道数", _described),
    Phrase("described", "(<start>|<zh_character> ',') <name> 表示/代表/为/是 <words:~zh_end_of_description>", "n 表示灯塔数", lambda name, words: _described([name], words)),
    Phrase("zh_end_of_description", "<end>|'('|'.'|',' <name>", "("),
    Phrase("told_size", "(<x:name>|<x:expression>) ['(' <~closing_bracket> ')']", "n (n < 9)", "{x}"),
    Phrase("closing_bracket", "')'", ")"),
    Phrase("grid_size", "<expression> ([大小] 的|个)", "n * m 的", lambda expression: tuple(map(str.strip, expression.split("*"))) if expression.count("*") == 1 else None),
    Phrase("grid_size", "<height:told_size> 行 [','] <width:told_size> 列", "n 行 m 列", lambda height, width: (height, width)),
    Phrase("place_in_grid", "坐标/位置/格子/方格/行号|<tuple>|行 [','] [的] 第 <name> 列", "坐标"),
    Phrase("thing_of_value", f"(第 <some_names> [{_MEASURE}/号]|编号为/标号为 <some_names> 的|<some_names> 号) <zh_run>", "第 x 座灯塔", lambda some_names, zh_run: [NumberedThing(x, after=zh_run) for x in some_names]),
    Phrase("thing_of_value", "<name> &<zh_vertex> !<zh_points_of> <zh_run>", "x 城市", lambda name, zh_run: [NumberedThing(name, after=zh_run)]),
    Phrase("thing_of_value", f"<zh_noun_part> [{_NUMBER_OF}] [为/是] <some_names> !<zh_quantity>", "灯塔 x 和 y", lambda zh_noun_part, some_names: [NumberedThing(x, before=zh_noun_part) for x in some_names]),
    Phrase("thing_of_value", "<described>", "x 表示灯塔的编号", _described_numbers),
    Phrase("thing_of_value", "<word> <name>", "lamp x", lambda word, name: [NumberedThing(name, before=word)] if re.match("[a-z]", word) else None),
    Phrase("numbered_noun", f"<zh_noun_part> {_NUMBER_OF}", "灯塔的编号", lambda zh_noun_part: NumberedThing("", before=zh_noun_part)),
    Phrase("listed_thing", "<numbered_noun>", "灯塔的编号", "{numbered_noun}"),
    Phrase("listed_thing", "<zh_noun_part> &<zh_pause>", "灯塔", lambda zh_noun_part: NumberedThing("", before=zh_noun_part)),
    Phrase("some_names", "<name> [(和/与/到/至|',') <others:some_names>]", "x 和 y", lambda name, others=(): [name, *others]),
    Phrase("zh_points_of", "点 <zh_thing_noun>", "点体力"),
    Phrase("zh_run", "<first:zh_character> [<second:zh_character>]", "灯塔", "{first}{second}"),
    # This makes a value no index, whatever else its sentence speaks of.
    Phrase("called_amount", "<zh_amount_noun> [为/是] <name>|<name> 表示/代表/为/是 <~zh_amount_noun_or_pause> <zh_amount_noun> &<zh_pause>", "度为 x", "{name}"),
    Phrase("zh_amount_noun", "度/量/值/权/价/距离/费用/时间/半径", "度"),
    Phrase("zh_amount_noun_or_pause", "<zh_amount_noun> &<zh_pause>|<zh_pause>", "，"),
    # See `statements/unsaid_orders.py`.
    Phrase("word_for_order", "排列/置换|permutations?", "置换", "permutation"),
    Phrase("word_for_order", "顺序/次序/排名/名次/遍历|order/ordering", "次序", "order"),
    Phrase("word_for_order", "编号/标号 &<zh_pause>", "编号", "number"),
    # See `statements/explained_codes.py`.
    Phrase("code_or_name", "[<name> <zh_equals>] <digit> ([时] [','] [则] 表示/代表/表/说明|为|means/denotes/represents/indicates/indicating/for/if)", "t = 1 时，表示", _codes),
    Phrase("code_or_name", "若/如果/当/if <name> <zh_equals> <digit>", "若 t = 1", _codes),
    Phrase("code_or_name", "[<name> <zh_equals>] <digit> 或/或者/or <other:digit>", "0 或 1", _codes),
    Phrase("code_or_name", "<name>", "t", lambda name: Codes(name, set())),
    Phrase("digit", "<x:number>|<x:quoted>", "1", lambda x: x if re.fullmatch("[0-9]", x) else None),
    Phrase("zh_equals", "<relation>|为/是/is", "=", lambda relation="=": "=" if relation == "=" else None),
    # The number of values, and their range. See `statements/told_ranges.py`.
    Phrase("told_range", "用/是/为/由/有 <zh_number> 个 不超过/不大于 <formula> 的 <zh_whole_from>", "用一个不超过 9 的正整数", lambda zh_number, formula, zh_whole_from: _told(zh_number, (zh_whole_from, formula))),
    Phrase("told_range", "(用/是/为/由/有 <zh_number> 个 [范围] [在/为] <ends> [范围] [之间/内]|范围 在/为 <ends> [之间/内] 的 <zh_number> 个) [的] [正/非负] 整数", "是一个 1 到 9 之间的整数", _told),
    Phrase("told_range", "an [<word>] integer [<quoted>] in the range <ends>", "an integer in the range 1...9", lambda ends: _told("1", ends)),
    Phrase("zh_whole_from", "正整数", "正整数", "1"),
    Phrase("zh_whole_from", "非负整数/自然数", "非负整数", "0"),
    # These make a value the number of a thing, however small it is in the samples.
    Phrase("numbered_thing", "(编号为|<zh_vertex>) <name> !<zh_quantity>|<zh_character> <name> 号", "编号为 x", "{name}"),
    Phrase("zh_quantity", "个/条/次/种|<relation>", "个"),
    # This bounds several values at once, and so may be meant for more of them than it was given to.
    Phrase("shared_bound", "每个/每一个/所有/这些/各个 [<~zh_bound_or_pause>] <zh_bound_in_words>", "每个数都不超过 9", "sign"),
    Phrase("zh_bound_in_words", "不 [会] 超过/大于 <amount_in_digits>|(小于 [等于]|小等于) <amount_in_digits>|范围/在 <amount_in_digits> (到/至|'~'|'...')", "不超过 9"),
    Phrase("zh_bound_or_pause", "<zh_bound_in_words>|<zh_pause>", "，"),
]
# fmt: on
