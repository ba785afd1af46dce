"""The phrases of Chinese statements. `engine` explains the patterns, and `common` the kinds."""

import string

from fuzz.inputs.spec.wording.common import among, nothing, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    Constraint,
    Differ,
    GraphIs,
    Scope,
    guarded,
)

# Words that several patterns share.
_IS = "[均/都/皆] 是/为"
_GRAPH = "[给定的/给出的/输入的/该/此/这些] [无向] (图/边/数据)"
_NO = "[图 [中]] 没有/不存在/无/不含"
_TESTS = "[的] [测试] 数据/测试点/评测用例"

# fmt: off
PHRASES = [
    Phrase("scope", f"对 [于] (<all_percent>|所有/全部/每组) {_TESTS}", "对于 100% 的数据", lambda: [Scope(is_all_tests=True)]),
    Phrase("scope", f"对 [于] [前/另/另外] <number> '%' 的 [{_TESTS}]|子任务 <number>|对 [于] 测试点 <formula>", "对于 30% 的数据", lambda: [Scope(is_all_tests=False)]),
    Phrase("filler", "[输入/数据] 保证|满足|[均] 有|其中|[并] 且", "数据保证"),
    Phrase("filler", "['【'] 数据 范围/规模与约定 ['】']", "【数据范围】"),
    Phrase("phrase", f"[所有 [的]] 输入 [的/中/中的] [所有/全部] [数/数据/数字/数值/值] [全/全部] {_IS} 整数|所有 数/数据/数字/数值/值 {_IS} 整数", "输入均为整数", nothing),
    Phrase("phrase", "入力 [される/で与えられる] [値/数値] は 全て/すべて 整数 [である/です]", "入力は全て整数", nothing),
    Phrase("phrase", "[图 [中]] 可能 有/会有/存在/含/包含/含有/包含有 重边/自环 [(和/与/及/或|',') 重边/自环]|不保证 [图] [是] 连通 [的]", "可能有重边", nothing),
    Phrase("phrase", "不保证 <chain>", "不保证 a != b", nothing),

    Phrase("subject", "(所有 [的]|每个|字符串) <formulas>", "所有的 a_i", "{formulas}"),
    Phrase("subject", "[字符串] <formulas> 的长度", "s 的长度", lambda formulas: tuple(f"|{one}|" for one in formulas)),
    Phrase("subject", "[所有 [的]] <formula> 的总和/之和/的和", "a_i 之和", lambda formula: (f"sum({formula})",)),
    Phrase("subject", "所有 [测试] 数据/用例 [中] [的] <formula> 的总和/之和/的和", "所有测试数据的 n 之和", lambda formula: (f"sumall({formula})",)),

    Phrase("predicate", "[均] 在 int 范围内", "在 int 范围内", says("-2^31 <= @ <= 2^31 - 1")),
    Phrase("predicate", "[均] 在 long long 范围内", "在 long long 范围内", says("-2^63 <= @ <= 2^63 - 1")),
    Phrase("predicate", "互不相同/两两不同/各不相同/互不相等/两两不相等", "互不相同", lambda: [Differ()]),
    Phrase("predicate", "是/为/构成 [一个] 排列", "是一个排列", says("@ is a permutation")),
    Phrase("predicate", "是/为/构成 [一个] <ends> 的 [一个] 排列", "是 1 到 n 的排列", says("@ is a permutation of {ends[0]} to {ends[1]}")),
    Phrase("ends", "<first:formula> 到/至 <last:formula>", "1 到 n", lambda first, last: (first, last)),
    Phrase("predicate", "是/为 [一个] 长度为 <formula> 的 [<over>] [字符串/串]", "是长度为 n 的 01 串", lambda formula, over=(): [Constraint("@ is a string"), *over, Constraint(f"|@| = {formula}")]),
    Phrase("predicate", "[中] [均] ([仅/只] 由 <over> 组成/构成|仅/只 包含/含/含有 <over>)", "仅由小写字母组成", "{over}"),
    Phrase("predicate", "[均] 不 超过/大于 <formula>", "不超过 9", says("@ <= {formula}")),
    Phrase("predicate", "[均] 不 小于/少于 <formula>", "不小于 2", says("@ >= {formula}")),
    Phrase("predicate", f"{_IS} 正整数", "均为正整数", says("@ is an integer", "@ >= 1")),
    Phrase("predicate", f"{_IS} 非负整数", "为非负整数", says("@ is an integer", "@ >= 0")),
    Phrase("predicate", f"{_IS} 整数|は整数 [である]", "是整数", says("@ is an integer")),
    Phrase("predicate", f"{_IS} 偶数", "是偶数", says("@ is even")),
    Phrase("predicate", f"{_IS} 奇数", "是奇数", says("@ is odd")),
    Phrase("predicate", f"{_IS} 质数/素数", "是质数", says("@ is prime")),
    Phrase("predicate", f"{_IS} <formula> 的倍数|能被 <formula> 整除", "能被 k 整除", says("@ is a multiple of {formula}")),
    Phrase("predicate", "严格 [单调] 递增", "严格递增", says("@ is strictly increasing")),
    Phrase("predicate", "[单调] 不 降/减", "单调不降", says("@ is non-decreasing")),
    Phrase("predicate", "最多/至多 [有] <number> 位小数", "最多有 2 位小数", says("@ has at most {number} decimals")),
    Phrase("predicate", f"{_IS} <choices>", "为 0 或 1", lambda choices: among(choices) if len(choices) > 1 else None),
    Phrase("clause", "<one:chain> 或 [者] <other:chain>", "a = 0 或 b = 0", says("{one} or {other}")),
    Phrase("conditional", "若/如果/当 <guards> [','] (则/那么|时 [',']) <clause>", "若 t = 1，则 x <= n", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "对 [于] 任意/所有/每个 [的] (<guards>|<names>) (','|':') [[均] 有] <clause>", "对于任意 i < j，a_i != a_j", lambda clause, guards=(): guarded(clause, guards)),

    Phrase("letter_class", "大小写 [英文] 字母", "大小写字母", string.ascii_letters),
    Phrase("letter_class", "小写 [英文/拉丁] 字母", "小写英文字母", string.ascii_lowercase),
    Phrase("letter_class", "大写 [英文/拉丁] 字母", "大写字母", string.ascii_uppercase),
    Phrase("letter_class", "数字", "数字", string.digits),
    Phrase("alphabet_part", "字符/字母 <letters>", "字符 a 和 b", "{letters}"),

    Phrase("clause", f"{_GRAPH} [是/为] [无向] 连通 [的] [图]", "图是连通的", lambda: [GraphIs(("connected",))]),
    Phrase("clause", f"[{_GRAPH}] [可以] 是/为/构成/形成 [一棵] 树", "这些边构成一棵树", lambda: [GraphIs(("tree",))]),
    Phrase("clause", f"{_NO} (重边 (和/与/及/或|',') [无] 自环|自环 (和/与/及/或|',') [无] 重边)", "无重边和自环", lambda: [GraphIs(("simple",))]),
    Phrase("clause", f"{_NO} 自环", "没有自环", lambda: [GraphIs(("loopless",))]),
    Phrase("clause", f"{_NO} 重边", "没有重边", lambda: [GraphIs(("unrepeated",))]),
]
# fmt: on
