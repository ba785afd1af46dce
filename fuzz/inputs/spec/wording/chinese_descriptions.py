"""The Chinese phrases that say what a value means, and the promises that they may not hide.

`engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.chinese_words import APART, CASES, EXPLAINS, MEANS, NEXT
from fuzz.inputs.spec.wording.common import nothing
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    NEVER,
    NO_ARRAYS,
    PARENTS,
    Constraint,
    CountsCases,
    Description,
    Facts,
    Mention,
    Subject,
)
from fuzz.inputs.spec.wording.tokens import CJK, Token

_COUNTS_CASES = re.compile(
    r"(数据|用例|样例|测试点?)的?总?组数|(测试数据|用例|测试样例)的?总?(个数|数量|数目|数)|组(测试|输入)?(数据|用例|测试)"
)
# What shows, in a spec's text, that a promise has been kept.
TREE = f"is a tree|{PARENTS}"
EARLIER_PARENTS = r"_\{?i\}? <=? i\b"
FEW_CHOICES = r"over (?!0-9|a-z|A-Z)|in \{| or |<= [1-9](,|$)|^\w+:\n\S+.*\n\n\w+:$"
_NO_LOW_BOUND = r"\A(?![\s\S]*^(0|-\S+) <=)"
_SORTED = r"creasing|\.\.\. [<>]"
_ORDERED_PAIR = r"\b([lL]\w*|[xa](_i)?) <=? ([rR]\w*|[yb](_i)?)\b|value\w+ <= value|\b(A <=? B|X <=? Y|[sS] <=? [tT])\b|A_i <=? B_i"
_ITEM_IS = "([字符串的] <zh_nth>|该 字符/数/数字) 为/是 (<number>|<literal>)"


def described(words: list[Token], names: Subject = ()) -> Facts:
    """Besides describing, the words may count the cases, or have a range [l, r], so that l <= r."""
    text = "".join(token.text for token in words)
    ranges = re.findall(r"区间\[([A-Za-z]\w*), ?([A-Za-z]\w*)\]|\[([lL]\w*), ?([rR]\w*)\]", text)
    orders = (Constraint(" <= ".join(filter(None, ends))) for ends in ranges)
    facts: Facts = [Description(words, names), *orders]
    return [*facts, CountsCases()] if _COUNTS_CASES.search(text) else facts


def _child_is(name: str) -> str | None:
    """A tree's edges all point away from its root if no vertex is a child twice."""
    stem = name.partition("_")[0]
    return None if stem in "ij" else rf"^{stem} is distinct$|{PARENTS}"


def _one_choice(words: list[Token], name: str = "") -> Facts:
    """To say what one value means suggests that there are only a few, unless it has a range."""
    stem = re.escape(name.partition("_")[0])
    has_range = rf"|\d <= [^<]*\b{stem}(_\S+|\b)[^<]*<" if name else ""
    return [*described(words), Mention(FEW_CHOICES + has_range)]


