"""The Chinese phrases that say where values stand, and what they mean.

`chinese` has those for constraints. Kinds that start with zh_ are used only by these two tables.
"""

import re
from collections import Counter
from dataclasses import replace

from fuzz.inputs.spec.wording.common import among, form_of_row, joined, nothing, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    CASE,
    NEVER,
    NO_ARRAYS,
    PARENTS,
    Constraint,
    CountsCases,
    Description,
    Differ,
    EachRow,
    Facts,
    Line,
    Mention,
    MoreValues,
    RowKind,
    Rows,
    Sort,
    Subject,
    over,
)
from fuzz.inputs.spec.wording.tokens import CJK, RUN, Token, TokenKind

# Words that several patterns share.
_INPUT = "(输入 [文件/数据] [中] [的]|文件/数据 [中] [的])"
_NEXT = "[再/在/紧] (接下来/跟着/接下去/接着/随后/之后/然后/此后/其后/以后/以下/下面/后面/下来/最后/余下/剩下/剩余/后/下) [','] [的/有/是/共/为/输入/给出/包含/共有/会有/将有]"
_HOLDS = "[会/将/都/均/各/也] [仅/只/先/首先/开头/再/还] [依次/分别] [有且仅有/包含/包括/含有/含/有/为/是/输入/读入/给出/给定/共有/共/存在/包含了/给出了]"
_CASES = "[测试/输入] (数据/用例/样例/测试)"
_EXPLAINS = "[分别/依次/各] [用来/用于/用以] (表示/代表/描述/意为/对应/指/即) [了/着]"
_MEANS = f"({_EXPLAINS}|分别/依次 是/为|含义/意义/意思 为/是/':')"
_APART = "[之间/中间/间] [均/都] [用/以/由/被/使用] [恰好] [一个/单个/单] 空格 [符] 隔开/分隔/分开/分割/间隔/相隔/隔 [开]"
_COUNTS_CASES = re.compile(
    r"(数据|用例|样例|测试点?)的?总?组数|(测试数据|用例|测试样例)的?总?(个数|数量|数目|数)|组(测试|输入)?(数据|用例|测试)"
)
# What shows, in a spec's text, that a promise has been kept.
_TREE = f"is a tree|{PARENTS}"
_FEW_CHOICES = r"over (?!0-9|a-z|A-Z)|in \{| or |<= [1-9](,|$)|^\w+:\n\S+.*\n\n\w+:$"
_ORDERED_PAIR = r"\b([lL]\w*|[xa](_i)?) <=? ([rR]\w*|[yb](_i)?)\b"


def _row_count(first: str, last: str) -> str | None:
    """How many lines there are from one to the other: from 2 to n + 1, there are n."""
    factors = Counter({"": 1})
    for formula, direction in ((last, 1), (first, -1)):
        text = re.sub(r"[ *]|^\((?=[^()]*\)$)|\)$", "", formula)
        if not re.fullmatch(r"(\d+|\d*[A-Za-z]+)([-+](\d+|\d*[A-Za-z]+))*", text):
            return None
        for sign, factor, name in re.findall(r"([-+]?)(?=\w)(\d*)([A-Za-z]*)", text):
            factors[name] += direction * int(sign + (factor or "1"))
    terms = (f"{factors[name]:+}{name}" for name in sorted(factors, reverse=True) if factors[name])
    return re.sub(r"(?<=[-+])1(?=[A-Za-z])", "", "".join(terms)).lstrip("+") or None


def _rows(zh_number: str) -> Facts:
    return [Line()] if zh_number == "1" else [Rows(zh_number)]


def _rows_between(first: str, last: str) -> Facts | None:
    count = _row_count(first, last)
    return _rows(count) if count else None


def _numbered_line(zh_number: str) -> Facts:
    is_any_row = re.search("[ij]", zh_number)
    return [EachRow() if is_any_row else Line(is_first=zh_number == "1")]


