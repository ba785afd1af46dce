"""The Chinese promises about things that a story may call anything: no two alike, all connected.

`engine` explains the patterns, and `common` the kinds. A `zh_thing_noun` stands for the story's own
word. It has no word that could deny or limit the promise, so a sentence with one stays unread.
"""

from fuzz.inputs.spec.wording.chinese_graphs import graph_is
from fuzz.inputs.spec.wording.chinese_words import ALL, GRAPH
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import Differ, Facts, Mention, called
from fuzz.inputs.spec.wording.tokens import Token

# Letters of a noun. More of them may hold a condition.
_LONGEST_NOUN = 6
_MEASURE = "个/头/只/座/名/位/棵/块/枚/盏/家/本/颗/辆/把/条/种/张/根/份/件/间/台/支/朵"
_EVERY = f"(所有/全部/各/这些|每/各 [一] {_MEASURE}|任意/任何 两 [{_MEASURE}]|[这] <name> {_MEASURE}) [的]"
_NONE = "(没有/不存在/不会有/不会出现/不会存在) [任何/任意]"
_DIFFERENT = "(<zh_distinct>|不同/不相同/不一样/不相等/不会相同/不会相等)"
_SAME = "[完全] (相同/一样/同样/相等) [的]"
_AGAIN = (
    "(重复 [被] [出现/给出/描述]|[被] 出现/给出/描述 (两次/多次/一次以上|超过 一次)|多次 出现/给出)"
)
_PAIR = f"([对于] ([任意/任何/每] 两 [{_MEASURE}]|[每/任意/任何] [一] 对) [不同 [的]] <one:zh_thing_noun>|<one:zh_thing_noun> 两两) [之间/间]"
_ANY = f"(任意/任何/每 [一] [{_MEASURE}]|一 {_MEASURE}|所有/全部 [的])"
_OTHER = f"([其他/其它/其余/另外] [的] (任意/任何/每 [一] [{_MEASURE}]|所有/全部/任一) [的] [其他/其它] [的]|另一 {_MEASURE})"
_CAN = "[都/均/总/一定] (可以/能够/能/可)"
_BY = "[通过/经过/沿着 [这些/若干/若干条] <by:zh_thing_noun>]"


def _noun(words: list[Token]) -> str | None:
    return "".join(token.text for token in words) if len(words) <= _LONGEST_NOUN else None


def _differ(thing: str, quality: str = "") -> Facts:
    return [Differ((called(f"{thing}的{quality}" if quality else thing),))]


