"""The Chinese phrases for constraints, subtasks and remarks. `chinese_layout` has the others.

`engine` explains the patterns, and `common` the kinds.
"""

import re
import string

from fuzz.inputs.spec.wording.common import among, nothing, of_length, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    LENGTHS,
    NEVER,
    ROW,
    STRING,
    STRINGS,
    VALUES,
    AnyCase,
    Constraint,
    Differ,
    Facts,
    GraphIs,
    ManyAnswers,
    Scope,
    about,
    guarded,
    letters_between,
)

# Words that several patterns share.
_ALL = "[均/都/皆/全/全部] [一定]"
_IS = f"{_ALL} 是/为"
_GRAPH = "[给定/给出/输入/所给/该/此/这些/整张/这张/这个] [的] [无向] (图/边/数据/道路/关系/输入)"
_NO = f"[{_GRAPH} [中]] (没有/不存在/无/不含/不包含/不会有/不会出现/不出现)"
_AND = "(和/与/及/或/或者/以及|',' [也/且]) [没有/不存在/无]"
_TESTS = "[的] [测试/输入/评测] (数据/测试点/用例/数据点/测试/子任务/分数) [中/而言/来说]"
_SUM = "[的] (总和/之和/和)"


def _all_tests() -> Facts:
    return [Scope(is_all_tests=True)]


def _some_tests() -> Facts:
    return [Scope(is_all_tests=False)]


# fmt: off
_SCOPES = [
    Phrase("scope", f"[对/对于/在] ([前] <all_percent>|所有/全部/全体/任意) {_TESTS} [范围]|对/对于 <all_percent>|对于每个测试点", "对于 100% 的数据", _all_tests),
    Phrase("scope", f"[对/对于/在] [其中] [前/另/另外/后/剩余/剩下/其余/额外/至少/约] [的/有] [存在] !<all_percent> <number> ('%' [{_TESTS}]|分 {_TESTS}|个 测试点)", "对于 30% 的数据", _some_tests),
    Phrase("scope", "[对/对于/在] ((子任务/测试点/数据点|subtask/sub/task) ['#'] [编号] (<formula>|<zh_number>)|(<start>|对于) 第 <zh_number> [(','|'~'|到/至|'-') <zh_number>] 个/组 [测试] 测试点/子任务/数据/点)", "测试点 3", _some_tests),
    Phrase("scope", "<start> [对于] [满足] [特殊] 性质/限制/条件 <name>|<start> 特殊性质|<start> <name> (性质|':')|对于 其余/其他/剩余/剩下/部分 [的] 数据/测试点", "特殊性质 A", _some_tests),
    Phrase("scope", "<start> <quoted>", "`Subtask 1`", lambda quoted: _some_tests() if quoted.lower().startswith("subtask") else None),
    Phrase("scope", "对于 [测试点] 编号为 奇数/偶数 的 测试点/数据", "对于编号为奇数的测试点", _some_tests),
    Phrase("filler", "[输入/数据/输入数据/数据输入/测试数据/题目/我们/本题] [均/都/还] 保证/满足 [有]|[均/都] 有 &<chain>|其中/且/并且/同时/此外/另外/注意/请注意/注/特别地/特别的/这里/提示/说明/即/成立", "数据保证"),
    Phrase("filler", "['【'] (数据 范围/规模 [与/及/和 约定/提示]) [如下] ['】']|[以下/如下] 约定/限制/条件", "【数据范围】"),
]

_REMARKS = [
    Phrase("remark", f"[所有 [的]] 输入/读入 [的/中/中的] [所有/全部] [的] [数/数据/数字/数值/值] {_IS} 整数|所有 [的] 数/数据/数字/数值/值 {_IS} 整数", "输入均为整数", nothing),
    Phrase("remark", "入力 [される/で与えられる] [値/数値] は 全て/すべて 整数 [である/です]", "入力は全て整数", nothing),
    Phrase("remark", f"[{_GRAPH} [中]] (可能/允许 [会] 有/存在/含/包含/含有/包含有/出现|不保证 无/没有) 重边/自环 [{_AND} 重边/自环]|不保证 [图] [是] 连通/联通 [的]", "可能有重边", nothing),
    Phrase("remark", "不保证 <chain>", "不保证 a != b", nothing),
    Phrase("remark", "从标准输入 [中] 读入/读取 [输入] [数据]", "从标准输入读入数据", nothing),
    Phrase("remark", "[点/节点/结点/顶点/下标] [的] (编号 从 <number> 开始|从 <number> 开始 编号/标号)", "点从 1 开始编号", lambda number: [] if number == "1" else None),
    # A whole sentence on the problem's source, its scoring or its judge, with no claim in it.
    Phrase("remark", "<start> [<~zh_notice_or_claim>] <zh_notice> [<~zh_claim>] !<zh_claim>", "本题采用捆绑测试", nothing),
    Phrase("zh_notice_or_claim", "<zh_notice>|<zh_claim>", "捆绑"),
    Phrase("zh_notice", "捆绑/译自/翻译/来源/来自/供题/出题/命题/验题/感谢/鸣谢/改编/原题/版权/仓库/协议/分值/满分/得分/计分/评分/时限/时间限制/空间限制/内存限制/常数/读入方式/输入方式/输出方式/快读/读入优化/量较大/建议/下表/附件/下发/附加文件/选手目录/省赛/国赛/省选/蓝桥杯/普及组/提高组/集训队/竞赛/文件名/编译/加强/题解/数据更新/添加/新添/个子任务/工作人员/优化/较快/快速/详细/梯度/新增", "译自"),
    Phrase("zh_notice", "noip/noi/usaco/coci/poi/ioi/ceoi/hack/spj/upd/update/idea/std/source|special judge|time/memory limit|fixed by", "USACO"),
    Phrase("zh_claim", "<relation>|<interval>|保证 !<zh_notice>|满足/超过/大于/小于/不同/递增/递减/非零/非负/偶数/奇数/排列/连通/整数/至少/至多/最多/一定/不会/没有/不存在/范围内/之间/都相同/均相同/不相同/相等/互异/单调/有序/质数/素数/倍数/正数/负数/均为/是一棵", "保证"),
]