def _values(
    zh_noun: Facts, zh_count: str = "", adjectives: Facts = (), names: Subject = ()
) -> Facts:
    values, *claims = zh_noun
    assert isinstance(values, MoreValues)
    # In 两个整数 n，m，n 表示行数, the last name is the subject of a description.
    return [
        replace(values, count=zh_count, names=tuple(dict.fromkeys(names))),
        *claims,
        *adjectives,
    ]


def _array(zh_number: str, names: Subject = (), adjectives: Facts = ()) -> Facts:
    return [MoreValues(Sort.INTEGER, zh_number, names), *adjectives]


def _table(rows: str, columns: str, zh_noun: Facts = (), names: Subject = ()) -> Facts:
    return [Rows(rows), *_values(zh_noun or [MoreValues()], columns, (), names)]


def _described(words: list[Token]) -> Facts:
    """Besides describing, the words may count the cases, or have a range [l, r], so that l <= r."""
    text = "".join(token.text for token in words)
    ranges = re.findall(r"区间\[([A-Za-z]\w*), ?([A-Za-z]\w*)\]|\[([lL]\w*), ?([rR]\w*)\]", text)
    orders = (Constraint(" <= ".join(filter(None, ends))) for ends in ranges)
    facts: Facts = [Description(words), *orders]
    return [*facts, CountsCases()] if _COUNTS_CASES.search(text) else facts


def _with_description(zh_values: Facts, words: list[Token]) -> Facts:
    return [*zh_values, *_described(words)]


def _one_choice(words: list[Token]) -> Facts:
    """To say what one value means suggests that there are only a few."""
    return [*_described(words), Mention(_FEW_CHOICES)]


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
        and after in ("", ",", "和", "与", "及", "以", "(")
        and before not in ("到", "至", "于", "第", "~", "点")
    ]
    if values.count.isdigit():
        fits = len(set(names)) == len(names) == int(values.count)
    else:
        is_array = re.search("序列|数组|数列|排列", "".join(texts))
        fits = (
            len(names) == 1 and names[0] not in values.count and bool("_" in names[0] or is_array)
        )
    if values.names or not fits:
        return None
    if values.count == "1" and (run := RUN.fullmatch(names[0])):  # One item is on each row.
        names = [f"{run[1]}_i"]
    elif (later := re.fullmatch(r"(\w+)_\{i ?\+ ?1\}", names[0])) and values.count != "1":
        names = [f"{later[1]}_{{2}}, ..., {later[1]}_{{{_row_count('0', values.count)}}}"]
    return [replace(values, names=tuple(names)), *claims, *_described(words)]


def _named_by_item(zh_values: Facts, name: str, words: list[Token]) -> Facts | None:
    """An array is named by its item, as in n 个整数，第 i 个数 a_i 表示亮度."""
    values, *claims = zh_values
    assert isinstance(values, MoreValues)
    if values.names or values.count.isdigit() or not re.fullmatch(r"\w+_\{?[ijk]\}?", name):
        return None
    return [replace(values, names=(name,)), *claims, *_described(words)]


def _row_kind(text: str) -> Facts | None:
    key, *_ = text.split() or [""]
    is_key = re.fullmatch(r"\d|[A-Z]\w*|[a-z]{3,}|[-+?!]", key)
    return form_of_row(text) if is_key else None


