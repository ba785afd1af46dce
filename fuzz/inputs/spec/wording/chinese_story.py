"""The Chinese phrases with which a story gives the input, promises something, or sets the task.

`statements/story.py` searches for them. `english_promises` has the English ones.
"""

import re

from fuzz.inputs.spec.wording.common import listed
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import NEVER, NO_ARRAYS, Constraint, Facts

# The last is the set of all the powers of a number.
_PROPERTY = re.compile(
    r"@ (is (even|odd|prime|a multiple of \d+|a permutation.*|.*creasing)|in \{1, \d, \d+, .*\d{18}\})"
)


def _bound(chain: str) -> str | None:
    """A lower bound alone, as in (n >= 3), is as often a case of some formula."""
    return chain if re.search(r"^-?\d\S* <|<=? \d|^\d.* >=? .* >=? \d", chain) else None


def _property(name: str, facts: Facts) -> tuple[str, str] | None:
    """The name's stem, and the first rule that no bound could stand for."""
    texts = (fact.text for fact in facts if isinstance(fact, Constraint))
    rule = next((each for each in texts if _PROPERTY.fullmatch(each)), None)
    return (name.partition("_")[0], rule) if rule else None


# fmt: off
PHRASES = [
    Phrase("guarantee", "保证", "保证", "guarantee"),
    Phrase("guarantee", "并 保证 每次/任何时刻/任意时刻/输入/数据/此时/不会", "并保证此时", "guarantee"),
    Phrase("guarantee", "给定/给出/给你 <~zh_task_or_guarantee> 并 保证", "给定 a 和 b，并保证", "guarantee"),
    Phrase("zh_task_or_guarantee", "<task>|[并] 保证", "求"),
    # These say what an answer has to achieve.
    Phrase("guarantee", "(为了/为/要/需/需要/以/能/请/不/须/并/来/应/应该/你/在/得/先/想/何/既/要么/内/仍然/务必/从而/进而/才/尽量/能够/又/简写) 保证|任务是 [','] 保证|保证 <~zh_proviso_or_pause> <zh_proviso>", "为了保证"),
    Phrase("zh_proviso", "的 前提/同时/基础上/条件下", "的前提"),
    Phrase("zh_proviso_or_pause", "<zh_proviso>|<zh_pause>", "的前提"),
    Phrase("story_bound", "'(' <chain> ')'", "（1 <= n <= 9）", _bound),
    Phrase("story_bound", "('('|';') <chain> &<rest_of_bounds>", "（1 <= n <= 9; 1 <= m <= n）", _bound),
    Phrase("rest_of_bounds", "[';' <chains>] [',' <name> <zh_predicate>] ')'", "; 1 <= m <= n）"),
    Phrase("story_bounds", "'(' <chains> ')'", "(1 <= a <= 9; a != b)", lambda chains: chains if re.search(r"^-?\d\S* <|<=? \d", chains[0]) else None),
    Phrase("chains", "<first:chain> [';' <rest:chains>]", "1 <= a <= 9; a != b", listed),
    Phrase("stated_chain", "('('|其中/且/即/满足/这里/规定/已知/注意/假设/假定) [','] <chain> &<zh_end_of_claim>|<zh_character> <name> ',' <chain> &<zh_end_of_claim>|',' <chain> ')'", "其中 m < n", "{chain}"),
    Phrase("stated_property", "(<start>|<zh_pause>|其中/且/即/满足/这里/规定/已知/注意/假设/假定/而/因此) [序列/数列/数组] (<name>|<name:run>) [一定] <facts:zh_predicate> &<zh_end_of_claim>|<name> '(' [一定] <facts:zh_predicate> ')'", "，n 是奇数", _property),
    Phrase("stated_property", "(<facts:zh_noun>|<facts:zh_permutation>|<facts:zh_order_of> [的] [正/非负] (整数|[整数] 序列/数列/数组)) (<name>|<name:run>)", "单调不降的序列 a", _property),
    Phrase("told_length", "长 [度] [均/都] 为 <formula> 的 [<~zh_text_or_pause>] <zh_text> [<name>]", "长为 n 的字符串 s", lambda formula, name="": (name, f"|@| = {formula}")),
    Phrase("told_length", "(长度 相同/相等/一样|等长) 的 [<~zh_text_or_pause>] <zh_text> <name> <and> <other:name>", "等长的字符串 s 和 t", lambda name, other: (name, f"|@| = |{other}|")),
    Phrase("zh_text", "字符串/串/单词", "字符串"),
    Phrase("zh_text_or_pause", "<zh_text>|<zh_pause>", "字符串"),
    Phrase("stated_property", "'(' <number> '|' <name> ')'", "（2 | n）", lambda number, name: (name, f"@ is a multiple of {number}")),
    Phrase("zh_permutation", "排列/置换", "排列", lambda: [Constraint("@ is a permutation")]),
    Phrase("zh_order_of", "<x:zh_property>|<x:zh_rising>", "递增", "{x}"),
    Phrase("zh_end_of_claim", "<zh_pause> !<zh_then>", "，"),
    Phrase("zh_then", "则/那么/就", "则"),
    Phrase("supposition", "若/如果/假如/当/否则/是否/例如/比如/例子/举例/示例/如下图/定义/称/不保证/使得/对于/情况/数据", "如果"),
    Phrase("story_before_guarantee", "<start> <~zh_guarantee_or_condition> &<zh_guarantee>", "给定一个序列 a，保证"),
    Phrase("zh_guarantee", "(','|'(') [且/并/并且] [数据/题目/输入] 保证", "，保证"),
    Phrase("zh_guarantee_or_condition", "<zh_guarantee>|<relation>|<zh_form>|<assurance>|<weak_assurance>|保证/若/如果/当/对于/操作/询问/具体/表示/时", "如果"),
    Phrase("given", "给定/给出/给你/已知/有/构成/形成/组成/是一/抽象成/抽象为", "给定"),
    Phrase("task", "<start> 计算/构造/找出/判断/统计/输出|的任务是/你的任务/你的目标/的目标是/你要/打个比方/求/请/问/如果/定义/称/例子/比如/不保证/视为/认为/想知道/例如/使得/需要/被认为/被视为/两个方案/两种方案|希望/想 !<zh_gives_later>|!<zh_some> 若", "请", "task"),
    Phrase("zh_some", "若干", "若干"),
    # In 她想考考你，于是给了你一棵树, the wish comes before what is given.
    Phrase("zh_gives_later", "[<~zh_gives>] <zh_gives>", "考考你，于是给了"),
    Phrase("zh_gives", "给了/给出了/给定了/给你", "给了"),
    Phrase("weak_assurance", "(最多/至多 [只]|只) [会] (属于|[出现] 在 一个 [简单] 环)", "至多属于"),
    Phrase("story_promise", "不重不漏|<zh_distinct>", "互不相同", "distinct|permutation"),
    Phrase("story_promise", "<zh_character> <name> 个 <zh_distinct>", "有 n 个互不相同", f"distinct|permutation|{NO_ARRAYS}"),
    # What differs here may be a sum or a pair, so this evidence does not start a guess.
    Phrase("story_promise", "不会有/没有/不存在 [任何/任意] 两 <~zh_same_or_pause> <zh_same>", "没有两盏灯的亮度相同", "is distinct|permutation"),
    Phrase("zh_same", "相同/相等/一样/重合/重复/同一", "相同"),
    Phrase("zh_same_or_pause", "<zh_same>|<zh_pause>", "相同"),
    Phrase("story_promise", "的排列|一个排列", "一个排列", f"permutation|{NO_ARRAYS}"),
    Phrase("story_promise", "的排列 方式/顺序/方法/方案|种/个 不同的排列|四/八 连通的", "的排列方式"),
    Phrase("story_promise", "排成/变成/变为/排为 [一个] 升序/递增/单调递增 [的] [序列]", "排成升序"),
    Phrase("story_promise", "的树/一棵树/有根树/无根树/树形/树状", "一棵树", f"is a tree|parent array|<=? i|{NO_ARRAYS}"),
    Phrase("story_promise", "连通图/联通图/连通无向图/连通的", "连通图", f"connected|is a tree|{NO_ARRAYS}"),
    Phrase("story_promise", "<zh_one_path>", "有且仅有一条简单路径", "is a tree|parent array|< i"),
    Phrase("zh_one_path", "有且仅有/有且只有/恰有/恰好有/存在唯一 [的] 一条 [简单] 路径", "恰有一条路径"),
    Phrase("story_promise", "每 <~zh_exactly_or_pause> 恰好", "每种颜色恰好", "distinct|permutation"),
    Phrase("story_promise", "经过/走到/访问/到达/遍历 [了] 每 <~zh_exactly_or_pause> 恰好", "经过每座桥恰好"),
    Phrase("zh_exactly_or_pause", "恰好|<zh_pause>", "恰好"),
    Phrase("story_promise", "无环", "无环", f"acyclic|is a tree|{NO_ARRAYS}"),
    Phrase("story_promise", "简单 [无向/有向] 图|无/没有 重边/自环", "简单图", f"simple|is a tree|{NO_ARRAYS}"),
    Phrase("story_promise", "<zh_no_repeat>", "两座城市之间至多有一条道路", "simple|is a tree"),
    Phrase("story_promise", "<zh_no_loop>", "每条道路连接两个不同的城市", "loopless|simple|is a tree|!="),
    Phrase("story_promise", "递增/递减/单调/不降/不减/不增/不升/不下降/不上升/有序 [的] [整数/正整数/非负整数] 序列/数列/数组|升序", "递增序列", r"creasing|\.\.\. [<>]"),
    Phrase("story_promise", "强制在线/加密/多边形", "多边形", NEVER),
    Phrase("story_promise", "二分图/仙人掌/二叉树/基环", "仙人掌", NO_ARRAYS),
    # Such a tree follows from its size, unless the input gives its edges.
    Phrase("story_promise", "完全/满 二叉树", "完全二叉树", r"\A(?![\s\S]*(is a tree|parent|^\w+_1 \w+_1))"),

    # A story's premise may promise these. Each meaning is the evidence of a `Mention`.
    Phrase("premise", "不共线/不重叠/不相交/不重合/不会相交/不会重叠/不会重合/互不包含/不互相包含|没有/不存在/无 三点/三线|两两/互相/彼此 [之间] [都] 没有/无 交点/公共点", "不共线", NO_ARRAYS),
    Phrase("premise", "选择/选出/选取/取出/划分/分成/分为/表示为/切成/剪出 <~zh_pause>", "选出若干不相交的区间"),
    Phrase("premise", "(数量/个数/数目/次数/总和/总数/的和/之和) [都/均/是] 相同/相等/一样 <end>", "数量相同", NO_ARRAYS),
    Phrase("premise", "叶子/叶 [节点/结点] [的] [编号] [分别/依次] 为/是 <ends>", "叶子的编号是 1 到 k", NO_ARRAYS),
    Phrase("premise", "(<zh_character> <name> 个|些) (长度 相同/相等/一样|等长)", "有 n 个等长", r"\| = |of length"),
    Phrase("premise", "<start> 不存在/不会出现/不会有 <~zh_situation> 的情况", "不存在平局的情况", NEVER),
    Phrase("premise", "简单 [的] [连通/联通] [无向/有向] [连通/联通] 图", "简单连通图", f"simple|is a tree|{NO_ARRAYS}"),
    Phrase("premise", "<distinct_items>", "这 n 个点的位置两两不同", rf"distinct|permutation|!=|\.\.\. [<>] |{NO_ARRAYS}"),
    Phrase("premise", "所有 [的] <name> [<and> <formula>] [都] (<zh_distinct>|[均] 不相等/不相同)", "所有 a_i 都不相等", lambda name: rf"distinct|permutation|\.\.\. [<>] |{NO_ARRAYS}" if "_" in name else None),
    Phrase("premise", "没有 [任何] [一个] <zh_vertex> [与/和/连/连接/有] [着/了] 超过/多于 <number> 条|(每个|任何/任意 一个) <zh_vertex> [的] (度数/出度/入度 [都/均] 不超过/至多/最多|[都] 至多/最多 [只] 与/和/连/连接 <number>)", "每个点的度数不超过", NO_ARRAYS),
    Phrase("premise", "起点 (设置在/设在/位于/在) [了] 第 <formula> 行", "起点在第 3 行", r"\} !?= |\A(?![\s\S]*is a string)"),
    Phrase("premise", "注/注意 (':'|',') 不存在/不会出现/不会有 <~zh_situation> 的情况", "注：不存在平局的情况", NEVER),
    Phrase("premise", "勾股数|原根 <name>|出现 [的] 次数 超过/大于/多于 [了] [总数的] 一半", "勾股数", NEVER),
    Phrase("premise", "<start> 每 [一] 个/种/位 <zh_character> [<zh_character>] [<zh_character>] [都] 至少 [都] 有/出现/包含 一", "每个队伍至少有一", f"has at least|permutation|{NO_ARRAYS}"),
    Phrase("premise", "(数量/个数/数目/总数/长度) 为/是 奇数/偶数 <zh_pause>", "个数为偶数，", "is even|is odd|% 2"),
    Phrase("premise", "<zh_total> [必/必定/一定/总/都/恰好] (为/是 <formula> 的 [整数] 倍 [数]|能/可以 被 <formula> 整除)", "总数必为 n 的倍数", f"multiple of|%|{NO_ARRAYS}"),
    Phrase("premise", "<zh_coprime> [的] &<zh_end_of_claim>|给定/给出/给你/有/输入 <zh_count> [个] [两两] <zh_coprime> 的", "给定两个互质的", "gcd"),
    Phrase("premise", "(不/是否|最简分数/约分/答案 <~zh_coprime>) <zh_coprime>", "答案是 p/q，其中 p 与 q 互质"),
    Phrase("zh_coprime", "互质/互素", "互质"),
    Phrase("premise", "(<start>|已知/其中/且/满足/这里) <chain> &<zh_end_of_claim>", "已知 gcd(a, b) = 1", lambda chain: "gcd" if re.fullmatch(r"gcd ?\(\w, ?\w\) = 1", chain) else None),
    Phrase("premise", "都/均 不 是/在/为/位于 根/首都/起点", "都不是根", NO_ARRAYS),
    Phrase("premise", "都/均 能/可以 [被] [<~zh_divides_or_pause>] 整除", "都能整除", f"multiple of|%|{NO_ARRAYS}"),
    Phrase("zh_divides_or_pause", "整除|<zh_pause>", "整除"),
    Phrase("premise", "<zh_character> <name> 个 [<~zh_sorted_or_pause>] <zh_sorted> 的", "有 n 个单调不减的", rf"creasing|\.\.\. [<>]|{NO_ARRAYS}"),
    Phrase("zh_sorted", "单调 [严格] 不减/不降/不增/不升/递增/递减|严格 [单调] 递增/递减", "单调不减"),
    Phrase("zh_sorted_or_pause", "<zh_sorted>|<zh_pause>", "，"),
    Phrase("premise", "序列/数列/数组 [<~zh_sorted_or_pause>] <zh_sorted> [的] <end>", "数列是严格递增的", rf"creasing|\.\.\. [<>]|_\{{i ?[-+] ?1|{NO_ARRAYS}"),
    Phrase("premise", "distinct|are [all] unique", "distinct", f"distinct|permutation|simple|!=|{NO_ARRAYS}"),
    Phrase("premise", "环 覆盖 [了] 所有/全部", "环覆盖了所有", NEVER),
    Phrase("premise", "所有 <~zh_total_or_pause> <zh_total> [一定/总是/都/是] (不 [会] 少于/小于/低于|大于/足够/恰好|(不 [会] 超过|至多/最多 [为/是]) !<name> <formula>)", "所有草料之和不少于", f"sum|{NO_ARRAYS}"),
    Phrase("premise", "位于/处于/站在/处在 不同 的 [<word>] [<word>] 位置/坐标/格子", "站在不同的位置", "distinct|permutation|!="),
    Phrase("premise", "(','|'(') <chain>", "，a_n != 0", lambda chain: "!=" if re.fullmatch(r"[a-z]_\{?[n01]\}? != 0", chain) else None),
    Phrase("distinct_items", "没有/不存在 <zh_character> <zh_character> 相同/相等/一样 的", "没有号码相同的"),
    Phrase("distinct_items", "这/有/将/给定/给出/了/共/由/含 <name> 个 ([<~zh_distinct_or_pause>] <zh_distinct>|[<word>] [<word>] [<word>] 不同的/相异的 (点/位置/整数/正整数/自然数/数字/格子/坐标/字符串/单词|数 (组成|!<zh_rest_of_word>)))|<zh_distinct> 的 <name> 个", "互不相同的 n 个"),
    Phrase("zh_distinct_or_pause", "<zh_distinct>|<zh_pause>", "互不相同"),
    Phrase("zh_total", "之和/总和/总数/总量|总 <word> 量/数|一共 [<word>] [<word>] [的] 次数/数量/个数", "总产量"),
    Phrase("zh_total_or_pause", "<zh_total>|<zh_pause>", "之和"),
    Phrase("zh_situation", "的情况", "的情况"),
    # No spec keeps these. The first counts anywhere, and the second in a description.
    Phrase("encoding", "上/前 [一] 次/个 [<~zh_answer_or_pause>] <zh_answer>", "上一次询问的答案", "encoding"),
    Phrase("zh_answer", "答案/输出/回答", "答案"),
    Phrase("zh_answer_or_pause", "<zh_answer>|<zh_pause>", "答案"),
    Phrase("promise", "编码/压缩/打乱/解码 [之/过] 后|方式/规则 编码/压缩|密文/方程式/算式/化学式/分子式/棋谱/残局/真值表|前序/中序/后序/先序 遍历/序列", "打乱后", NEVER),
    # A name and its range, which is followed by something that no formula accounts for.
    Phrase("broken_bound", "'(' <number> <relation> <name> <relation> !<closed_range>", "(0 <= x <=", "{name}"),
    Phrase("closed_range", "<chain_end> (')'|','|';'|<zh_character>|and)", "9)", "sign"),
]
# fmt: on
