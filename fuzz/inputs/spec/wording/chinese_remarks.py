"""The Chinese phrases that say which tests are meant, and those that say nothing of the input.

`engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.chinese_words import AND_OR, GRAPH, IS
from fuzz.inputs.spec.wording.common import nothing
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import Facts, Mention, Scope
from fuzz.inputs.spec.wording.tokens import Token

_TESTS = "[的] [实际] [测试/输入/评测] (评测样例/数据/测试点/用例/数据点/测试/子任务/分数/得分/点) [中/而言/来说]"
_ONE_TEST = "[单个/每个/一个/该/单] 测试点/输入/数据 [中/内] [的]"
_SHARE = re.compile(r"([-\d%/()~,.分第组个号至到前后约]|pts|至多|至少|不小于)+")


def _all_tests() -> Facts:
    return [Scope(is_all_tests=True)]


def _some_tests() -> Facts:
    return [Scope(is_all_tests=False)]


def _numbered(ends: tuple[str, str]) -> Facts | None:
    """Things are numbered from 1 unless the spec shows otherwise."""
    from_zero: Facts = [Mention(r"numbered from 0|^0 <= [^<]+ (< [A-Za-z]|<= [A-Za-z] ?- ?1)")]
    return {"1": [], "0": from_zero}.get(ends[0])


def _share_of_tests(words: list[Token]) -> Facts | None:
    """The words are numbers, shares and points, and they leave some tests out."""
    text = "".join(token.text for token in words)
    is_share = _SHARE.fullmatch(text) and re.search(r"[-%/分第号~]|pts", text)
    return _some_tests() if is_share and re.findall(r"\d+", text) not in ([], ["100"]) else None


def _subtask(text: str) -> Facts | None:
    """The label is one token, as it is written as a formula or as code."""
    return _some_tests() if re.match(r"(?i)\W*(sub|task)", text) else None


def _named_inequality(chain: str) -> str | None:
    """Unlike 2 < 3 or x = 5 in a sample's explanation, this may be a bound."""
    return chain if re.search("[A-Za-z]", chain) and re.search("[<>!]| in ", chain) else None