# fmt: off
_LINES = [
    *(Phrase("zh_number", word, word, str(number)) for number, word in enumerate("一二三四五六七八九十", 1)),
    Phrase("zh_number", "两", "两", "2"),
    Phrase("zh_number", "<formula>", "n - 1", lambda formula: re.sub(r"^\(([^()]*)\)$", r"\1", formula)),
    Phrase("remark", f"[为了/为 提高/增强 可读性 ','] 相邻 [的] [两组/两个] {_CASES} 之间 用/以/有 [一个] 空行 [隔开/分隔]", "相邻两组数据之间有一个空行", nothing),
    Phrase("zh_one", "<zh_number>", "一", lambda zh_number: zh_number if zh_number == "1" else None),
    Phrase("zh_line", f"[{_INPUT}|[其中] [的]|{_NEXT}] 第 <zh_number> ['(' <chain> ')'] 行 [中]", "输入的第二行", _numbered_line),
    Phrase("zh_line", f"[{_INPUT}] (首行|[仅/只/共] [有/包含/包括/为/含] [唯一的/单独的] <zh_one> 行) [且]", "输入只有一行", lambda: [Line(is_first=True)]),
    Phrase("zh_line", f"[{_INPUT}] {_NEXT} <zh_number> 行 [中/里/内/数据/输入/操作/询问]", "接下来 m 行", _rows),
    Phrase("zh_line", f"[{_INPUT}|{_NEXT}] [从] 第 <first:zh_number> [行] (到/至|'~'|'-'|'...'|'—') [第] <last:zh_number> 行 [中]", "第 2 到第 n + 1 行", _rows_between),
    Phrase("zh_line", f"[{_INPUT}] [共/一共] [有/包含] <zh_number> 行 &<zh_each_row>", "共 n 行，每行", _rows),
    Phrase("zh_line", "[其中] [的] 每 [一] 行 [中]", "每行", lambda: [EachRow()]),
    Phrase("zh_line", f"[{_NEXT}] [对于/对] 每 [一] (组 [{_CASES}]|个 测试 数据/用例) [中] [的] [[','|':'] (第一行/首行|[仅/只/共] [有/占/包含/包括/为/输入] 一行)]", "对于每组数据，第一行", lambda: [Line(CASE, is_first=True)]),
    Phrase("zh_line", f"[{_NEXT}] [对于/对] 每 [一] 组/个/次 询问/操作/查询 [中] [的] [[','|':'] (第一行|[仅/只/共] [有/占/包含/包括/为/输入] 一行)]", "每次询问占一行", lambda: [Line("query", is_first=True)]),
    Phrase("zh_each_row", "[','|':'] [其中/的] (每 [一] 行|第 <name> 行)", "，每行"),
    Phrase("zh_line_and_values", "<first:zh_line> [','|':'] <rest:zh_held>", "第一行包含两个整数 n, m", joined),
    Phrase("layout", "<zh_line_and_values>", "第一行一个整数", "{zh_line_and_values}"),
    Phrase("layout", f"<first:zh_line> [','|':'] {_HOLDS} [':'] <names> !<relation> &<zh_after_names>", "第一行为 n, m，", lambda first, names: [*first, MoreValues(names=names)]),
    Phrase("layout", "<first:zh_line> 的 <rest:zh_held>", "最后一行的 n 个数", joined),
    Phrase("layout", "<zh_line>", "接下来 m 行", "{zh_line}"),
    Phrase("layout", "<zh_line> ',' 一行 <zh_held>", "接下来 n 行，一行一个整数", lambda zh_line, zh_held: [*zh_line, *zh_held]),
    Phrase("layout", f"(<start> [{_INPUT}]|{_NEXT}) <zh_held>", "接下来一个整数 q", lambda zh_held: [Line(), *zh_held]),
    Phrase("layout", "[','] (和/与/及/以及/然后/接着/接下来/随后/之后/紧接着/后面/再|',') [跟着] <zh_held>", "，然后是 k 个整数", "{zh_held}"),
    Phrase("layout", f"[{_NEXT}] {_HOLDS} [一个] (<rows:zh_number> 行 <columns:zh_number> 列|<size:zh_size>) 的 [<zh_noun>] 矩阵 [<names>]", "接下来一个 n 行 m 列的矩阵", lambda size=(), **slots: _table(*size, **slots)),
    Phrase("zh_size", "<expression>", "n * m", lambda expression: found.groups() if (found := re.fullmatch(r"(\w+) ?\* ?(\w+)", expression)) else None),
    Phrase("zh_after_names", "<end>|','|'('|表示/分别/代表", "，"),
    Phrase("remark", f"[{_INPUT}|每组 {_CASES}] [共/一共/总共/仅] [有/包含/包括/为/占/由] (<zh_number>|若干/多) 行 [组成] &<zh_pause>", "输入共三行：", nothing),
    Phrase("remark", f"[本题/此题/题目|[本题] {_INPUT}|[本题] 每个/单个/一个 测试点] [内/中] [有/包含/含有/含/包括/采用/为/由] (多/若干|<formula>) 组 ({_CASES}|询问) [输入/组成]|本题 [有] 多测", "本题有多组测试数据", nothing),
    Phrase("layout", f"{_NEXT} [依次] [给出/描述/输入] (<formula>|每) 组 {_CASES}", "接下来 T 组数据", lambda: [CountsCases(), Line(CASE, is_first=True)]),
    Phrase("remark", f"{_NEXT} <formula> 个/次/组 询问/操作", "接下来 q 次询问", nothing),
    Phrase("remark", "样例中的 <name> 表示该样例 <words:~zh_claim>", "样例中的 c 表示该样例的编号", nothing),
    Phrase("zh_pause", "<end>|','|':'|'('|'.'", "，"),

    Phrase("row_kind", "[操作 [<zh_number>] ':'] [格式 [为] [':']] <zh_form> &<zh_after_form>", "操作 1：`1 l r`：", "{zh_form}"),
    Phrase("zh_form", "<text:quoted>", "`1 l r`", _row_kind),
    Phrase("zh_form", "<text:expression>", "$1 l r$", lambda text: _row_kind(text) if re.match(r"\d ", text) else None),
    Phrase("zh_after_form", "':'|','|表示/代表/含义", "："),
    Phrase("layout", f"<start> <row_kind> [':'|','] [{_MEANS}] &<zh_character> <words:~zh_stop>", "`2 x`：输出第 x 个数", lambda row_kind, words: [*row_kind, *_described(words)]),
    Phrase("layout", f"[若/如果/当] <name> (<relation>|为/是) <key:number> [时] [','] [则] [{_EXPLAINS} <words:~zh_pause> ','] ({_NEXT}|再) <zh_held>", "若 t = 1，接下来两个整数 l, r", lambda key, zh_held, relation="=", words=(): [RowKind(key), *zh_held, Description(words)] if relation == "=" else None),
    Phrase("remark", "[操作/询问] [共/一共] 有/分为/为 [以下/如下/下列] <zh_number> 种 [操作/类型/格式/形式] [之一]|[具体/其/输入] [格式/内容] [具体] 如下|格式为 <end>", "有以下两种操作", nothing),
]

