"""The words which suggest what a graph is like, for `statements/implied_graphs.py`."""

from fuzz.inputs.spec.wording.engine import Phrase

# fmt: off
PHRASES = [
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
    Phrase("part_of_tree", "节点/结点/顶点/个点/点权/根/父/叶子/子树/连接/相连/连通/联通/儿子|边 !<zh_rest_of_side>", "结点", "sign"),
    Phrase("zh_rest_of_side", "长/界/缘", "长"),
]
# fmt: on
