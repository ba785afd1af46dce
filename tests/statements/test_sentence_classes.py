"""Classes of sentences that are read whole, each beside a like sentence that must stay unread."""

import pytest

from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

N = r"第一行一个整数 $n$。"
SMALL_N = r"$1 \le n \le 9$。"
HEIGHTS = N + r"第二行 $n$ 个整数，表示灯的高度。"
PAIRS = N + r"接下来 $n$ 行，每行两个整数，表示一盏灯。"
ROADS = r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$，表示一条索道。"
ROAD_BOUNDS = r"$2 \le n, m \le 9$，$1 \le u, v \le n$。"
ROAD_SAMPLE = "3 2\n1 2\n2 3\n"
GRID = r"第一行两个整数 $n, m$。接下来 $n$ 行，每行 $m$ 个字符。"
GRID_BOUNDS = r"$1 \le n, m \le 9$。"
QUERIES = r"第一行两个整数 $n, q$。接下来 $q$ 行，每行一个操作。"
KINDS = "- `1 x`：点亮一盏灯。\n- `2 l r`：数一数亮着的灯。"
QUERY_BOUNDS = r"$1 \le n, q \le 9$，$1 \le l \le r \le n$。"
QUERY_SAMPLE = "5 2\n1 2\n2 1 3\n"
CASES = r"输入包含多组数据，以文件结束为止。每组数据一行，一个整数 $n$。"