# fmt: off
_SCOPES = [
    Phrase("scope", f"[对/对于/在] ([前] <all_percent>|所有/全部/全体/任意|所有/全部 <number> 个/组) {_TESTS} [范围|和/及 [所有] 样例]|对/对于 <all_percent>|对于每个测试点|<start> <all_percent>", "对于 100% 的数据", _all_tests),
    Phrase("scope", f"[对/对于/在/有] [其中|上述 [的]] [前/另/另外/后/最后/剩余/剩下/余下/其余/其他/额外/至少/不少于/约/大约/接下来] [的/有] [存在/约/大约] !<all_percent> <number> ('%' [{_TESTS}]|分 {_TESTS}|个/组 测试点/测试数据)", "对于 30% 的数据", _some_tests),
    Phrase("scope", "[对/对于/在] ((子任务/测试点/数据点/测试数据/测试用例|subtask/subtasks/sub/task/testcase) ['#'] [编号/类型] <zh_number>|(<start>|对于/其中) [','] 第 <zh_number> [(','|'~'|到/至|'-') [第] <zh_number>] 个/组 [测试] 测试点/子任务/数据/点)", "测试点 3", _some_tests),
    Phrase("scope", "<start> ['•'|'+'|'*'] ([for/in] (inputs?/tests?|test cases?) <formula> (':'|satisfy/satisfies|'~'|',')|special <name>)", "Inputs 4-8:", _some_tests),
    Phrase("scope", "in/for [the] [additional] (test cases|tests/testcases|test data) worth [a total of|an additional|additional] !<all_percent> <number> ('%' [of [the] [total] points]|[total] points)", "in test cases worth 30% of the points", _some_tests),
    Phrase("scope", "<start> [对于] [满足] [特殊] 性质/限制/条件/特性 (<name>|<zh_number> (':'|是))|<start> [其中 [',']] 特殊性质|<start> 性质 <quoted>|<start> (第 <zh_number>|最后 一) 个 子任务/测试点/点 (','|'(')|<start> (<name>|'\\textsf' <formula>) (性质|':')|(对于/在/存在/有|<start>) 其余/其他/剩余/剩下/余下/部分/一些/某些/另一些 [的] 数据/测试点/子任务/测试数据", "特殊性质 A", _some_tests),
    Phrase("scope", "[对于/有/存在] [另/约/大约] 一半 [的] 子任务/测试点/数据", "有一半的测试点", _some_tests),
    Phrase("scope", "(对于/在) 前/后/最后 <zh_number> 个/组 子任务/测试点 [中]|前/后 一半 的 测试点", "在前三个子任务中", _some_tests),
    Phrase("scope", "(对于/对/在/有/占) [另外/另/总计/总分/编号] <words:~zh_tests_or_pause> <zh_tests> [中] &<zh_after_tests>", "对于 20%-30% 的数据，", _share_of_tests),
    Phrase("zh_tests", "[的] [测试] 数据/测试点/测例", "的数据"),
    Phrase("zh_tests_or_pause", "<zh_tests>|<zh_pause>", "，"),
    Phrase("zh_after_tests", "<zh_pause>|<chain>|满足/保证/有", "，"),
    Phrase("scope", "<start> !<all_percent> <points> ':'|<start> '(' !<all_percent> <points> ')' 测例", "30 pts:", _some_tests),
    Phrase("points", "<number> 分/pts|<expression>", "30 分", lambda expression="0pts": "" if re.fullmatch(r"(?!100)\d+ ?pts", expression) else None),
    Phrase("scope", "第 <zh_number> 个 测试点/子任务 [共] <number> 分|对于 其他/其它/其余 [的] subtask|<start> 额外/附加/特殊 限制/条件 <name> ':'", "第三个子任务共 20 分", _some_tests),
    Phrase("scope", "<start> ('{'|'\\sf'|'\\texttt' '{'|'○') subtask <zh_number>", "{Subtask 3", _some_tests),
    Phrase("scope", "<start> in [the] tests worth [at least|approximately/about] !<all_percent> <number> '%' of [the] points", "In tests worth about 30% of the points", _some_tests),
    Phrase("scope", "对于/对/在 所有/全部/每个 [的] 测试点 [中] [的] (每 [一] 组|所有) [测试] 数据", "对于所有测试点中的每一组数据", _all_tests),
    Phrase("filler", "(输入/读入 [数据/文件]|给出/给定|[测试] 数据) (的|中 [的]) &<clause>|在 [测试/输入] 数据 中 &<zh_pause>|总之/为了简单/那么 &<guarantee>|<start> '○'|[其他/其它] 范围/限制 [':'] &<zh_two_sided>", "输入的 n 是偶数"),
    Phrase("remark", "[本题] [共/一共] [设] 有 <number> 个 测试点/数据点 &<zh_pause>", "本题共有 20 个测试点", nothing),
    Phrase("remark", "保证 [本题] [的] (时限/时间限制/空间限制/时空限制/标程|std/spj) <~zh_pause>", "保证时限是标程的两倍", nothing),
    Phrase("scope", "<start> (<text:quoted>|<text:formula>)", "`Subtask 1`", _subtask),
    Phrase("scope", "第 <zh_number> 个 测试点/子任务 (仅/只/满足/保证|有)", "第三个测试点仅", _some_tests),
    Phrase("scope", "<start> [对于] hack [的] 测试点/数据/测试数据", "hack 测试点", _some_tests),
    Phrase("scope", "对于 [测试点] (编号为 奇数/偶数 的|奇数/偶数 [编号] [的]|<chain> 的) 测试点|对于 [测试点] 编号为 奇数/偶数 的 数据", "对于编号为奇数的测试点", _some_tests),
    Phrase("filler", "[本题/题目/所有/全部] [的] [输入/数据/输入数据/数据输入/读入数据/测试数据/题目/我们/本题/此处我们/输入文件/给出的数据/给定的数据] [均/都/还/中/将/也] 保证/满足 [有/了]|[均/都] 有 ([':'|','] &<chain>|<end>)", "数据保证"),
    Phrase("filler", "其中/且/并且/而且/同时/此外/另外/注意/请注意/需要注意的是/注/特别地/特别的/特殊地/这里/在这里/此处/提示/说明/即/成立/但/但是/不过/类似地/同样地/具体地/具体的/更具体地/具体来说/也就是说/换句话说/当然/友情提醒/友情提示/本题中/在本题中/对于本题/为了方便/方便起见/最后/在此基础上/为简化问题/为了简化输入/为了方便起见/请留意/温馨提示/也即/为方便/为方便起见/为了简化问题/为简单起见/值得注意的是/请您注意/特别注意/除此之外/另外地|ps|并/而 (&<formula>|&<guarantee>)|的 条件/限制 <end>|和/以及 (&<chain>|&<zh_no_loop>|&<zh_no_repeat>)|<start> ('•'|'+'|'*'|'●')|<start> 子任务 ':' &<scope>", "此外"),
    Phrase("filler", "['【'] (数据 范围/规模 [与/及/和 约定/提示]) [如下] ['】']|[以下/如下] 约定/限制/条件", "【数据范围】"),
]

