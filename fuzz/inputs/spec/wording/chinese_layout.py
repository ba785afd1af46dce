"""The Chinese phrases that say where values stand.

`engine` explains the patterns. Kinds that start with zh_ are used only by the Chinese tables.
"""

import re
from dataclasses import replace

from fuzz.inputs.spec.wording.chinese_descriptions import described
from fuzz.inputs.spec.wording.chinese_words import APART, CASES, HOLDS, INPUT, MEANS, NEXT
from fuzz.inputs.spec.wording.common import among, joined, nothing, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    CASE,
    NEVER,
    REALS,
    Constraint,
    CountsCases,
    Differ,
    EachRow,
    Facts,
    Line,
    Mention,
    MoreValues,
    Rows,
    Sort,
    Subject,
    over,
)
from fuzz.inputs.spec.wording.numbered_lines import row_count, rows, rows_between
from fuzz.inputs.spec.wording.tokens import CJK, RUN, Token, TokenKind

# Letters of a noun such as 每个城市的人口. A longer run of words is more than a noun.
_LONGEST_LABEL = 16


def _counted_rows(zh_number: str) -> Facts:
    return rows(zh_number)


def _rows_with_dash(expression: str) -> Facts | None:
    """In 第 2-5 行, the dash is no minus sign."""
    found = re.fullmatch(r"(\d+) ?- ?(.+)", expression)
    return rows_between(found[1], found[2]) if found else None


def _rows_for_each(chain: str, formula: str) -> Facts | None:
    found = re.fullmatch(r"1 <= i <= (.+)", chain)
    return rows(found[1]) if found and re.search(r"\bi\b", formula) else None


def _rows_in_range(chain: str) -> Facts | None:
    found = re.fullmatch(r"(.+) <= i <= (.+)", chain)
    return rows_between(found[1], found[2]) if found else None


def _numbered_line(zh_number: str) -> Facts:
    is_any_row = re.search("[ij]", zh_number)
    return [EachRow() if is_any_row else Line(is_first=zh_number == "1")]


def _values(
    zh_noun: Facts, zh_count: str = "", adjectives: Facts = (), names: Subject = ()
) -> Facts:
    values, *claims = zh_noun
    assert isinstance(values, MoreValues)
    # In 两个整数 n，m，n 表示行数, the last name is the subject of a description.
    if len(names) == 2:
        run = RUN.fullmatch(names[0])
        is_item = re.fullmatch(
            rf"{re.escape(run[1] if run else names[0])}_(i|\{{i, ?j\}})", names[1]
        )
        names = names[:1] if is_item and zh_count != "2" else names
    return [
        replace(values, count=zh_count, names=tuple(dict.fromkeys(names))),
        *claims,
        *adjectives,
    ]


def _list_with_bounds(
    names: Subject, clause: Facts, rest: tuple[Subject, Facts] = ((), ()), last: Subject = ()
) -> tuple[Subject, Facts]:
    """The names of a list that has bounds in between, and those bounds."""
    return (*names, *rest[0], *last), [*clause, *rest[1]]


def _with_bounds(
    zh_noun: Facts, zh_count: str, zh_bounded_list: tuple[Subject, Facts], adjectives: Facts = ()
) -> Facts | None:
    names, bounds = zh_bounded_list
    fits = zh_count == str(len(names))
    return [*_values(zh_noun, zh_count, adjectives, names), *bounds] if fits else None


def _standing_for(
    zh_noun: Facts, zh_count: str, names: Subject, adjectives: Facts = ()
) -> Facts | None:
    """There is a name for each value, or that of an item for all of them."""
    if zh_count.isdigit():
        fits = len(names) == int(zh_count) and not any(map(RUN.fullmatch, names))
    else:
        fits = len(names) == 1 and "_" in names[0]
    return _values(zh_noun, zh_count, adjectives, names) if fits else None


def _for_a_formula(zh_values: Facts, expression: str) -> Facts | None:
    """A value that stands for 2n would take the name n from the bounds, and is quoted for that."""
    values = zh_values[0]
    assert isinstance(values, MoreValues)
    is_multiple = re.fullmatch(r"\d+[ *]*[A-Za-z]", expression)
    return [*zh_values, Mention(NEVER)] if is_multiple and not values.names else None


def _array(zh_number: str, names: Subject = (), adjectives: Facts = ()) -> Facts:
    return [MoreValues(Sort.INTEGER, zh_number, names), *adjectives]


def _digits(name: str, names: Subject = ()) -> Facts:
    """The input gives the number's length, so it is drawn digit by digit."""
    texts = (f"|@| = {name}", "@ is a string over 0-9", "@ has no leading zeros")
    return [MoreValues(Sort.STRING, "1", names), *map(Constraint, texts)]


