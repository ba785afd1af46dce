"""The phrases with which a story promises something of the input, without the word "guarantee".

An `assurance` counts anywhere in a sentence. A `weak_assurance` also occurs in the rules of a task,
so it counts only before the sentence has started to set one. After `no_assurance`, neither counts.
"""

from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_promises import BALANCED
from fuzz.inputs.spec.wording.facts import NEVER, NO_ARRAYS

# fmt: off
PHRASES = [
    Phrase("assurance", "always exists?|there (always|is/are always|will always)|answer/solution [is] always|is always possible", "always exists"),
    Phrase("assurance", "(<start>|you/we may/can/should|please|is/are) [safely] assume/assumed [<~assumed_of_input>] <assumed_of_input>", "you can safely assume that it exists"),
    Phrase("assurance", "(initial/given/input <word>|the input) (meets/satisfies/obeys/fulfills)", "the input satisfies"),
    # Without one of these words, "assume" sets a rule of the task: "assume that both play well".
    Phrase("assumed_of_input", "input/always/never/exists?/some/distinct/different/unique/exceeds?/valid/possible/fits?/connected/positive|at least/most|no two/three", "exists"),
    Phrase("assurance", "(一定/必定/必然/必/总是/总/肯定) (存在/有解/合法)|(可以/可) (假设/假定)|总 有 一些/一条/若干 路径/方案/办法|总 能/可以 到达/找到|将不会 多于/少于/超过|可以认为 总有/总是/一定/不会/没有/不存在/输入/数据/给出/所有/任意", "一定有解"),
    Phrase("weak_assurance", "(<start>|note that|also [',']) there (is/are/exists?|will be) (exactly/only|at least/most) one|<start> there (is/exists) a unique|answer/solution/pair (exists|is unique)", "there is exactly one"),
    Phrase("weak_assurance", "is/are/will never|is/are/will always [be] (<formula>|<quoted>|<adjective>|<range>|<graph_word>|equal/divisible/possible/reachable/present/inside/within)|never is/are/appears?/occurs?/exceeds?/contains?/coincides?/overlaps?/intersects?/repeats?/happens?/leaves?/goes/becomes?", "is never"),
    Phrase("weak_assurance", "(will not|won't) appear/occur/exceed/contain/coincide/overlap/intersect/repeat|<start> there will be no", "will not exceed"),
    Phrase("weak_assurance", "不会 (是/为/有/出现/存在/超过/超出/多于/少于/大于/小于/重复/重合/重叠/相同/相等/相交/位于/在/同时/走出/形成/构成/给出)|不可能 (是/为/有/出现/存在)", "不会是"),
    Phrase("weak_assurance", "(一定/必定/必然/肯定) (是/为/有/能/可以/不/在/满足/连通/互不/包含/含/位于/大于/小于/相同)", "一定是"),
    Phrase("weak_assurance", "!<zh_one_path> (有且仅有/有且只有/恰好存在/存在唯一/恰好出现|恰有/恰好有) !<name> !<expression>", "恰好有"),
    Phrase("weak_assurance", "总是/总 可以/能/能够 通过/经过/沿着 <~zh_arrival_or_pause> 到达/抵达", "总能沿着小路到达"),
    Phrase("zh_arrival_or_pause", "到达/抵达|<zh_pause>", "到达"),
    Phrase("assurance", "is/are/be <word> in all/every/each [the] test data/cases?|<start> at least one <word> [<word>] (is possible|exists)", "is unique in all the test data"),
    Phrase("weak_assurance", "knows? that such|such a/an <word> exists", "knows that such"),
    Phrase("weak_assurance", "且/并且 没有 任何 一|总是 能/可以/会 <zh_character> 到 一个", "且没有任何一"),
    Phrase("assurance", "(任何/任意) 两 <~zh_few_paths_or_pause> <zh_few_paths>", "任意两地的路径至多有"),
    Phrase("zh_few_paths", "路径 至多/最多 [只] 有", "路径至多有"),
    Phrase("zh_few_paths_or_pause", "<zh_few_paths>|<zh_pause>", "，"),
    Phrase("assurance_of_things", "!<assurance> !<zh_assured_amount> &<zh_character> <weak_assurance>", "不会出现"),
    Phrase("zh_assured_amount", "不会 (超过/超出/多于/少于/大于/小于/同时/相同/相等)|一定/必定/必然/肯定/总是/总 大于/小于/能/可以|(不会/不可能/一定/必定/必然/肯定) 是/为/在/满足 [一个] (<formula>|<interval>|<zh_noun>)", "不会超过"),
    Phrase("input_or_answer", "输入/读入/数据/给定/答案/解/合法/情况", "输入", "input"),
    Phrase("anywhere_promise", "(之间/间) (最多/至多/只) [只] [会] [有/存在] 一条 [直接] [相连的/连接的] 边/道路/公路", "之间至多有一条边", "simple|is a tree"),
    Phrase("anywhere_promise", "(四周/边界/最外圈/最外层/外围) [一圈] 都是/均为/全是/均是/都为 墙/障碍|(没有/不存在/无) [任意] 三点共线|三点不共线", "四周都是墙", NEVER),
    Phrase("anywhere_promise", "恰好 [只] 出现 [了] 一次", "恰好出现一次", f"permutation|distinct|has exactly 1|{NO_ARRAYS}"),
    Phrase("anywhere_promise", "can always reach the|are [all] consistent|have the same sum/total <end>|所有 [的] <zh_vertex> [也] 都 能/能够/可以 到达 终点", "can always reach the", NEVER),
    Phrase("anywhere_promise", "(从小到大/从大到小/由小到大/由大到小/升序/降序/递增/递减) [的] [顺序] [依次] 给出/给定/输入", "从小到大给出", rf"creasing|\.\.\. [<>]|{NO_ARRAYS}"),
    Phrase("anywhere_promise", "强制在线", "强制在线", NEVER),
    Phrase("anywhere_promise", "(不/没有/无需/不要求/并不/非) 强制在线", "不强制在线"),
    Phrase("story_promise", "不会有/没有/不存在 [任何/任意] 两 条 <~zh_same_ends_or_pause> <zh_same_ends>", "没有两条小径通向同一对", "simple|is a tree|is distinct"),
    Phrase("story_promise", "个/条 (互不/两两不/不) 相交/重叠 的 区间/线段/矩形/圆", "个互不相交的区间", NEVER),
    Phrase("story_promise", "(给定/给出/给你/和/与/及/对) [的] [一个] 质数/素数 <name>", "给定质数 $p$", "{name} is prime"),
    Phrase("story_promise", "(给定/给出/给你) [一个] [长度为 <formula> 的] 合法 [的] 括号 序列/串", "给定一个合法括号序列", BALANCED),
    Phrase("no_assurance", "can be proved/proven/shown|can prove/show|whether|not always|such/so that there|(easy/possible|not hard/difficult) to see/show/prove|not guaranteed|',' so|note that this|obviously/clearly/thus/therefore/hence|under/for the/these/such [given] constraints|note/notice that (the/an/a answer/solution ([always] exists|is always)|it is always possible)|(it is obvious|have a proof) that|[the] answer/solution always exists <by_bounds>", "can be proved"),
    Phrase("no_assurance", "(可以/可/容易/不难/能够) (证明/发现)|显然/是否/不一定/输出/排列指/注意到/可见/易知/指的是/是指/定义/相信/多少/聪明/结果/反正/众所周知/坚信/可能会/指满足/即使/你这/打个比方/可知/可能不会/视为/当且仅当|',' 所以/因此|(你/我/他/她) [们] 一定/肯定|(你/我/他/她/自己) [们] [都/也/并/是] 不会|不能/这样 (恰好/一定)|一定/必然/必定 可以/能 [被] 写成/表示|<start> ('“'|'「')", "可以证明"),
]
# fmt: on
