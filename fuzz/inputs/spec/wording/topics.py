"""The words that show what a sentence is about, wherever they stand in it.

They make no rule by themselves. They choose among the assumptions that the samples allow.
"""

import re
from enum import StrEnum, auto

from fuzz.inputs.spec.wording.engine import Phrase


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

    # What this says of only some of the rows is a rule that the others lack.
    Phrase("some_rows", "(<start>|其中|',') 前/后/最后 <formula> 行/条/个/项", "其中前 n - 1 条", lambda formula: "sign" if re.search("[A-Za-z]", formula) else None),

    Phrase("counted", "[的] [总/个/条] 数 !<zh_rest_of_word>|[的] 数量/数目", "的个数"),
    Phrase("amount_in_digits", "<x:number>|<x:expression>", "10^9", lambda x: x if x[0].isdigit() else None),
]
# fmt: on