def _table(height: str, width: str, zh_noun: Facts = (), names: Subject = ()) -> Facts:
    return [Rows(height), *_values(zh_noun or [MoreValues()], width, (), names)]


def _names_of(pair: str) -> Subject:
    return tuple(pair[1:-1].replace(" ", "").split(","))


def _on_two_lines(zh_values: Facts, names: Subject) -> Facts | None:
    values, *claims = zh_values
    assert isinstance(values, MoreValues)
    if len(names) != 2 or values.count != "1" or values.names:
        return None
    return [Rows("2"), replace(values, count="2", names=names, one_per_row=True), *claims]


def _label(words: list[Token]) -> list[Token] | None:
    text = "".join(token.text for token in words)
    return words if re.fullmatch(f"{CJK}{{1,{_LONGEST_LABEL}}}", text) else None


def _labelled(zh_label: list[Token], zh_count: str = "", names: Subject = ()) -> Facts | None:
    """Values with a noun of the story in place of "integer", as in 两个城市 a, b or 序列长度 n."""
    text = "".join(token.text for token in zh_label)
    if re.search("(操作|询问|指令|命令|事件|数据|用例|部分|矩阵|序列|数组|排列|集合)$", text):
        return None  # These have several values each.
    if not names and (not zh_count or zh_count.isdigit()):
        return None
    sort = Sort.STRING if re.search("(串|单词|名字|名称|姓名)$", text) else Sort.UNSAID
    return [MoreValues(sort, zh_count, names), *described(zh_label)]


def _with_description(zh_values: Facts, words: list[Token]) -> Facts:
    return [*zh_values, *described(words)]


def _is_given(name: str, before: str, after: str) -> bool:
    """Whether a name between these two letters of a description is that of a value on the line."""
    if name.endswith("_i") and before != "第":
        return True
    is_an_array = after in ("数", "序") or (before in ("阵", "组", "列") and after == "的")
    ends_a_noun = after in ("", ",", "和", "与", "及", "以", "(")
    return (is_an_array or ends_a_noun) and before not in ("到", "至", "于", "第", "~", "点")


def _named_by_description(zh_values: Facts, words: list[Token]) -> Facts | None:
    """The names stand in the description, as in 两个整数，表示行数 n 和列数 m."""
    values, *claims = zh_values
    assert isinstance(values, MoreValues)
    texts = ["", *(token.text for token in words), ""]
    names = [
        token.text
        for token, before, after in zip(words, texts, texts[2:], strict=False)
        if token.kind in (TokenKind.NAME, TokenKind.RUN)
        and token.text not in ("i", "j")
        and _is_given(token.text, before, after)
    ]
    if values.count.isdigit():
        fits = len(set(names)) == len(names) == int(values.count)
    else:
        is_array = re.search("序列|数组|数列|排列|矩阵", "".join(texts))
        fits = (
            len(names) == 1 and names[0] not in values.count and bool("_" in names[0] or is_array)
        )
    if values.names or not fits:
        return None
    if values.count == "1" and (run := RUN.fullmatch(names[0])):  # One item is on each row.
        names = [f"{run[1]}_i"]
    elif (later := re.fullmatch(r"(\w+)_\{i ?\+ ?1\}", names[0])) and values.count != "1":
        names = [f"{later[1]}_{{2}}, ..., {later[1]}_{{{row_count('0', values.count)}}}"]
    return [replace(values, names=tuple(names)), *claims, *described(words)]


def _named_by_item(zh_values: Facts, name: str, words: list[Token] | None = None) -> Facts | None:
    """An array is named by its item, as in n 个整数，第 i 个数 a_i 表示亮度."""
    values, *claims = zh_values
    assert isinstance(values, MoreValues)
    is_item = re.fullmatch(r"\w+_\{?[ijk](, ?j)?\}?", name)
    if values.names or values.count.isdigit() or not is_item:
        return None
    return [replace(values, names=(name,)), *claims, *described(words or [])]