_VALUES = [
    Phrase("zh_held", f"{_HOLDS} [':'] <zh_values>", "包含一个整数 n", "{zh_values}"),
    Phrase("zh_held", f"{_HOLDS} <zh_values> [','|':'] [[相邻整数/每个数] {_APART} ','] [其中] [<zh_item>] ({_MEANS}|为/是) <words:~zh_stop>", "有两个整数，表示行数 n 和列数 m", _named_by_description),
    Phrase("zh_held", f"{_HOLDS} <zh_values> [','] [分别/依次] !<zh_predicate> 为/是 !<choices> <words:~zh_stop>", "一个整数 n，为猫的只数", _with_description),
    Phrase("zh_held", f"{_HOLDS} <zh_values> <words:zh_aside>", "两个整数：行数 n 和列数 m", _named_by_description),
    Phrase("zh_held", f"{_HOLDS} <zh_values> <words:zh_aside>", "一个整数 n，猫的只数", _with_description),
    Phrase("zh_held", f"{_HOLDS} <zh_values> [','|';'] [其中] [的] (第 <zh_number>|每) [个/项] [<zh_noun>|元素] <name> [','] ({_MEANS}|为/是) <words:~zh_stop>", "n 个整数，第 i 个数 a_i 表示亮度", _named_by_item),
    Phrase("zh_aside", "!<zh_stop> (','|':') &<zh_character> !<zh_predicate> !<zh_held> !<zh_item> <words:~zh_stop>", "，猫的只数", "{words}"),
    Phrase("zh_held", f"{_HOLDS} <zh_count> 整数/数/数字 <choices>", "一个整数 1 或 2", lambda zh_count, choices: [MoreValues(Sort.INTEGER, zh_count), *among(choices)] if len(choices) > 1 and all(map(str.isdigit, choices)) else None),
    Phrase("zh_count", "[恰好] <zh_number> 个", "n 个", "{zh_number}"),
    Phrase("zh_count", "一对", "一对", "2"),
    Phrase("zh_values", "[<more:zh_adjectives>] [<zh_count>] [<adjectives:zh_adjectives>] <zh_noun> [[','|':'] [分别 [是/为]] <names> !<relation> !<zh_verb>]", "两个不同的正整数 a, b", lambda more=(), **slots: [*_values(**slots), *more] if {"zh_count", "names"} & set(slots) else None),
    Phrase("zh_values", "[<zh_count>] [<adjectives:zh_adjectives>] <zh_noun> <names> !<relation>", "一个整数 n", _values),
    Phrase("zh_values", "[一个] 长 [度] 为 <zh_number> 的 [<adjectives:zh_adjectives>] [<zh_noun>] 序列/数组/数列 [<names>]", "一个长度为 n 的序列 a", lambda zh_number, zh_noun=(), adjectives=(), names=(): _array(zh_number, names, [*zh_noun[1:], *adjectives])),
    Phrase("zh_values", "[一个] 长 [度] 为 <zh_number> 的 排列 [<names>]", "一个长为 n 的排列 p", lambda zh_number, names=(): _array(zh_number, names, [Constraint("@ is a permutation")])),
    Phrase("zh_values", f"[一个] [{_CASES}] [的] 组数 <name>", "数据组数 T", lambda name: [MoreValues(Sort.INTEGER, "1", (name,)), CountsCases()]),
    Phrase("zh_values", "<zh_count> !<zh_noun> !<zh_adjective> 索引/下标/编号/坐标/元素/权值 <names>", "k 个下标 p_i", lambda zh_count, names: _array(zh_count, names)),
    Phrase("zh_values", "给定的/初始 字符串 [<names>]", "给定的字符串", lambda names=(): [MoreValues(Sort.STRING, "1", names)]),
    Phrase("zh_verb", "表示/代表/为/是/的", "表示"),
    Phrase("zh_rest_of_word", "据/组/列/量/目", "据"),
    Phrase("zh_noun", "整数/数字/数值/整型数|数 !<zh_rest_of_word>", "整数", lambda: [MoreValues(Sort.INTEGER)]),
    Phrase("zh_noun", "自然数", "自然数", lambda: [MoreValues(Sort.INTEGER), Constraint("@ >= 0")]),
    Phrase("zh_noun", "正整数", "正整数", lambda: [MoreValues(Sort.INTEGER), Constraint("@ >= 1")]),
    *(Phrase("zh_noun", word, word, lambda sort=sort: [MoreValues(Sort.INTEGER), Constraint(f"@ is {sort}")]) for word, sort in (("偶数", "even"), ("奇数", "odd"), ("质数", "prime"), ("素数", "prime"))),
    Phrase("zh_noun", "实数/浮点数/小数", "实数", lambda: [MoreValues(Sort.REAL), Mention("decimals|real")]),
    Phrase("zh_noun", "字符串/串/单词", "字符串", lambda: [MoreValues(Sort.STRING)]),
    Phrase("zh_noun", "(<alphabet:letter_class>|<alphabet:zh_bits>) 字符串/串", "01 串", lambda alphabet: [MoreValues(Sort.STRING), over(alphabet)]),
    Phrase("zh_noun", "字符", "字符", lambda: [MoreValues(Sort.CHARACTER)]),
    Phrase("zh_noun", "<letter_class>", "小写字母", lambda letter_class: [MoreValues(Sort.CHARACTER), over(letter_class)]),
    Phrase("zh_bits", "<formula>", "01", lambda formula: "01" if re.fullmatch("0 ?/? ?1", formula) else None),
    Phrase("zh_bits", "<quoted>", "`01`", lambda quoted: quoted if quoted == "01" else None),
    Phrase("zh_adjectives", "<first:zh_adjective> [的] [[','|且] <rest:zh_adjectives>]", "互不相同的非负", joined),
    Phrase("zh_adjective", f"{_APART}|单独/单个/十进制", "用空格隔开", nothing),
    Phrase("zh_adjective", "正 &<zh_noun>", "正奇数", says("@ >= 1")),
    Phrase("zh_adjective", "非负", "非负", says("@ >= 0")),
    Phrase("zh_adjective", "非零", "非零", says("@ != 0")),
    Phrase("zh_adjective", "非空", "非空", says("|@| >= 1")),
    Phrase("zh_adjective", "不同", "不同", lambda: [Differ()]),
    Phrase("zh_adjective", "<zh_property>", "不超过 9", "{zh_property}"),
    Phrase("filler", f"[[每/相邻/每行] [两] [个] (整数/数/数字/数据)|两两] {_APART}", "相邻整数之间用空格隔开"),
]

