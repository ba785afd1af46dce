"""The Chinese phrases for constraints, and for how the output is compared.

`engine` explains the patterns, and `common` the kinds.
"""

import re
import string
from itertools import combinations

from fuzz.inputs.spec.wording import chinese_things
from fuzz.inputs.spec.wording.chinese_words import (
    ALL,
    ARRAY_ITEM,
    CASES,
    IS,
    NUMBER_OF_CASES,
    REAL_NUMBER,
)
from fuzz.inputs.spec.wording.common import among, of_length, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    GRID,
    LENGTHS,
    NUMBERS,
    STRING,
    STRINGS,
    VALUES,
    AnyCase,
    Constraint,
    Differ,
    Facts,
    ManyAnswers,
    Mention,
    Subject,
    about,
    called,
    guarded,
    letters_between,
    over,
)
from fuzz.inputs.spec.wording.tokens import CJK, Token

_SUM = "[值/的值] [各自] [的] (总和/之和/和)"
_EVERY = "[所有/全部/任意/各/各个/这些/给出/给定/输入|[这] <name> 个/条/头/只|每 [一] 个/条/种/步/只/头/座/块/件/根/张/位/名/次] [的]"
_NUMBER = "(数/数字/整数/数值/数据/值/变量)"
_EACH_CASE = "[[单个/每个/一个/单/各个/同一] 测试点 [中/内] [的]] [所有 [子] [测试] 数据/用例/组数据 [中] [的]]"
_FORMS = f"{ALL} [能/恰好/分别] 是/为/构成/组成/形成 [了] [一个]"
# Letters of a noun such as 边的权值. A longer run of words is more than a noun.
_LONGEST_NOUN = 12
# A value that is called a power has at most this many.
_BITS = 63


def _called(words: list[Token]) -> Subject | None:
    noun = "".join(token.text for token in words)
    nouns = re.split("(?<=..)[和与及](?=..)", noun)
    return tuple(map(called, nouns)) if re.fullmatch(f"{CJK}{{2,{_LONGEST_NOUN}}}", noun) else None


def _limited(zh_worded: Subject, zh_limit: Facts) -> Facts:
    """A bound on the absolute value of all numbers does not say which of them may be negative."""
    if zh_worded == (NUMBERS,):
        zh_limit = [
            Constraint(x.text.replace("|@| <", "@ <")) if isinstance(x, Constraint) else x
            for x in zh_limit
        ]
    return about(zh_worded, zh_limit)


def _of_the_only_name(chain: str, zh_predicate: Facts) -> Facts | None:
    found = re.fullmatch(r"[^A-Za-z]*<=? ([A-Za-z]+(?:_\w)?) <[^A-Za-z]*", chain)
    return [Constraint(chain), *about((found[1],), zh_predicate)] if found else None


def _of_one_kind(clause: Facts) -> Facts | None:
    """A bound for one kind of query is a rule of the spec if no other kind has those names."""
    chains = [x.text for x in clause if isinstance(x, Constraint) and "@" not in x.text]
    names = "|".join(sorted(set(re.findall("[A-Za-z]+", " ".join(chains)))))
    in_a_kind = rf"^query:\n\S+ .*\b({names})\b[\s\S]*^query:\n\S+ .*\b\1+\b"
    is_plain = len(chains) == len(clause) and "_" not in "".join(chains)
    return [*clause, Mention(rf"\A(?=[\s\S]*^query:)(?![\s\S]*{in_a_kind})")] if is_plain else None


def _not_all(names: Subject, number: str) -> Facts:
    return [Constraint(" or ".join(f"{name} != {number}" for name in names))]


def _power_of(number: str) -> Facts | None:
    if not re.fullmatch("[2-9]", number):
        return None
    powers = (int(number) ** exponent for exponent in range(_BITS))
    return among(tuple(str(power) for power in powers if power < 2**_BITS))


def _at_least(zh_marks: Subject, zh_number: str) -> Facts:
    return [Constraint(f"@ has at least {zh_number} {mark}", (GRID,)) for mark in zh_marks]


def _between(zh_worded: Subject, high: str, relation: str, low: str = "", lower: str = "") -> Facts:
    return [Constraint(f"{low} {lower} @ {relation} {high}".strip(), zh_worded)]