# The story, the input's section, the hints, a sample, another legal input, and an illegal one.
READ = {
    "a range by another name": (r"第 $i$ 盏灯高 $h_i$（$2 \le h_i \le 70$）。", HEIGHTS, SMALL_N, "2\n4 6\n", "1\n70\n", "1\n1\n"),
    "ranges that fit in one order": (r"灯有亮度 $b_i$（$50 \le b_i \le 70$）和档位 $d_i$（$1 \le d_i \le 5$）。", PAIRS, SMALL_N, "1\n4 60\n", "1\n5 70\n", "1\n60 4\n"),
    "a range in the story's words": (r"灯的高度用一个不超过 $70$ 的正整数表示。", HEIGHTS, SMALL_N, "2\n4 6\n", "1\n70\n", "1\n71\n"),
    "a range in the value's own sentence": ("", N + r"第二行 $n$ 个整数（每个都不超过 $70$）。", SMALL_N, "2\n4 6\n", "1\n70\n", "1\n71\n"),
    "a sorted array in the story": (r"给定一个单调不降的序列 $a$。", ARRAY, BOUNDS, "3\n4 6 7\n", "2\n5 5\n", "2\n5 4\n"),
    "things that differ": ("", ARRAY, BOUNDS + "保证各盏灯笼的亮度不同。", "2\n4 6\n", "2\n50 0\n", "2\n5 5\n"),
    "things with no second link": ("", ROADS, ROAD_BOUNDS + "保证灯塔两两之间不会有多条索道连接。", ROAD_SAMPLE, "3 2\n1 3\n2 3\n", "3 2\n1 2\n2 1\n"),
    "things that are all linked": ("", ROADS, ROAD_BOUNDS + "保证所有灯塔通过索道直接或间接相连。", ROAD_SAMPLE, "3 2\n1 3\n2 3\n", "4 2\n1 2\n3 4\n"),
    "a graph with no cycle": ("", ROADS, ROAD_BOUNDS + "保证给出的是一张有向无环图。", ROAD_SAMPLE, "3 2\n1 3\n2 3\n", "3 3\n1 2\n2 3\n3 1\n"),
    "a power": ("", N, r"$1 \le n \le 99$，保证 $n$ 是 $3$ 的幂。", "9\n", "81\n", "6\n"),
    "a divisor": ("", N, r"$1 \le n \le 99$，$3 \mid n$。", "9\n", "6\n", "7\n"),
    "a prime": ("", N, r"$1 \le n \le 99$，$n \in \mathbb{P}$。", "7\n", "97\n", "9\n"),
    "a number with a gap": ("", N, r"$1 \le n \le 10, 0000$。", "7\n", "100000\n", "100001\n"),
    "a number in words": ("", N, r"$n$ 不超过 $2$ 万。", "7\n", "20000\n", "20001\n"),
    "the number of cases": ("", CASES, SMALL_N + "每个测试点不超过 $3$ 组数据。", "1\n2\n", "1\n2\n3\n", "1\n2\n3\n4\n"),
    "two sums": ("", r"第一行一个整数 $T$，表示数据组数。每组数据一行两个整数 $n, m$。", r"$1 \le T, n, m \le 9$。保证 $n$ 之和与 $m$ 之和均不超过 $9$。", "1\n2 3\n", "2\n4 4\n5 5\n", "2\n5 1\n5 1\n"),
    "a bound for one kind of query": (KINDS, QUERIES, QUERY_BOUNDS + r"对于修改操作，$2 \le x \le n$。", QUERY_SAMPLE, "5 1\n1 5\n", "5 1\n1 1\n"),
    "a kind that must occur": (KINDS, QUERIES, QUERY_BOUNDS + r"$1 \le x \le n$。保证至少有一次操作 $2$。", QUERY_SAMPLE, "5 1\n2 1 5\n", "5 1\n1 1\n"),
    "a cell that must occur": ("", GRID + "`W` 表示白色，`B` 表示黑色。", GRID_BOUNDS + "保证至少有一个黑色格子。", "1 2\nWB\n", "1 1\nB\n", "1 1\nW\n"),
    "a meaning before a bound": ("", N, r"灯笼的数量 $2 \le n \le 9$。", "7\n", "9\n", "1\n"),
    "a share of the tests": ("", ARRAY, r"对于 $20\%-30\%$ 的数据，$n \le 2$。" + "\n\n" + BOUNDS, "2\n4 6\n", "3\n1 2 3\n", "1\n51\n"),
    "points for a subtask": ("", N, r"第一个子任务共 $40$ 分，满足 $1 \le n \le 9$。" + "\n\n" + r"第二个子任务共 $60$ 分，满足 $1 \le n \le 70$。", "7\n", "70\n", "71\n"),
    "no blank lines": ("", ARRAY + "行末没有多余的空格。", BOUNDS, "2\n4 6\n", "1\n50\n", "1\n51\n"),
    "forms after a few words": ("第一种操作的写法是 `1 x`，表示点灯。\n\n第二种操作的写法是 `2 l r`，表示数灯。", QUERIES, QUERY_BOUNDS + r"$1 \le x \le n$。", QUERY_SAMPLE, "5 1\n1 5\n", "5 1\n1 6\n"),
    "kinds before other rows": (KINDS, r"第一行三个整数 $n, q, k$。接下来 $q$ 行，每行一个操作。接下来 $k$ 行，每行一个整数 $t$。", QUERY_BOUNDS + r"$1 \le k, t, x \le n$。", "5 2 1\n1 2\n2 1 3\n4\n", "5 1 1\n1 5\n5\n", "5 1 1\n5\n1 5\n"),
    "a count that no sentence gives": ("", N + r"接下来 $q$ 行，每行两个整数 $l, r$。", QUERY_BOUNDS, "5\n2\n1 2\n3 4\n", "5\n1\n1 5\n", "5\n1 5\n"),
    "a list down a column": ("", ARRAY, BOUNDS, "2\n4\n6\n", "3\n1\n2\n50\n", "2\n1\n51\n"),
    "a list along a line": ("", N + r"接下来 $n$ 行，每行一个整数 $a_i$。", BOUNDS, "2\n4 6\n", "3\n1 2 50\n", "2\n1 51\n"),
    "a string that is written out": ("", N + r"第二行一个字符串 $s_1s_2\ldots s_n$，仅由 `L` 和 `R` 组成。", SMALL_N, "2\nLR\n", "3\nRRR\n", "3\nRR\n"),
    "an English range": ("", "The first line contains $N$. The next line contains $N$ integers, each in the range $2 \\ldots 70$.", SMALL_N, "2\n4 6\n", "1\n70\n", "1\n1\n"),
    "an English explanation": ("", "The first line contains $N$.", SMALL_N.replace("。", ".") + "\n\nThe best score is 12.", "7\n", "9\n", "10\n"),
}  # fmt: skip