_CONSTRAINTS = [
    Phrase("zh_subject", "[所有/每个/每对/任意/各/给出/输入] [的] [字符串/序列/数组/整数] <formulas> [的值/中的数/中的元素]", "所有的 a_i", "{formulas}"),
    Phrase("zh_subject", "[输入/给出/给定/该/这个/每个] [的] 字符串/串 [中]", "字符串", lambda: (STRING,)),
    Phrase("zh_subject", "所有 [的] 字符串", "所有字符串", lambda: (STRINGS,)),
    Phrase("zh_subject", "(每个/这些/各|这 <zh_count>) 整数/数/数字/元素", "这些数", lambda: (VALUES,)),
    Phrase("zh_subject", "[所有/任意两个] [的] 点/坐标/区间 [的 坐标/位置] &<zh_distinct>", "所有点互不相同", lambda: (ROW,)),
    Phrase("subject", "<zh_subject>", "每个数", "{zh_subject}"),
    Phrase("subject", "<zh_subject> [的] 长度/绝对值", "s 的长度", lambda zh_subject: tuple(f"|{one}|" for one in zh_subject)),
    Phrase("subject", f"[所有 [的]] 字符串 [的] (总长 [度]|长度 {_SUM})", "字符串的总长度", lambda: (f"sumall({LENGTHS})",)),
    Phrase("subject", f"[所有 [的]] <formula> {_SUM}", "a_i 之和", lambda formula: (f"sum({formula})",)),
    Phrase("subject", f"[单个/每个 测试点 [中/内] [的]] 所有 [测试] 数据/用例 [中] [的] <formula> {_SUM}", "所有测试数据的 n 之和", lambda formula: (f"sumall({formula})",)),
    Phrase("zh_clause", "<subject> <zh_predicate>", "n 是偶数", lambda subject, zh_predicate: about(subject, zh_predicate)),
    Phrase("clause", "<subject> <relation> <formula>", "字符串长度 <= 9", lambda subject, relation, formula: [Constraint(f"@ {relation} {formula}", subject)]),
    Phrase("clause", "<zh_clause>", "n 是偶数", "{zh_clause}"),
    Phrase("predicate", "<zh_predicate>", "是偶数", "{zh_predicate}"),

    # A property can stand before a noun too.
    Phrase("zh_amount", "不 [会] 超过/大于/多于/高于 <formula>|(小于 [或] 等于|至多/最多/最大 [为/是]) <formula>", "不超过 9", says("@ <= {formula}")),
    Phrase("zh_amount", "不 小于/少于/低于 <formula>|(大于 [或] 等于|至少 [为/是]) <formula>", "不小于 2", says("@ >= {formula}")),
    Phrase("zh_amount", "小于 <formula>", "小于 9", says("@ < {formula}")),
    Phrase("zh_amount", "大于 <formula>", "大于 1", says("@ > {formula}")),
    Phrase("zh_amount", "[[的] [取值] 范围] [在/介于/位于/属于/是/为] [区间] <ends> [的] (之间/之内/以内/内/间/中|范围 [内/之内])|[的] [取值] 范围 在/是/为 <ends>", "在 1 到 n 之间", says("{ends[0]} <= @ <= {ends[1]}")),
    Phrase("zh_property", "<zh_amount>", "不超过 9", "{zh_amount}"),
    Phrase("zh_property", "绝对值 [均/都] <amount:zh_amount>|长 [度] [均/都] <amount:zh_amount>", "长度不超过 9", of_length),
    Phrase("zh_property", "长 [度] [均/都] [恰好] 为/是 <formula>", "长度为 n", says("|@| = {formula}")),
    Phrase("zh_property", "<zh_made_of>", "由小写字母组成", "{zh_made_of}"),
    Phrase("zh_property", "<zh_distinct>", "互不相同", lambda: [Differ()]),
    Phrase("zh_property", "严格 [单调] 递增/上升", "严格递增", says("@ is strictly increasing")),
    Phrase("zh_property", "严格 [单调] 递减/下降", "严格递减", says("@ is strictly decreasing")),
    Phrase("zh_property", "[单调] 不 降/减/下降", "单调不降", says("@ is non-decreasing")),
    Phrase("zh_property", "[单调] 不 增/升/上升", "单调不增", says("@ is non-increasing")),
    Phrase("zh_distinct", "互不相同/两两不同/各不相同/互不相等/两两不相等/两两不相同/两两互不相同/互异/均不相同", "互不相同"),
    Phrase("zh_made_of", f"{_ALL} [仅/只] (由 <over> 组成/构成|包含/含/含有/包括 <over>)|仅有/只有 <over>", "仅由小写字母组成", "{over}"),
    Phrase("zh_made_of", "[仅/只] 由 <zh_count> <over> 组成/构成", "由 n 个小写字母组成", lambda zh_count, over: [*over, Constraint(f"|@| = {zh_count}")]),
    Phrase("ends", "<first:formula> 到/至 <last:formula>", "1 到 n", lambda first, last: (first, last)),

    Phrase("zh_predicate", f"[中] [也] {_ALL} [是] <zh_property> [的]", "均不超过 9", "{zh_property}"),
    Phrase("zh_predicate", f"{_IS} [一个] [<adjectives:zh_adjectives>] <zh_noun>", "均为不超过 9 的正整数", lambda zh_noun, adjectives=(): [*zh_noun[1:], *adjectives] or ([Constraint("@ is an integer")] if zh_noun[0].sort.name == "INTEGER" else None)),
    Phrase("zh_predicate", "は整数 [である]", "は整数", says("@ is an integer")),
    Phrase("zh_predicate", f"{_ALL} 在 int 范围内", "在 int 范围内", says("-2^31 <= @ <= 2^31 - 1")),
    Phrase("zh_predicate", f"{_ALL} 在 long long 范围内", "在 long long 范围内", says("-2^63 <= @ <= 2^63 - 1")),
    Phrase("zh_predicate", "是/为/构成 [一个] 排列", "是一个排列", says("@ is a permutation")),
    Phrase("zh_predicate", "是/为/构成 [一个] <ends> 的 [一个] 排列", "是 1 到 n 的排列", says("@ is a permutation of {ends[0]} to {ends[1]}")),
    Phrase("zh_predicate", f"{_IS} <formula> 的倍数|能被 <formula> 整除", "能被 k 整除", says("@ is a multiple of {formula}")),
    Phrase("zh_predicate", "最多/至多 [有] <zh_number> 位小数", "最多有 2 位小数", says("@ has at most {zh_number} decimals")),
    Phrase("zh_predicate", "不含/没有/无/不包含 前导 (零|<number>)", "没有前导零", says("@ has no leading zeros")),
    Phrase("zh_predicate", f"{_ALL} 不 为/等于 <formula>", "不为 0", says("@ != {formula}")),
    Phrase("zh_predicate", f"{_ALL} [只能/只可能/只会] 是/为 <choices> [[<zh_number> 个/种 字符/字母] [中] [的] 一个/一种/之一]", "为 0 或 1", lambda choices: among(choices) if len(choices) > 1 else None),
    Phrase("zh_clause", "<one:name> (是/为/表示) [字符串] <other:name> 的长度 &<zh_pause>", "n 是 s 的长度，", lambda one, other: [Constraint(f"|{other}| = {one}")] if other in ("s", "S") else None),
    Phrase("zh_clause", "<one:name> <and> <other:name> 互质/互素", "a 与 b 互质", says("gcd({one}, {other}) = 1")),
    Phrase("clause", "<one:chain> 或 [者] <other:chain>", "a = 0 或 b = 0", says("{one} or {other}")),
    Phrase("conditional", "若/如果/当 <guards> ([','] 则/那么|时 [',']|',') [保证/有/满足] <clause>", "若 t = 1，则 x <= n", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "对 [于] 任意/所有/每个 [的] (<guards>|<names>) (','|':') [[均/都] 有/满足/保证] <clause>", "对于任意 i < j，a_i != a_j", lambda clause, guards=(): guarded(clause, guards)),

    Phrase("conditional", "for all <name> in <ends> (','|':') <clause>", r"$\forall i \in [1, n], a_i > 0$", lambda name, ends, clause: guarded(clause, [f"{ends[0]} <= {name} <= {ends[1]}"])),
    Phrase("zh_clause", f"每个 字符 {_IS} <over> [之一]", "每个字符均为 a 或 b", lambda over: about((STRING,), over)),

    Phrase("letter_class", "大小写 [英文] 字母|英文字母", "大小写字母", string.ascii_letters),
    Phrase("letter_class", "小写 [的] [英文/拉丁] 字母/字符|英文小写字母", "小写英文字母", string.ascii_lowercase),
    Phrase("letter_class", "大写 [的] [英文/拉丁] 字母/字符|英文大写字母", "大写字母", string.ascii_uppercase),
    Phrase("letter_class", "数字", "数字", string.digits),
    Phrase("letter", "<first:letter_end> 到/至 <last:letter_end>", "a 到 e", letters_between),
    Phrase("alphabet_part", "[字符/字母] <letters> [[<zh_number> 种] 字符/字母]", "字符 a 和 b", "{letters}"),

    Phrase("zh_clause", f"[{_GRAPH}] [一定] [是/为] [一个/一张] [无向] 连通/联通 [的] [无向] [图]", "图是连通的", lambda: [GraphIs(("connected",))]),
    Phrase("zh_clause", f"[{_GRAPH}] [的] [可以/一定/能/恰好] 是/为/构成/形成/组成 [了] [一棵/一颗/一个] [合法的] 树", "这些边构成一棵树", lambda: [GraphIs(("tree",))]),
    Phrase("zh_clause", f"{_NO} (重边 [{_AND}] 自环|自环 [{_AND}] 重边)", "无重边和自环", lambda: [GraphIs(("simple",))]),
    Phrase("zh_clause", f"{_NO} 自环", "没有自环", lambda: [GraphIs(("loopless",))]),
    Phrase("zh_clause", f"{_NO} 重边", "没有重边", lambda: [GraphIs(("unrepeated",))]),
]