# fmt: off
PHRASES = [
    Phrase("zh_thing_noun", "&<zh_character> <words:~zh_after_thing_noun>", "灯笼", _noun),
    Phrase("zh_after_thing_noun", "!<zh_character>|的/不/没/无/非/都/均/皆/是/为/在/有/具有/拥有/获得/得到/会/能/可/若/如果/则/且/或/和/与/同/相/互/之间/间/至/最/只/仅/保证/后/前/每/各/任/所有/其他/通过/经过/两/出现/出发/被/中/已/按/到/直接/连/一定/答案/方案/解/输出/结果/除/某/部分/重复/形成/构成", "都"),

    Phrase("zh_clause", f"{_EVERY} <thing:zh_thing_noun> 的 <quality:zh_thing_noun> {ALL} [是] {_DIFFERENT} [的] &<zh_pause>", "各盏灯的亮度不同", _differ),
    Phrase("zh_clause", f"{_EVERY} <thing:zh_thing_noun> {ALL} 有/具有/拥有 [着] {_DIFFERENT} [的] <quality:zh_thing_noun> [的 <zh_thing_noun>] &<zh_pause>", "每盏灯都有不同的亮度", _differ),
    Phrase("zh_clause", f"{_NONE} 两 {_MEASURE} (具有/有/拥有 {_SAME} <quality:zh_thing_noun> 的 <thing:zh_thing_noun>|<quality:zh_thing_noun> {_SAME} <thing:zh_thing_noun>|<thing:zh_thing_noun> 获得/得到 [了] {_SAME} <quality:zh_thing_noun>) &<zh_pause>", "不存在两盏具有相同亮度的灯", _differ),
    Phrase("zh_clause", f"任意/任何 两 [个] 点 [的] 坐标 {ALL} {_DIFFERENT} &<zh_pause>", "任意两点坐标不同", lambda: _differ("点", "坐标")),
    Phrase("zh_clause", f"(同/同样的/相同的) 一 {_MEASURE} <thing:zh_thing_noun> 不会 [在 输入 [文件/数据] 中] {_AGAIN} &<zh_pause>", "同一个位置不会被描述两次", _differ),
    Phrase("zh_clause", f"(同/同样的/相同的) 一 对 <zh_thing_noun> 不会 [在 输入 [文件/数据] 中] {_AGAIN} &<zh_pause>", "同一对好友不会在输入中多次出现", lambda: _differ("关系")),

    Phrase("zh_no_repeat", f"{_PAIR} ([最多/至多] 只 [会] (有/存在/被) [至多/最多]|最多/至多 [会] 有/存在/被|不会 有/存在/被 超过/多于) 一条 !<zh_path> <zh_thing_noun> [直接] [相连/连接/存在] &<zh_pause>", "每对灯塔最多被一条索道连接"),
    Phrase("zh_no_repeat", f"{_PAIR} 不会/不 有/存在/被 多条 !<zh_path> <zh_thing_noun> [直接] [相连/连接] &<zh_pause>", "灯塔两两之间不会有多条索道连接"),
    Phrase("zh_no_repeat", "每条 <zh_edge> 至多/最多 [只] [会] [被] 描述/给出/出现 一次 &<zh_pause>", "每条边至多被描述一次"),
    Phrase("zh_clause", f"([你|小 <name>|(<name>|<word>) 君] {_CAN} {_BY} 从 {_ANY} <zh_thing_noun> [出发]|从 {_ANY} <zh_thing_noun> [出发] {_CAN}) {_BY} 到/到达/走到/抵达/移动到 {_OTHER} <zh_thing_noun> &<zh_pause>", "可以从一座灯塔到其他任何一座灯塔", lambda: graph_is("connected")),
    Phrase("zh_clause", f"(所有/全部/这些 [的] <zh_thing_noun>|{_PAIR}) {ALL} [可以/能] {_BY} 直接 或/或者 间接 [地/的] 相连/连通/联通/连接 &<zh_pause>", "所有灯塔通过索道直接或间接相连", lambda: graph_is("connected")),
    Phrase("zh_clause", f"{_PAIR} {ALL} [至少] 有/存在 [至少] [一条] 路径/通路 [相连/连接/连通] &<zh_pause>", "任意两座灯塔都有路径相连", lambda: graph_is("connected")),
    Phrase("zh_clause", f"[{GRAPH}|给出/给定/输入 的] [一定] 是/为/构成/形成 [一个/一张] (有向无环图|dag) &<zh_pause>", "给出的是一张有向无环图", lambda: graph_is("directed", "acyclic")),
    Phrase("zh_clause", "[这 <name> 条|这些] <zh_thing_noun> (不会/不 存在/形成/构成/出现/有|没有) 环 &<zh_pause>", "师徒关系不会出现环", lambda: [Mention("acyclic|is a tree")]),
    Phrase("filler", f"{GRAPH} 中 &<guarantee>", "图中保证"),
    # See `statements/counted_things.py`.
    Phrase("counted_things", "[数据/输入/题目] 保证 [初始] [<zh_container> [中/上/里]] (至少 [会] 有/存在/包含|有/存在/包含 至少) <zh_one> 个 <words:~zh_after_counted> [的] [格子/方格/位置]", "保证至少有一个黑色格子", lambda words: [("at least 1", words)] if 1 < len(words) <= _LONGEST_NOUN else None),
    Phrase("zh_after_counted", "<zh_after_thing_noun>|格子/方格/位置", "格子"),
]
# fmt: on
