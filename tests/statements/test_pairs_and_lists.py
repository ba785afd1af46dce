"""Values that differ and graphs that hold together, where only the story or the bounds say so."""

import pytest

from tests.statements.legality import accepts
from tests.statements.test_chinese import source_of

SIZES = r"第一行两个整数 $n, m$。"
PAIRS = SIZES + r"接下来 $m$ 行，每行两个整数 $u, v$。"
ROADS = SIZES + r"接下来 $m$ 行，每行两个整数 $u, v$，表示一条道路。"
ROAD_BOUNDS = r"$2 \le n \le 9$，$1 \le m \le 20$，$1 \le u, v \le n$。"
PATH, APART, TWICE = "3 2\n1 2\n2 3\n", "4 2\n1 2\n3 4\n", "3 3\n1 2\n2 3\n2 1\n"
LIST = SIZES + r"第二行 $m$ 个整数 $a_i$，"
LIST_BOUNDS = r"$1 \le n \le 9$，$1 \le m \le 9$，$1 \le a_i \le n$。"
N = r"第一行一个整数 $n$。"
ARRAY = N + r"第二行 $n$ 个整数 $a_i$。"
INDEX_BOUNDS = r"$1 \le n \le 9$，$1 \le a_i \le n$。"
POINTS = N + r"接下来 $n$ 行，每行两个整数 $x_i, y_i$，表示坐标。"
POINT_BOUNDS = r"$1 \le n \le 9$，$1 \le x_i, y_i \le 50$。"
TWO_POINTS = "2\n1 2\n3 4\n"
ENDS = r"每行四个整数 $x_1, y_1, x_2, y_2$。"
END_BOUNDS = r"$1 \le n \le 9$，$1 \le x_1, y_1, x_2, y_2 \le 50$。"

# The story, the input's section, the hints, a sample, another legal input, and an illegal one.
ASSUMED = {
    "the second of two bounds in an English story's brackets": (
        r"Each lamp lights the posts from $a_i$ to $b_i$ ($1 \le a_i \le n$; $a_i \le b_i \le n$).",
        r"第一行一个整数 $n$。接下来 $n$ 行，每行两个整数 $a_i, b_i$。",
        r"$1 \le n \le 9$，$1 \le a_i \le n$。",
        "2\n1 2\n2 2\n",
        "2\n1 1\n1 2\n",
        "2\n2 1\n1 2\n",
    ),
    "at most n of n things, each with a value": (
        "",
        SIZES + r"接下来 $m$ 行，每行两个整数 $b, c$，表示第 $b$ 盏灯的颜色是 $c$。",
        r"$1 \le m \le n \le 9$，$1 \le b \le n$，$1 \le c \le 3$。",
        "3 1\n2 3\n",
        "3 2\n1 3\n2 3\n",
        "3 2\n1 3\n1 2\n",
    ),
    "things that are used up": (
        "",
        LIST + "表示依次拿走的灯。",
        LIST_BOUNDS,
        "3 2\n1 3\n",
        "2 2\n2 1\n",
        "2 2\n1 1\n",
    ),
    "a long sample that is a permutation": (
        "",
        ARRAY,
        INDEX_BOUNDS,
        "8\n3 1 8 2 7 4 6 5\n",
        "2\n2 1\n",
        "2\n1 1\n",
    ),
    "an English noun": (
        "Each lamp has a different weight.",
        "The first line contains $n$. The second line contains $n$ integers $a_i$, the weights.",
        INDEX_BOUNDS,
        "2\n1 2\n",
        "2\n2 1\n",
        "2\n2 2\n",
    ),
    "rows and columns apart": (
        "没有两盏灯在同一行或同一列。",
        POINTS,
        POINT_BOUNDS,
        TWO_POINTS,
        "2\n1 2\n2 1\n",
        "2\n1 2\n3 2\n",
    ),
    "two named values": (
        r"小鹿的灯挂在两座不同的塔 $a$ 和 $b$ 上。",
        r"一行两个整数 $a, b$。",
        r"$1 \le a, b \le 9$。",
        "1 2\n",
        "2 1\n",
        "2 2\n",
    ),
    "a segment's ends": (
        "每根灯管是一条线段。",
        N + r"接下来 $n$ 行，" + ENDS,
        END_BOUNDS,
        "1\n1 2 3 4\n",
        "1\n1 2 1 3\n",
        "1\n1 2 1 2\n",
    ),
    "every tower is in reach": (
        "小鹿在每座塔都能借助索道抵达别的塔。",
        PAIRS,
        ROAD_BOUNDS,
        PATH,
        TWICE,
        APART,
    ),
    "at least n - 1 edges": (
        "",
        ROADS,
        r"$2 \le n \le 9$，$n - 1 \le m \le 20$，$1 \le u, v \le n$。",
        PATH,
        TWICE,
        "4 3\n1 2\n1 2\n3 4\n",
    ),
    "a forest": (
        "这些道路把灯塔连成了森林。",
        ROADS,
        r"$2 \le n \le 9$，$1 \le m \le n - 1$，$1 \le u, v \le n$。",
        PATH,
        APART,
        "4 3\n1 2\n2 3\n3 1\n",
    ),
    "a graph that is called simple": (
        "山路是简单连通无向图。",
        PAIRS,
        ROAD_BOUNDS,
        PATH,
        PATH,
        TWICE,
    ),
    "one link for each pair": (
        "每对灯塔最多只有一根缆绳。",
        PAIRS,
        ROAD_BOUNDS,
        PATH,
        APART,
        TWICE,
    ),
    "one road each way": (
        "",
        ROADS,
        ROAD_BOUNDS + r"保证从 $u$ 到 $v$ 至多有一条道路。",
        PATH,
        TWICE,
        "2 2\n1 2\n1 2\n",
    ),
    "no repeats among one-way roads": (
        "道路都是单向的。",
        ROADS,
        ROAD_BOUNDS + "保证没有重边和自环。",
        PATH,
        TWICE,
        "2 2\n1 2\n1 2\n",
    ),
    "one road between two towns, whichever way": (
        "道路都是单向的。",
        ROADS,
        ROAD_BOUNDS + "保证任意两座城市之间至多有一条道路。",
        PATH,
        APART,
        TWICE,
    ),
    "edges from parents to children": (
        "给定一棵树。",
        N + r"接下来 $n-1$ 行，每行两个整数 $u, v$，表示 $v$ 是 $u$ 的下属。",
        r"$2 \le n \le 9$，$1 \le u, v \le n$。",
        "3\n1 2\n1 3\n",
        "3\n3 2\n1 3\n",
        "3\n1 2\n3 2\n",
    ),
    "masters, or 0 for none": (
        "",
        N + r"第二行 $n$ 个整数 $a_i$，表示第 $i$ 位工匠的师傅。",
        r"$1 \le n \le 9$，$0 \le a_i \le n$。",
        "3\n0 1 0\n",
        "3\n3 0 0\n",
        "3\n2 1 0\n",
    ),
    "a pair that is given once": (
        "",
        PAIRS,
        ROAD_BOUNDS + r"保证同一个 $(u, v)$ 不会出现两次。",
        PATH,
        TWICE,
        "2 2\n1 2\n1 2\n",
    ),
}

