"""The words which suggest a rule such as l <= r, for `implied_rules` and the modules that it uses."""

import re

from fuzz.inputs.spec.wording.engine import Phrase


def _positive(difference: str) -> tuple[str, int] | None:
    """The name in m - 2, and its least value for which that is positive."""
    found = re.fullmatch(r"(\w+) ?- ?(\d)", difference)
    return (found[1], int(found[2]) + 1) if found else None


def _fraction(formula: str) -> tuple[str, ...] | None:
    found = re.fullmatch(r"(\w+)/(\w+)", re.sub(r"[(){} ]", "", formula))
    return found.groups() if found else None


# fmt: off
PHRASES = [
    Phrase("prime_value", "('('|','|其中/且) [模数] <name> 是/为 [一个] 质数/素数 (<zh_pause>|')')|(模/对/模数为) [一个] 质数/素数 <name>", "其中 p 是质数，", "{name}"),
    # These make two values the ends of a range. Each meaning is their formulas, or one of them.
    Phrase("range_ends", "<zh_character> <interval>", "在 $[a, b]$", lambda interval: tuple(interval[1:-1].split(","))),
    Phrase("range_ends", "<zh_character> <low:name> (到/至/和/与|'~'|',') <high:name> (之间/间/中/内|范围 [内]) [的] (所有/整数/自然数/正整数/素数/质数/数字|有 多少 [个] 数)", "求 a 到 b 之间的整数", lambda low, high: (low, high)),
    Phrase("range_ends", "<zh_character> <low:name> [<zh_character>] (到/至|'~') <high:name> [<zh_character>] ([这/那] [一/个] 段/区间|的 区间/子串)|从/在 [第] 时间/时刻 <low:name> [开始] 到/至 [时间/时刻] <high:name>", "将 a 到 b 这段", lambda low, high: (low, high)),
    Phrase("run_of_items", "第 <low:name> [<zh_character>] [<zh_character>] [<zh_character>] (到/至|'~') [第] <high:name>", "第 x 盏到第 y", lambda low, high: (low, high)),
    Phrase("least_amount", "(至少/最少|不 [能/得] 少于/小于/低于) [<~zh_formula_or_pause>] <formula>", "至少要买 a", "{formula}"),
    Phrase("most_amount", "(至多/最多|不 [能/得] [合计/总共] 超过/多于/大于/高于) [<~zh_formula_or_pause>] <formula>", "最多买 b", "{formula}"),
    Phrase("zh_formula_or_pause", "<formula>|<zh_pause>", "，"),
    Phrase("corner", "左上/左下/右上/右下 [角] [的] [顶点/端点] [坐标/位置] [为/是/在] <tuple>|<zh_character> <tuple> 为/是 左上/左下/右上/右下", "左上角为 $(a, b)$", lambda tuple: parts if len(parts := tuple[1:-1].split(",")) == 2 else None),
    Phrase("two_corners", "左上/左下 <~zh_right_corner> <zh_right_corner>", "左下角和右上", "sign"),
    Phrase("zh_right_corner", "右上/右下", "右上"),

    # A value, and the least that makes sense for it.
    Phrase("least_value", "<word> <name> 进制", "的 k 进制", lambda name: (name, 2)),
    Phrase("least_value", "<rank>", "第 k 小", lambda rank: (rank, 1)),
    Phrase("least_value", "每 [<zh_character>] [<zh_character>] <name> <zh_counter>|均分/平分/分 成/为/给 <name> <zh_counter>", "每来 m 个", lambda name: (name, 1)),
    Phrase("least_value", "剩下/剩余/其余/余下 [的] <expression> <zh_counter> <~zh_mean> <zh_mean>", "剩下 $m-2$ 个数的平均", lambda expression: _positive(expression)),
    Phrase("least_value", "<word> <name> 行 [','] <other:name> 列", "有 n 行 m 列", lambda name: (name, 1)),
    Phrase("least_value", "行 [','] <name> 列", "行 m 列", lambda name: (name, 1)),
    Phrase("zh_mean", "平均", "平均"),
    # How many of the n items the task needs.
    Phrase("least_items", "最近/最远/最接近 [的] 两/点对/一对|其中的一对/必须多于一个/最大流/最小割|中 (哪 两 <zh_counter>|选/挑/挑选/找 出 两 <zh_counter> 不同)", "最近的两", lambda: 2),
    Phrase("least_items", "中 选/挑/挑选/找 出 三 <zh_counter> 不同", "中选出三个不同", lambda: 3),
    # What is counted, or may be done any number of times, needs no items at all.
    Phrase("may_need_nothing", "每次/每一次/若干次/任意次/操作/每一回合/每轮/是否/能否/方案数/多少种/多少对/多少个/没有则", "若干次", "sign"),
    Phrase("rank", "第 <name> 小/大/高/矮/远/近", "第 k 小", "{name}"),
    Phrase("some_items", "(选/挑/取/拿/抽 [出/择/取/中/选]|分/切/割/拆 成/为|删除/删去/删掉/去掉/移除/保留/解锁/摆放|最大/最小 的) [有] [其中] [的] [恰好/正好] <formula> <zh_counter>", "切成 k 段", "{formula}"),
    Phrase("zh_counter", "个/段/组/份/名/件/块/门/枚/头/只/位/张/本/座/棵/颗/根/盏/人/堆/项/道/部分", "个"),
    Phrase("part_and_whole", "<word> <expression> 的 概率/几率|概率/几率 [都/均] 为/是 <expression>", "有 $p/q$ 的概率", lambda expression: _fraction(expression)),
    Phrase("load_limit", "(和/总重/总重量 [都] 不 [能/得] 超过/大于|载重/承重/限重/容量 [量] [都/均] 为/是) <name>", "载重为 w", "{name}"),
    Phrase("fewest_loads", "最少/至少 [需要/要/能/可以] [用/分成/分为/付] 多少/几", "最少要几", "sign"),

    # The cells of a maze.
    Phrase("wall_cell", "walls?/obstacles?/blocked/impassable/obstructed|障碍/墙", "墙", "sign"),
    Phrase("free_cell", "empty/free/open/passable|空地/空格/空的|可 [以] 通行/通过", "空地", "sign"),
    Phrase("marked_place", "起点/终点/出发/起始/目的地/出生点/入口/出口/的家|初始/所在/目标 [的] 位置|start/starting/goal/destination|initial/your position/location", "起点", "sign"),
    Phrase("several_pieces", "若干 [个] <zh_character> <zh_character> 的", "若干黑色的", "sign"),
    Phrase("two_pieces", "two|两 <zh_counter>", "two", "sign"),
    Phrase("outer_wall", "四周/外围/外圈/最外|边界/边缘/周围 [上] 都/均/全/一定/总是|surrounded/border/borders/boundary|walls? on [all] [the] sides", "四周", "sign"),
    Phrase("walk_from_corner", "(从|起点/入口 [为/是/在/位于]|开始/初始/最初/目前/现在 [时] 在/位于) [<zh_character>] [<zh_character>] [的] <first_cell>", "从左上角", "sign"),
    Phrase("walk_to_corner", "(到/到达/至/往|终点/出口 [为/是/在/位于]) [<zh_character>] [<zh_character>] [的] <last_cell>", "到右下角", "sign"),
    Phrase("first_cell", "左上角", "左上角"),
    Phrase("first_cell", "<tuple>", "$(1, 1)$", lambda tuple: "" if tuple.replace(" ", "") == "(1,1)" else None),
    Phrase("last_cell", "右下角", "右下角"),
    Phrase("last_cell", "<tuple>", "$(n, m)$", lambda tuple: "" if re.fullmatch(r"(?i)\([nmhr], ?[nmwc]\)", tuple) else None),
]
# fmt: on