# The story, the input's section, the hints, a sample, and words of the sentence that stays unread.
UNREAD = {
    "ranges that fit in either order": (r"灯有亮度 $b_i$（$1 \le b_i \le 70$）和档位 $d_i$（$1 \le d_i \le 5$）。", PAIRS, SMALL_N, "1\n4 3\n", "亮度"),
    "fewer ranges than values": (r"第 $i$ 盏灯高 $h_i$（$2 \le h_i \le 70$）。", PAIRS, SMALL_N, "1\n4 6\n", "灯高"),
    "a range that the sample breaks": (r"第 $i$ 盏灯高 $h_i$（$2 \le h_i \le 5$）。", HEIGHTS, SMALL_N, "2\n4 6\n", "灯高"),
    "a range with a further rule": (r"灯亮在 $l_i$ 到 $r_i$（$1 \le l_i < r_i \le 70$）。", PAIRS, SMALL_N, "1\n4 6\n", "灯亮"),
    "only neighbours differ": ("", ARRAY, BOUNDS + "保证各盏相邻灯笼的亮度不同。", "2\n4 6\n", "相邻"),
    "links that remain after a change": ("", ROADS, ROAD_BOUNDS + "保证拆除后所有灯塔通过索道直接或间接相连。", ROAD_SAMPLE, "拆除"),
    "a power of an unknown number": ("", N, r"$1 \le n \le 99$，保证 $n$ 是某个质数的幂。", "9\n", "质数"),
    "a bound for one of two kinds with the name": ("- `1 x`：点灯。\n- `2 x y`：换灯。", QUERIES, r"$1 \le n, q, y \le 9$。对于修改操作，$2 \le x \le n$。", "5 2\n1 2\n2 2 3\n", "修改"),
    "a rule among an operation's words": ("- `1 x`：点灯，如果它亮着就跳过，保证它没有坏。\n- `2 l r`：数灯。", QUERIES, QUERY_BOUNDS + r"$1 \le x \le n$。", QUERY_SAMPLE, "没有坏"),
    "an amount's bound on a position": ("- `1 x`：查询序列第 $x$ 个数。\n- `2 l r x`：把一段改成 $x$。", QUERIES, QUERY_BOUNDS + r"$1 \le x \le 10^9$。", "5 2\n1 2\n2 1 3 4\n", "10^9"),
    "a condition before a bound": ("", N, r"$1 \le n \le 99$。如果下雨 $2 \le n \le 9$。", "7\n", "下雨"),
    "a value with no other choice": ("", ARRAY + r"如果灯是坏的，则第 $i$ 个数为 $0$。", BOUNDS, "2\n4 6\n", "坏的"),
    "a definition with a bound": ("", ARRAY, BOUNDS + r"记 $k$ 表示颜色的种数，它不超过 $3$。", "2\n4 6\n", "颜色"),
    "a name that was missed": ("", "* Line 1: Two space-separated integers: N and Top", r"$1 \le N \le 9$.", "2 3\n", "Top"),
}  # fmt: skip


@pytest.mark.parametrize("name", READ)
def test_a_sentence_is_read_and_kept(name):
    story, layout, hints, sample, legal, illegal = READ[name]
    source = source_of(layout, hints, sample, story or "小鹿在布置灯会。")
    assert source.can_hunt
    assert unread_sentences(source) == []
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize("name", UNREAD)
def test_a_like_sentence_stays_unread(name):
    story, layout, hints, sample, words = UNREAD[name]
    source = source_of(layout, hints, sample, story or "小鹿在布置灯会。")
    assert source.can_hunt
    assert any(words in sentence for sentence in source.unread)


def test_a_denied_promise_after_a_description_is_no_rule():
    source = source_of(ROADS.replace("索道。", "索道，不保证无重边。"), ROAD_BOUNDS, ROAD_SAMPLE)
    assert accepts(source, "2 2\n1 2\n1 2\n")


def test_a_line_with_unsaid_values_may_hold_an_array():
    source = source_of(N + "第二行是灯的高度。", BOUNDS, "3\n4 6 5\n")
    assert accepts(source, "2\n50 1\n")
    assert not accepts(source, "2\n1\n")


def test_a_string_that_equals_another_is_as_long():
    bounds = r"$1 \le |s|, |t| \le 6$，$s = u$ 或 $t = u$。"
    source = source_of(r"一行三个小写字母串 $s, t, u$。", bounds, "ab c c\n")
    assert unread_sentences(source) == []
    assert accepts(source, "abcdef c abcdef\n")
