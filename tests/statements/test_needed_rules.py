"""Rules without which a task has no answer: least sizes, k of n, ends in order, and mazes."""

import pytest

from tests.statements.legality import accepts
from tests.statements.test_chinese import source_of

ARRAY = r"第一行一个整数 $n$。第二行 $n$ 个整数 $a_i$。"
BOUNDS = r"$1 \le n \le 9$，$1 \le a_i \le 50$。"
WITH_K = r"第一行两个整数 $n, k$。第二行 $n$ 个整数 $a_i$。"
K_BOUNDS = BOUNDS + r"$0 \le k \le 9$。"
PAIR = r"一行两个整数 $p, q$。"
PAIR_BOUNDS = r"$1 \le p, q \le 99$。"
FOUR = r"一行四个整数 $a, b, c, d$。"
FOUR_BOUNDS = r"$1 \le a, b, c, d \le 99$。"
GRID = r"第一行两个整数 $n, m$。接下来 $n$ 行，每行一个长度为 $m$ 的字符串。"
MATRIX = r"第一行两个整数 $n, m$。接下来 $n$ 行，每行 $m$ 个整数 $a_{i,j}$。"
SIDES = r"$1 \le n, m \le 9$。"
WALLS = "`.` 表示空地，`#` 表示墙。"
WORD = ("一行一个字符串 $s$。", r"$1 \le |s| \le 9$。")

