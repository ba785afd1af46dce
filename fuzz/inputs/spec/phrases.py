"""The wording of English and Chinese statements. A new phrase is one more pattern here."""

import re
import string
from collections.abc import Callable

from fuzz.inputs.spec.normalize import unprotected

ALL_TESTS = (
    r"对于? ?(?:100 ?% ?|所有|全部|每组)的?(?:测试)?(?:数据|测试点|评测用例)[,: ]*"
    r"|(?i:for (?:all|each|every|100 ?% of) (?:the )?(?:test(?: ?case|s| ?cases| data)?|data)[,:] ?)"
)
SOME_TESTS = (
    r"对于? ?(?:前|另外?)? ?\d\d? ?% ?的|(?i:for (?:another )?\d\d? ?% of|subtask ?#?\d)"
    r"|子任务 ?\d|对于? ?测试点 ?\d"
)
"""ALL_TESTS and SOME_TESTS say which of a problem's tests the words after them are about."""

OPENING = "|".join(
    (
        r"it is guaranteed that |here, |also, |additionally, |note that |and |in addition, ",
        ALL_TESTS,
        r"(?:输入|数据)?保证[,: ]*|满足[,: ]*|均?有[,: ]+|有(?=[\d -])|其中[,: ]*|并?且 ?",
        r"【?数据(?:范围|规模与约定)】?[: ]*|constraints ?: ?",
    )
)
"""Words before a statement that add nothing."""

NOTHING_NEW = "|".join(
    (
        r"(?:all|every) (?:the )?(?:input |given )?(?:values?|numbers?|inputs?)"
        r"(?: (?:given )?(?:in|as|from) (?:the )?input)? (?:are|is an) integers?",
        r"(?:所有的?)?输入(?:的|中的?)?(?:所有|全部)?(?:数据?字?|数?值)?(?:均|都|皆|全部?)?[为是]整数",
        r"所有(?:数据?字?|数?值)(?:均|都)?[为是]整数",
        r"入力(?:される|で与えられる)?(?:値|数値)?は(?:全て|すべて)整数(?:である|です)?",
        r"(?:图中?)?可能(?:会?有|存在|包?含有?)(?:重边|自环|[和与及或])+|自环|重边|不保证图?是?连通的?",
        r"the graph (?:may (?:have|contain) [\w -]*(?:loops|edges)|is not necessarily connected)",
        r"each test (?:contains|consists of) (?:multiple|several) test cases",
        r"the descriptions? of (?:the )?test cases follows?",
    )
)
"""Sentences that add no rule: names are integers anyway, and what no line forbids is allowed."""

PROSE = r"(?i)(?:the|each|then|next|in)\b[^()]*\blines?\b[^()]*\b(?:contains?|consists? of)\b.*"
"""A sentence of a Codeforces statement, which has its constraints in brackets."""
PROMISES = (
    r"(?i)\b(?:distinct|different|unique|permutation|tree|connected|simple|sorted|\w*creasing"
    r"|\w*scending|even|odd|prime|real|positive|guaranteed|string|binary|such that)\b"
)
"""Words with which such a sentence says more than its brackets do."""

HEADINGS = (
    r"(?i)[【*]*(?:constraints?|input(?: format)?|输入格式|输入|数据范围|数据规模与约定|说明/提示|制約|入力)"
    r"[】*:\s]*|(?:the |each )?(?:input|(?:test )?case|query) is (?:given )?in .*formats?:?"
    r"|(?:the )?input is given .* format:?"
)

ALPHABETS = {
    r"(?:upper ?-?case (?:and|or) lower ?-?case|lower ?-?case (?:and|or) upper ?-?case)"
    r"(?: (?:English|Latin))?(?: letters?)?|大小写(?:英文)?字母": string.ascii_letters,
    r"lower ?-?case(?: (?:English|Latin))?(?: letters?)?|小写(?:英文|拉丁)?字母": string.ascii_lowercase,
    r"upper ?-?case(?: (?:English|Latin))?(?: letters?)?|大写(?:英文|拉丁)?字母": string.ascii_uppercase,
    r"(?:decimal )?digits?|数字": string.digits,
}