# fmt: off
_LINES = [
    *(Phrase("zh_number", word, word, str(number)) for number, word in enumerate("一二三四五六七八九十", 1)),
    Phrase("zh_number", "两", "两", "2"),
    Phrase("zh_number", "<formula>", "n - 1", lambda formula: re.sub(r"^\(([^()]*)\)$", r"\1", formula)),
    Phrase("remark", f"[为了/为 提高/增强 可读性 ','] 相邻 [的] [两组/两个] {CASES} 之间 用/以/有 [一个] 空行 [隔开/分隔]", "相邻两组数据之间有一个空行", nothing),
    Phrase("remark", "<zh_no_gaps>", "各组数据之间没有空行", nothing),
    Phrase("zh_stop", "',' <zh_no_gaps>", "，行末没有多余的空格"),
    Phrase("zh_no_gaps", f"[{INPUT}|[相邻] [的] [两组/各组/每组] {CASES} 之间/间|[每行 [的]] (行首 [与/和] 行末/行尾|行首/行末/行尾/末尾)] [都/均/保证] (没有/不存在/不含/不会有) [任何] (空行|多余 [的] 空格/空行/空白字符) &<zh_pause>", "各组数据之间没有空行"),
    Phrase("remark", "若/如果/当 <chain> [时] [','] [则] (没有/不包含/不存在/省略 该行/这一行/此行 [数据]|该行/这一行/此行 为空/不存在/省略/为空行) &<zh_pause>", "若 k = 0，则没有该行", lambda chain: [] if re.fullmatch(r"\w+ = 0", chain) else None),
    Phrase("zh_one", "<zh_number>", "一", lambda zh_number: zh_number if zh_number == "1" else None),
    Phrase("zh_row_range", "'(' <chain> ')'", "（1 <= i <= n）", lambda chain: chain if re.fullmatch(r"[01] <= [ij] <=? \w+", chain) else None),
    Phrase("zh_dashed", "<expression>", "2-5", _rows_with_dash),
    Phrase("zh_line", f"[{INPUT}|[其中] [的/在]|{NEXT}|这 <formula> 行 [中] [',']] 第 !<zh_dashed> <zh_number> ['(' <chain> ')'] 行 [中/内/里] [<zh_row_range>]", "输入的第二行", _numbered_line),
    Phrase("zh_line", f"[{INPUT}] (首行|[仅/只/共/再/有且仅/有且只] [有/包含/包括/为/含/是] [唯一的/单独的] <zh_one> 行) [且]", "输入只有一行", lambda: [Line(is_first=True)]),
    Phrase("zh_line", f"[{INPUT}|对于] ({NEXT}|其他的/前) <zh_number> [个] 行 [中/里/内/数据/输入/操作/询问]", "接下来 m 行", _counted_rows),
    Phrase("zh_line", f"[{INPUT}|{NEXT}] [从] [第] <first:zh_number> [行] (到/至|'~'|'-'|'...'|'—') [第] <last:zh_number> 行 [中]", "第 2 到第 n + 1 行", rows_between),
    Phrase("zh_line", "第 <first:number> ',' [<number> ','] ['...' ','] <last:formula> 行", "第 2, 3, ..., n 行", rows_between),
    Phrase("zh_line", "第 <zh_number> &<zh_holds_values>", "第 i + 1 包含两个整数", _numbered_line),
    Phrase("zh_holds_values", "包含/有 <zh_count> <zh_noun>", "包含两个整数"),
    Phrase("zh_line", "第 <zh_number> 排 &<zh_held>", "第一排为一个整数", _numbered_line),
    Phrase("zh_line", f"({NEXT} [就是]|连续/接下) <zh_number> 行/排", "连续 n 行", _counted_rows),
    Phrase("zh_line", "每排|每一个行 [中]", "每排", lambda: [EachRow()]),
    Phrase("zh_line", f"{NEXT} 这一行|接下 [输入] 一行", "接下来这一行", lambda: [Line()]),
    Phrase("zh_line", "对于/对 [每 [一] 个|所有 [的]] <chain> [','] 第 <formula> 行", "对于每个 1 <= i <= m，第 i + 1 行", _rows_for_each),
    Phrase("zh_line", f"[{INPUT}] 第 <chain> 行", "第 2 <= i <= n 行", _rows_in_range),
    Phrase("zh_line", "第 <expression> 行", "第 2-5 行", _rows_with_dash),
    Phrase("zh_line", "第 <first:zh_number> [行] <and> [第] <last:zh_number> 行 &<zh_each_row>", "第二行和第三行，每行", lambda first, last: rows("2") if row_count(first, last) == "2" else None),
    Phrase("zh_line", f"[{INPUT}|[从] 第 <start_at:zh_number> 行 开始/起 [','] [{NEXT}|往下]] [共/一共] [有/包含/的] <zh_number> 行 [数据] &<zh_each_row>", "共 n 行，每行", _counted_rows),
    Phrase("zh_line", f"[其中|{NEXT}|包含|[从] 第 <zh_number> 行 开始/起 [',']] [的/中的] 每 [一] 行 [中] [的]|该行/这一行", "每行", lambda: [EachRow()]),
    Phrase("zh_line", f"[[对于] {NEXT}] [对于/对] 每 [一] (组 [{CASES}]|个 [子] 测试 数据/用例) [中] [的] [[','|':'] (第一行/首行|[仅/只/共] [有/占/包含/包括/为/输入] <zh_one> 行)|[','] [都] 按 [照] 如下/以下 格式 [输入/给出]]", "对于每组数据，第一行", lambda: [Line(CASE, is_first=True)]),
    Phrase("zh_line", f"[{NEXT}] [对于/对] 每 [一] 组/个/次 询问/操作/查询/实验/游戏/事件 [中] [的] [[','|':'] (第一行|[仅/只/共] [有/占/包含/包括/为/输入] 一行)]", "每次询问占一行", lambda: [Line("query", is_first=True)]),
    Phrase("zh_each_row", "[','|':'] [其中/的] (每 [一] 行|第 <name> 行|各)", "，每行"),
    Phrase("zh_line_and_values", "<first:zh_line> [','|':'] <rest:zh_held>", "第一行包含两个整数 n, m", joined),
    Phrase("layout", "<zh_line_and_values>", "第一行一个整数", "{zh_line_and_values}"),
    Phrase("layout", f"<first:zh_line> [','|':'] {HOLDS} [{APART} 的] [':'] <names> [的值] !<relation> &<zh_after_names>", "第一行为 n, m，", lambda first, names: [*first, MoreValues(names=names)]),
    Phrase("layout", "<first:zh_line> 的 <rest:zh_held>", "最后一行的 n 个数", joined),
    Phrase("layout", "<zh_line> [','] (按 [照]|以) (升序|从小到大 [的] 顺序) 给出 [了] <zh_values>", "第二行按升序给出 n 个整数", lambda zh_line, zh_values: [*zh_line, *zh_values, Constraint("@ is non-decreasing")] if zh_values[0].count.isalpha() else None),
    Phrase("filler", "<start> 否则 [','] &<zh_line>", "否则接下来 m 行"),
    Phrase("layout", "<zh_line>", "接下来 m 行", "{zh_line}"),
    Phrase("layout", "<start> 输入/给出/读入 <names> [的值] &<zh_after_names>", "输入 n 和 m", lambda names: [Line(), MoreValues(names=names)]),
    Phrase("layout", f"<zh_line> [','] {HOLDS} !<zh_held> !<zh_line> &<zh_character> <words:zh_row_label>", "每行为一只猫的体重", lambda zh_line, words: [*zh_line, *described(words)]),
    Phrase("zh_row_label", "<words:~zh_after_row_label> &<zh_pause>", "一只猫的体重", lambda words: words if all(token.kind in (TokenKind.WORD, TokenKind.NAME) for token in words) else None),
    Phrase("zh_after_row_label", "<zh_pause>|行/表示/代表/描述/分别/格式/形如/形式/如下/保证/其中/若/如果/组/之和/总和/不存在/不会|<zh_count> <zh_noun>|<zh_property>", "格式"),
    Phrase("remark", "[每行] [包含/有/为/是] (若干 [个]|多/数 个|<zh_number> [个] 或/至/到 <zh_number> 个) 整数/正整数/数/非负整数 [','] &<zh_is_query>", "每行若干个整数，表示一次操作", nothing),
    Phrase("zh_is_query", "表示/描述/代表 [了] 一 次/个/条 操作/询问/事件/指令", "表示一次操作"),
    Phrase("layout", "<zh_line> ',' 一行 <zh_held>", "接下来 n 行，一行一个整数", lambda zh_line, zh_held: [*zh_line, *zh_held]),
    Phrase("layout", f"(<start> [{INPUT}]|{NEXT}) <zh_held>", "接下来一个整数 q", lambda zh_held: [Line(), *zh_held]),
    Phrase("layout", "[','] (和/与/及/以及/然后/接着/接下来/随后/之后/紧接着/后面/再/其中/其后/后跟/后接/最后/最后是|',') [跟着/紧跟/紧跟着/跟] !<zh_is_permutation> <zh_held>", "，然后是 k 个整数", "{zh_held}"),
    Phrase("zh_is_permutation", "为/是 [一个] <ends> 的 [一个] 排列 &<zh_pause>", "为 1 到 n 的排列"),
    Phrase("layout", f"[{NEXT}] {HOLDS} [一个/个/一张] [大小为] (<height:zh_number> 行 <width:zh_number> 列|<size:zh_size>) [大小] [的] [<zh_noun>|<zh_noun:zh_bit>] 矩阵/地图/网格/方阵/网格图/棋盘/矩形/表格/数表/迷宫/方格图/二维数组 [<names>]", "接下来一个 n 行 m 列的矩阵", lambda size=(), **slots: _table(*size, **slots)),
    Phrase("zh_size", "<expression>", "n * m", lambda expression: found.groups() if (found := re.fullmatch(r"(\w+) ?\* ?(\w+)", expression)) else None),
    Phrase("zh_after_names", "<end>|','|'('|':'|表示/分别/代表/依次/描述", "，"),
    Phrase("remark", f"[{INPUT}|每组 {CASES}] [共/一共/总共/仅] [有/包含/包括/为/占/由/分为] (<zh_number>|若干/多) 行 [数据] [组成] &<zh_pause> !<zh_each_row>", "输入共三行：", nothing),
    Phrase("remark", f"[本题/此题/题目|[本题] {INPUT}|[本题] 每个/每一个/单个/一个/单 测试点] [内/中] [有/包含/含有/含/包括/采用/使用/为/由] (多/若干|<formula>) (组 [独立的] ({CASES}|询问)|个 测试 数据/用例) [输入/组成/测试]|本题 [有] 多测", "本题有多组测试数据", nothing),
    Phrase("remark", f"每个 {CASES} 包含/含有/有 (多|<formula>) 个 [独立的] 子测试用例", "每个测试用例含有 T 个子测试用例", nothing),
    Phrase("layout", f"{NEXT} [依次/按顺序] [给出/描述/输入/描述了/是/为/就是] (<formula>|每) (组 {CASES}|组 [问询] &<zh_pause>|个 [子] 测试 用例/数据) [的 [输入] [信息/描述]]|{NEXT} [的] [数据/输入] 分为 <formula> 组", "接下来 T 组数据", lambda: [CountsCases(), Line(CASE, is_first=True)]),
    Phrase("remark", f"[{NEXT}] 每 <zh_number> 行 (为/是/描述/表示/构成/代表) 一 (组 [{CASES}|询问]|个/次 询问/操作) &<zh_pause>", "之后每两行描述一组数据", nothing),
    Phrase("remark", f"{NEXT} <formula> 个/次/组 询问/操作", "接下来 q 次询问", nothing),
    Phrase("remark", "[对于] 样例 [中] [的] [','] [有] (<name> 表示 <words:~zh_pause>|<name> <relation> <number>) <end>", "样例中的 c 表示该样例的编号", nothing),
    Phrase("zh_pause", "<end>|','|':'|'('|'.'", "，"),
]