# fmt: off
_CONSTRAINTS = [
    Phrase("zh_subject", "[所有/全部] [每个/每对/任意/各/给出/输入/给定/读入/每一个] [的] [字符串/序列/数组/整数/数列/串|数列/序列 中的 数/数字/元素] <formulas> [值/的值/的数值/的元素/中的数/中的元素/中的每个数/中的所有数/中的所有元素/中元素]", "所有的 a_i", "{formulas}"),
    Phrase("zh_subject", "[输入/读入/给出/给定/该/这个/每个] [的] 字符串/串/单词 [中]", "字符串", lambda: (STRING,)),
    Phrase("zh_subject", "[输入 [的]] (所有|[这] 两个) [输入] [的] 字符串/串/单词 [中]", "所有字符串", lambda: (STRINGS,)),
    Phrase("subject", "[所有 [的]] 单词/串/名字 [的] (总长 [度]|长度 [之/总] 和)", "所有单词的长度和", lambda: (f"sumall({LENGTHS})",)),
    Phrase("zh_subject", "[所有/每个] [点] [的] <name> 坐标", "所有 x 坐标", lambda name: (name,) if name in ("x", "y") else None),
    Phrase("zh_subject", "(每个/这些/各|[所有] 这 <zh_count>) 整数/数/数字/元素/正整数 [的值]|它们", "这些数", lambda: (VALUES,)),
    Phrase("subject", "<zh_subject>", "每个数", "{zh_subject}"),
    Phrase("subject", "<zh_subject> [的] 长度/绝对值", "s 的长度", lambda zh_subject: tuple(f"|{one}|" for one in zh_subject)),
    Phrase("subject", f"[所有 [的]] 字符串 [的] (总长 [度]|长度 {_SUM})", "字符串的总长度", lambda: (f"sumall({LENGTHS})",)),
    Phrase("subject", f"[所有 [的]] <formula> {_SUM}", "a_i 之和", lambda formula: (f"sum({formula})",)),
    Phrase("subject", f"&<zh_character> {_EACH_CASE} <formulas> {_SUM}", "所有测试数据的 n, m 之和", lambda formulas: tuple(f"sumall({x})" for x in formulas)),
    Phrase("subject", f"<one:formula> {_SUM} <and> <other:formula> {_SUM}|<one:formula> <and> <other:formula> 各自 {_SUM}", "n 之和与 m 之和", lambda one, other: (f"sum({one})", f"sum({other})")),
    Phrase("subject", f"{_EACH_CASE} [所有] [字符串] <name> [的] (总长 [度]|长度 {_SUM})", "s 的长度之和", lambda name: (f"sumall(|{name}|)",)),
    Phrase("subject", f"<run> [的] (总长 [度]|长度 {_SUM})", "s_1, ..., s_n 的总长", lambda run: (f"sumall(|{run.partition('_')[0]}_i|)",)),
    Phrase("zh_clause", "<subject> [保证] <zh_predicate>", "n 是偶数", lambda subject, zh_predicate: about(subject, zh_predicate)),
    Phrase("clause", "<subject> [均/都] <relation> <formula> !<relation>", "字符串长度 <= 9", lambda subject, relation, formula: [Constraint(f"@ {relation} {formula}", subject)]),
    Phrase("clause", "<low:formula> <lower:relation> &<zh_character> <zh_worded:subject> <relation> <high:formula>", "1 <= 字符串长度 <= 9", _between),
    Phrase("clause", "<low:formula> <lower:relation> <name> 的 长度 <relation> <high:formula>", "1 <= s 的长度 <= 9", says("{low} {lower} |{name}| {relation} {high}")),
    Phrase("zh_clause", f"<zh_subject> 的 长度 {ALL} [恰好] 为/是/等于 <formula> &<zh_pause>", "s 的长度为 n", lambda zh_subject, formula: [Constraint(f"|@| = {formula}", zh_subject)]),
    Phrase("formula", "<number> 万", "30 万", lambda number: f"{number}0000" if number.isdigit() else None),
    Phrase("clause", "<subject> <zh_amount> 个 字符/字母", "字符串长度不超过 9 个字符", lambda subject, zh_amount: about(subject, zh_amount) if subject[0].startswith("|") else None),
    Phrase("predicate", "[其] 绝对值/长度 <relation> <formula>", "其绝对值 <= 9", says("|@| {relation} {formula}")),
    Phrase("clause", "<zh_subject> [的] 长度 <name> <zh_amount>", "字符串的长度 n 不超过 9", lambda zh_subject, name, zh_amount: [Constraint(f"|@| = {name}", zh_subject), *about((name,), zh_amount)]),
    Phrase("clause", "<zh_clause>", "n 是偶数", "{zh_clause}"),
    Phrase("predicate", "<zh_predicate>", "是偶数", "{zh_predicate}"),

    # Values that are named in words, and what can be said of them.
    Phrase("zh_worded", f"[题目|[题目/题面] 中|输入 [数据/文件] 中|以上/上述 [提到] [的]] [读入/输入 的] [其余/其他/其它] [的] (所有/全部 [的] [输入/读入/给出/出现] [的]|输入/读入/给出 [文件/数据] [的/中/中的] [所有/每个] [的]|其余/其他/其它 [输入] [的]) {_NUMBER}|[其余/其他] 所有输入/值域/输入数据", "输入的所有数", lambda: (NUMBERS,)),
    Phrase("zh_worded", "[给定/给出/输入/初始/原] [的] 序列/数列/数组/集合/矩阵 (中/里/内 [的]|的) [每个/每一个/所有/各/各个/任意] [的] 数/数字/元素/整数 [的值/的大小]|其中 [的] [所有] 元素", "序列中的每个数", lambda: (called(ARRAY_ITEM),)),
    Phrase("zh_worded", f"{_EVERY} <words:~zh_after_noun>", "每条边的权值", _called),
    Phrase("zh_worded", "[测试/输入] 数据/输入 [的] 组数", "数据组数", lambda: (called(NUMBER_OF_CASES),)),
    Phrase("zh_clause", f"[每个/单个/一个 测试点/输入文件 [中/内]] [有/包含] <zh_amount> 组 {CASES} &<zh_pause>", "每个测试点不超过 9 组数据", lambda zh_amount: about((called(NUMBER_OF_CASES),), zh_amount)),
    Phrase("zh_after_noun", "<zh_limit>|<relation>|<zh_pause>|[的] 绝对值|保证/满足/且/其中/数据/对于/行/但/注意/所有/字符串/串/有/答案|<zh_count>|<formula>", "保证"),
    Phrase("zh_limit", f"{ALL} [是] <zh_amount> [的] [整数] [个/条/米/组/次/块/秒/天/元/人/根/件/张/只/头/克/千克/千米/分钟]", "均不超过 9", "{zh_amount}"),
    Phrase("zh_limit", f"[的] 绝对值 {ALL} <amount:zh_amount>", "的绝对值不超过 9", of_length),
    Phrase("zh_limit", f"{IS} [一个] [<adjectives:zh_adjectives>] &<zh_whole> <zh_noun>", "均为不超过 9 的正整数", lambda zh_noun, adjectives=(): [*zh_noun[1:], *adjectives] or [Constraint("@ is an integer")]),
    Phrase("zh_whole", "整数/正整数/自然数", "整数"),
    Phrase("zh_limit", f"{ALL} <zh_distinct>", "各不相同", lambda: [Differ()]),
    Phrase("zh_limit", "<zh_made_of>", "只含小写字母", "{zh_made_of}"),
    # That a value fits a type does not say that it may be negative.
    Phrase("zh_limit", f"{ALL} (在|不超过/不会超过/不超出) <zh_type> [的] [表示/存储] 范围 [内/之内/以内]", "在 int 范围内", says("@ <= 2^{zh_type} - 1")),
    Phrase("zh_adjective", "[在] <zh_type> 范围 内/之内/以内 &<zh_of>", "int 范围内的", says("@ <= 2^{zh_type} - 1")),
    Phrase("zh_type", "(int/longint/integer|整型/长整型|<zh_int>) [类型/型]", "int", "31"),
    Phrase("zh_type", "long long [类型/型]", "long long", "63"),
    Phrase("zh_int", "<text:name>|<text:quoted>", "`int`", lambda text: text if text == "int" else None),
    Phrase("zh_type", "<number> 位 有符号/带符号 整数/整型", "64 位有符号整数", lambda number: {"32": "31", "64": "63"}.get(number)),
    Phrase("zh_clause", "<zh_worded> <zh_limit>", "边权不超过 9", _limited),
    Phrase("clause", "[<low:formula> <lower:relation>] <zh_worded> [均/都] <relation> <high:formula>", "1 <= 边权 <= 9", _between),

    # A property can stand before a noun too.
    Phrase("zh_amount", "不 [会] 超过/大于/多于/高于/超出 <formula>|<formula> 以内|(小于 [或] 等于|小等于|至多/最多/最大 [为/是]) <formula>", "不超过 9", says("@ <= {formula}")),
    Phrase("zh_amount", "不 小于/少于/低于 <formula>|(大于 [或] 等于|至少 [为/是]) <formula>", "不小于 2", says("@ >= {formula}")),
    Phrase("zh_amount", "大于 <low:formula> [且] (小于 [或] 等于|不超过) <formula>", "大于 0 小于等于 n", says("{low} < @ <= {formula}")),
    Phrase("zh_amount", "大于 [或] 等于 <low:formula> [且] (小于 [或] 等于|不超过) <formula>", "大于等于 0 小于等于 n", says("{low} <= @ <= {formula}")),
    Phrase("zh_amount", "小于 <formula>", "小于 9", says("@ < {formula}")),
    Phrase("zh_amount", "大于 <formula>", "大于 1", says("@ > {formula}")),
    Phrase("zh_amount", "[[的] [取值] 范围|[的] 值] [在/介于/位于/属于/是/为] [区间/范围] <ends> [的] (之间/之内/以内/内/间/中|范围 [内/之内/中])|<ends> &<zh_of_whole>|[的] [取值] 范围 [均/都] 在/是/为 [':'] <ends>|属于 <ends>", "在 1 到 n 之间", says("{ends[0]} <= @ <= {ends[1]}")),
    Phrase("zh_amount", "(属于|在) [区间] <within> [之间/之内/内/中/范围内]", "属于 $[0, 9)$", "{within}"),
    Phrase("predicate", "in '(' <low:formula> ',' <high:formula> ']'", "in $(0, 9]$", says("{low} < @ <= {high}")),
    Phrase("zh_property", "<zh_amount>", "不超过 9", "{zh_amount}"),
    Phrase("zh_property", "[其] 绝对值 [均/都] <amount:zh_amount>|长 [度] [均/都] <amount:zh_amount>", "长度不超过 9", of_length),
    Phrase("zh_property", "(长 [度]|的长度) [均/都] [恰好] 为/是/等于 <formula>|长 [度] <formula> &<zh_of>", "长度为 n", says("|@| = {formula}")),
    Phrase("zh_property", "(至多/最多) 包含/有/含有 <formula> 个 字符/字母", "至多包含 9 个字符", says("|@| <= {formula}")),
    Phrase("zh_property", "<zh_made_of>", "由小写字母组成", "{zh_made_of}"),
    Phrase("zh_property", "<zh_distinct>", "互不相同", lambda: [Differ()]),
    Phrase("zh_property", "严格 [单调] 递增/上升|单调 递增/上升|递增 &<zh_pause>|按/以 [照] [严格] 递增 [的] 顺序 [依次] 给出/排列/排序/输入", "严格递增", says("@ is strictly increasing")),
    Phrase("zh_property", "严格 [单调] 递减/下降|单调 递减/下降|递减 &<zh_pause>", "严格递减", says("@ is strictly decreasing")),
    Phrase("zh_property", "随 [着] <name> [的] 增大/增加 [而] 严格 [单调] 递增", "随 i 增大而严格递增", lambda name: [Constraint("@ is strictly increasing")] if name == "i" else None),
    Phrase("zh_property", "[单调] (不 降/减/下降|非 递减/降)", "单调不降", says("@ is non-decreasing")),
    Phrase("zh_property", "非严格 [单调] 递增/上升", "非严格递增", says("@ is non-decreasing")),
    Phrase("zh_property", "[单调] 不 增/升/上升", "单调不增", says("@ is non-increasing")),
    Phrase("zh_distinct", "互不相同/两两不同/各不相同/互不相等/两两不相等/两两不相同/两两互不相同/互异/均不相同/均不同/都不相同/都不同/各不同/互不重复/不重复/两两互异/两两互不相等/各不相等/互不重合/不重合/两两不重合|是不同的/是唯一的", "互不相同"),
    Phrase("zh_of_whole", "的 <zh_whole>", "的整数"),
    Phrase("zh_of", "的", "的"),
    Phrase("zh_groups", "组/行/个", "组"),
    Phrase("zh_made_of", f"{ALL} [仅/只] [会/可能] ([由] <over> [所] 组成/构成|包含/含/含有/包括 <over> !<zh_groups>)|仅有/只有/只出现/只会出现/均为/都是/全为/全是 <over> !<zh_of>", "仅由小写字母组成", "{over}"),
    Phrase("zh_made_of", "[仅/只] 由 <zh_count> <over> [所] 组成/构成", "由 n 个小写字母组成", lambda zh_count, over: [*over, Constraint(f"|@| = {zh_count}")]),
    Phrase("zh_made_of", "由 <zh_count> 字符 组成/构成", "由 n 个字符组成", says("|@| = {zh_count}")),
    Phrase("zh_made_of", "[仅/只] 由 (<ends>|不超过/至多/最多 <formula>) 个 <over> 组成/构成", "由 1 到 9 个小写字母组成", lambda over, ends=(), formula="": [*over, Constraint(" <= |@| <= ".join(ends or ("1", formula)))]),
    Phrase("ends", "[从] <first:formula> 到/至 <last:formula>", "1 到 n", lambda first, last: (first, last)),

    Phrase("zh_predicate", f"[中] [也] {ALL} [是] <zh_property> [的]", "均不超过 9", "{zh_property}"),
    Phrase("zh_predicate", f"{IS} [一个] [<adjectives:zh_adjectives>] <zh_noun>", "均为不超过 9 的正整数", lambda zh_noun, adjectives=(): [*zh_noun[1:], *adjectives] or ([Constraint("@ is an integer")] if zh_noun[0].sort.name == "INTEGER" else None)),
    Phrase("zh_predicate", f"{IS} [一个] (<zh_property>|<zh_property:zh_rising>) [的] 序列/数列/数组", "是递增序列", "{zh_property}"),
    Phrase("zh_rising", "递增/上升", "递增", says("@ is strictly increasing")),
    Phrase("zh_predicate", "[每 <word>] [最多] <zh_amount> &<end>", "每块最多不超过 9", "{zh_amount}"),
    Phrase("zh_predicate", "除以 <modulus:formula> [的] 余数 为/是 <formula>", "除以 k 的余数为 1", says("@ % {modulus} = {formula}")),
    Phrase("zh_predicate", "は整数 [である]", "は整数", says("@ is an integer")),
    Phrase("zh_predicate", f"{ALL} 在 (int|<zh_int>) [类型] 范围内", "在 int 范围内", says("-2^31 <= @ <= 2^31 - 1")),
    Phrase("zh_predicate", f"{ALL} 为正/是正的", "均为正", says("@ > 0")),
    Phrase("zh_predicate", f"{ALL} 非负/为非负数/是非负的", "非负", says("@ >= 0")),
    Phrase("zh_predicate", f"{ALL} 非空/不为空/不是空串", "不是空串", says("|@| >= 1")),
    Phrase("zh_predicate", "一定 是/为/等于 <number> &<zh_pause>", "一定是 0", says("@ = {number}")),
    Phrase("zh_predicate", f"{ALL} 在 long long 范围内", "在 long long 范围内", says("-2^63 <= @ <= 2^63 - 1")),
    Phrase("zh_predicate", f"{_FORMS} [长度为 <name> 的] 排列", "是一个排列", says("@ is a permutation")),
    Phrase("zh_predicate", f"{_FORMS} [自然数/整数/正整数] <ends> [这些数/这些数字] 的 [一个] 排列/全排列", "是 1 到 n 的排列", says("@ is a permutation of {ends[0]} to {ends[1]}")),
    Phrase("zh_predicate", f"{IS} <formula> 的 [整数] 倍 [数]|能/能够/可/可以 被 <formula> 整除", "能被 k 整除", says("@ is a multiple of {formula}")),
    Phrase("zh_predicate", f"{ALL} 不 是/为 <formula> 的倍数", "不是 3 的倍数", says("@ % {formula} != 0")),
    Phrase("zh_predicate", f"{IS} <number> 的 [非负] [整数/自然数] (次幂/幂次/次方/幂) &<zh_pause>", "是 2 的整数次幂", _power_of),
    Phrase("zh_predicate", f"{IS} [一个] <letter_class> &<zh_pause>", "为小写字母", lambda letter_class: [over(letter_class)] if letter_class != string.digits else None),
    Phrase("zh_predicate", f"{ALL} [已/已经/是] (按/以 [照] (升序|从小到大/由小到大 [的] [顺序]|非递减/不降/非降/不减 [的] [顺序])|升序/从小到大) [依次] 给出/排列/排序/输入/排好序 [的]", "按升序给出", says("@ is non-decreasing")),
    Phrase("zh_predicate", "最多/至多/不超过 [有/保留/包含] <zh_number> 位小数|[的] (小数点后/小数位数/小数部分|小数点后 [的] 位数) 不超过/最多/至多 [有] <zh_number> 位|[最多/至多] 精确到小数点后 <zh_number> 位|小数点后 最多/至多 [只] 有 <zh_number> 位 [数字/小数]", "最多有 2 位小数", says("@ has at most {zh_number} decimals")),
    Phrase("zh_predicate", "不含/没有/无/不包含 前导 (零|<number>)", "没有前导零", says("@ has no leading zeros")),
    Phrase("zh_predicate", f"{ALL} 不 为/等于 <formula>", "不为 0", says("@ != {formula}")),
    Phrase("zh_predicate", f"{ALL} [只能/只可能/只会/仅可能/仅能/只] 是/为 <choices> [[[<zh_number> 个/种 字符/字母] [中] [的]] 一个/一种/之一|两种可能]", "为 0 或 1", lambda choices: among(choices) if len(choices) > 1 else None),
    Phrase("restatement", "也就是说/换句话说/换言之/或者说", "也就是说"),
    Phrase("restatement", "即/也即/亦即/也就是/形式化地 [':'|','] &<chain>", "即 a < b", "both ways"),
    Phrase("zh_clause", f"<one:name> <and> <other:name> {ALL} (不同|不 [会/可能/能] 相同/相等) &<zh_pause>", "s 和 t 不会相同", says("{one} != {other}")),
    Phrase("zh_clause", f"[以下/下文/下面] [我们] 设/记/令/用 <name> 表示/代表/为 <~formula> <formula> {_SUM} &<zh_pause>", "记 S 为各组数据的 n 之和", says("{name} = sumall({formula})")),
    Phrase("zh_clause", "<one:name> <and> <other:name> 互质/互素", "a 与 b 互质", says("gcd({one}, {other}) = 1")),
    Phrase("zh_clause", f"<names> [这] <zh_count> 数/整数/点 {ALL} <zh_distinct>", "a, b, c 三个数互不相等", lambda names, zh_count: [Constraint(f"{one} != {other}") for one, other in combinations(names, 2)] if zh_count == str(len(names)) else None),
    Phrase("zh_clause", f"每个/所有/各个 [的] <name> {ALL} 不同/不相同/不相等 &<zh_pause>", "每个 p_i 不同", lambda name: [Differ((name,))] if "_" in name else None),
    Phrase("zh_clause", "<name> 是/为 <formula> 的 约数/因数/因子", "k 是 n 的约数", says("({formula}) % {name} = 0")),
    Phrase("zh_clause", "<names> 不 [会] 同时/全/全部/都 为/是/等于 <number>", "a, b 不同时为 0", _not_all),
    Phrase("zh_clause", "[所有] [字符串] [的] 总长 [度] <zh_amount>", "总长度不超过 9", lambda zh_amount: about((f"sumall({LENGTHS})",), zh_amount)),
    Phrase("zh_clause", f"[其|<zh_container> [中/里/内] [的] [字符]] {ALL} (只/仅 [会/可能] 包含/含/含有/包括/出现/有|字符集 为/是|字符 必为/只能是/只可能是) [以下/如下 <zh_number> 种 [字符] ':'] <over> [[这] <zh_number> 种/个 [字符/字母/元素]|中的 [其中] 一个/一种] &<zh_pause>", "地图中只会出现 a 和 b 两种字符", lambda over: about((STRING,), over)),
    Phrase("zh_clause", "[<zh_container> [中/上/里/内]] [分别/均/都/各] <zh_how_many> <zh_marks> &<zh_pause>", "地图中只有一个 `S` 和一个 `T`", lambda zh_how_many, zh_marks: [Constraint(f"@ has {zh_how_many} 1 {mark}", (GRID,)) for mark in zh_marks]),
    Phrase("zh_how_many", "(只有/仅有/恰有/恰好有/有且仅有/有且只有|只/恰好 [会] 出现/存在/包含) <zh_one> 个", "只有一个", "exactly"),
    Phrase("zh_how_many", "(至少 [会] 有/存在/包含|有/存在/包含 至少) <zh_one> 个", "至少有一个", "at least"),
    Phrase("zh_marks", "[字符] <first:literal> [<and> [<zh_one> 个] <rest:zh_marks>]", "`S` 和一个 `T`", lambda first, rest=(): (first, *rest) if len(first) == 3 else None),
    Phrase("zh_clause", "(<zh_item>|第 <name> 行 [的] 第 <name> 列) [的字符] 为/是 &<literal> <over> &<zh_pause>", "第 i 行第 j 列为 `#` 或 `.`", lambda over: about((STRING,), over) if len(over[0].text.split()[-1]) > 1 else None),
    Phrase("zh_clause", "[[所有/每个] [输入/给出/读入] [的] 实数/小数/浮点数/坐标] [均/都] (最多/至多 [只] [有/保留/包含]|不 [会] 超过) <zh_number> 位小数", "输入的实数不超过两位小数", lambda zh_number: [Constraint(f"@ has at most {zh_number} decimals", (called(REAL_NUMBER),))]),
    Phrase("zh_clause", "[所有/每个] 输入/给出/读入 [的] [实数/小数/浮点数/数据] [均/都] (保留/精确 [到/至] 小数点后 <zh_number> 位|保留 <zh_number> 位小数|小数点后 [均/都] [恰好] 有 <zh_number> 位 [数字])", "输入的实数保留两位小数", lambda zh_number: [Constraint(f"@ has {zh_number} decimals", (called(REAL_NUMBER),))]),
    Phrase("zh_clause", "[<zh_container>|其] [中/上/里/内] 至少 [会] 出现/有/包含/存在 <zh_one> 个/次 <zh_marks> [字符] &<zh_pause>", "其中至少出现一个 `#` 字符", lambda zh_marks: [Constraint(f"@ has at least 1 {mark}", (GRID,)) for mark in zh_marks]),
    Phrase("zh_clause", "[<zh_container>|其] [中] [只/仅] [可能/会] 包含/有/含有 [以下/如下] <zh_number> 种 字符/字母 ':' <over> &<zh_pause>", "其中有两种字符：`a` 和 `b`", lambda over: about((STRING,), over)),
    Phrase("zh_clause", "[字符] <zh_marks> 至少 [会] 出现 [了] <zh_number> 次 &<zh_pause>", "`O` 至少出现一次", _at_least),
    Phrase("zh_clause", f"[字符串 [的/中/中的]] 每个/每一个/所有 字符 {ALL} 在 <over> [范围] 之内/之间/内/中", "每个字符均在 A...Z 之内", lambda over: about((STRING,), over)),
    Phrase("zh_clause", "[设/记/令] <one:name> (是/为/表示) [字符串] <other:name> 的 (长度|字符 个数/数量/数) &<zh_pause>", "设 n 为字符串 s 的字符个数", lambda one, other: [Constraint(f"|{other}| = {one}")] if other in ("s", "S") else None),
    Phrase("zh_clause", "<name> [中] 的 第一个/首个 字符/字母 [一定/必定] 是/为 (<first:number>|<first:quoted>) &<zh_pause>", "s 的第一个字符是 1", lambda name, first: [Constraint(f"{name}_1 = '{first}'")] if len(first) == 1 and "_" not in name else None),
    Phrase("clause", "<name> in '[' <first:quoted> ',' <last:quoted> ']'", "s_i in [`a`, `e`]", lambda name, first, last: (letters := letters_between(first, last)) and about((STRING,), [over(letters)])),
    Phrase("filler", "[在] (同一/每/每一) 组 [测试] 数据 中/内 [的] &<name>", "在同一组数据内 p_i"),
    Phrase("filler", "[序列/数列/数组/矩阵/网格] [中] [的] 每个/每一个/所有 [的] 数/数字/元素/整数 &<zh_two_sided>", "矩阵中的每个元素 1 <= a <= 9"),
    Phrase("zh_clause", "(每 [一] 个/位|所有) [的] 整数/数/数字 (只取/只能是/只可能是/均为/都是/只为) <choices> &<zh_pause>", "每个数只取 0 或 1", lambda choices: about((VALUES,), among(choices)) if len(choices) > 1 else None),
    Phrase("zh_container", "[给出/给定/输入/读入/每个/所有] [的] (方阵/迷宫/图案/单词/地图/矩阵/棋盘/网格/文本/输入/数据/字符串/句子/字符|<word> 串)", "给出的地图"),
    Phrase("zh_clause", "<name> [的] 位数 不超过/不大于/不多于 <formula> [位]", "n 的位数不超过 10^5", lambda name, formula: None if len(formula) < 2 else [Constraint(f"1 <= {name} < 10^{{{formula}}}")]),
    Phrase("zh_clause", "<name> <relation> <first:formula> 或 <rest:choices> &<zh_pause>", "t = 1 或 2", lambda name, relation, first, rest: about((name,), among((first, *rest))) if relation == "=" else None),
    Phrase("zh_clause", "[所有/输入的 [的]] 所有/每个/任意 数据/数/元素 <name> [均/都] 满足 <chain>", "所有元素 x 满足 0 <= x <= 9", lambda name, chain: [Constraint(re.sub(rf"\b{name}\b", "@", chain), (NUMBERS,))]),
    Phrase("zh_clause", "[其中] [的] [所有] 字符 <zh_made_of>", "字符只包含 a 和 b", lambda zh_made_of: about((STRING,), zh_made_of)),
    # This says again what a permutation is, so it is read only where the spec has one.
    Phrase("zh_clause", "即 <ends> [中/之间/内] [的] (每个/每一个/各个/所有) 整数/数/数字/正整数 [都/均] [在 [序列/其/数组/排列] [<name>] 中] [都/均] (恰好 出现 [了]|出现 [了] 恰好/且仅出现) 一次", "即 1 到 n 的每个数恰好出现一次", lambda: [Mention("is a permutation")]),
    Phrase("clause", "<chain> 且/并且 <zh_predicate>", "1 <= n <= 9 且为奇数", _of_the_only_name),
    Phrase("clause", "<one:chain> 或 [者] <other:chain>", "a = 0 或 b = 0", says("{one} or {other}")),
    Phrase("conditional", "若/如果/当 <guards> ([','] 则/那么|时 [',']|',') [保证/有/满足] <clause>", "若 t = 1，则 x <= n", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "对 [于] ([任意/所有/每个] [的] <guards>|任意/所有/每个 [的] <names>) [的 [整数] <names>] (','|':'|[','] [均/都] 有/满足/保证) <clause>", "对于任意 i < j，a_i != a_j", lambda clause, guards=(): guarded(clause, guards)),
    Phrase("conditional", "(对 [于] [任意/所有/每个] [的]|for all) <guard> ';' <clause>", "对于任意 $i < n$，$a_i > 0$", lambda guard, clause: guarded(clause, [guard]) if re.search(r"(?<![\w{])[ij]\b", guard) else None),
    Phrase("conditional", "对 [于] [任意/所有/每个] [的] 满足 <guards> 的 <names> [','] [均/都] [有/满足/保证] <clause>", "对于所有满足 i < n 的 i 都有 a_i > 0", lambda clause, guards: guarded(clause, guards)),
    Phrase("clause", "(对于/对/在 [每次/每个/所有]|每次/每个/所有) [<zh_kinds>] [类] 操作/询问/事件/指令/修改 [<number>] [时/中] [','|':'] [都/均] [有/满足/保证] <clause>", "对于修改操作，1 <= x <= 9", _of_one_kind),
    Phrase("filler", "所有/每个 [的] <zh_thing_noun> <name> [都/均] 满足 &<zh_two_sided>", "所有亮度 h 满足 1 <= h <= 9"),
    Phrase("zh_kinds", "(<formula>|<quoted>|<zh_character> <zh_character>|!<zh_character> !<zh_pause> <word>) [和/与 <zh_kinds>]", "`add` 和 `del`"),
    # These only say what the bounded names stand for.
    Phrase("filler", "(<zh_meaning> [<names> [都/均] 满足]|!<scope> 对于 所有/每 [一] [个/条/头/只/座/位] <zh_meaning> [<name>] (','|':')|所有 [的] 边/点 [都/均] 满足) &<zh_two_sided>", "灯的数量 1 <= n <= 9"),
    Phrase("zh_meaning", "&<zh_character> <words:~zh_after_meaning>", "灯的数量", lambda words: "" if len(words) <= _LONGEST_NOUN // 2 else None),
    Phrase("zh_after_meaning", "!<zh_character>|若/如/则/当/时/不/没/无/除/或/可/能/有/在/是/为/至/最/只/仅/选/求/取/设/令/记/使/将/把/且/和/行/个/整数/输/答案/结果/数据/测试/任务/点/组/分/性质/特殊/限制/类/档/链/样例/例/操作/询问/保证/满足/前/后/其/另/对/小/大", "若"),

    Phrase("conditional", "for all <name> in <ends> (','|':') <clause>", r"$\forall i \in [1, n], a_i > 0$", lambda name, ends, clause: guarded(clause, [f"{ends[0]} <= {name} <= {ends[1]}"])),
    Phrase("zh_clause", f"[字符串 [的/中/中的]] (每个/每一个/所有 字符|每一位) {ALL} [只能/只可能/只会] 是/为/只有 <over> [之间的一个字符/之间的字符/之一/中的一个/中的一种/两种可能]", "每个字符均为 a 或 b", lambda over: about((STRING,), over)),

    Phrase("letter_class", "大小写 [英文] 字母|英文字母", "大小写字母", string.ascii_letters),
    Phrase("letter_class", "小写 [的] [英文/拉丁/英语] 字母/字符|英文/英语 小写字母", "小写英文字母", string.ascii_lowercase),
    Phrase("letter_class", "大写 [的] [英文/拉丁/英语] 字母/字符|英文/英语 大写字母", "大写字母", string.ascii_uppercase),
    Phrase("letter_class", "[阿拉伯] 数字 [!<zh_string> 字符]", "数字", string.digits),
    Phrase("letter", "<first:letter_end> 到/至 <last:letter_end>", "a 到 e", letters_between),
    Phrase("alphabet_part", "[字符/字母/数字/大写字母/小写字母] <letters> [[这/的] [<zh_number> 种/个] [大写/小写] [英文] !<zh_string> 字符/字母]", "字符 a 和 b", "{letters}"),

    Phrase("zh_clause", f"[所有] 输入 {IS} 整数 和/或/与 <over>", "输入均为整数和小写字母", lambda over: about((STRINGS,), over)),
    Phrase("filler", "!<scope> 对于/对/在 所有/每个/每一个/每条/每次/任意/全部 [的] (<zh_label>|[合法/有效 的] <names>) [','] &<zh_bounds>|的所有 询问/操作 &<zh_pause>", "对于每个圆，1 <= r"),
    Phrase("filler", "(所有/全部/每个 [的]|数列/序列/数组 中 [的] 数/数字/元素) &<zh_two_sided>", "所有 0 <= a_i <= 9"),
    Phrase("zh_two_sided", "<chain>", "0 <= a_i <= 9", lambda chain: chain if re.match(r"-?\d", chain) else None),
    Phrase("filler", "对于/对 [每一个/每个/所有/任意] [的] <chain> ',' &<zh_line>", "对于每个 1 <= i <= n，第 i 行", lambda chain: "" if re.fullmatch(r"[01] <= [ij] <=? \w+", chain) else None),
    Phrase("zh_bounds", "[都/均] [有/满足/保证] <chain>", "都有 1 <= r", lambda chain: chain if re.search("[A-Za-z]", chain) else None),
]

_OUTPUT = [
    Phrase("output", "误差 <before_error>", "误差不超过 10^{-6}", "{before_error}"),
    Phrase("output", "输出 [其中] 任意/任何/任一|任意 [输出] 一 种/组/个 [即可/均可]|任意顺序", "输出任意", lambda: [ManyAnswers()]),
    Phrase("output", "不区分大小写|大小写 不敏感/不限/均可", "不区分大小写", lambda: [AnyCase()]),
]
# fmt: on

PHRASES = [*_CONSTRAINTS, *chinese_things.PHRASES, *_OUTPUT]