# Each word that may describe a graph, with the properties that it demands.
GRAPH_WORDS = {
    **{word: word for word in ("simple", "connected", "directed", "acyclic")},
    **dict.fromkeys(("graph", "undirected", "weighted", "unweighted"), ""),
    "tree": "connected acyclic tree",
    "forest": "acyclic",
    "loopless": "loopless",
    "dag": "directed acyclic",
    "DAG": "directed acyclic",
}

_SUBSCRIPT = r"_(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\w+)"
_ALL_CASES = r"(?:over|across|in|for) (?:all |the )+(?:the )?(?:test ?)?cases(?: in (?:a|each) (?:single )?(?:input|file))?"
_ARGUMENT = r"([^<>=,]+?)"
_END_OF_SUM = r"(?= ?(?:[<>=!,]|[-+] ?sum|is |and |$))"

REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Chinese
    (r"(?:给[定出]的|输入的|该|此)?(?:无向)?图(?:是|为)?(?:无向)?连通的?图?", "graph is connected"),
    (r"(?:给[定出]的|输入的)?(?:图|边|数据)?(?:是|为|构成|形成)一棵树", "graph is a tree"),
    (r"(?:图中?)?(?:没有|不存在|无|不含)(?:重边[和与及或,] ?无?自环|自环[和与及或,] ?无?重边)", "graph is simple"),
    (r"(?:图中?)?(?:没有|不存在|无|不含)自环$", "graph is loopless"),
    (r"所有(?:测试)?(?:数据|用例)中?的? ?(\S+) ?(?:的总和|之和|的和)", r"sumall(\1)"),
    (r" ?均?在 ?int ?范围内", " is between -2^31 and 2^31 - 1"),
    (r" ?均?在 ?long long ?范围内", " is between -2^63 and 2^63 - 1"),
    (r"(?:所有的?|每个|字符串)", ""),
    (r" ?(?:互不相同|两两不同|各不相同|互不相等|两两不相等)", " is distinct"),
    (r" ?(?:是|为|构成)(?:一个)? ?(.+?) ?(?:到|~|至) ?(.+?) ?的(?:一个)?排列", r" is a permutation of \1 to \2"),
    (r" ?(?:是|为|构成)(?:一个)?排列", " is a permutation"),
    (r" ?(?:是|为)(?:一个)?长度为 ?(.+?) ?的$", r" is a string length \1"),
    (r" ?(?:是|为)(?:一个)?长度为 ?(.+?) ?的 ?(.+?) ?串?$", r" is a string length \1 over \2"),
    (r" ?中?均?(?:[仅只]?由(.+?)(?:组成|构成)|[仅只](?:包含|含有?)(.+))", r" is a string over \1\2"),
    (r"(\S+) ?的长度", r"|\1|"),
    (r"(\S+) ?(?:的总和|之和|的和)", r"sum of \1"),
    (r" ?不(?:超过|大于) ?", " <= "),
    (r" ?不(?:小于|少于) ?", " >= "),
    (r" ?(?:均|都)?[为是]正整数", " is a positive integer"),
    (r" ?(?:均|都)?[为是]非负整数", " is a non-negative integer"),
    (r" ?(?:均|都)?[为是]整数|は整数(?:である)?", " is an integer"),
    (r" ?[为是]偶数", " is even"),
    (r" ?[为是]奇数", " is odd"),
    (r" ?[为是][质素]数", " is prime"),
    (r" ?[为是] ?(.+?) ?的倍数", r" is a multiple of \1"),
    (r" ?(?:严格)(?:单调)?递增", " is strictly increasing"),
    (r" ?(?:单调)?不[降减]", " is non-decreasing"),
    (r" ?(?:最多|至多)有? ?(\d+) ?位小数", r" has at most \1 decimals"),
    (r" ?[为是](.+)或(.+)", r" is \1 or \2"),
    (r" ?或者? ?", " or "),
    (r"(?<=[\w}|]) ?[和与] ?(?=[\w|].* is )", ", "),
    # English
    (r"^(?:[Tt]he )?(?:given |input )?graph (?:given )?(?=is|has|does|contains)", "graph "),
    (r"^(?:[Tt]he )?(?:given )?edges (?:form|make)s? ", "graph is "),
    (
        r"^(?:graph (?:has|contains|does not (?:have|contain))|[Tt]here are) (?:no )?"
        r"(?:(?:self-)?loops (?:or|and(?: no)?) multi(?:ple |-)edges|"
        r"multi(?:ple |-)edges (?:or|and(?: no)?) (?:self-)?loops)(?: in the graph)?",
        "graph is simple",
    ),
    (r"^(?:graph (?:has|contains)|[Tt]here are) no (?:self-)?loops(?: in the graph)?$", "graph is loopless"),
    (r"^(\S+) and (\S+) have the same length$", r"|\1| = |\2|"),
    (r"\bdigits (?:from|between) (\S+) (?:to|and|through) (\S+)", lambda found: unprotected(f"{found[1]}-{found[2]}")),
    (r"^(?:[Ee]ach|[Aa]ll|[Ee]very|[Bb]oth)(?: (?:the )?(?:elements?|values?))?(?: (?:of|in))? ", ""),
    (r"^(?:[Tt]he )?(?:elements|values|pairs|points|sequence|array|strings?) (?:of |in )?", ""),
    (r"(?<=[\w})|]) (?:are|forms?)(?: each| both| all)? ", " is "),
    (r"(?:[Tt]he )?(?:total length|sum of (?:the )?lengths) of (?:all )?(\S+)", r"sum of |\1|"),
    (r"(?:[Tt]he )?lengths? of (?:the string |each )?(\S+)(?= is| does)", r"|\1|"),
    (r" (?:does not|doesn't|do not|will not|won't) exceed ", " <= "),
    (r"(?<!string)(?<!that) (?:consists?(?: only)? (?:of|in)(?: only)?|contains? only|only contains?) ", " is a string over "),
    (r",? (?:(?:consisting|composed|made up|that consists)(?: only)? of(?: only)?|containing only) ", " over "),
    (r",? and (?=[^ ]+ is )", ", "),
    (r",? (?:and )?(?:of|with(?: a)?|whose) lengths?(?: of| is)? ", " length "),
    (r" is (?:an? )?(\w+ (?:English )?letter|digit)s?$", r" is a string length 1 over \1"),
    (r" is (?:an? )?binary (strings?)(.*)", r" is a \1\2 over 0 1"),
    (r" (?:has|have|is given with) (?:exactly )?(at most )?(\d+) (?:decimals?(?: places?)?|digits after the decimal point)", r" is given \1\2 decimals"),
    (r"(?<! is) in ?(?=[{\[])", " is in "),
    # Totals
    (rf"\b(\w+)_\{{?(\d)\}}?(?: ?\+ ?\1{_SUBSCRIPT})* ?\+ ?\.\.\. ?\+ ?\1_(\{{.*?\}}|\w+)", r"sigma(z', \2, \3, \1_z')"),
    (rf"\|(\w+)_\{{?(\d)\}}?\|(?: ?\+ ?\|\1{_SUBSCRIPT}\|)* ?\+ ?\.\.\. ?\+ ?\|\1_(\{{.*?\}}|\w+)\|", r"sigma(z', \2, \3, |\1_z'|)"),
    (rf"\bsum ?_\{{(\w) ?= ?([^{{}}]+)\}} ?\^ ?(\{{[^{{}}]*\}}|\w) ?{_ARGUMENT}{_END_OF_SUM}", r"sigma(\1, \2, \3, \4)"),
    (rf"(?:[Tt]he )?\b[Ss]um of (\S+) and the sum of (\S+) {_ALL_CASES}(?: each| both)?", r"sumall(\1), sumall(\2)"),
    (rf"(?:[Tt]he )?\b[Ss]um of (?:all )?{_ARGUMENT},? {_ALL_CASES}", r"sumall(\1)"),
    (rf"(?:[Tt]he )?\b[Ss]um of (?:all )?{_ARGUMENT}( ?[<>=].*?),? {_ALL_CASES}$", r"sumall(\1)\2"),
    (rf"(?:[Tt]he )?\b(?:[Ss]um of (?:all )?|sum(?:_\{{?[ij]\}}?)? ?(?![(a]ll\(|\()){_ARGUMENT}{_END_OF_SUM}", r"sum(\1)"),
]  # fmt: skip
"""These are applied in order, so each may leave a sentence for a later one to rewrite."""
