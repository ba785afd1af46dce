"""Rules that only a Chinese story states, and words that only look like them."""

import pytest

from tests.statements.legality import accepts
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

PAIR = ("一行两个整数 $n, m$。", r"$1 \le n, m \le 99$。", "7 6\n")
ORDERED_PAIR = (PAIR[0], r"$1 \le m \le n \le 99$。", PAIR[2])
LIMITED_PAIR = (PAIR[0], PAIR[1] + r"$n \times m \le 900$。", PAIR[2])
LAMPS = (ARRAY, BOUNDS, "2\n1 2\n")
FIVES = (ARRAY, BOUNDS, "2\n5 10\n")
ROPES = (
    "第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$。",
    r"$2 \le n, m \le 9$，$1 \le u, v \le n$。",
    "3 2\n1 2\n2 3\n",
)
WORD = (
    "第一行一个整数 $n$。第二行一个小写字母组成的字符串。",
    r"$2 \le n \le 9$。",
    "3\nab\n",
)

# The story, the rest of the statement, a legal input, and an illegal one.
ASSUMED = [
    ("小鹿希望用 $m$ 天（$m<n$）挂完所有的灯。", PAIR, "9 8\n", "8 9\n"),
    ("小鹿希望用 $m$ 天（$m<n$）挂完所有的灯。", ORDERED_PAIR, "9 8\n", "9 9\n"),
    (r"灯架是横着放的，即 $n \ge m$。", LIMITED_PAIR, "9 9\n", "8 9\n"),
    ("这两个数满足 $2(m-3)<n$。", PAIR, "9 7\n", "9 8\n"),
    (r"请数一数灯（都是红色的，$5 \le n \le 99$）。", PAIR, "5 9\n", "4 9\n"),
    ("假设 $n$ 是奇数。", PAIR, "9 9\n", "8 9\n"),
    ("请你点亮 $m$ 盏灯，其中 $m$ 为偶数。", PAIR, "9 8\n", "9 9\n"),
    (
        "灯排成一行，其中 $m$ 是 $2$ 的幂次。",
        ("一行两个整数 $n, m$。", PAIR[1], "7 4\n"),
        "9 16\n",
        "9 6\n",
    ),
    (r"灯挂在 $a_1, \ldots, a_n$ 这 $n$ 个两两不同的高度。", LAMPS, "2\n3 9\n", "2\n3 3\n"),
    ("任意两盏灯之间最多只有一根绳子。", ROPES, "3 2\n1 2\n3 1\n", "3 2\n1 2\n2 1\n"),
    ("每个字母是以下之一：`a`（红灯），`b`（绿灯）或 `c`（黄灯）。", WORD, "4\nca\n", "4\nda\n"),
    ("两人约好了一个质数 $n$ 作为暗号。", PAIR, "11 9\n", "9 9\n"),
    ("广场上挂着 $m$（$2 | m$）盏灯。", PAIR, "9 8\n", "9 9\n"),
    ("第 $i$ 盏灯的亮度为 $a_i$（一定是 $5$ 的倍数）。", FIVES, "1\n15\n", "1\n16\n"),
    ("灯都挂好了，而序列 $a$ 单调递增。", LAMPS, "2\n3 9\n", "2\n9 3\n"),
    ("小鹿写下了单调不降的整数序列 $a$。", LAMPS, "2\n3 3\n", "2\n9 3\n"),
    ("序列 $a$ 是 $1$ 到 $n$ 的一个排列。", LAMPS, "2\n2 1\n", "2\n2 2\n"),
    ("灯上写着一个长为 $n-1$ 的字符串。", WORD, "6\nabcde\n", "3\na\n"),
]


@pytest.mark.parametrize(("story", "rest", "legal", "illegal"), ASSUMED)
def test_a_rule_of_the_story_is_assumed(story, rest, legal, illegal):
    source = source_of(*rest, story)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize(
    ("story", "rest", "legal"),
    [
        ("如果灯是红的，且 $m<n$，小鹿很高兴。", PAIR, "8 9\n"),
        ("天黑了，$n$ 是奇数时小鹿先走。", PAIR, "8 9\n"),
        ("天黑了，$n$ 是奇数，则小鹿先走。", PAIR, "8 9\n"),
        ("假设 $m$ 是奇数。", PAIR, "8 8\n"),  # The sample says otherwise.
        ("小鹿每次摘下一盏灯，满足 $a_i > a_{i-1}$。", LAMPS, "2\n9 3\n"),
        ("请你交换一些灯，得到递增的序列 $a$。", LAMPS, "2\n9 3\n"),
    ],
)
def test_a_condition_or_an_aim_is_no_rule(story, rest, legal):
    assert accepts(source_of(*rest, story), legal)


@pytest.mark.parametrize(
    ("story", "rest"),
    [
        ("每个数都要加上前一个询问的答案。", LAMPS),
        ("所有灯的亮度之和最多为 $70$。", LAMPS),
        ("某种亮度出现的次数超过了一半。", LAMPS),
        ("一盏灯不会有两个邻居。", LAMPS),
        ("The deer can always reach the last lamp.", LAMPS),
        ("The two halves have the same sum.", LAMPS),
        (
            "There is a unique path of ropes between any two lamps.",
            (ARRAY + "每盏灯是一个结点。", *LAMPS[1:]),
        ),
        ("所有的点都能到达终点。", ROPES),
        ("这两个数一定能凑出一桌酒席。", PAIR),
        ("不会出现分不完的情况。", PAIR),
    ],
)
def test_a_promise_that_no_spec_keeps_is_quoted(story, rest):
    assert story in source_of(*rest, story).unread


def test_values_that_a_process_has_made_are_quoted():
    values = "第二行 $n$ 个整数 $a_i$，表示压缩后的灯谜。"
    assert values in source_of("第一行一个整数 $n$。" + values, BOUNDS, "2\n1 2\n").unread


@pytest.mark.parametrize(
    ("story", "rest"),
    [
        ("两盏灯之间有且仅有一根绳子。", PAIR),
        ("小鹿从中选出一些不相交的区间。", LAMPS),
        ("他不会在白天点灯。", LAMPS),
        ("广场上恰好有 $n-1$ 个空位。", LAMPS),
        ("期望一定可以写成一个分数。", LAMPS),
    ],
)
def test_words_that_promise_nothing_of_the_input_are_not_quoted(story, rest):
    assert not source_of(*rest, story).unread