_REMARKS = [
    Phrase("remark", f"[所有 [的]] 输入/读入 [的/中/中的] [所有/全部] [的] [数/数据/数字/数值/值] {IS} 整数|所有 [的] [输入的] 数/数据/数字/数值/值/变量 {IS} 整数", "输入均为整数", nothing),
    Phrase("remark", "read the following data from the standard input", "Read the following data from the standard input", nothing),
    Phrase("remark", "入力 [される/で与えられる] [値/数値] は 全て/すべて 整数 [である/です]", "入力は全て整数", nothing),
    Phrase("remark", f"[{GRAPH} [中]] (可能/允许/可以 [会] 有/存在/含/包含/含有/包含有/出现|不保证 [图] [中] 无/没有/不存在) 重边/自环 [[{AND_OR}] 重边/自环]|不保证 [{GRAPH}] [是/一定] 连通/联通 [的]|{GRAPH} 不一定/可能不 连通/联通", "可能有重边", nothing),
    Phrase("remark", "[数据/题目/输入/输入数据/测试数据/本题] [我们] [并] 不/没有/未 保证 (<chain>|[<names>] <~zh_pause_or_but> &<zh_pause>)", "不保证 a != b", nothing),
    Phrase("zh_pause_or_but", "<zh_pause>|但/保证", "但"),
    Phrase("remark", "[你的程序 [必须/需要/应]] 从 (标准输入|文件 <zh_file>) [中] 读入/读取 [输入/以下] [数据]|输入文件 ([名] (为/是|':') <zh_file>|<zh_file> &<zh_pause>)", "从标准输入读入数据", nothing),
    Phrase("zh_file", "(<word>|<name>) '.' (in|txt)|<quoted> &<zh_character>", "sum.in"),
    Phrase("remark", "[图/树 [的/中/上]] [<zh_vertex>|下标/行/列/行列/坐标] [的] [均/都] (编号/标号 从 <number> 开始|从 <number> 开始 编号/标号)", "点从 1 开始编号", lambda number: [] if number == "1" else None),
    Phrase("remark", "[[这] <zh_count>|各行/各列|[树/图] 中/上] [<~zh_numbering> [的]] [从左到右/从上到下/从左至右/从上至下/从左往右/从上往下] [依次/分别] ([被] [按/按照/以/用/由] <ends> [号] [的整数/的正整数/的顺序] [依次/顺序] [进行/来] 编号/标号|编号/标号 [依次/分别] [为/是] <ends> [号] [的整数]) &<zh_pause>", "城市从 1 到 n 编号", _numbered),
    Phrase("ends", "[从] <first:number> 号 到/至 <last:formula> 号", "从 1 号到 n 号", lambda first, last: (first, last)),
    Phrase("zh_numbering", "<zh_pause>|<formula>|<zh_kept>|被/按/以/用/由/从/编号/标号/保证/行/个/的", "编号"),
    Phrase("remark", "含/包含/包括 [两个] 端点/边界|[行末] 由/以 换行符 [标志] 结束/结尾|[相邻的/各组] [子] [测试] 用例/数据 之间/间 用/以/有 [一个] 空行 [隔开/分隔]", "包含端点", nothing),
    Phrase("remark", "[树的] 根 [节点/结点] [的] [编号] 为/是 [节点/结点] <zh_one> [号] [节点/结点/点]|[节点/结点] <zh_one> [号] [节点/结点/点] 为/是 [树的/树] 根 [节点/结点]", "1 号结点为根", nothing),
    Phrase("remark", f"[以下/下文/下面] [设/记/令/用] <expression> (表示/代表/为) [{_ONE_TEST}] [所有/每组] [[测试] 数据 [中]] [的] <formula> [的] [值] 和/总和/之和", "记 $\\sum n$ 为单个测试点内 n 的和", lambda expression: [] if "sum" in expression else None),
    Phrase("remark", "[假定/约定/下面/以下/下文] [记号/记/用/设] <expression> 表示/代表/为/指 [输入] [的] [字符串] [<name>] 的长度", "|s| 表示 s 的长度", lambda expression: [] if re.fullmatch(r"\| ?\w+ ?\|", expression) else None),
    Phrase("remark", f"对于/对 不同/各个/各 {_TESTS} [','] [我们] ([作/有/满足] 如下/以下 约定/限制|约定 [数据] [的] [规模/范围] 如下)|各/每个 [个] {_TESTS} [的] [具体/详细] [还] [满足/有] [数据范围/限制/信息/约束] (如下/以下/见下/如上 [约定/限制/表] [所示])|[所有] [测试] 数据 的 范围 [和/与 特点] 如下表 [所示]", "对于不同的子任务，有以下约定", nothing),
    Phrase("remark", f"{_ONE_TEST} (仅有/只有/有且仅有/仅包含/只包含) 一组 [测试] 数据|[全部] 数据范围 [请] 见/参见 [上文/题目] 输入格式/描述/题面", "每个测试点只有一组数据", nothing),
    Phrase("remark", "[以下/下文/下面] [设/记/令/用] <zh_measure> [分别] (表示/代表/为/指/即) &<zh_character> <~zh_stop_or_limit> &<zh_pause>", "设 $\\sum |s|$ 表示各组数据的串长之和", nothing),
    Phrase("zh_measure", "<expression> [<and> <zh_measure>]", "|s|, |t|", lambda expression: expression if re.fullmatch(r"(sum\S* ?)?\| ?\w+ ?\||sum\S* ?\w+", expression) else None),
    # A name's meaning. If it has a bound somewhere, that is not read, as the input lacks the name.
    Phrase("remark", "<start> [以下/下文/下面] [我们] 记/设/令 (<formula>|sum) 表示/代表 <~zh_rule_or_pause> !<word> !<relation>", "记 V 表示所有亮度之和", nothing),
    Phrase("zh_rule_or_pause", "<zh_pause>|<relation>|<zh_amount>|<zh_distinct>|保证", "，"),
    Phrase("remark", "(首都/起点/终点/源点/汇点/入口/出口/根 [节点/结点]) [的] 编号 [固定] 为/是 (<zh_one>|<name>) [号] &<zh_pause>", "首都的编号为 1", lambda name="n": [] if name in "nN" else None),
    Phrase("remark", "[每 [一] 次/个/组|各 [个/次/组]|所有|不同 [的]] 询问/操作/查询/修改/数据 [之间] [都] [是] [互相/相互/彼此] (独立 [无关] [的]|互不影响) [',' (即/也就是说) <~zh_sure_or_pause> [',' <~zh_sure_or_pause>] <end>]", "各次询问互相独立，即修改不会保留", nothing),
    Phrase("remark", "consecutive test cases are separated by [a] newlines?|the input [file] contains/has (exactly/only one|a single) test case|there are multiple/several (testcases|test cases) in this problem|(these/the) values/numbers/integers are not necessarily [all] distinct", "Consecutive test cases are separated by newlines", nothing),
    Phrase("remark", "<start> [但] 你/您 [需要/需/必须/应该/应] 保证 <~zh_data_guarantee>", "你需要保证 l <= r", nothing),
    Phrase("zh_data_guarantee", "数据保证/输入保证/题目保证", "数据保证"),
    Phrase("remark", "[测试] 数据 有/具有/呈 [一定] [的] 梯度|[本题] 没有/不设 部分分|there is only one test case in each test file", "数据有一定梯度", nothing),
    Phrase("remark", "<name> <relation> <number> [',' <number>] [','] '...' [','] <formula>", "i = 1, ..., n", lambda name: [] if name in "ij" else None),
    # A whole sentence on the problem's source, its scoring or its judge, with no claim in it.
    Phrase("remark", "<start> [<~zh_notice_or_claim>] <zh_notice> [<~zh_claim>] !<zh_claim>", "本题采用捆绑测试", nothing),
    Phrase("zh_differs", "不同/不一致", "不同"),
    Phrase("zh_notice_or_claim", "<zh_notice>|<zh_claim>", "捆绑"),
    Phrase("zh_notice", "捆绑/译自/翻译/来源/来自/供题/出题/命题/验题/感谢/鸣谢/改编/原题/版权/仓库/协议/分值/满分/得分/计分/评分/时限/时间限制/空间限制/内存限制/常数/读入方式/输入方式/输出方式/快读/读入优化/量较大/建议/下表/附件/下发/附加文件/选手目录/省赛/国赛/省选/蓝桥杯/普及组/提高组/集训队/竞赛/文件名/编译/加强/题解/数据更新/添加/新添/个子任务/工作人员/优化/较快/快速/详细/梯度/新增/部分分/时空限制/卡常/重测/输入方法/读入方法/量很大/量巨大/量过大/量大/开启/评测方式/搬运/提供者/贡献/评测资源/该栏/没填/上表/表格/子任务依赖/仔细/为准/不难/细节请/虚构/手动构造/等分/测试点编号/深入浅出|分值 相等/相同|分值 [分配] 与 <~zh_differs> <zh_differs>", "译自"),
    Phrase("zh_notice", "noip/noi/usaco/coci/poi/ioi/ceoi/hack/spj/upd/update/idea/std/source/provider/retest|marks are distributed|special judge|time/memory limit|fixed by|<start> (by|data/solution/code ':')|使用/采用/由 <word> 生成|cyaron", "USACO"),
    Phrase("zh_claim", "<relation>|<interval>|保证 !<zh_notice>|满足/超过/大于/小于/不同/递增/递减/非零/非负/偶数/奇数/排列/连通/整数/至少/至多/最多/一定/不会/没有/不存在/范围内/之间/都相同/均相同/不相同/相等/互异/单调/有序/质数/素数/倍数/正数/负数/均为/是一棵/树边/棵树/自环/重边/无环/只包含/只含", "保证"),
]

