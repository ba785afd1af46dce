"""Rules that only a story gives, and guesses that must not be made as they would hide bugs."""

import pytest

from fuzz.inputs.statements.spec_source import spec_source
from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

N = r"第一行一个整数 $n$。"
SMALL_N = r"$1 \le n \le 9$。"
ITEMS = (ARRAY, BOUNDS, "2\n4 6\n")
HEIGHTS = (N + r"第二行 $n$ 个整数 $a_i$，表示每盏灯的高度。", BOUNDS, "2\n4 6\n")
PAIR = (r"一行两个整数 $a, b$。", r"$1 \le a, b \le 99$。", "3 8\n")
ROADS = (
    r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$，表示一条道路。",
    r"$2 \le n \le 9$，$1 \le m \le 20$，$1 \le u, v \le n$。",
    "3 2\n1 2\n2 3\n",
)
APART = "4 3\n1 2\n2 3\n1 3\n"
TEXT = (N + r"第二行一个长度为 $n$ 的字符串 $s$。", SMALL_N, "2\nRR\n")
UPPERCASE = (N + r"第二行一个长度为 $n$ 的大写字母字符串 $s$。", SMALL_N, "2\nRR\n")
UNBOUNDED = (
    r"第一行两个整数 $n, m$。第二行 $n$ 个整数，表示每盏灯的高度。",
    r"$1 \le n, m \le 9$。",
    "3 3\n2 3 3\n",
)
CORNERS = (
    N + r"接下来 $n$ 行，每行四个整数 $x_1, y_1, x_2, y_2$。",
    SMALL_N + r"$1 \le x_1, y_1, x_2, y_2 \le 9$。",
    "1\n1 5 3 2\n",
)

# The story, the rest of the statement, a legal input, and an illegal one.
KEPT = [
    (r"灯的高度依次是 $a_i$，且 $a_i \ge a_{i-1}$。", ITEMS, "2\n4 4\n", "2\n4 3\n"),
    (r"小鹿挂起 $n$ 盏灯，其中 $2 \le n \le 9$。", ITEMS, "2\n4 4\n", "1\n4\n"),
    (r"给定一个无重复元素的序列 $a$。", ITEMS, "2\n4 5\n", "2\n4 4\n"),
    ("All the heights are different.", ITEMS, "2\n4 5\n", "2\n4 4\n"),
    ("这些灯的高度两两不同。", HEIGHTS, "2\n4 5\n", "2\n4 4\n"),
    (r"小鹿买了 $n$ 种不同高度的灯。", HEIGHTS, "2\n4 5\n", "2\n4 4\n"),
    ("每盏灯都有不同的高度。", HEIGHTS, "2\n4 5\n", "2\n4 4\n"),
    (r"计算 $\sum_{k=a}^{b} k^2$。", PAIR, "3 3\n", "4 3\n"),
    (r"计算 $g(a)+g(a+1)+\dots+g(b)$。", PAIR, "3 3\n", "4 3\n"),
    ("求从第一个村子到最后一个的最短时间。", ROADS, "2 1\n2 1\n", APART),
    ("这些道路连接了所有村子。", ROADS, "2 1\n2 1\n", APART),
    ("每两个村子最多用一条路连接。", ROADS, "2 1\n2 1\n", "2 2\n1 2\n2 1\n"),
    ("灯串由 `R`、`G` 和 `?` 组成。", TEXT, "3\nRG?\n", "1\nB\n"),
    (r"灯串的字符集为 $\texttt{RGB}$。", TEXT, "3\nRGB\n", "1\nY\n"),
    ("灯有三种：\n\n- R：红灯；\n- G：绿灯；\n- B：蓝灯。", TEXT, "3\nRGB\n", "1\nY\n"),
    ("灯串仅包含 `R` 和 `G`。", UPPERCASE, "2\nRG\n", "1\nB\n"),
    (r"给定一排灯，满足：" + "\n\n" + r"- $a_i \le a_{i+1}$；", ITEMS, "2\n4 4\n", "2\n4 3\n"),
    ("地图是一张有向无环图，可以出发，一个点能去当且仅当它亮着。", ROADS, APART, "2 2\n1 2\n2 1\n"),
    (r"灯的高度都在 $1$ 到 $m$ 之间。", UNBOUNDED, "1 7\n7\n", "2 1\n1 2\n"),
    ("每块布的左上角是 $(x_1, y_1)$。", CORNERS, "1\n1 2 2 1\n", "1\n1 1 2 2\n"),
]


