"""Chinese statements whose promises are easy to miss, or whose bounds a guess could narrow."""

import pytest

from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

N = r"第一行一个整数 $n$。"
SMALL_N = r"$1 \le n \le 9$。"
PAIR = r"一行两个整数 $a, b$。"
PAIR_BOUNDS = r"$1 \le a, b \le 99$。"
ROADS = r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$，表示一条道路。"
ROAD_BOUNDS = r"$2 \le n, m \le 9$，$1 \le u, v \le n$。"
ROAD_SAMPLE = "3 2\n1 2\n2 3\n"
ROADS_FROM_ONE = r"$1 \le n, m \le 9$，$1 \le u, v \le n$。"
PAIRS = r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$，"
LAMPS = N + r"接下来 $n$ 行，每行两个整数 $x_i, y_i$。"
LAMP_BOUNDS = SMALL_N + r"$1 \le x_i, y_i \le 50$。"

# The story, the input's section, the hints, a sample, another legal input, and an illegal one.
READ = {
    "a bound on each number, after two arrays": (
        "",
        N + r"第二行 $n$ 个整数 $a_i$。第三行 $n$ 个整数 $b_i$。每个整数都不超过 $70$。",
        SMALL_N,
        "1\n4\n5\n",
        "1\n70\n1\n",
        "1\n71\n1\n",
    ),
    "arrays that only their bounds name": (
        "",
        N + r"第二行 $n$ 个整数，表示灯的亮度。第三行 $n$ 个整数，表示灯的价格。",
        r"$1 \le n \le 9$，$1 \le a_i \le 5$，$1 \le b_i \le 70$。",
        "1\n4\n5\n",
        "1\n5\n70\n",
        "1\n70\n5\n",
    ),
    "two columns of letters": (
        "",
        N + r"接下来 $n$ 行，每行两个字符，分别表示灯的记号（小写字母）和朝向（`L` 或 `R`）。",
        SMALL_N,
        "2\nc L\nd R\n",
        "1\nz R\n",
        "1\nL c\n",
    ),
    "a new value beside an index": (
        "",
        r"第一行两个整数 $n, q$。接下来 $q$ 行，每行两个整数 $x, y$，表示把 $x$ 号灯的亮度调成 $y$。",
        r"$1 \le n \le 50$，$1 \le q \le 9$，$1 \le x \le n$，$1 \le y \le 50$。",
        "5 1\n2 4\n",
        "2 1\n1 50\n",
        "2 1\n3 1\n",
    ),
    "a sum that only a subtask bounds": (
        "",
        ARRAY,
        r"对于 $30\%$ 的数据，$\sum a_i \le 50$。" + BOUNDS,
        "2\n4 6\n",
        "2\n50 50\n",
        "1\n51\n",
    ),
    "a least and a most": (
        r"小鹿至少要挂 $a$ 盏灯。院子里最多能挂 $b$ 盏。",
        PAIR,
        PAIR_BOUNDS,
        "3 8\n",
        "4 4\n",
        "5 4\n",
    ),
    "the ends of a range": (
        r"数一数在 $[a, b]$ 里的灯。",
        PAIR,
        PAIR_BOUNDS,
        "3 8\n",
        "4 4\n",
        "5 4\n",
    ),
    "a product in the story": (
        r"对于所有数据，$ab \le 200$。",
        PAIR,
        PAIR_BOUNDS,
        "3 8\n",
        "2 99\n",
        "3 99\n",
    ),
    "a prime in an aside": (
        r"求灯数除以 $b$ 的余数（$b$ 为质数）。",
        PAIR,
        PAIR_BOUNDS,
        "3 7\n",
        "4 97\n",
        "4 9\n",
    ),
    "the bounds for full marks": (
        "",
        PAIR,
        r"对于 $100$ 分的数据，$1 \le a, b \le 99$，$a + b \le 120$。",
        "3 8\n",
        "99 21\n",
        "99 22\n",
    ),
    "a row for each i": (
        "",
        r"第一行两个整数 $n, k$。对于每个 $1 \le i \le n$，第 $i+1$ 行有两个整数 $x_i, y_i$。",
        LAMP_BOUNDS + r"$1 \le k \le 9$。",
        "2 2\n1 2\n3 4\n",
        "1 2\n1 2\n",
        "1 2\n1 2\n3 4\n",
    ),
    "a size that only its items bound": (
        "",
        ARRAY,
        r"$n \le 9$，$1 \le a_i \le n$。",
        "2\n1 2\n",
        "1\n1\n",
        "0\n\n",
    ),
    "a modulus": (
        r"把灯数对 $b$ 取模。",
        PAIR,
        r"$0 \le a, b \le 99$。",
        "3 8\n",
        "0 1\n",
        "3 0\n",
    ),
    "places that differ": (
        "这些灯挂在不同的位置。",
        LAMPS,
        LAMP_BOUNDS,
        "2\n1 2\n3 4\n",
        "2\n1 2\n1 3\n",
        "2\n1 2\n1 2\n",
    ),
    "places that may be shared": (
        "几盏灯可能在同一处。",
        LAMPS[:-1] + "，表示灯的坐标。",
        LAMP_BOUNDS,
        "2\n1 2\n3 4\n",
        "2\n1 2\n1 2\n",
        "1\n1 51\n",
    ),
    "one column that differs": (
        "每盏灯都有不同的亮度 $y_i$。",
        LAMPS,
        LAMP_BOUNDS,
        "2\n1 2\n3 4\n",
        "2\n1 2\n1 3\n",
        "2\n1 2\n3 2\n",
    ),
    "no repeated edge": (
        "没有两条小径通向同一对凉亭。",
        ROADS,
        ROAD_BOUNDS,
        ROAD_SAMPLE,
        "3 3\n1 2\n2 3\n3 1\n",
        "2 2\n1 2\n2 1\n",
    ),
    "no loop": (
        "每根彩带连着两个不同的灯笼。",
        ROADS,
        ROADS_FROM_ONE,
        ROAD_SAMPLE,
        "2 2\n1 2\n2 1\n",
        "2 2\n1 2\n2 2\n",
    ),
    "a pair of friends": (
        "",
        PAIRS + "表示他们是朋友。",
        ROAD_BOUNDS,
        ROAD_SAMPLE,
        "4 2\n1 2\n2 1\n",
        "2 2\n1 2\n2 2\n",
    ),
    "another's number": (
        "",
        N + r"第二行 $n$ 个整数 $a_i$，表示每只小鹿的朋友。",
        r"$2 \le n \le 9$，$1 \le a_i \le n$。",
        "3\n2 1 1\n",
        "2\n2 1\n",
        "2\n1 1\n",
    ),
    "a connected graph with loops": (
        "考虑一张带权的连通图。图中可能有自环。",
        ROADS,
        ROADS_FROM_ONE,
        ROAD_SAMPLE,
        "2 2\n1 2\n2 2\n",
        "3 2\n1 2\n2 1\n",
    ),
    "a spanning tree": (
        "求最轻的生成树。",
        ROADS,
        r"$3 \le n \le 9$，$1 \le m \le 9$，$1 \le u, v \le n$。",
        ROAD_SAMPLE,
        "3 2\n1 2\n1 3\n",
        "3 1\n1 2\n",
    ),
    "from one item to another": (
        r"点亮第 $a$ 盏到第 $b$ 盏灯。",
        PAIR,
        PAIR_BOUNDS,
        "3 8\n",
        "4 4\n",
        "5 4\n",
    ),
    "a prime modulus": (
        r"灯数要对给定的质数 $b$ 取余。",
        PAIR,
        PAIR_BOUNDS,
        "3 7\n",
        "4 5\n",
        "4 6\n",
    ),
    "a source and a sink": (
        r"求水管里 $s$ 到 $t$ 的最大流。",
        r"一行三个整数 $n, s, t$。",
        r"$2 \le n \le 9$，$1 \le s, t \le n$。",
        "3 1 2\n",
        "3 3 1\n",
        "3 2 2\n",
    ),
    "two sides of a match": (
        "",
        ROADS.replace("一条道路", "灯 $u$ 和灯 $v$ 之间有一场比试"),
        ROAD_BOUNDS,
        ROAD_SAMPLE,
        "4 2\n1 2\n1 2\n",
        "3 2\n1 2\n3 3\n",
    ),
    "one root": (
        "",
        N + r"第二行 $n$ 个整数 $f_i$，表示每盏灯挂在哪盏灯下面。",
        r"$1 \le n \le 9$，$f_i < i$。",
        "3\n0 1 1\n",
        "3\n0 1 2\n",
        "3\n0 1 0\n",
    ),
    "a code that no sample has": (
        "",
        N + r"第二行 $n$ 个整数，$0$ 表示没有灯，$1$ 表示红灯，$2$ 表示绿灯。",
        SMALL_N,
        "2\n1 2\n",
        "2\n0 2\n",
        "1\n3\n",
    ),
    "vertices beyond those of the samples": (
        "灯之间拉着双向的电线。",
        r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $p, q$。",
        r"$2 \le n, m \le 9$。",
        ROAD_SAMPLE,
        "9 2\n9 8\n8 7\n",
        "3 2\n1 2\n1 4\n",
    ),
}