# `statements/asides.py` searches for these in words that no other phrase accounts for.
_SIGNS = [
    # With one of these, the words are about the input, whatever else they have.
    Phrase("sure_claim", "保证/确保/假设/假定/约定/规定|可以认为|数据/输入/测试点/用例 [中] [的] [所有] 满足/均/都/是/为/不/只/仅/有/没有/一定/存在/符合/已/按|输入/读入 的/中|给出/给定 的 !<end>|guarantee/guaranteed/guarantees/assume/ensure/ensured/satisfy/satisfies", "数据中均", "sign"),
    Phrase("sure_claim", "不 [会] 超过/大于/小于/少于 <formula>", "不超过 9", "sign"),
    Phrase("sure_claim", "<chain>", "1 <= n", _named_inequality),
    Phrase("sure_claim", "<term> in|<zh_character> <relation>", "权 <=", lambda relation="": None if relation == "=" else "sign"),
    Phrase("sure_claim", "不保证/没有保证/不能保证/无法保证/如下约定/以下约定|输入 [文件/数据] 中 可能|可能 [会] 在 输入 中|to satisfy|你/您 [需要/需/要/必须/应该/应] 保证|输入/读入 的 效率/速度/第一行/顺序|误差 不超过/不大于", "不保证"),
    # With one of these, they are about something else, unless they have a sure claim too.
    Phrase("other_topic", "你/您/选手/样例/例子/例如/比如/举例/如图/下图/上图/图示/得分/分数/复杂度/算法/做法/溢出/高精度/中间结果/计算过程/语言/可以证明/可证/容易证明/叫做/称为/称作/是指/定义/百度/维基/提交/评测机/程序/代码/误差/精度/原因/注意效率/答案为/答案是/所以/因此/最终/最优/如下所示/方案为/方案是/方案如下/种方案/不难/更优/可以发现/快读/梯度/仅供参考/哦/呢/吧/啦/呀/嘛/需要使用/不要问/彩蛋/使用方法/你的输出/你将获得/你将得到/题意无关/题目无关|'《'|<number> 分 !<zh_character>|scanf/printf/cin/cout|(正确|不正确|错误) ','|输出 !<zh_of_input>", "你", "sign"),
    Phrase("other_topic", "you/your/sample/example/credit/score/scores/points/author/contest/so/since/thus/therefore/because/we/optimal/best/answer", "you", "sign"),
    Phrase("zh_of_input", "均/都/的数/数据", "均"),
    Phrase("range_word", "范围/之间/以内/之内/之一/只/仅/均/都/皆/所有/每/取值/数据/输入/或/一定/不会/必", "之一", "sign"),
    Phrase("choice_word", "范围/之间/以内/之内/之一/只/仅/取值/或/一定/不会/必/至少/至多/最多/均为/都是/不存在/随机|range/between/only/either/least/most/never/always/exceed/exceeds/input/tests|<interval>", "之一", "sign"),
    # With one of these, the words define a term of the task, unless they state a limit too.
    Phrase("definition", "我们称/称为/称作/叫做/是指/指的是/排列指/排列是一个满足/子序列指/即为/定义为/我们定义/当且仅当|对 <formula> 取模 的 结果", "我们称", "sign"),
    Phrase("stated_limit", "<relation> <amount:amount_in_digits>|<zh_amount>|数据/输入/给定/给出", "<= 9", lambda amount="": None if amount in ("0", "1") else "sign"),
    # A sentence with no names is only about the scoring if it has a word of each of these kinds.
    Phrase("part_of_tests", "子任务/测试点/部分分/数据点/subtask", "子任务", "sign"),
    Phrase("scoring_word", "捆绑/计分/分值/得分/等分/评测/编号/特殊性质/依赖/时限/时间限制/空间限制/梯度/留空/如下/以下/下表/上表", "捆绑", "sign"),
    Phrase("firm_claim", "保证/确保/满足/随机/输入/读入|<zh_amount>|<relation>|<zh_distinct>", "保证", "sign"),
    Phrase("firm_claim", "保证/满足 [的/一些/某些/了] [特殊/额外] [的] 如下/以下/下列/下表/限制/条件/性质/时限/评测", "满足如下"),
    # A label says what a value stands for. With one of these, it may limit or change the claim after it.
    Phrase("more_than_a_label", "不/没/无/非/未/若/如/则/否/当/除/或/但/存在/至/最/使/后/前/时/始终/过程/答案/结果/输出/你/您/样例/特殊/操作/和/积/差/总/第/某/有/剩/余/其他/其它/另/测试点/任务/部分/个数/数量/次/位/长度/绝/可/能/设/令/记/定义/求/只/仅/恰/互/相/同/值为/赋/根/叶/奇/偶/类/链/是/为/额外/附加/档/分/组/版/数据点", "操作", "sign"),
    Phrase("more_than_a_label", "所有/初始时/开始时/无向/有向/单组数据/坐标/权值", "初始时"),
    # These say which code stands for what.
    Phrase("zh_code", "(<name> <relation>|<name> 为/是) (<number>|<literal>)", "c = 1", lambda name, relation="=": name if relation == "=" else None),
    Phrase("zh_code", "([<name>|字符串] [的] 第 <formula> 个/位|该/这个) 字符/字母/数/数字 为/是 (<number>|<quoted>|<name>)", "第 i 个字符为 `H`", "item"),
    Phrase("zh_case", "如果/若/当/否则/时/反之", "否则", "sign"),
    Phrase("zh_last_case", "否则/反之/当且仅当", "否则", "sign"),
    # With one of these, a list of letters says more than which letters there are.
    Phrase("rule_of_letters", "恰/至少/至多/最多/唯一/第一/最后/首/末/开头/结尾/相邻/连续/边界/四周/角/不/没有/数量/个数/次/合法/匹配/一定/必/各/对称/同时/连通/分别只|有/现 <zh_number> 个|<relation>|<expression>", "至少", "sign"),
    Phrase("rule_of_letters", "exactly/least/most/first/last/adjacent/consecutive/border/no/not/never/once/number/always/guaranteed/unique/equal/same/start/starts/starting/ends/valid/such/two/single/appears/occurs/order/line/lines/followed/then|one !<of_letters>|<number>", "exactly", "sign"),
    Phrase("of_letters", "of", "of"),
    # With one of these, even a formula of names that the input lacks may restrict it.
    Phrase("about_tests", "保证/确保/数据/输入/读入/给定/给出/测试/假设/假定/约定/答案/不存在/不会|<zh_distinct>|guarantee/guaranteed/input/tests?/given/assume/answer", "数据", "sign"),
    Phrase("word_on_tests", "数据/输入/读入/给定/给出/测试/范围/每组/重边/自环/有解/编号从/字符集|(没有/不存在/不会有/任意/任何) 两|不会 出现/有/重复/存在|<zh_distinct>|input/tests?/given", "数据", "sign"),
    # A clause that starts with one of these sets the task.
    Phrase("request", "你需要/你要/要你/你的任务/请你/请求出/请计算/请输出/请判断/求/问", "你需要", "sign"),
    # These end the input, or say that it has cases and no count of them.
    Phrase("end_of_input", "(文件/输入 [的] 结束/结尾/末尾/终止|结束 输入/读入/程序|为 结束/结尾|结束标志)|eof|end of [the] file/input|terminated/terminates/terminating", "输入结束", "sign"),
    Phrase("many_cases", "多/若干 组|<name> 组数据|(multiple/several/many|number of) [test] cases/datasets|several/multiple data sets", "多组", "sign"),
    Phrase("equivalence", "当且仅当/众所周知/含义是/指的是/指满足/不再是/视为/显然不是/有多少个呢", "当且仅当", "sign"),
    # Failing both, one of these or a `promise` makes them a claim.
    Phrase("likely_claim", "一棵树/一颗树/所有/全部/每/均/都/皆/各/任何/任一/总是/始终/随机/编号/标号/下标/整数/为正/为负/自然数/位数/组成/构成/不会/不能/不可/至少/至多/最多/没有/必须/满足/任意/一样/重复/重合/重叠/相交/共线/之一/字母/字符/存在/有解/无解/出现/包含/含有/不含/之间/之内/以上/以下/上限/上界/最大值为/不可能/只可能/只有/只含/只会/只包含/只能/只取/仅取/取自/取值/无/符合/一致/等长/限于/单位为/开头/末尾/倍|[的] 值/长度 为/是/在|<interval>|<relation> <name>", "所有", "sign"),
    Phrase("likely_claim", "all/every/each/any/no/not/never/always/only/most/least/exceed/exceeds/between/range/input/inputs/data/tests/given/distinct/unique/integer/integers/less/greater/fit/fits/within", "every", "sign"),
    # A clause with one of these allows something, and so forbids nothing.
    Phrase("allowance", "可能/不一定/未必/不保证/不必/无需/不需要/可以为/可以是/可以有/可以重复/可以相同|(无/没有/不作/不做) [任何] 特殊/额外/其他/附加/其它 [的] 限制/性质/约束/约定/条件|may/might|no additional/further/other/extra", "可能", "sign"),
    Phrase("allowance", "不可能/只可能/仅可能/可能的/尽可能|可能 为/是 <choices>", "不可能"),
    Phrase("layout_word", "(<zh_number>|每/该/这/此/本/各/首/末/换/空/若干/多/几/同) 行|格式/输入/读入/接下来/然后/之后/随后/首先/跟着/形如/形式/空格/结束/组数据|<zh_count> [<zh_adjectives>] <zh_noun>", "格式", "sign"),
    # With one of these, the layout may differ from that of the samples.
    Phrase("varying_layout", "若/如果/当/否则/结束/结尾/终止/若干/一些/可能/或/除/特别/额外/还会/不定/要么/之一/一种/形如/形式/多组/多行/数行/多个/直到/eof/每对|<quoted>", "如果", "sign"),
    # In a sentence on the layout, these claim nothing that the samples do not check.
    Phrase("word_of_layout", "每/各 [<zh_number>] 行/组/个/列/次|每 [一] 个 字符 表示/代表|有且只有/有且仅有/之间有/之间用/之间存在/字符序列|(无/没有/不含) 空格|包含/包括/含有/分别/开头/单位为/字符串/编号/标号/下标|输入/读入/给出/给定 的/中|输入 包含/文件中|[正] 整数|整数 组成/构成|每 [一] <zh_measure_word>|<zh_one> 个 字符|个字符|行 [数据] 组成/构成", "每行"),
    Phrase("zh_measure_word", "座/本/轮/局/条/只/头/张/件/位/名/块/种 !<zh_limit_word>", "座"),
    Phrase("zh_limit_word", "[<~zh_all_or_pause>] (都/均/只/恰/至/最/不)", "山都"),
    Phrase("zh_all_or_pause", "都/均/只/恰/至/最/不|<zh_pause>", "都"),
    # A clause of these words alone can only point to other text, or say how the input is divided.
    Phrase("plain_word", "的/了/来/中/内/个/也/再/将/会/并/与/和/及/于/对/在/由/为/是/有/共/各/每/该/其/此/组/行/见/请/一共/总共/依次/分别/包含/包括/含有/组成/给出/给定/读入/采用/描述/具体/详细/详情/详见/参见/参考/解释/说明/信息/内容/含义/格式/形式/如下/以下/下面/如上/上述/所述/所示/题目/题面/本题/程序/文件/标准/输入/输出格式/数据/测试/测试集/分为/评测/测试点/子任务/用例/样例/范围/规模/约束/约定/限制/条件/特点/性质/询问/操作/事件/之间/彼此/相互/独立/接下来/然后/首先/先|'「'|'」'|'【'|'】'|'“'|'”'", "如下", "sign"),
    Phrase("plain_word", "多/一/两/三/四 组/行/部分|每一/单个", "多组", "sign"),
]
# fmt: on

PHRASES = [*_SCOPES, *_REMARKS, *_SIGNS]