# fmt: off
PHRASES = [
    Phrase("zh_character", "<word>", "猫", lambda word: word if re.match(CJK, word) else None),
    # An English description needs no word to introduce it, but a Chinese one does.
    Phrase("condition", "<zh_character>", "猫"),
    Phrase("description", f"[其中] [<zh_item>|[整数/数] <names>|它/它们/这/前者/后者|这样的/这 <zh_count> [<zh_noun>]] {MEANS} <words:~zh_stop>", "表示猫的只数", described),
    Phrase("description", "[其中] !<zh_line_and_values> (<zh_item>|<names>) !<zh_predicate> 为/是 !<zh_amount> !<choices> &<zh_character> <words:~zh_stop>", "n 是猫的只数", described),
    Phrase("description", f"[其中] [若/如果/当] [<name> <relation>|[<name>|<zh_item>|[该] 字母/字符/数] [若/如果] 为/是|字符/数字] (<number>|<literal>) [时] [','] [则] ({EXPLAINS}|说明|时为) <words:~zh_stop>", "c = 1 表示灯亮着", _one_choice),
    Phrase("description", f"[若/如果] [为/是] (<number>|<literal>) 的话 [','] [则] {EXPLAINS} <words:~zh_stop>|若/如果 为/是 (<number>|<literal>) [','] 则 [为/是] !<zh_held> !<layout_word> &<zh_character> <words:~zh_stop_or_rule> &<zh_pause>", "是 1 的话，表示灯亮着", _one_choice),
    Phrase("description", f"若/如果/当 <name> <relation> <number> [时] [','] [则] {EXPLAINS} <words:~zh_stop>", "若 x < 0，则表示后退", lambda relation, words: described(words) if relation != "=" else None),
    Phrase("zh_clause", "[<~zh_parent_or_pause>] <zh_parent> [节点/结点] [的] 编号 [一定/都/均/总是] [严格] (小于 <zh_own_number>|比 <zh_own_number> [要/更] 小) &<zh_pause>", "每个点的父亲的编号小于自己", lambda: [Mention(EARLIER_PARENTS)]),
    Phrase("zh_parent_or_pause", "<zh_parent>|<zh_pause>|保证", "父亲"),
    Phrase("zh_own_number", "(自己/自身/它/其/本身/它自己/它本身/其自身/儿子/孩子|该/这个/当前/子 <zh_vertex>) [[的] 编号]", "自己"),
    Phrase("description", "[其中] (<number>|<literal>) 为/是 &<zh_character> <words:~zh_stop>", "1 为黑色", _one_choice),
    # These say which value stands for what. A condition that compares two things would be a rule.
    Phrase("description", f"若/如果 <words:~zh_stop_or_tie> ',' [则/那么] {_ITEM_IS} (','|';') 否则 [','] ({_ITEM_IS}|为/是 (<number>|<literal>)) &<zh_pause>", "如果灯亮着，则第 i 个数为 1，否则为 0", _one_choice),
    Phrase("zh_stop_or_tie", "<zh_pause>|<relation>|<zh_kept>|相同/相等/对角/边界/自己/之间/和/与/最后/第一|<number>", "，"),
    Phrase("description", f"[特别的/特别地 ','] 若/如果/当 <name> <relation> <expression> [时] [','] [则/那么] ({EXPLAINS}|说明) <words:~zh_stop>", "若 a_i = -1，则表示灯坏了", lambda relation, words, name, expression: _one_choice(words, name) if relation == "=" and expression == "-1" else None),
    Phrase("description", "[其中] 若/如果/当 <name> <relation> (<number>|<literal>) [时] [','] [则/那么] !<zh_held> !<layout_word> &<zh_character> <words:~zh_stop_or_rule> [<zh_given_row> [<~zh_stop_or_rule>]] &<zh_pause>", "如果 c = 0，则灯是灭的", lambda relation, words, name: _one_choice(words, name) if relation == "=" else None),
    Phrase("zh_stop_or_rule", "<zh_stop>|<relation>|<layout_word>|<zh_predicate>", "，保证"),
    Phrase("zh_given_row", "<name> 行", "x 行", lambda name: None if name in "ijnmNMqQ" else ""),
    Phrase("description", "[以下/下文/下面] 记/设/令/用 <formula> 表示/代表/为 <words:~zh_stop_or_limit> &<zh_pause>", "记 m 为猫的只数", lambda words: described(words) if not any(x.text in "和积差" for x in words) else None),
    Phrase("zh_stop_or_limit", "<zh_pause>|<relation>|<zh_amount>", "，"),
    Phrase("description", "[共/一共] 有 <formula> 个/条/次/种/只/头/座 &<zh_character> !<zh_noun> <words:~zh_stop>", "有 n 个盒子", described),
    Phrase("description", "(<words:zh_aside>|它 <words:~zh_stop>) &<bracket>", "，票价为 w（1 <= w", described),
    Phrase("description", "',' !<zh_predicate> !<zh_held> 为/是 &<zh_character> <words:~zh_stop>", "，为猫的只数", described),
    Phrase("remark", f"每行 [包含/为/是/表示/描述] 一 (组 {CASES}|个/次/组 询问/操作) &<zh_pause>", "每行一个询问，", nothing),
    Phrase("description", f"为/是 {CASES} [的] 组数", "为数据组数", lambda: [CountsCases()]),
    Phrase("zh_item", "<zh_nth> [<name>]|第 <zh_number> 行 [的 [整数/数/字符串] [<names>]]", "第 i 个整数 a_i"),
    Phrase("remark", f"[其中] [<names>|其/它们/各/变量/字母/参数/符号/各变量/以上输入/以上变量/所有变量/询问/操作] [的] [格式 和/与] [具体] (含义/意义/意思/格式/定义/描述) [均/可以/可] [详/请] (见/如/同/与/和/参见/参考) [<~zh_claim>] &<zh_pause>|[{EXPLAINS}] 如/见/同 题/上/前/题目/题意/题面/上文/问题 [描述] [中] [所] [述/示]", "含义见题目描述，", nothing),
    Phrase("zh_stop", "[','] (不保证/保证/满足|数据保证/输入保证/输入数据保证/且保证|<chain>)|';'|'(' [<name>] <relation>|'(' <chain>", "，保证"),
    Phrase("zh_stop", f"(','|'.') (且/并且/若/如果/当/其中/每行|<zh_line>|{NEXT} <zh_held>|<zh_clause>|!<zh_length> <zh_predicate>|<name> <relation>)|(和/以及|',' [有/包含]) <zh_count> <zh_noun> [':'] <names>|':' <zh_values>", "，接下来 m 行"),
    Phrase("zh_stop", "'(' (<zh_predicate>|<clause>) ')'", "（不超过 9）"),
    Phrase("zh_stop", "',' 包含 &<zh_count> <zh_values>", "，包含 n 个整数"),
    Phrase("zh_length", "长 [度] 为/是", "长度为"),
    Phrase("zh_stop", "[','] <zh_made_of>", "，仅由小写字母组成"),

    # A description may not hide these words. See `Mention`.
    Phrase("promise", "<zh_structure>|<zh_limiting>", "保证", NEVER),
    Phrase("zh_structure", "保证/确保/一定/必定/必然/总是/互质/互素/回文/凸/多边形/二分图/仙人掌/二叉/基环/随机/加密/解密/在线/小数/实数/前导/括号/表达式/均为/均是/都是/都在/均在/真实/上一次询问的答案/上次询问的答案/负整数/左半部分/上半部分|简单 !<zh_path>", "回文"),
    Phrase("zh_apart", f"正整数 {APART}", "正整数之间用空格隔开"),
    Phrase("zh_path", "路径", "路径"),
    # These limit the input only where they are said of it, and not of what is counted or asked.
    Phrase("zh_limiting", "恰好/唯一/只有/只会/只含/只包含/仅/不会/不存在/不含/不包含/不等/不重/不相/不超/不大/不小/不少/不多/不低/不高/不足/不到/无重/无自/超过/大于/小于/等于/以内/范围内/范围为/范围是/范围在/范围从/介于/非零/非负/非空/正数/负数/相等/相同/整除/倍数/合法/异或/结束/结尾/终止/除了/除非|每个 数/字符 均/都/不/在/是/为/只|至少/至多/最多 [为/是/有] (<number>|<expression>|一/两)|顺时针/逆时针 [的] [方向] 顺序/次序/给出/依次/排列/输入|不 是/为 (<formula>|<quoted>|零/空)|只能 是/为|必须 是/为", "不会"),
    # In a description's first clause, these are part of what the value means. Later they add a rule.
    Phrase("promise", "(','|'(') !<zh_goes_on> [<~zh_modal_or_more>] <zh_modal>", "，相邻的两个不能", NEVER),
    Phrase("zh_modal", "满足/必须/只能/至少/不能/不可/没有/任意/顺时针/逆时针|至多/最多 !<zh_able>", "不能"),
    Phrase("zh_able", "能/可", "能"),
    Phrase("zh_modal_or_more", "<zh_modal>|<zh_goes_on>|<zh_pause>", "不能"),
    Phrase("zh_goes_on", "表示/代表/询问/查询/求/请/如果/若/则/否则/反之/即/你", "表示"),
    Phrase("promise", "按 [照] [<~zh_order_or_pause>] <zh_order>", "按到达时间", _SORTED),
    # An order in time sorts no value, unless the values are times.
    Phrase("promise", "按 [照] [<~zh_order_or_pause>] (时间/先后|时间 [的] 先后) [的] 顺序/次序 <~zh_of_or_time> 的 <~zh_time> <end>", "按先后顺序给出每位客人的饭量"),
    Phrase("zh_time", "时/日/年/天/秒/刻/分钟/保证/编号|<zh_kept>|<zh_limiting>|','", "时"),
    Phrase("zh_of_or_time", "的|<zh_time>", "的"),
    Phrase("zh_order", "时间/坐标/位置/大小/从左/从西/先后/字典序/深度/拓扑/距离/高度", "时间"),
    Phrase("zh_order_or_pause", "<zh_order>|<zh_pause>|<zh_kept>|<zh_limiting>|从小/从大/升序/降序/排序", "时间"),
    Phrase("promise", "(<zh_limiting>|不同) [<~zh_counted_or_more>] <zh_counted> &<zh_end_of_noun>", "恰好选中的人数"),
    Phrase("zh_counted", "个数/数量/数目/次数/人数/天数/条数/步数/时间/距离/代价/花费/费用/重量/容量", "个数"),
    Phrase("zh_counted_or_more", "<zh_counted>|<zh_pause>|<zh_kept>|<formula>", "个数"),
    Phrase("zh_end_of_noun", "<zh_pause>|<and>|<name>", "，"),
    Phrase("zh_kept", "<zh_structure>|<interval>|互不/两两/各不/不同/互异/排列/树/父/区间/递增/递减/单调/有序/连通/联通", "区间"),
    Phrase("promise", "询问/查询/求出/输出/求 <~zh_kept_or_pause>", "询问有多少个数大于 x"),
    Phrase("zh_kept_or_pause", "<zh_kept>|<zh_pause>|范围", "区间"),
    # The words of an operation say what it acts on. They promise only its range or its tree.
    Phrase("zh_action", "把/询问/查询/求出/求|将 !<zh_is_future>", "把"),
    Phrase("zh_is_future", "不/会/是/为/给出/有/只/按/以/包含/由", "不"),
    Phrase("promise", "<zh_action> <~zh_kept_or_pause>", "把大于 x 的数删去"),
    Phrase("promise", "<zh_action> [<~zh_kept_or_pause>] (区间|<zh_named_range>) [<~zh_sure_or_pause>]", "把区间内 x 的倍数删去", f"{_ORDERED_PAIR}|{NO_ARRAYS}"),
    Phrase("promise", "<zh_action> [<~zh_kept_or_pause>] 树 [<~zh_sure_or_pause>]", "把树上距离不超过 d 的点涂黑", TREE),
    Phrase("promise", "<zh_action> [<~zh_sorting_or_more>] <zh_sorting>", "把前 x 个数升序排列"),
    Phrase("zh_sorting", "[按] 升序/降序/从小到大/从大到小 排列/排序", "升序排列"),
    Phrase("zh_sorting_or_more", "<zh_sorting>|<zh_kept_or_pause>", "升序排列"),
    Phrase("zh_sure_or_pause", "<zh_structure>|<zh_pause>", "保证"),
    Phrase("zh_named_range", "<interval>", "$[l, r]$", lambda interval: interval if re.fullmatch(r"\[[A-Za-z]\w*, ?[A-Za-z]\w*\]", interval) else None),
    Phrase("promise", "在/介于/位于/范围为 <zh_named_range> [范围内/之间/内/中] 的/这段/这个", "在 $[l, r]$ 内的", _ORDERED_PAIR),
    Phrase("promise", "范围 为/是 <name> &<zh_pause>|的 范围 &<and>|相同/不同 [的] [<word>] [<word>] 表示/代表/用 <~zh_sure_or_pause>", "相同的数表示同一种花"),
    Phrase("promise", "(是/为 [<zh_vertex>] <name> [号] [<zh_vertex>] 的 [直接] <zh_parent>|为 <zh_parent> ',' <name> 为 儿子/子节点/子结点)", "是 v 的父亲", _child_is),
    Phrase("zh_parent", "父亲/父节点/父结点/双亲/上司/上级", "父亲"),
    Phrase("promise", "结束/终止 [的] 时间/时刻/位置/点", "结束时间", _ORDERED_PAIR),
    Phrase("promise", "<zh_character> <ends> [之] 间/内/中|在/为/是 <interval>|取值", "在 1 到 9 之间", NEVER),
    Phrase("promise", "互不/两两/各不/不同/互异", "不同", "distinct|permutation|!="),
    Phrase("promise", "排列|位置 [上] 的 [<word>] [<word>] 编号", "排列", f"permutation|{NO_ARRAYS}"),
    Phrase("promise", "树", "树", TREE),
    Phrase("promise", "父亲/父节点/父结点/双亲/儿子/子节点/子结点/上司/上级", "父亲", PARENTS),
    Phrase("promise", "连通/联通", "连通", f"connected|{TREE}"),
    Phrase("promise", "无环/森林", "无环", f"acyclic|{TREE}"),
    Phrase("promise", "递增/递减/单调/升序/降序/有序/不降/不增/从小到大/从大到小/由小到大/由大到小/排序/排好", "递增", _SORTED),
    Phrase("promise", "奇数/偶数", "偶数", "is even|is odd"),
    Phrase("promise", "质数/素数", "质数", "is prime"),
    Phrase("promise", "正整数", "正整数", _NO_LOW_BOUND),
    Phrase("promise", "这 (些|<zh_count>) 正整数", "这些正整数"),
    Phrase("promise", "进制", "进制", r"over 01$"),
    Phrase("promise", "范围 &<zh_end_of_noun>", "范围，", _ORDERED_PAIR),
    Phrase("promise", "区间/左端点/左右端点", "区间", f"{_ORDERED_PAIR}|{NO_ARRAYS}"),
    Phrase("promise", "是否/能否|为/是 !<ends> (<number>|<quoted>)|<zh_character> (<number>|<quoted>) 表示/代表/或", "是否", FEW_CHOICES),
    Phrase("promise", "串 [<name>] [的] 长 [度]|<zh_length>", "串的长度", r"\| = |of length|\A(?![\s\S]*is a string)"),
    # A comparison with another value, before a noun, picks out some things and bounds none.
    Phrase("promise", "[不] [会] (超过/大于/小于/等于/少于/多于/低于/高于/大于等于/小于等于) <name> (个/条/次/米/秒/天|的 !<zh_noun>)|恰好 [为/是/有/等于] <name> (个/条/次|的 !<zh_noun>)", "超过 x 条"),
    Phrase("promise", "删除/消除/移除/清除/去除/拆除/解除/排除 [了]|边权 都/均 为/是 <zh_one> &<zh_pause>|见 ['【'] 数据范围|在 不同 <zh_vertex>|不会 导致/影响/改变/造成/产生/引起|简单起见/线段树/不同寻常/与众不同|(题面/题目/题意/描述/上文/上面) [中] [的] 相同|(之间/间/是/颜色/类型/种类) 相同/相等 的", "删除了"),
    Phrase("promise", "',' [以及/和/及] !<zh_goes_on> [<~zh_modal_or_more>] <zh_modal> [<~zh_quantity_or_pause>] <zh_quantity_noun>", "，以及至多搬走的石头数"),
    Phrase("zh_quantity_noun", "(<zh_counted>|上限/下限/数) &<zh_end_of_noun>", "上限"),
    Phrase("zh_quantity_or_pause", "<zh_quantity_noun>|<zh_pause>|<formula>|<zh_structure>|相同/相等/重复/两/一/相邻", "上限"),
    Phrase("promise", "编号 为/是 <number> 的", "编号为 1 的"),
    Phrase("promise", "(结束/终止) [的] 地点/城市/节点/结点|放大倍数/最小公倍数/随机种子/随机数种子|(存储/表示/数据) 范围|不一定|按 [照] 任意 [的] 顺序|',' 按 [照] 任意 [的] 顺序|顺序 排列", "终止地点"),
    # These only look like promises.
    Phrase("promise", "元素|等于 <formula> 米/秒/克|非空 <end>|可能 [会] [存在/有/为/是] 负数/负整数|转成/转为/转换成/转换为/转化为/转化成 <word> 进制|需要/待 [进行] 排序|棵树/果树/树木/树苗|最多 能/可/可以|区间 [的] 个数/数量/数|[最长/最短] [的] 回文 [子] 串 的 长度|不能/不可 [以] 走/通过/通行/经过/放|没有 障碍/边/路|是否/不 连通/联通|排列 顺序/方式|不同的 <word> [<word>] 有多少|十进制|取值范围 &<zh_end_of_noun>|第 <formula> 小 [的] 数|回文 [子] 串 的 个数/数量|<zh_apart>", "区间个数"),
]
# fmt: on