# The story, the input's section, the hints, a sample, another legal input, and an illegal one.
# fmt: off
ASSUMED = {
    "a closest pair": ("求亮度最接近的两盏灯。", ARRAY, BOUNDS, "3\n4 5 9\n", "2\n1 1\n", "1\n4\n"),
    "a base": ("把每个亮度写成 $k$ 进制。", WITH_K, K_BOUNDS, "1 3\n4\n", "1 2\n4\n", "1 1\n4\n"),
    "a period": ("每走 $k$ 个路口就歇一歇。", WITH_K, K_BOUNDS, "1 3\n4\n", "1 1\n4\n", "1 0\n4\n"),
    "a mean of the rest": ("不看首尾，求其余 $n-2$ 盏灯的平均亮度。", ARRAY, BOUNDS, "4\n4 5 9 1\n", "3\n1 1 1\n", "2\n1 1\n"),
    "k of n": ("小鹿要拿出 $k$ 盏灯。", WITH_K, K_BOUNDS, "2 1\n4 5\n", "1 1\n4\n", "1 2\n4\n"),
    "k cuts": ("把这排灯切成 $k+1$ 段。", WITH_K, K_BOUNDS, "2 1\n4 5\n", "1 0\n4\n", "1 1\n4\n"),
    "a rank in a range": ("求区间里第 $k$ 小的亮度。", ARRAY + r"第三行三个整数 $l, r, k$。", BOUNDS + r"$1 \le l \le r \le n$，$1 \le k \le n$。", "2\n4 5\n1 2 1\n", "2\n4 5\n1 2 2\n", "2\n4 5\n2 2 2\n"),
    "a probability": (r"灯有 $\frac{p}{q}$ 的概率熄灭。", PAIR, PAIR_BOUNDS, "1 2\n", "2 2\n", "3 2\n"),
    "a load": ("每辆车的载重为 $k$，运走所有灯最少要几辆车？", WITH_K, BOUNDS + r"$1 \le k \le 50$。", "2 9\n4 5\n", "1 4\n4\n", "1 3\n4\n"),
    "a stretch": ("点亮 $p$ 到 $q$ 这一段。", PAIR, PAIR_BOUNDS, "1 2\n", "2 2\n", "3 2\n"),
    "named corners": ("窗户的左下角为 $(a, c)$，右上角为 $(b, d)$。", FOUR, FOUR_BOUNDS, "5 6 1 2\n", "7 8 1 1\n", "1 2 4 3\n"),
    "corners in a row": ("", r"一行四个整数 $a, b, c, d$，表示窗户的左下角和右上角。", FOUR_BOUNDS, "5 1 6 2\n", "7 1 8 1\n", "1 4 2 3\n"),
    "a start in numbers": ("$0$ 表示空地，$1$ 表示墙，$2$ 表示起点。", MATRIX, SIDES + r"$0 \le a_{i,j} \le 2$。", "2 2\n2 0\n0 1\n", "1 3\n1 1 2\n", "1 2\n2 2\n"),
    "an exit that is a sign": (WALLS + "`=` 表示出口。", GRID, SIDES, "2 2\n..\n#=\n", "1 2\n.=\n", "1 2\n..\n"),
    "two of a letter": (WALLS + "`C` 表示两只猫。", GRID, SIDES, "2 2\nC.\n#C\n", "1 2\nCC\n", "1 2\nC.\n"),
    "a walk across": (WALLS + "小鹿从左上角走到右下角。", GRID, SIDES, "2 2\n.#\n..\n", "1 3\n.#.\n", "1 2\n.#\n"),
    "outer walls": (WALLS + "院子的四周砌着墙。", GRID, SIDES, "3 3\n###\n#.#\n###\n", "3 4\n####\n#..#\n####\n", "3 3\n###\n#..\n###\n"),
    "letters with no meaning": ("求最长的回文。", *WORD, "racecar\n", "xyz\n", "X\n"),
    "letters listed with no quotes": ("口令只由字母 P、Q、R 组成。", *WORD, "PQ\n", "R\n", "S\n"),
}
# The story, the input's section, the hints, a sample, and an input that must stay legal.
LEFT_ALONE = {
    "a pair in a repeated step": ("每次从中选出两盏灯交换。", ARRAY, BOUNDS, "3\n4 5 9\n", "1\n4\n"),
    "two places that may be one": ("从中选出两个位置，求其间的亮度之和的最大值。", ARRAY, BOUNDS, "3\n4 5 9\n", "1\n4\n"),
    "four margins": ("", r"一行四个整数 $u, l, r, d$，表示四边留白的宽度。", r"$0 \le u, l, r, d \le 9$。", "1 2 3 4\n", "1 3 2 4\n"),
    "an unusual limit": ("", ARRAY, BOUNDS + "\n\n请留意与众不同的内存限制。", "3\n4 5 9\n", "2\n4 4\n"),
    "a part that may be empty": ("把灯分成两组。", ARRAY, BOUNDS, "3\n4 5 9\n", "1\n4\n"),
    "a sample with one item": ("求亮度最接近的两盏灯。", ARRAY, BOUNDS, "1\n4\n", "1\n5\n"),
    "at most k": ("小鹿要拿出不超过 $k$ 盏灯。", WITH_K, K_BOUNDS, "2 1\n4 5\n", "1 2\n4\n"),
    "two points beside a corner": ("地图的左上角是原点。", r"一行四个整数 $sx, sy, tx, ty$。", r"$1 \le sx, sy, tx, ty \le 9$。", "1 1 2 2\n", "2 2 1 1\n"),
    "walls that only the sample has": (WALLS, GRID, SIDES, "3 3\n###\n#.#\n###\n", "1 1\n.\n"),
    "a rare code": ("$0$ 表示空地，$1$ 表示墙，$2$ 表示花。", MATRIX, SIDES + r"$0 \le a_{i,j} \le 2$。", "2 2\n2 0\n0 1\n", "1 2\n2 2\n"),
}
# fmt: on


@pytest.mark.parametrize("name", ASSUMED)
def test_a_rule_that_the_task_needs_is_assumed(name):
    story, layout, hints, sample, legal, illegal = ASSUMED[name]
    source = source_of(layout, hints, sample, story)
    assert accepts(source, sample) and accepts(source, legal)
    assert not accepts(source, illegal) and source.assumed


@pytest.mark.parametrize("name", LEFT_ALONE)
def test_a_look_alike_rules_nothing_out(name):
    story, layout, hints, sample, legal = LEFT_ALONE[name]
    assert accepts(source_of(layout, hints, sample, story), legal)


def test_only_the_higher_of_two_guessed_lower_bounds_is_shown():
    source = source_of(
        ARRAY, r"$n \le 9$，$1 \le a_i \le 50$。", "2\n4 5\n", "求亮度最接近的两盏灯。"
    )
    assert [each.partition(",")[0] for each in source.assumed] == ["2 <= n"]
    assert "1 <= n" not in source.spec