# The same, with an input that a wrong guess would refuse.
LEFT_FREE = {
    "a connection that is said not to be promised": (
        "There is no guarantee that you can walk from every lamp to every other.",
        r"第一行两个整数 $n, m$。接下来 $m$ 行，每行两个整数 $u, v$，表示一条道路。",
        r"$2 \le n, m \le 9$，$1 \le u, v \le n$。",
        "3 2\n1 2\n2 3\n",
        "4 2\n1 2\n3 4\n",
    ),
    "a bound with more decimals than the sample has": (
        "",
        r"一个实数 $p$。",
        r"$0.05 \le p \le 0.75$。",
        "0.5\n",
        "0.75\n",
    ),
    "a size that the story gives examples of": (
        r"当 $n = 3$ 时，有一盏灯亮着。当 $n = 6$ 时，有两盏。",
        r"一个整数 $n$。",
        r"$1 \le n \le 99$。",
        "6\n",
        "70\n",
    ),
    "a comparison with a multiple of a size": (
        r"给定 $n$ 和 $r$，其中 $2n \le r$。",
        r"两个整数 $n, r$。",
        r"$1 \le n, r \le 99$。",
        "2 9\n",
        "3 6\n",
    ),
    "an amount for each item, which may be 0": (
        r"小鹿每列有 $a_i$ 个灯笼。",
        r"第一行一个整数 $n$。第二行 $n$ 个整数 $a_i$。",
        r"$1 \le n \le 9$，$0 \le a_i \le 99$。",
        "2\n4 6\n",
        "1\n0\n",
    ),
    "amounts that only their sum ties to a size": (
        "",
        r"第一行两个整数 $n, k$。第二行 $n$ 个整数 $a_i$。",
        r"$1 \le n \le k \le 9$，$1 \le a_i \le 99$，$\sum a_i \ge k$。",
        "2 3\n4 6\n",
        "2 3\n5 5\n",
    ),
    "queries": ("", LIST + "表示每次询问删除的灯。", LIST_BOUNDS, "3 2\n1 3\n", "2 2\n1 1\n"),
    "a sample in order": ("", ARRAY, INDEX_BOUNDS, "8\n1 2 3 4 5 6 7 8\n", "2\n1 1\n"),
    "distances of mere points": (
        r"平面上有 $n$ 个点，求最近两点的距离。",
        POINTS,
        POINT_BOUNDS,
        TWO_POINTS,
        "2\n1 2\n1 2\n",
    ),
    "a question about reach": ("小鹿关心每座塔是否都能抵达。", PAIRS, ROAD_BOUNDS, PATH, APART),
    "trips with a start and an end": (
        "求最短的车程。",
        SIZES + r"接下来 $m$ 行，每行两个整数 $u, v$，表示一条公路的起点和终点。",
        ROAD_BOUNDS,
        PATH,
        APART,
    ),
}


@pytest.mark.parametrize("name", ASSUMED)
def test_the_rule_is_kept(name):
    story, layout, hints, sample, legal, illegal = ASSUMED[name]
    source = source_of(layout, hints, sample, story or "小鹿在布置灯会。")
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize("name", LEFT_FREE)
def test_a_look_alike_gets_no_rule(name):
    story, layout, hints, sample, legal = LEFT_FREE[name]
    assert accepts(source_of(layout, hints, sample, story or "小鹿在布置灯会。"), legal)