_DESCRIPTIONS = [
    Phrase("zh_character", "<word>", "猫", lambda word: word if re.match(CJK, word) else None),
    # An English description needs no word to introduce it, but a Chinese one does.
    Phrase("condition", "<zh_character>", "猫"),
    Phrase("description", f"[其中] [<zh_item>|<names>|它/它们/这] {_MEANS} <words:~zh_stop>", "表示猫的只数", _described),
    Phrase("description", "[其中] !<zh_line_and_values> (<zh_item>|<names>) !<zh_predicate> 为/是 !<zh_amount> !<choices> &<zh_character> <words:~zh_stop>", "n 是猫的只数", _described),
    Phrase("description", f"[其中] [若/如果/当] [<name> <relation>|(<name>|<zh_item>) 为/是|字符/数字] (<number>|<literal>) [时] [','] [则] {_EXPLAINS} <words:~zh_stop>", "c = 1 表示灯亮着", _one_choice),
    Phrase("description", "[其中] (<number>|<literal>) 为 &<zh_character> <words:~zh_stop>", "1 为黑色", _one_choice),
    Phrase("description", "有 <formula> 个/条/次 &<zh_character> !<zh_noun> <words:~zh_stop>", "有 n 个盒子", _described),
    Phrase("description", "(<words:zh_aside>|它 <words:~zh_stop>) &<bracket>", "，票价为 w（1 <= w", _described),
    Phrase("description", "',' !<zh_predicate> !<zh_held> 为/是 &<zh_character> <words:~zh_stop>", "，为猫的只数", _described),
    Phrase("remark", f"每行 [包含/为/是/表示/描述] 一 (组 {_CASES}|个/次/组 询问/操作) &<zh_pause>", "每行一个询问，", nothing),
    Phrase("description", f"为/是 {_CASES} [的] 组数", "为数据组数", lambda: [CountsCases()]),
    Phrase("zh_item", "[第 <zh_number> 行 [的/中]] (第 <zh_number>|每) [个] (整数/数/数字/字符/正整数/字符串/实数/非负整数) [<name>]|第 <zh_number> 行 [的 整数/数]", "第 i 个整数 a_i"),
    Phrase("remark", f"[其中] [<names>|其/它们/各/变量/字母/参数] [的] [具体] (含义/意义/意思/格式/定义/描述) [均] [详] (见/如/同/与/参见) [<~zh_claim>] &<zh_pause>|[{_EXPLAINS}] 如 题/上/题目/题意/题面/上文 [描述] [中] [所] [述/示]", "含义见题目描述，", nothing),
    Phrase("zh_stop", "[','] (保证/满足|数据保证/输入保证/输入数据保证/且保证|<chain>)|';'|'(' [<name>] <relation>|'(' <chain>", "，保证"),
    Phrase("zh_stop", f"(','|'.') (且/并且/若/如果/当/其中/每行|<zh_line>|{_NEXT} <zh_held>|<zh_clause>|!<zh_length> <zh_predicate>|<name> <relation>)|(和/以及|',' [有/包含]) <zh_count> <zh_noun> <names>|':' <zh_values>", "，接下来 m 行"),
    Phrase("zh_length", "长 [度] 为/是", "长度为"),
    Phrase("zh_stop", "[','] <zh_made_of>", "，仅由小写字母组成"),

    # A description may not hide these words. See `Mention`.
    Phrase("promise", "保证/满足/一定/必定/必然/必须/总是/确保/恰好/唯一/只有/只会/只能/只含/只包含/仅/至少/至多/最多/不会/不能/不可/不存在/没有/不含/不包含/不为/不是/不等/不重/不相/不超/不大/不小/不少/不多/不低/不高/不足/不到/无重/无自/超过/大于/小于/等于/以内/范围/介于/非零/非负/非空/正整数/正数/负数/相等/相同/互质/互素/整除/倍数/合法/回文/顺时针/逆时针/凸/多边形/二分图/仙人掌/二叉/基环/简单/随机/异或/加密/解密/在线/小数/实数/前导/均为/均是/都是/都在/均在/结束/结尾/终止/括号/表达式/按/如果/若/否则/除了/除非/任意/每个数/每个字符", "保证", NEVER),
    Phrase("promise", "<zh_character> <ends> [之] 间/内/中|在/为/是 <interval>|取值", "在 1 到 9 之间", NEVER),
    Phrase("promise", "互不/两两/各不/不同/互异", "不同", "distinct|permutation|!="),
    Phrase("promise", "排列|位置 [上] 的 [<word>] [<word>] 编号", "排列", f"permutation|{NO_ARRAYS}"),
    Phrase("promise", "树", "树", _TREE),
    Phrase("promise", "父亲/父节点/父结点/儿子/子节点/子结点/上司/上级", "父亲", PARENTS),
    Phrase("promise", "连通/联通", "连通", f"connected|{_TREE}"),
    Phrase("promise", "无环/森林", "无环", f"acyclic|{_TREE}"),
    Phrase("promise", "递增/递减/单调/升序/降序/有序/不降/不增/从小到大/从大到小/由小到大/由大到小/排序/排好", "递增", r"creasing|\.\.\. [<>]"),
    Phrase("promise", "奇数/偶数", "偶数", "is even|is odd"),
    Phrase("promise", "质数/素数", "质数", "is prime"),
    Phrase("promise", "区间/左端点/左右端点", "区间", f"{_ORDERED_PAIR}|{NO_ARRAYS}"),
    Phrase("promise", "是否/能否|为/是 (<number>|<quoted>)|<zh_character> (<number>|<quoted>) 表示/代表/或", "是否", _FEW_CHOICES),
    Phrase("promise", "串 [<name>] [的] 长 [度]|<zh_length>", "串的长度", r"\| = |of length|\A(?![\s\S]*is a string)"),
    # These only look like promises.
    Phrase("promise", "棵树/果树/树木/树苗|最多 能/可/可以|区间 [的] 个数/数量/数", "区间个数"),
]
# fmt: on

PHRASES = [*_LINES, *_VALUES, *_DESCRIPTIONS]