@pytest.mark.parametrize(("story", "rest", "legal", "illegal"), KEPT)
def test_a_rule_of_the_story_is_assumed(story, rest, legal, illegal):
    source = source_of(*rest, story)
    assert source.assumed
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize(
    ("story", "rest", "legal"),
    [
        ("给村子涂色，有道路相连的要涂两种颜色。", ROADS, APART),
        ("求最短时间，无法到达则回答零。", ROADS, APART),
        ("这些灯可能有不同的高度。", HEIGHTS, "2\n4 4\n"),
        (r"古人提出，对于 $n > 1$，总有别的挂法。", ITEMS, "1\n4\n"),
        (r"有两串由小写字母组成的灯 $R, s$。", UPPERCASE, "1\nB\n"),
        (r"这里有 $a_1 + a_2 = 4 + 6 = 10$。", ITEMS, "2\n1 1\n"),
    ],
)
def test_a_story_that_promises_nothing_narrows_nothing(story, rest, legal):
    assert accepts(source_of(*rest, story), legal)


@pytest.mark.parametrize(
    "story",
    [
        "注：不存在灯全部熄灭的情况。",
        "每种颜色至少有一盏灯。",
        r"墙上挂着 $n$ 个单调不减的数。",
        "亮着的灯将不会多于五盏。",
        "小鹿总能沿着灯串到达大门。",
        "这个数列严格递增。",
        "这些灯的高度是两两互质的。",
        r"给定两个互质的正整数 $a, b$。",
        r"已知 $\gcd(a, n) = 1$。",
        "挂灯的地方都不是起点。",
        "The lamps hang at some places, none of which is the gate.",
        "The brightest lamp is unique in all the test data.",
        "Lamp i has the height a_i (1 <= a_i <= height of the wall).",
    ],
)
def test_a_promise_that_no_rule_keeps_is_quoted(story):
    assert story in source_of(*ITEMS, story).unread


@pytest.mark.parametrize(
    "subtask",
    [
        r"对于 $40\%$ 的数据，$n \le 5$，且 $a_i$ 互不相同。",
        "特殊性质 B：保证所有 $a_i$ 互不相同。",
        "| 子任务 | 性质 |\n|---|---|\n| 1 | 保证所有 $a_i$ 互不相同 |\n| 2 | 无 |",
    ],
)
def test_what_a_subtask_promises_is_no_rule(subtask):
    assert accepts(source_of(ARRAY, f"{BOUNDS}\n\n{subtask}", "2\n4 6\n"), "2\n4 4\n")


def test_an_alphabet_of_one_letter_is_not_trusted():
    assert unread_sentences(
        source_of(N + r"第二行一个长度为 $n$ 的字符串 $s$。", SMALL_N, "2\naa\n")
    )


def test_a_parent_may_have_a_higher_number_than_its_child():
    layout = N + r"第二行 $n-1$ 个整数 $p_i$，依次表示第二个起每个结点的父亲。"
    source = source_of(layout, SMALL_N + r"$1 \le p_i \le n$。", "3\n1 2\n")
    assert accepts(source, "3\n3 1\n")
    assert not accepts(source, "3\n3 2\n")


def test_a_bound_on_a_parent_by_its_childs_number_is_not_dropped():
    parents = r"第二行 $n-1$ 个整数，第 $i$ 个是 $i+1$ 号结点的父亲 $j$，保证 $j<i+1$。"
    assert parents in source_of(N + parents, SMALL_N, "3\n1 2\n", "给定一棵树。").unread


def test_a_numbers_length_is_not_silently_taken_for_its_size():
    hint = r"$1 \le b < \operatorname{len}(a) \le 50$。"
    assert hint in source_of(PAIR[0], hint, "90210 3\n").unread


@pytest.mark.parametrize(
    "story", ["相邻的灯可能不互质。", "答案写成 $p/q$，其中 $p$ 与 $q$ 互质。"]
)
def test_not_every_mention_of_coprime_numbers_is_a_promise(story):
    assert not source_of(*ITEMS, story).unread


@pytest.mark.parametrize("ends", ["", " between $u$ and $v$", " from town $u$ to town $v$"])
def test_the_length_of_a_road_is_not_that_of_a_string(ends):
    source = spec_source(
        "## Input\n\nThe first line contains $n$ and $m$ ($2 \\le n, m \\le 9$).\n\n"
        "Each of the next $m$ lines contains $u$, $v$ and $w$ ($1 \\le u, v, w \\le n$), "
        f"denoting a road of length $w${ends}.\n\n## Output\n\nPrint one integer.\n"
    )
    assert not source.unread and accepts(source, "3 2\n1 2 3\n3 2 1\n")


def test_a_permutation_with_missing_items_is_quoted():
    story = "The deer has a permutation, of which some numbers are lost."
    text = rf"""{story}
## Input
The first line contains $n$ ($1 \le n \le 9$).
The second line contains $n$ integers $p_1, \ldots, p_n$ ($0 \le p_i \le n$).
## Output
Print the lost sum.
## Examples
### Input
```
3
0 2 0
```
### Output
```
4
```
"""
    assert spec_source(text).unread == [story]