@pytest.mark.parametrize("name", READ)
def test_the_spec_allows_what_the_statement_does(name):
    story, layout, hints, sample, legal, illegal = READ[name]
    source = source_of(layout, hints, sample, story)
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize(
    "story",
    [
        "给出一排灯，并保证首尾两盏的亮度之积是平方数。",
        "这些灯的电线两两没有交点。",
        "所有 $a_i$ 和 $b_j$ 都不相等。",
        "左右两半的亮度之和相等。",
        "灯都挂在墙上，且没有任何一盏挡住窗户。",
        "小鹿总是能摸到一个开关。",
        "任意两盏灯之间的路径至多有一条绕开大门。",
        "小鹿会取走几盏灯，并保证每次都有灯可取。",
        "每盏灯有若干灯泡，其总数必是 $n$ 的倍数。",
        "这些灯按离门的远近从小到大给出。",
        "较小的亮度都能整除较大的。",
        "The deer's notes are all consistent.",
        "The deer knows that such a lamp exists.",
        "把灯看成结点，叶子的编号是 $1$ 到 $3$。",
    ],
)
def test_a_promise_of_the_story_is_quoted(story):
    assert story in source_of(ARRAY, BOUNDS, "2\n4 6\n", story).unread


def test_one_way_roads_are_not_taken_to_reach_every_town():
    promise = "保证任意两点都能互相到达。"
    assert promise in source_of(ROADS, ROAD_BOUNDS + promise, ROAD_SAMPLE, "路都是单行的。").unread


def test_what_is_said_of_only_some_rows_is_quoted():
    promise = "前 $n-1$ 行表示去年就修好的路。"
    assert promise in source_of(ROADS + promise, ROAD_BOUNDS, ROAD_SAMPLE).unread


@pytest.mark.parametrize("story", ["灯的号码从 $1$ 到 $3n$。", "`7`：一盏坏灯。"])
def test_the_samples_do_not_silently_stand_for_a_numbering_or_for_codes(story):
    assert story in source_of(ARRAY, SMALL_N, "2\n4 6\n", story).unread


def test_a_bound_that_fits_any_of_several_nameless_values_is_quoted():
    rows = "接下来 $n$ 行，每行两个整数，描述一盏灯。"
    assert rows in source_of(N + rows, r"$1 \le n \le 9$，$1 \le w \le 70$。", "1\n4 6\n").unread


def test_a_length_is_not_taken_to_be_the_number_of_cases():
    layout = "第一行一个整数 $T$，表示数据组数。对于每组数据，一行一个小写字母组成的字符串 $s$。"
    assert accepts(source_of(layout, r"$1 \le T \le 9$。", "2\nab\ncd\n"), "1\nab\n")