_OUTPUT_AND_STORY = [
    Phrase("output", "误差 <before_error>", "误差不超过 10^{-6}", "{before_error}"),
    Phrase("output", "输出 [其中] 任意/任何/任一|任意 [输出] 一 种/组/个 [即可/均可]|任意顺序", "输出任意", lambda: [ManyAnswers()]),
    Phrase("output", "不区分大小写|大小写 不敏感/不限/均可", "不区分大小写", lambda: [AnyCase()]),
    Phrase("guarantee", "保证", "保证", "guarantee"),
    # These say what an answer has to achieve.
    Phrase("guarantee", "(为了/为/要/需/需要/以/能/请/不/须/并/来/应/你/在/得/先/想/何) 保证", "为了保证"),
    Phrase("story_bound", "'(' <chain> ')'", "（1 <= n <= 9）", lambda chain: chain if re.search(r"^-?\d\S* <|<=? \d", chain) else None),
    Phrase("given", "给定/给出/给你/已知/有/构成/形成/组成/是一", "给定"),
    Phrase("task", "求/请/问/如果/若/定义/称/例如/使得/希望/想/需要", "请", "task"),
    Phrase("story_promise", "不重不漏|<zh_distinct>", "互不相同", "distinct|permutation"),
    # What differs here may be a sum or a pair, so this evidence does not start a guess.
    Phrase("story_promise", "不会有/没有/不存在 [任何/任意] 两 <~zh_same_or_pause> <zh_same>", "没有两盏灯的亮度相同", "is distinct|permutation"),
    Phrase("zh_same", "相同/相等/一样/重合/重复/同一", "相同"),
    Phrase("zh_same_or_pause", "<zh_same>|<zh_pause>", "相同"),
    Phrase("story_promise", "的排列|一个排列", "一个排列", "permutation"),
    Phrase("story_promise", "的树/一棵树/有根树/无根树/树形/树状", "一棵树", "is a tree|parent array|< i"),
    Phrase("story_promise", "连通图/联通图/连通无向图/连通的", "连通图", "connected|is a tree"),
    Phrase("story_promise", "每 <~zh_exactly_or_pause> 恰好", "每种颜色恰好", "distinct|permutation"),
    Phrase("zh_exactly_or_pause", "恰好|<zh_pause>", "恰好"),
    Phrase("story_promise", "无环", "无环", "acyclic|is a tree"),
    Phrase("story_promise", "简单 [无向/有向] 图|无/没有 重边/自环", "简单图", "simple|is a tree"),
    Phrase("story_promise", "递增/递减/单调 [的] 序列/数列/数组|升序", "递增序列", "creasing"),
    Phrase("story_promise", "强制在线/加密/多边形/二分图/仙人掌/二叉树/基环", "仙人掌", NEVER),
]
# fmt: on

PHRASES = [*_SCOPES, *_REMARKS, *_CONSTRAINTS, *_OUTPUT_AND_STORY]
