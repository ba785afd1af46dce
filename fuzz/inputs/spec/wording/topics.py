"""The words that show what a sentence is about, wherever they stand in it.

They make no rule by themselves. They choose among the assumptions that the samples allow, or show
that a sentence promises more than was read.
"""

import re
from enum import StrEnum, auto

from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import NEVER, NO_ARRAYS


class Topic(StrEnum):
    INDEX = auto()
    """The number of a vertex, or a position in an array."""
    EDGE = auto()
    CELL = auto()
    """A row and a column of a grid."""
    INTERVAL = auto()
    QUERY = auto()
    CHOICE = auto()
    """Some of the items are chosen, or they are split into some parts."""
    FROM_ZERO = auto()
    """Items are numbered from 0."""
    RANGE = auto()
    """A bound in words."""
    NO_PROMISE = auto()
    """A usual rule is said not to hold."""
    UNREACHABLE = auto()
    """A graph may have several components."""
    ACYCLIC = auto()
    DIRECTED = auto()
    UNDIRECTED = auto()
    ORDER = auto()
    """An order of all the items, which may be a permutation."""
    DISTINCT = auto()
    TEST_NUMBER = auto()
    START = auto()
    """Something has a place where it starts."""
    ROUTE = auto()
    """Someone goes along a graph's edges, or they must join its vertices."""
    FLOW = auto()
    TIE = auto()
    """There is something between two items, such as a match."""
    SOME_CELLS = auto()
    """A number of a grid's cells are picked out."""
    CORNERS = auto()
    """A rectangle is given by two of its corners."""
    REPEATS = auto()
    """Values, places or edges may be repeated, or an edge may be a loop."""