def test_a_directed_graph_with_no_cycle_need_not_be_a_forest():
    source = spec_source(
        "The map of the slopes is directed.\n\n## Input\n\n"
        "The first line contains two integers $n$ and $m$ ($2 \\le n, m \\le 9$).\n\n"
        "Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \\le u, v \\le n$).\n\n"
        "It is guaranteed that the graph is acyclic.\n\n## Output\n\nPrint one integer.\n"
    )
    assert accepts(source, "3 3\n1 2\n2 3\n1 3\n")
    assert not accepts(source, "2 2\n1 2\n2 1\n")


def subtasks(*rows):
    return "\n\n| 子任务 | $n \\le$ | $k \\le$ |\n|---|---|---|\n" + "\n".join(rows)


N_AND_K = r"一行两个整数 $n, k$。"
CELLS = (
    r"第一行三个整数 $n, m, q$，表示有 $n$ 行 $m$ 列。"
    r"接下来 $q$ 行，每行两个整数 $x, y$，表示第 $x$ 行第 $y$ 列。"
)
SWAPS = (
    r"第一行两个整数 $n, q$。第二行 $n$ 个整数 $a_i$。接下来 $q$ 行，每行一个操作。"
    "\n\n- `1 a b` 表示交换第 $a$ 个整数和第 $b$ 个整数。\n- `2 x` 表示询问 $a_x$。"
)
SWAP = "2 2\n7 9\n1 1 2\n2 1"
RANKS = r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$，表示 $u$ 强于 $v$。"
SETS = N + r"接下来 $n$ 行，每行先是一个整数 $k_i$，然后是 $k_i$ 个整数 $a_{i,j}$。"
SET = "2\n2 1 2\n1 1"
CODES = r"一行两个整数 $t, w$。$t=1$ 表示开灯，$t=2$ 表示关灯。"


# The input's section, the hints, a sample, a legal input, and an illegal one.
@pytest.mark.parametrize(
    ("layout", "hints", "sample", "legal", "illegal"),
    [
        (N_AND_K, r"$1 \le k \le n$。" + subtasks("|1|9|3|", "|2|90|5|"), "4 2", "90 5", "90 6"),
        (N_AND_K, r"$n, k \ge 1$。" + subtasks("|1|9|70|", "|2|90|5|"), "4 2", "9 70", "10 6"),
        (CELLS, r"$1 \le n, m, q \le 9$。", "3 3 1\n1 2", "1 5 1\n1 5", "5 1 1\n1 2"),
        (CODES, r"$0 \le t, w \le 9$。", "1 4", "2 9", "0 9"),
        (TEXT[0], SMALL_N + r"$s$ 只含字符 $\texttt{0,1}$。", "2\n01", "1\n1", "1\n,"),
        (TEXT[0], SMALL_N + "$s$ 仅由 `'L','R'` 构成。", "2\nLR", "1\nR", "1\n'"),
        (SWAPS, r"$1 \le n, q \le 9$，$1 \le a_i \le 99$。", SWAP, SWAP, "1 1\n7\n1 2 1"),
        (RANKS, ROADS[1], "3 2\n1 2\n2 3", "3 1\n3 1", "2 2\n1 2\n2 1"),
        (SETS, r"$1 \le n \le 9$，$1 \le k_i, a_{i,j} \le n$。", SET, SET, "2\n2 1 1\n1 1"),
        (N, r"$n \le 10^{100000}$。", "12", "9" * 5000, "012"),
    ],
)
def test_a_bound_outside_the_usual_sentence_is_kept(layout, hints, sample, legal, illegal):
    source = source_of(layout, hints, sample + "\n")
    assert not unread_sentences(source)
    assert accepts(source, legal + "\n")
    assert not accepts(source, illegal + "\n")


def test_a_subtask_with_no_bound_on_a_value_lifts_those_of_the_others():
    hints = r"$1 \le k \le n$。" + subtasks("|1|9|3|", "|2|50|5|", "|3|90|无|")
    assert accepts(source_of(N_AND_K, hints, "4 2\n"), "90 90\n")


def test_the_number_of_a_test_is_quoted_as_it_promises_that_tests_bounds():
    layout = "第一行两个正整数 $c, n$，分别表示测试点编号和灯的盏数。"
    assert unread_sentences(source_of(layout, SMALL_N, "0 3\n")) == [layout]


def test_a_story_that_is_only_a_picture_is_not_read():
    assert unread_sentences(source_of(*ITEMS, "![](lamps.png)"))