_VALUES = [
    Phrase("zh_held", f"{HOLDS} <zh_values> [','] {MEANS} <expression> &<zh_pause>", "一个整数，表示 2n", _for_a_formula),
    Phrase("zh_held", f"[的格式为 [':']] {HOLDS} [':'] <zh_values> [组成/构成/开始/开头]", "包含一个整数 n", "{zh_values}"),
    Phrase("zh_held", f"{HOLDS} <zh_values> [','|':'] [[相邻整数/每个数] {APART} ','] [其中] [<zh_item>] ({MEANS}|为/是) <words:~zh_stop>", "有两个整数，表示行数 n 和列数 m", _named_by_description),
    Phrase("zh_held", f"{HOLDS} <zh_values> [','] [分别/依次] !<zh_predicate> 为/是 !<choices> <words:~zh_stop>", "一个整数 n，为猫的只数", _with_description),
    Phrase("zh_held", f"{HOLDS} <zh_values> <words:zh_aside>", "两个整数：行数 n 和列数 m", _named_by_description),
    Phrase("zh_held", f"{HOLDS} <zh_values> <words:zh_aside>", "一个整数 n，猫的只数", _with_description),
    Phrase("zh_held", f"{HOLDS} <zh_values> [','|';'] [其中] [的] <zh_nth> (<name> [','] ({MEANS}|为/是) <words:~zh_stop>|为/是/表示 <name> &<zh_pause>|<name> &<bracket>)", "n 个整数，第 i 个数 a_i 表示亮度", _named_by_item),
    Phrase("zh_held", f"{HOLDS} <zh_values> ',' [其中] <name> {MEANS} <words:~zh_stop>", "n 个整数，a_i 表示亮度", _named_by_item),
    Phrase("zh_aside", "!<zh_stop> (','|':') &<zh_character> !<zh_predicate> !<zh_held> !<zh_item> <words:~zh_stop>", "，猫的只数", "{words}"),
    Phrase("layout", "<zh_line> [','] [的] 第一个 <zh_noun> [为/是] <name> &<zh_after_names>", "每行的第一个数是 k，", lambda zh_line, zh_noun, name: [*zh_line, *_values(zh_noun, "1", (), (name,))]),
    Phrase("zh_nth", "[从左到右/从左往右/从前往后/矩阵/方阵] [的] [第 <zh_number> 行 [的/中/中的]] (第 <zh_number> ['(' <chain> ')']|每) [个/项/列/位] [上] [的] [[非负] <zh_noun>|元素]", "第 i 行第 j 个数"),
    Phrase("zh_held", f"{HOLDS} <zh_count> 整数/数/数字 <choices>", "一个整数 1 或 2", lambda zh_count, choices: [MoreValues(Sort.INTEGER, zh_count), *among(choices)] if len(choices) > 1 and all(map(str.isdigit, choices)) else None),
    Phrase("zh_count", "[恰好] <zh_number> 个", "n 个", "{zh_number}"),
    Phrase("zh_count", "一对", "一对", "2"),
    Phrase("zh_count", "一串 &<zh_adjective>", "一串长度为 n", "1"),
    Phrase("zh_values", "[<more:zh_adjectives>] [<zh_count>] [<adjectives:zh_adjectives>] <zh_noun> !<zh_between> [[','|':'] [分别 [是/为]] <names> !<relation> !<zh_verb>]", "两个不同的正整数 a, b", lambda more=(), **slots: [*_values(**slots), *more] if {"zh_count", "names"} & set(slots) else None),
    Phrase("layout", f"<zh_line> [','] {HOLDS} <adjectives:zh_adjectives> <zh_noun> &<zh_after_names>", "第二行为长度为 n 的字符串", lambda zh_line, adjectives, zh_noun: [*zh_line, *_values(zh_noun, "1", adjectives)] if zh_noun[0] == MoreValues(Sort.STRING) else None),
    Phrase("zh_values", "[<zh_count>] [<adjectives:zh_adjectives>] <zh_noun> <names> !<relation>", "一个整数 n", _values),
    Phrase("zh_values", "<zh_count> [<adjectives:zh_adjectives>] <zh_noun> (','|':') <names> !<relation>", "两个整数，n, m", lambda **slots: _values(**slots) if slots["zh_count"] == str(len(slots["names"])) else None),
    Phrase("zh_values", "<zh_count> [<adjectives:zh_adjectives>] <zh_noun> <tuple>", "两个整数 (x, y)", lambda tuple, **slots: _values(names=_names_of(tuple), **slots)),
    Phrase("zh_values", "<zh_count> [<adjectives:zh_adjectives>] <zh_noun> [','] [分别/依次] 表示/代表 <names> !<relation> &<zh_pause>", "两个整数，表示 a, b，", _standing_for),
    Phrase("zh_values", "[一个] <name> 位 [的] [数] [十进制] [正] (整数/数字|数 !<zh_rest_of_word>) [<names>]", "一个 n 位整数 x", _digits),
    Phrase("zh_values", "一个 <name> &<zh_after_names>", "一个 n", lambda name: [MoreValues(count="1", names=(name,))]),
    Phrase("zh_values", "<names> <zh_count> [<adjectives:zh_adjectives>] <zh_noun>", "n, m 两个整数", lambda **slots: _values(**slots) if slots["zh_count"] == str(len(slots["names"])) else None),
    Phrase("zh_values", "[一个] <ends> 的 [一个] 排列 [<names>]", "1 到 n 的一个排列", lambda ends, names=(): _array(ends[1], names, [Constraint("@ is a permutation")]) if ends[0] == "1" else None),
    Phrase("zh_values", "[一个/另一个] (长 [度] 为 <zh_number>|有/含/包含/含有 <zh_number> 个 元素/数/整数) 的 [<adjectives:zh_adjectives>] [<zh_noun>|<zh_noun:zh_bit>] 序列/数组/数列 [<names>]", "一个长度为 n 的序列 a", lambda zh_number, zh_noun=(), adjectives=(), names=(): _array(zh_number, names, [*zh_noun[1:], *adjectives])),
    Phrase("zh_values", "[一个] 长 [度] 为 <zh_number> 的 排列 [<names>]|[一个] <zh_number> 阶排列 [<names>]", "一个长为 n 的排列 p", lambda zh_number, names=(): _array(zh_number, names, [Constraint("@ is a permutation")])),
    Phrase("zh_values", f"[一个] [{CASES}] [的] 组数 <name>", "数据组数 T", lambda name: [MoreValues(Sort.INTEGER, "1", (name,)), CountsCases()]),
    Phrase("zh_values", "<zh_count> !<zh_noun> !<zh_adjective> 索引/下标/编号/坐标/元素/权值 <names>", "k 个下标 p_i", lambda zh_count, names: _array(zh_count, names)),
    Phrase("zh_values", "给定的/初始 字符串 [<names>]", "给定的字符串", lambda names=(): [MoreValues(Sort.STRING, "1", names)]),
    Phrase("zh_values", "<zh_count> !<zh_adjective> <zh_label> <names> &<zh_after_label>", "两个城市 a, b", _labelled),
    Phrase("zh_labelled", "!<zh_adjective> <zh_label> <names> &<zh_after_label> [<and> <rest:zh_labelled>]", "高度 n 和宽度 m", lambda zh_label, names, rest=(): (first := _labelled(zh_label, "", names)) and [*first, *rest]),
    Phrase("layout", f"<first:zh_line> [','|':'] {HOLDS} <rest:zh_labelled>", "第一行是序列长度 n", joined),
    Phrase("layout", f"<first:zh_line> [','|':'] {HOLDS} !<zh_values> <zh_count> <zh_label> &<zh_after_names>", "第二行是 n 个城市的人口", lambda first, zh_label, zh_count: (rest := _labelled(zh_label, zh_count)) and [*first, *rest]),
    Phrase("layout", f"[{INPUT}] [共] [有/包含] 两行 [','] [每行] {HOLDS} <zh_values> [','] 分别/依次 表示/代表/为/是 [字符串] <names> &<zh_pause>", "两行，每行一个字符串，分别表示 s 和 t", _on_two_lines),
    Phrase("layout", "[其中] <zh_nth> 为/是/表示 <name> &<zh_pause>", "第 i 个数为 a_i", lambda name: [MoreValues(names=(name,))] if re.search(r"_\{?[ij]", name) else None),
    Phrase("layout", f"[{INPUT}] [共] [有/包含] 两行 [','] [分别] {HOLDS} <zh_values> &<zh_after_names>", "输入两行为两个字符串 s, t", lambda zh_values: [Rows("2"), replace(zh_values[0], one_per_row=True), *zh_values[1:]] if len(zh_values[0].names) == 2 else None),
    Phrase("zh_with_ends", "'(' 含/包含/包括 (<formula> <and> <formula> [在内]|端点/边界) ')'", "（包括 1 和 9）"),
    Phrase("filler", "<zh_with_ends>", "（含端点）"),
    Phrase("zh_between", "之间/间/中间", "之间"),
    Phrase("zh_label", "<words:~zh_not_in_label>", "序列长度", _label),
    Phrase("zh_not_in_label", "<zh_after_names>|<formula>|<run>|<zh_property>|<zh_count>|行/第/为/是/保证/满足/且/其中/若/如果/则/格式/形如/如/见/有/到/从/在/对/将/分别/和/与/及/或/于/即/使/求/设/记/令/包含/输入/给出/每/所有/当", "保证"),
    Phrase("zh_after_label", "<zh_after_names>|和/与/及/以及", "，"),
    Phrase("zh_values", f"<zh_count> [值为/取值为|{APART} 的] <choices> [的 整数/数] &<zh_after_names>", "n 个 0 或 1", lambda zh_count, choices: [MoreValues(Sort.INTEGER, zh_count), *among(choices)] if len(choices) > 1 and all(map(str.isdigit, choices)) else None),
    Phrase("zh_values", "一个/一对/一组 (二元组/三元组/数对/整数/整数对/坐标/点) <tuple>", "一个二元组 (l, r)", lambda tuple: [MoreValues(Sort.INTEGER, names=_names_of(tuple))]),
    # `statements/loose_layout.py` searches for these where a line has no other values.
    Phrase("zh_loose_values", "<zh_count> !<zh_label_of_a_group> &<zh_character>", "n 个城市", lambda zh_count: None if zh_count == "1" else [MoreValues(count=zh_count)]),
    Phrase("zh_loose_values", "<zh_number> 列", "m 列", lambda zh_number: [MoreValues(count=zh_number)]),
    Phrase("zh_loose_values", "<zh_one> 个 [<word>] [<word>] [<word>] [<word>] [<word>] <zh_noun>", "一个输入的整数", lambda zh_noun: _values(zh_noun, "1")),
    Phrase("zh_label_of_a_group", "操作/询问/指令/事件/部分/坐标/点/二元组/数对", "操作"),
    Phrase("zh_values", "<zh_count> 坐标/点/数对/二元组 <one:tuple> <and> <other:tuple>", "两个点 (a, b) 和 (c, d)", lambda one, other: [MoreValues(Sort.INTEGER, names=_names_of(one) + _names_of(other))]),
    Phrase("zh_values", "<zh_count> [<adjectives:zh_adjectives>] <zh_noun> <zh_bounded_list>", "两个整数 n（n <= 9）和 m", _with_bounds),
    Phrase("zh_bounded_list", "<names> '(' <clause> ')' [<and>|';'] (<rest:zh_bounded_list>|<last:names> !<relation> &<zh_after_names>)", "n（n <= 9）和 m", _list_with_bounds),
    Phrase("zh_verb", "表示/代表/为/是/的", "表示"),
    Phrase("zh_rest_of_word", "据/组/列/量/目/轴/学/位/码/对", "据"),
    Phrase("zh_noun", "整数/数字/数值/整型数/整形数/整数值|数 !<zh_rest_of_word>", "整数", lambda: [MoreValues(Sort.INTEGER)]),
    Phrase("zh_noun", "自然数", "自然数", lambda: [MoreValues(Sort.INTEGER), Constraint("@ >= 0")]),
    Phrase("zh_noun", "正整数", "正整数", lambda: [MoreValues(Sort.INTEGER), Constraint("@ >= 1")]),
    *(Phrase("zh_noun", word, word, lambda sort=sort: [MoreValues(Sort.INTEGER), Constraint(f"@ is {sort}")]) for word, sort in (("偶数", "even"), ("奇数", "odd"), ("质数", "prime"), ("素数", "prime"))),
    Phrase("zh_noun", "实数/浮点数/小数", "实数", lambda: [MoreValues(Sort.REAL), Mention(REALS)]),
    Phrase("zh_noun", "字符串/串/单词/英文单词/字串/字符序列", "字符串", lambda: [MoreValues(Sort.STRING)]),
    Phrase("zh_noun", "(<alphabet:letter_class>|<alphabet:zh_bits>) 字符串/串/字符序列", "01 串", lambda alphabet: [MoreValues(Sort.STRING), over(alphabet)]),
    Phrase("zh_noun", "字符/字母/符号", "字符", lambda: [MoreValues(Sort.CHARACTER)]),
    Phrase("zh_noun", "<letter_class>", "小写字母", lambda letter_class: [MoreValues(Sort.CHARACTER), over(letter_class)]),
    Phrase("zh_bits", "<formula>", "01", lambda formula: "01" if re.fullmatch("0 ?/? ?1", formula) else None),
    Phrase("zh_bits", "<quoted>", "`01`", lambda quoted: quoted if quoted == "01" else None),
    Phrase("zh_bits", "二进制 &<zh_string>", "二进制串", "01"),
    Phrase("zh_string", "字符串/串", "串"),
    Phrase("zh_bit", "<zh_bits>", "01", lambda: [MoreValues(Sort.INTEGER), *among(("0", "1"))]),
    Phrase("zh_noun", "<zh_bit> 整数/数字", "01 整数", "{zh_bit}"),
    Phrase("zh_adjective", "[只可能/只能/值/取值] 为 (<choices>|<zh_bits>) &<zh_of>", "值为 0 或 1 的", lambda choices=("0", "1"): among(choices) if len(choices) > 1 else among(("0", "1")) if choices == ("0/1",) else None),
    Phrase("zh_adjective", "<zh_either>", "非 0 即 1", "{zh_either}"),
    Phrase("zh_predicate", "<zh_either>", "非 0 即 1", "{zh_either}"),
    Phrase("zh_either", "非 <one:number> 即 <other:number>|非零即一", "非零即一", lambda one="0", other="1": among((one, other))),
    Phrase("zh_adjective", "包含/含/含有/有 <zh_count> 字符/字母 &<zh_of>", "包含 m 个字符的", says("|@| = {zh_count}")),
    Phrase("zh_adjectives", "<first:zh_adjective> [<zh_with_ends>] [的] [[','|且] <rest:zh_adjectives>]", "互不相同的非负", joined),
    Phrase("zh_adjective", f"{APART}|(无/没有/不含/不用) 空格 [分开/隔开/分隔]|单独/单个/单一/十进制/给定/连续", "用空格隔开", nothing),
    Phrase("zh_adjective", "字符集 为/是 <over> &<zh_of>", "字符集为 `AB` 的", "{over}"),
    Phrase("zh_adjective", "长 [度] 为 <formula> '(' <chain> ')' &<zh_of>", "长度为 n（n <= 9）的", says("|@| = {formula}", "{chain}")),
    Phrase("zh_adjective", "(仅有/只有) <over> &<zh_of_string>", "仅有 `a` 或 `b` 的字符串", "{over}"),
    Phrase("zh_adjective", "(包含/含/含有/有/由) <zh_count> <over> [组成/构成] &<zh_of_string>", "包含 m 个小写字母的字符串", lambda zh_count, over: [*over, Constraint(f"|@| = {zh_count}")]),
    Phrase("zh_adjective", "大小 为 <zh_number> &<zh_of_string>", "大小为 m 的字符串", says("|@| = {zh_number}")),
    Phrase("zh_of_string", "的 字符串", "的字符串"),
    Phrase("zh_adjective", "正 &<zh_noun>", "正奇数", says("@ >= 1")),
    Phrase("zh_adjective", "非负", "非负", says("@ >= 0")),
    Phrase("zh_adjective", "非零", "非零", says("@ != 0")),
    Phrase("zh_adjective", "非空", "非空", says("|@| >= 1")),
    Phrase("zh_adjective", "不同/不相等/不相同", "不同", lambda: [Differ()]),
    Phrase("zh_adjective", "<zh_property>", "不超过 9", "{zh_property}"),
    Phrase("filler", f"[{INPUT}] [同一行/每行/一行 [中/内/输入] [的] [',']] [[每/相邻/各/所有] [的] [两/三] [个] (整数/正整数/数/数字/数据/项/字符串/单词/元素/字符/字母/数值)|两两/数与数/彼此/它们/相互] [之间 ','] ({APART}|之间 [均/都/恰好] 有 一个 空格)", "相邻整数之间用空格隔开"),
]
# fmt: on

PHRASES = [*_LINES, *_VALUES]
