"""The Chinese phrases for what a graph is like, and for things of which no two are alike.

`engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.chinese_words import ALL, AND_OR, GRAPH
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import ROW, Differ, Facts, GraphIs, Mention, called
from fuzz.inputs.spec.wording.tokens import Token, TokenKind

_THERE_IS_NO = (
    "[也/均/且] (没有/不存在/无/不含/不包含/不含有/不会有/不会出现/不出现/不会存在/不会给出)"
)
_NO = f"[{GRAPH} [中]] {_THERE_IS_NO}"
_NO_EDGE = f"{_NO} [任何/任意] [一条]"
_ANY_TWO = "([任意/任何/每] 两 [个/座/名]|[对于] [每/任意] 一对) [不同 [的]] <zh_vertex> [之间/间]"
_ONE_VERTEX = "(任意/任何/每 [一] [个/座]|一 个/座) <zh_vertex>"
_OTHER_VERTICES = "([其他/其它/其余/另外] [的] (任意/任何 [一]|所有/每/每一) [个/座] [的] [其他/其它] [的]|另一 个/座|其他/其它) <zh_vertex>"  # noqa: E501
_CAN = "[都/均/总/一定] [可以/能够/能/可/是]"
_BY_EDGES = "[通过/经过/沿着/沿 [这些/若干条/若干] <zh_edge>] [直接 或/或者 间接 [地/的]]"
_ITSELF = "自己/自身/本身/它自己/它本身/其自身/它自身/其本身"
_SAME_VERTEX = "(同一 [个/座]|[两个] 相同 [的]) <zh_vertex>"
# Letters of a noun for a vertex or an edge. More of them may hold a condition.
_LONGEST_PLACE = 4
_NO_TWO = f"{_THERE_IS_NO} [任何/任意] <zh_two> [个/头/只/座/名/位/棵/块/枚/盏/家/本/颗/辆/把/条/种/张/根]"


def graph_is(*words: str) -> Facts:
    return [GraphIs(words)]


def _none_alike(zh_things: list[Token]) -> Facts | None:
    """The things are named by formulas, as in 每对 p_i, q_i, or else by a noun."""
    words = zh_things
    tuples = [x.text for x in words if x.kind is TokenKind.TUPLE]
    items = [x.text for x in words if x.kind is TokenKind.NAME and "_" in x.text]
    noun = "".join(x.text for x in words if x.kind is TokenKind.WORD and x.text != ",")
    if (
        re.search("答案|方案|解|相邻|一行|一列|每组|同一|对于|若|如果|且|或", noun)
        or len(tuples) > 1
    ):
        return None
    if (tuples or items) and "无序" not in noun:
        is_derived = re.search("和|差|积|长度", noun) or TokenKind.EXPRESSION in dict(words)
        subject = tuples[0] if tuples else f"({', '.join(items)})" if items[1:] else items[0]
        return None if is_derived else [Differ((subject,))]
    return [Differ((called(noun),))] if noun and not noun.isascii() else None


def _equal_in(first: str, rest: tuple[str, ...] = ()) -> tuple[str, ...] | None:
    """The names that a_i = a_j 且 b_i = b_j compares."""
    found = re.fullmatch(r"([A-Za-z]+)_\{?i\}? = \1_\{?j\}?", first)
    return (f"{found[1]}_i", *rest) if found else None


def _differ_in(zh_thing: list[Token], zh_label: list[Token] | None = None) -> Facts:
    """The values that are described as this property of the things, by default as their place."""
    thing = "".join(token.text for token in zh_thing)
    return [Differ((called(thing + ("".join(x.text for x in zh_label or ()) or "位置")),))]


# fmt: off
PHRASES = [
    Phrase("zh_vertex", "点/节点/结点/顶点/城市/路口/村庄/地点/城镇/岛屿/房间/牧场/农场/景点/站点/车站/星球/小镇/村子/地区/居住点/居民点/工人/人/岛/小岛/机场/基站/计算机/电脑/仓库/谷仓/草地/草场/洞穴/区域/国家/建筑/交叉路口/十字路口", "城市"),
    Phrase("zh_edge", "[无向/双向] (边/道路/路/街道/公路/航线/通道/小路/连边/传送带/铁路/管道/线路/桥/桥梁/走廊/隧道/电缆/网线/航班)", "双向道路"),

    Phrase("zh_clause", f"[{GRAPH} [的]|输入/给出 的] [一定] [是/为] [一个/一张] [无向] 连通/联通 [的] [无向] [图]", "图是连通的", lambda: graph_is("connected")),
    Phrase("zh_clause", f"[{GRAPH} [的]] 是/为 [一个/一张] [无向] 简单 [无向] 图", "图是简单图", lambda: graph_is("simple")),
    Phrase("zh_clause", f"[{GRAPH} [的]] 是/为 [一个/一张] [无向] 简单 [无向] 连通/联通 [无向] 图", "图是简单连通图", lambda: graph_is("simple", "connected")),
    Phrase("zh_clause", f"[{GRAPH} 中] (任意/任何/每 两 [个/座] <zh_vertex>|[所有 [的]] <zh_vertex> [之间] 两两|所有 [的] <zh_vertex>) [之间/间] {_CAN} {_BY_EDGES} (互相/相互 到达/可达|[互相/相互] 连通/联通 [的]|[至少] 有/存在 [至少] [一条] 路径 [相连/连接] &<zh_pause>)", "任意两点都能互相到达", lambda: graph_is("connected")),
    Phrase("zh_clause", f"{_CAN} [从] {_ONE_VERTEX} [出发] {_CAN} {_BY_EDGES} 到/到达/走到/抵达 {_OTHER_VERTICES} &<zh_pause>", "从任意一个村庄都能走到其他所有村庄", lambda: graph_is("connected")),
    Phrase("zh_clause", f"[{GRAPH}|给出/给定|这/输入的/给出的/给定的 <formula> 条 <zh_edge>|所有 [的] <zh_edge>] [的] [可以/一定/能/恰好/能够/会] 是/为/构成/形成/组成/描述 [了/的是] [一棵/一颗/一个] [合法的/正确的] [以 [<zh_vertex>] <zh_one> [号] [<zh_vertex>] 为根 的] [无根/有根] 树 [[形] 结构]", "这些边构成一棵树", lambda: graph_is("tree")),

    # A story may call its vertices and edges anything, so these take whatever noun stands there.
    Phrase("zh_place", "&<zh_character> <words:~zh_after_place>", "行星", lambda words: words if len(words) <= _LONGEST_PLACE else None),
    Phrase("zh_after_place", "<zh_pause>|<formula>|之间/间/都/均/总/一定/可/能/是/连通/联通/互/相/通过/出发/两两/最多/至多/只/不/有/到/直接/的", "之间"),
    Phrase("zh_reach", "[直接 或/或者 间接 [地/的]] [互相/相互/彼此] (到达/可达/抵达/连通/联通/通达) [对方] [的]", "互相到达"),
    Phrase("zh_reach_or_pause", "<zh_reach>|<zh_pause>|<formula>|从/不/到/走到", "到达"),
    Phrase("zh_clause", f"[{GRAPH} 中/的|[这些] <zh_edge> [保证/使得/使] [了]] (任意/任何/每 [的] 两 [个/座/颗/间/块]|所有 [的]) <zh_place> [之间/间] [两两] {_CAN} [通过 <~zh_reach_or_pause>] <zh_reach> &<zh_pause>", "任意两颗行星之间均能相互抵达", lambda: graph_is("connected")),
    Phrase("zh_clause", f"{_CAN} [通过 <~zh_reach_or_pause>] 从 (<zh_one> [号] [<zh_place>]|<zh_vertex> <zh_one>|任意/任何/每 [一] [个/座] <zh_place>) [出发] {_CAN} [通过 <~zh_reach_or_pause>] 到达/走到/抵达 [其他/其它/其余] (所有/任意/任何/每 [一] [个/座]) [的] [其他/其它] [的] <zh_place> &<zh_pause>", "从 1 出发可以到达所有的节点", lambda: graph_is("connected")),
    Phrase("zh_no_repeat", "([对于] [任意/任何/每] 两 [个/座/名/颗/间/块]|[对于] [每/任意] 一对) [不同 [的]] <zh_place> [之间/间] ([至多/最多] 只 [会] 有/存在|至多/最多 [会] 有/存在|不会 有/存在 超过/多于) 一条 [直接 [相连/连接] [的]] !<zh_path> <zh_place> [直接] [相连/连接] &<zh_pause>", "两座灯塔之间至多有一条索道"),
    Phrase("zh_clause", "[<zh_network> [中]] [一定] (没有/不存在/无/不含) (重边 [和/与/及] 自环|自环 [和/与/及] 重边) &<zh_pause>|<zh_network> 是/为 [一个/一张] 简单 [无向] 图", "电话网络不存在自环和重边", lambda: graph_is("simple")),
    Phrase("zh_clause", "<zh_network> [一定] [是/为] [一个/一张] [无向] 连通/联通 [的] [无向] [图] &<zh_pause>", "交通网是连通的", lambda: graph_is("connected")),
    Phrase("zh_clause", "[对于] [任意/任何] 从 [<zh_vertex>] <name> 到 [<zh_vertex>] <name> [的 [有向/单向] <zh_edge>] 至多/最多 [只] 有/存在 一条 [有向/单向] [<zh_edge>] &<zh_pause>", "从 u 到 v 至多有一条道路", lambda: graph_is("directed", "unrepeated")),
    Phrase("zh_network", "&<zh_character> <~zh_network_or_more> <zh_network_noun>", "交通网"),
    Phrase("zh_network_noun", "网络/网/的图/的无向图/地图", "网络"),
    Phrase("zh_network_or_more", "<zh_network_noun>|<zh_pause>|<formula>|保证/后/删/去/子/补/不/每/任/时/若/如果/且/白/黑/剩", "网络"),
    Phrase("zh_clause", f"{_THERE_IS_NO} [完全] 相同 位置/坐标 的 <zh_place> &<zh_pause>", "没有相同位置的灯", lambda: [Differ((called("位置"),))]),

    Phrase("zh_no_loop", f"{_NO} 自环 [的]|{_NO_EDGE} (<zh_loop> 的 <zh_edge>|<zh_edge> [会] <zh_loop>)|[每/任意/任何 [一] 条] <zh_edge> ([的] 两端/两个端点/起终点/起点和终点/起点与终点 [都/均] 不同/不相同/不会相同|[都/均] 连接 [了/着/的是] 两 [个/座] 不同 [的] <zh_vertex>|不会 <zh_loop>) &<zh_pause>", "没有自环"),
    Phrase("zh_loop", f"连接 [了/着] {_SAME_VERTEX}|[从/连接/将] [一个/某个/一座/某] <zh_vertex> [<name>] 到/连向/连到/连接到/指向/和/与/通向 {_ITSELF}|<zh_to_itself>|自己 到/连向/连/指向 自己", "连接同一个城市"),
    Phrase("zh_to_itself", "[从] [<zh_vertex>] <one:name> 到/连向 [<zh_vertex>] <other:name>", "从点 u 到点 u", lambda one, other: one if one == other else None),
    Phrase("zh_no_repeat", "<zh_edge> [的] [信息/描述] 不会 (重复 [给出/出现]|[被] 给出/出现 两次/多次) &<zh_pause>", "道路不会重复给出"),
    Phrase("zh_clause", f"{_ANY_TWO} [都] (有且仅有/有且只有/恰有/恰好有/存在唯一/有唯一) [的] 一条 [简单] 路径/通路 [相连/连接] &<zh_pause>", "任意两点间有且仅有一条路径", lambda: graph_is("tree")),
    Phrase("zh_clause", "[<zh_thing> 的] 地图/道路网/路网/结构 是/为/构成 一棵/一颗 树 &<zh_pause>", "王国的地图是一棵树", lambda: graph_is("tree")),
    Phrase("zh_clause", "(没有/不存在/不会有) [任何] 一 个/对/条 <zh_things> [会] 出现 两次/多次 &<zh_pause>", "没有一个点会出现两次", _none_alike),
    Phrase("zh_no_repeat", f"{_NO} (重边 [的]|[两条] 重复/相同 的 <zh_edge>)|{_ANY_TWO} ([至多/最多] 只 [会] 有/存在|至多/最多 [会] 有/存在|不会 有/存在 超过/多于) 一条 [直接 [相连/连接] [的]] <zh_edge> [直接] [相连/连接] !<zh_character>|{_ANY_TWO} 不会/不 有/存在 多条 <zh_edge> [直接] [相连/连接] !<zh_character>|(同一条|相同的|每条) <zh_edge> (不会 (重复 给出/出现|[被] 给出/出现 两次/多次)|[最多/至多] 只 [会] 给出/出现 一次)", "没有重边"),
    Phrase("zh_clause", f"{_NO} (重边 [{AND_OR}] 自环|自环 [{AND_OR}] 重边)", "无重边和自环", lambda: graph_is("simple")),
    Phrase("zh_clause", f"[{GRAPH} [中]] (不会/不 存在/形成/构成/出现/有|没有/无) 环 (&<zh_pause>|且 &<zh_no_repeat>)", "图中不存在环", lambda: [Mention("acyclic|is a tree")]),
    Phrase("zh_clause", "<zh_no_loop>", "每条道路连接两个不同的城市", lambda: graph_is("loopless")),
    Phrase("zh_clause", "<zh_no_repeat>", "同一条小路不会出现两次", lambda: graph_is("unrepeated")),

    Phrase("zh_subject", "[所有/任意两个] [的] 点/坐标/区间 [[的] 坐标/位置] &<zh_all_distinct>", "所有点互不相同", lambda: (ROW,)),
    Phrase("zh_all_distinct", f"{ALL} <zh_distinct>", "都互不相同"),
    Phrase("zh_clause", f"{_THERE_IS_NO} ([任何/任意] 两 [个] 点 [的 坐标/位置] 重合/相同|[两个] 重复/重合/相同 的 [两] [个] 点|[两个] 坐标/位置 相同 的 点/整点|重点) &<zh_pause>", "没有两个点重合", lambda: [Differ((ROW,))]),
    Phrase("zh_two", "两|<number>", "两", lambda number="2": number if number == "2" else None),
    Phrase("zh_thing", "<words:~zh_after_thing>", "山羊", "{words}"),
    Phrase("zh_after_thing", "<zh_pause>|<formula>|的/在/位于/处于/处在/出现/站在/有/具有/拥有/同时/会/位置/坐标", "位于"),
    Phrase("zh_clause", f"({_NO_TWO} <zh_thing> [会]|任意/任何 两 [个/头/只/座] <zh_thing> [都] 不 [会]) (在/位于/处于/处在/出现在/站在 (同一 [个]|相同 [的]) 位置/地点 [上]|[的] 位置 相同/重合) &<zh_pause>", "没有两只山羊在同一位置", _differ_in),
    Phrase("zh_clause", f"{_NO_TWO} <zh_thing> (的 <zh_label:zh_before_same> [是] 相同/相等/一样 [的]|有/具有/拥有 [完全] 相同/一样/同样 的 <zh_label>) &<zh_pause>", "没有两只山羊的体重相同", _differ_in),

    # Where no description has the noun, `statements/likely_values.py` guesses what it means.
    Phrase("zh_things", "&<zh_character> <words:~zh_after_things>", "障碍的坐标", "{words}"),
    Phrase("zh_after_things", f"<end>|':'|';'|'('|',' !<name>|<relation>|{ALL} [是] <zh_distinct>|[完全] <zh_same>|<zh_once>|<zh_unrepeated>|保证/不/没/无重|出现 <end>|[会] 出现 两次/多次|{ALL} 不同/不相等", "互不相同"),
    Phrase("zh_once", f"[在输入 [文件] 中] {ALL} ([最多/至多] 只/仅 [会]|最多/至多 [会]|会且仅会/且仅) [被] 出现/给出 一次", "最多出现一次"),
    Phrase("zh_unrepeated", f"{ALL} (不会/没有/无/不 [有] 重复 [出现/给出]|不会 [被] 出现/给出 两次/多次|不会 相同/重合)", "不会重复出现"),
    Phrase("zh_clause", f"<zh_things> ({ALL} [是] <zh_distinct>|<zh_unrepeated>) [的] &<zh_pause>", "所有障碍的坐标互不相同", _none_alike),
    Phrase("zh_clause", f"所有 <zh_things> {ALL} 不同/不相等/不相同 &<zh_pause>", "所有灯的坐标不相等", _none_alike),
    Phrase("zh_clause", "(同一/相同的/每 [一] [对/个/条]|所有 [的]) (<zh_things>|<zh_things:zh_named_things>) <zh_once> &<zh_pause>", "每对 p_i, q_i 最多出现一次", _none_alike),
    Phrase("zh_named_things", "!<zh_character> <words:~zh_after_things>", "p_i, q_i", "{words}"),
    Phrase("zh_clause", f"({_NO_TWO} <zh_things> [完全] <zh_same> [的情况]|任意/任何 两 [个/头/只/座] <zh_things> {ALL} 不同) &<zh_pause>", "不存在两盏灯的位置 (x_i, y_i) 完全相同", _none_alike),
    Phrase("zh_clause", f"{_THERE_IS_NO} [两 个/条] [完全] 重复/相同/重合 的 <zh_things> [出现] &<zh_pause>", "没有重复的坐标", _none_alike),
    Phrase("zh_clause", f"({_THERE_IS_NO}|不可能 找到/存在) <~zh_such_that> <zh_such_that> <zh_equalities> &<zh_pause>", "不存在 i, j 使得 a_i = a_j 且 b_i = b_j", lambda zh_equalities: [Differ((f"({', '.join(zh_equalities)})" if zh_equalities[1:] else zh_equalities[0],))]),
    Phrase("zh_clause", f"([输入 中] 同一 个/对/组 <zh_named_things> <zh_unrepeated>|{_THERE_IS_NO} [一/两 对/组/个] [完全] 相同/重复 的 [数对/二元组] <zh_named_things> [出现]) &<zh_pause>", "同一个 (a, b) 不会出现两次", lambda zh_named_things: _none_alike(zh_named_things)),
    Phrase("zh_such_that", "[','] 使得/满足", "使得"),
    Phrase("zh_equalities", "<first:guard> [且/并且 <rest:zh_equalities>]", "a_i = a_j", _equal_in),
    Phrase("zh_before_same", "<words:~zh_same_or_more>", "体重", "{words}"),
    Phrase("zh_same_or_more", "<zh_same_or_pause>|<formula>|是/和/与/且/都/均/完全", "相同"),
]
# fmt: on