# fmt: off
PHRASES = [
    Phrase("topic", "(编号/下标/序号/标号/位置/起点/终点/源点/汇点/端点/结点/节点/顶点/城市/根/父亲/号/出发/目的地) !<counted>", "起点", Topic.INDEX),
    Phrase("topic", "第 <name>", "第 x", lambda name: None if name in "ij" else Topic.INDEX),
    Phrase("topic", "(测试点/子任务/数据点/数据/样例|subtask) [的] 编号/类型", "测试点编号", Topic.TEST_NUMBER),
    Phrase("topic", "index/indices/indexes/vertex/vertices/nodes?/city/cities/positions?/root/parent", "vertex", Topic.INDEX),
    Phrase("topic", "(边/道路/公路/连接/相连/航线/通道/路径/条路) !<counted>|edges?/roads?/connects?/connecting", "道路", Topic.EDGE),
    Phrase("topic", "格子/方格/网格/棋盘/坐标/行号|<word> 列 !<counted>|cells?/columns?", "格子", Topic.CELL),
    Phrase("topic", "第 <name> 行 [的|','] 第 <name> 列", "第 x 行第 y 列", Topic.CELL),
    Phrase("topic", "区间 !<counted>|左端点/左右端点|segment/interval/subarray", "区间", Topic.INTERVAL),
    Phrase("topic", "询问/查询/操作/修改/指令/事件|query/queries/operations?", "询问", Topic.QUERY),
    Phrase("topic", "(选/选出/选择/选取/挑选/挑出/取出/分成/分为/分割成/删除/删去/去掉) [其中] [的] [恰好] <name> 个/段/组/份/名/件/块|第 <name> 小/大|宽度", "选出 k 个", Topic.CHOICE),
    Phrase("topic", "(从/为/编号/标号|from/numbered) <number> (开始/到/至|'~'|','|'...'|to/through)", "从 0 开始", lambda number: Topic.FROM_ZERO if number == "0" else None),
    Phrase("topic", "(不 [会] 超过/大于/多于|小于 [等于]|(at most|not exceed/exceeding|up to|less than)) <amount_in_digits>|到/至 <amount_in_digits> [的] 之间/之内/整数/数字/范围|范围内/以内|between <number> and|in the range|不 小于/少于/低于 <amount_in_digits>", "不超过 9", Topic.RANGE),
    Phrase("topic", "不保证|可能 [会] [有/存在/出现] 大于|not necessarily/guaranteed|may/can be greater/larger", "不保证", Topic.NO_PROMISE),
    Phrase("topic", "可能 [会] [有/存在/出现/包含/含有] 重复/相同/重合/相等/自环/重边|可能 [会] 有/存在 (不止|多 个/块/只/条/头)|可以/允许 [有/存在] 重合/自环/重边|可能/可以 [会] 在/位于/处于/站在/处在 同一/相同|may/can/might (coincide|share/occupy the same|be [at/in] the same)", "可能有重边", Topic.REPEATS),
    Phrase("topic", "不连通/不联通/不一定连通/不一定联通/连通块/联通块/连通分量/无解/不能到/不可达/森林/不存在路|能到达 多少|无法 !<zh_means_of_travel>", "无法", Topic.UNREACHABLE),
    Phrase("topic", "dag|无环/拓扑|(不会/不/没) [有/存在/形成/出现/构成] 环/回路", "没有环", Topic.ACYCLIC),
    Phrase("topic", "迷宫/入口/出口/逃/移动/走|(初始/起始/所在) &<zh_position>|maze/initially/exit", "迷宫", Topic.START),
    Phrase("topic", "最短/路线/路程/距离/前往/抵达/到达/通往/走到/旅行/转机/互相连通/相互连通|(直接 或 间接)|两个点之间|从起点|shortest/quickest/routes?", "最短", Topic.ROUTE),
    Phrase("no_answer", "<zh_character> (<x:expression>|<x:quoted>)", "出 -1", lambda x: "sign" if x == "-1" else None),
    Phrase("no_answer", "否则/不存在/不可能/无解/无法/不能|如果/若 <zh_character>", "否则", "sign"),
    Phrase("topic", "无向/双向|之间 可以 互相/相互|undirected/bidirectional", "无向", Topic.UNDIRECTED),
    Phrase("topic", "顺序/次序/排名/名次", "次序", Topic.ORDER),
    Phrase("topic", "有向/单向/单行道/单行线/是单行|directed", "有向", Topic.DIRECTED),
    Phrase("topic", "<distinct_items>", "有 n 个不同的点", Topic.DISTINCT),
    Phrase("topic", "之间 [将/会/将会] 有/存在/进行", "之间有", Topic.TIE),
    Phrase("topic", "最大流/最小割/费用流/流量/网络流", "最大流", Topic.FLOW),
    Phrase("topic", "有 <name> 个 <~zh_cell_or_pause> 的 格子/方格", "有 n 个涂黑的格子", Topic.SOME_CELLS),
    Phrase("zh_means_of_travel", "乘坐/直接/使用/忍受", "乘坐"),
    Phrase("zh_position", "位置", "位置"),
    Phrase("topic", "左上角/左下角/子矩阵/子矩形", "左上角", Topic.CORNERS),
    Phrase("zh_cell_or_pause", "的 格子/方格|<zh_pause>", "的格子"),
    # These only look like one of the above.
    Phrase("topic", "按 [照] 顺序|序列/数列/排列/队列/下列/系列/边长/左边/右边/根据|个 结点/节点/顶点/城市|number of <word>", "序列"),

    # A story's premise may promise these. Each meaning is the evidence of a `Mention`.
    Phrase("premise", "不共线/不重叠/不相交/不重合/不会相交/不会重叠/不会重合/互不包含|没有/不存在/无 三点|(两两/互相/彼此 [之间] [都] 没有/无) 交点/公共点", "不共线", NO_ARRAYS),
    Phrase("premise", "(数量/个数/数目/次数/总和/总数/的和/之和) [都/均/是] 相同/相等/一样 <end>", "数量相同", NO_ARRAYS),
    Phrase("premise", "叶子/叶 [节点/结点] [的] [编号] [分别/依次] 为/是 <ends>", "叶子的编号是 1 到 k", NO_ARRAYS),
    Phrase("premise", "个 (长度 相同/相等/一样|等长)", "个等长", r"\| = |of length"),
    Phrase("premise", "<start> 不存在/不会出现/不会有 <~zh_situation> 的情况", "不存在平局的情况", NEVER),
    Phrase("premise", "简单 [的] [连通/联通] [无向/有向] [连通/联通] 图", "简单连通图", f"simple|is a tree|{NO_ARRAYS}"),
    Phrase("premise", "<distinct_items>", "这 n 个点的位置两两不同", rf"distinct|permutation|!=|\.\.\. [<>] |{NO_ARRAYS}"),
    Phrase("premise", "所有 [的] <name> [<and> <formula>] [都] (<zh_distinct>|[均] 不相等/不相同)", "所有 a_i 都不相等", lambda name: rf"distinct|permutation|\.\.\. [<>] |{NO_ARRAYS}" if "_" in name else None),
    Phrase("premise", "没有 [任何] [一个] <zh_vertex> [与/和/连/连接/有] [着/了] 超过/多于 <number> 条|(每个|任何/任意 一个) <zh_vertex> [的] (度数/出度/入度 [都/均] 不超过/至多/最多|[都] 至多/最多 [只] 与/和/连/连接 <number>)", "每个点的度数不超过", NO_ARRAYS),
    Phrase("premise", "起点 (设置在/设在/位于/在) [了] 第 <formula> 行", "起点在第 3 行", r"\} !?= |\A(?![\s\S]*is a string)"),
    Phrase("premise", "注/注意 (':'|',') 不存在/不会出现/不会有 <~zh_situation> 的情况", "注：不存在平局的情况", NEVER),
    Phrase("premise", "勾股数|无/没有/不存在 三线共点", "勾股数", NEVER),
    Phrase("premise", "<start> 每 [一] 个/种/位 <zh_character> [<zh_character>] [<zh_character>] [都] 至少 [都] 有/出现/包含 一", "每个队伍至少有一", f"has at least|permutation|{NO_ARRAYS}"),
    Phrase("premise", "(数量/个数/数目/总数/长度) 为/是 奇数/偶数 <zh_pause>", "个数为偶数，", "is even|is odd|% 2"),
    Phrase("premise", "<zh_character> <name> 个 [<~zh_sorted_or_pause>] <zh_sorted> 的", "有 n 个单调不减的", rf"creasing|\.\.\. [<>]|{NO_ARRAYS}"),
    Phrase("zh_sorted", "单调 [严格] 不减/不降/不增/不升/递增/递减|严格 [单调] 递增/递减", "单调不减"),
    Phrase("zh_sorted_or_pause", "<zh_sorted>|<zh_pause>", "，"),
    Phrase("premise", "序列/数列/数组 [<~zh_sorted_or_pause>] <zh_sorted> [的] <end>", "数列是严格递增的", rf"creasing|\.\.\. [<>]|_\{{i ?[-+] ?1|{NO_ARRAYS}"),
    Phrase("premise", "distinct|are [all] unique", "distinct", f"distinct|permutation|simple|!=|{NO_ARRAYS}"),
    Phrase("premise", "环 覆盖 [了] 所有/全部", "环覆盖了所有", NEVER),
    Phrase("premise", "所有 <~zh_total_or_pause> <zh_total> [一定/总是/都] (不 [会] 少于/小于/低于|大于/足够/恰好)", "所有草料之和不少于", f"sum|{NO_ARRAYS}"),
    Phrase("premise", "位于/处于/站在/处在 不同 的 [<word>] [<word>] 位置/坐标/格子", "站在不同的位置", "distinct|permutation|!="),
    Phrase("premise", "(','|'(') <chain>", "，a_n != 0", lambda chain: "!=" if re.fullmatch(r"[a-z]_\{?[n01]\}? != 0", chain) else None),
    Phrase("distinct_items", "没有/不存在 <zh_character> <zh_character> 相同/相等/一样 的", "没有号码相同的"),
    Phrase("distinct_items", "这/有/将/给定/给出/了/共/由/含 <name> 个 ([<~zh_distinct_or_pause>] <zh_distinct>|[<word>] [<word>] [<word>] 不同的/相异的 (点/位置/整数/正整数/自然数/数字/格子/坐标/字符串/单词|数 (组成|!<zh_rest_of_word>)))|<zh_distinct> 的 <name> 个", "互不相同的 n 个"),
    Phrase("zh_distinct_or_pause", "<zh_distinct>|<zh_pause>", "互不相同"),
    Phrase("zh_total", "之和/总和/总数/总量|总 <word> 量/数", "总产量"),
    Phrase("zh_total_or_pause", "<zh_total>|<zh_pause>", "之和"),
    Phrase("zh_situation", "的情况", "的情况"),

    # These suggest a rule that a story gives in passing, whatever it calls its things.
    Phrase("place", "位置/坐标/位于|locations?/positions?/coordinates?", "位置", "sign"),
    Phrase("places_differ", "在/于/上/处 [的] [各] 不同/不相同/互不相同 [的] [整数] (位置/坐标/地点/地方/格子/整点|点 !<zh_quantity>)|位置/坐标 [都/均] [是] (<zh_distinct>|不同/不相同/唯一)|(不会/没有/不存在/不能) [有] [任何/任意] 两 <~zh_one_place_or_pause> <zh_one_place>|每 [一] [个] (位置/格子/坐标/点/页面/页/格/方格/地点) [上/中/里/处] (最多/至多/只) [只] [能/会] 有 一|同一 [个] 位置/坐标/格子/点 [上] (不会/没有/最多/至多/只)|有 [着] [一个] 独特/唯一/独一无二 的 坐标/位置|distinct from all [the] other|(at/in/on/occupy/occupies/occupying/has/have) [a/various] distinct/different/unique [integer] locations?/positions?/points?/coordinates?/spots?|no two <~same_place> <same_place>", "在不同的位置", "sign"),
    Phrase("zh_one_place", "(同一 [个]|相同/同样 [的]) 位置/坐标/地点/地方/点/格|位置/坐标 [是] 相同/一样/重合", "同一个位置"),
    Phrase("zh_one_place_or_pause", "<zh_one_place>|<zh_pause>", "，"),
    Phrase("same_place", "same [exact] location/position/point/spot/place/coordinates", "same spot"),
    Phrase("values_differ", "有 [着] [一个] [各/互] 不同/不相同/唯一/独一无二 的 [<zh_character>] [<zh_character>] [<zh_character>] <name>|has/have [a] distinct/unique [<word>] [<word>] <name>", "有不同的重量 w_i", lambda name: (name,)),
    Phrase("values_differ", "<zh_character> <name> [(','|<and>) <other:name>] [都/均] [是] (<zh_distinct>|不相同)", "的 x_i，y_i 都是不相同", lambda name, other="": (name, other)),
    Phrase("values_differ", "(无重复/没有重复/不重复/不含重复) [元素/数字] [的] [整数/正整数] 序列/数列/数组 <name>", "无重复元素的序列 a", lambda name: (name,)),
    # Each meaning is two characters of a noun, for the values that are described with it.
    Phrase("noun_differs", "<zh_noun_part> [都/均] [是] <zh_distinct> [的] &<zh_pause>", "身高两两不同", "{zh_noun_part}"),
    Phrase("noun_differs", "<zh_character> <name> 种/个 不同/互不相同 <zh_noun_part> 的", "有 n 种不同面额的", "{zh_noun_part}"),
    Phrase("noun_differs", "!<zh_maybe> <zh_character> 有 [着] [一个] (各不相同/互不相同/不同/独特/唯一/独一无二) 的 <zh_noun_part>", "都有不同的身高", "{zh_noun_part}"),
    Phrase("noun_differs", "(不会/没有/不存在) [有] [任何/任意] 两 <~zh_same_or_pause> 相同/一样 的 <zh_noun_part>", "没有两人有相同的身高", "{zh_noun_part}"),
    # Each meaning is a name or such a noun, and the upper end of its range.
    Phrase("range_of_subject", "(<subject:zh_noun_part>|(<zh_character>|',') <subject:name>) [都/均] (在/介于|是 [一个] [在/介于]) <number> (到/至/和|'~') <end_name:name> 之间", "高度都在 1 到 m 之间", lambda subject, end_name: (subject, end_name)),
    Phrase("range_of_subject", "<zh_character> <end_name:name> 种/个 <subject:zh_noun_part>", "有 m 种颜料", lambda subject, end_name: (f"{subject}编号", end_name)),
    Phrase("zh_noun_part", "<first:zh_character> <second:zh_character>", "身高", "{first}{second}"),
    Phrase("zh_maybe", "能/会/以/许", "能"),
    Phrase("no_repeated_edge", "[每/任意/任何] 两 <~zh_one_at_most_or_pause> <zh_one_at_most> <zh_edge_after_one>|(each/every/any pair|any two) <~one_at_most> <one_at_most>", "两个村子最多用一条路", "sign"),
    Phrase("zh_one_at_most", "最多/至多 [只] [会/能] [有/用/由/被/通过] 一条", "最多用一条"),
    Phrase("zh_one_at_most_or_pause", "<zh_one_at_most>|<zh_pause>", "，"),
    Phrase("one_at_most", "(connected/joined/linked [directly] by|there is) at most one [direct/bidirectional] road/edge/street/path/bridge", "joined by at most one road"),
    Phrase("no_repeated_edge", "(不存在/没有/不会有) [任何/任意] 两 条 <~zh_same_ends_or_pause> <zh_same_ends>|(不存在/没有/不会有) [任何/任意] 两 <~zh_many_edges_or_pause> <zh_many_edges>|(之间/间) [都] (最多/至多|不会 [有] 超过/多于) [只] [会/能] [有/存在/被/由/修建] 一条 <zh_edge_after_one>|(之间/间) (不会/没有/不存在) [有] <zh_many_edges>|no (two|pair of) <~many_edges> <many_edges>", "没有两座岛被多条", "sign"),
    Phrase("zh_edge_after_one", "[直接] [相连的/连接的] [双向/无向] [的] 边/道路/公路/路/桥/航线/通道/隧道/线路/铁路/小路", "航线"),
    Phrase("zh_same_ends", "相同的两/同一对/同样的两/相同的一对", "同一对"),
    Phrase("zh_same_ends_or_pause", "<zh_same_ends>|<zh_pause>", "，"),
    Phrase("zh_many_edges", "多条|超过/多于 一条|两条 [或] 以上", "多条"),
    Phrase("zh_many_edges_or_pause", "<zh_many_edges>|<zh_pause>", "，"),
    Phrase("many_edges", "by more than one", "by more than one"),
    Phrase("no_loop", "连接/连结/连通/联通/连 [着/了] (两 个/座/块/间/台 不同|不同 的 两)|(不会/没有/不能/不可能) [<zh_character>] [<zh_character>] (和/与/跟/到/向/连接/连向) [他/它/她] 自己/自身|connects?/connecting/joins? (two|a pair of) distinct/different", "连接两个不同", "sign"),
    Phrase("outranks", "强于/高于/重于/快于/优于|(ranked/is/was higher/heavier/taller/faster/stronger) than", "强于", "sign"),
    Phrase("pair", "之间/朋友/好友/敌人/认识/比赛/关系/战胜/打败/击败/相邻/冲突/矛盾/仇恨/讨厌/喜欢/崇拜/配对", "朋友", "sign"),
    Phrase("fellow", "的 朋友/好友/敌人/对手|相邻/喜欢/讨厌/崇拜/传给 的", "的朋友", "sign"),
    Phrase("two_things", "的 两 个/名/位/只/头/座 !<zh_plain_value>", "的两个", "sign"),
    Phrase("zh_plain_value", "整/数/正/非/自然/参/值/端/坐标/属性/实/顶点/位置", "整"),
    Phrase("connected", "一个/一张/一幅 [<~zh_connected_or_pause>] <zh_connected>", "一张带权的连通图", "sign"),
    Phrase("connected", "(连接/连通/联通) 了 所有/全部|条 [双向/无向] <zh_edge> [相互/互相] 连通/联通 &<zh_pause>|(get/travel/go/walk from any/every/each <word> to any/every|enables? travel to all|reach any/every [other] <word> from any/every)", "连接了所有", "sign"),
    Phrase("spanning_tree", "生成树", "生成树", "sign"),
    Phrase("zh_connected", "连通/联通 [的] [带权] [无向] 图", "连通无向图"),
    Phrase("zh_connected_or_pause", "<zh_connected>|<zh_pause>", "，"),
    Phrase("prime_value", "('('|','|其中/且) [模数] <name> 是/为 [一个] 质数/素数 (<zh_pause>|')')|(模/对/模数为) [一个] 质数/素数 <name>", "其中 p 是质数，", "{name}"),

    # These make a value the number of a thing, however small it is in the samples.
    Phrase("numbered_thing", "(编号为|<zh_vertex>) <name> !<zh_quantity>|<zh_character> <name> 号", "编号为 x", "{name}"),
    Phrase("zh_quantity", "个/条/次/种|<relation>", "个"),
    Phrase("part_of_tree", "节点/结点/顶点/个点/点权/根/父/叶子/子树/连接/相连/连通/联通/儿子|边 !<zh_rest_of_side>", "结点", "sign"),
    Phrase("zh_rest_of_side", "长/界/缘", "长"),

    # These make two values the ends of a range. Each meaning is their formulas, or one of them.
    Phrase("range_ends", "<zh_character> <interval>", "在 $[a, b]$", lambda interval: tuple(interval[1:-1].split(","))),
    Phrase("range_ends", "<zh_character> <low:name> (到/至/和/与|'~'|',') <high:name> (之间/间/中/内|范围 [内]) [的] (所有/整数/自然数/正整数/素数/质数/数字|有 多少 [个] 数)", "求 a 到 b 之间的整数", lambda low, high: (low, high)),
    Phrase("run_of_items", "第 <low:name> [<zh_character>] [<zh_character>] [<zh_character>] (到/至|'~') [第] <high:name>", "第 x 盏到第 y", lambda low, high: (low, high)),
    Phrase("least_amount", "(至少/最少|不 [能/得] 少于/小于/低于) [<~zh_formula_or_pause>] <formula>", "至少要买 a", "{formula}"),
    Phrase("most_amount", "(至多/最多|不 [能/得] [合计/总共] 超过/多于/大于/高于) [<~zh_formula_or_pause>] <formula>", "最多买 b", "{formula}"),
    Phrase("zh_formula_or_pause", "<formula>|<zh_pause>", "，"),
    # This bounds several values at once, and so may be meant for more of them than it was given to.
    Phrase("shared_bound", "每个/每一个/所有/这些/各个 [<~zh_bound_or_pause>] <zh_bound_in_words>", "每个数都不超过 9", "sign"),
    Phrase("zh_bound_in_words", "不 [会] 超过/大于 <amount_in_digits>|(小于 [等于]|小等于) <amount_in_digits>|范围/在 <amount_in_digits> (到/至|'~'|'...')", "不超过 9"),
    Phrase("zh_bound_or_pause", "<zh_bound_in_words>|<zh_pause>", "，"),
    # What this says of only some of the rows is a rule that the others lack.
    Phrase("some_rows", "(<start>|其中|',') 前/后/最后 <formula> 行/条/个/项", "其中前 n - 1 条", lambda formula: "sign" if re.search("[A-Za-z]", formula) else None),

    # A name and its range, which is followed by something that no formula accounts for.
    Phrase("broken_bound", "'(' <number> <relation> <name> <relation> !<closed_range>", "(0 <= x <=", "{name}"),
    Phrase("closed_range", "<chain_end> (')'|','|';'|<zh_character>|and)", "9)", "sign"),

    Phrase("counted", "[的] [总/个/条] 数 !<zh_rest_of_word>|[的] 数量/数目", "的个数"),
    Phrase("amount_in_digits", "<x:number>|<x:expression>", "10^9", lambda x: x if x[0].isdigit() else None),
]
# fmt: on
