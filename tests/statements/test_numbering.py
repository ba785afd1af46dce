"""Values with no stated bound: indices, permutations and codes, and what is quoted if none fits."""

import pytest

from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import source_of

SIZES = r"第一行三个整数 $n, m, q$。"
BOUNDS = r"$1 \le n, m, q \le 9$。"
LIST = SIZES + r"第二行 $q$ 个整数，"
GRID = SIZES + r"接下来 $n$ 行，每行 $m$ 个整数，$0$ 表示暗，$1$ 表示亮。"
PAIRS = r"接下来 $q$ 行，每行两个整数 $x, y$，"

# The story, the input's section, a sample, another legal input, and an illegal one.
READ = {
    "the count of the noun, though n fits too": (
        r"有 $n$ 只小鹿和 $m$ 盏灯笼。",
        LIST + "表示坏掉的灯笼。",
        "5 4 1/2",
        "1 9 1/9",
        "9 2 1/3",
    ),
    "a crossing is no road": (
        r"小镇是 $n$ 个点 $m$ 条边的图。",
        LIST + "表示有灯的路口。",
        "5 4 1/2",
        "9 1 1/9",
        "2 9 1/3",
    ),
    "counts that a list describes": (
        "",
        r"第一行三个整数 $n, m, q$，分别表示小鹿数、灯笼数和天数。"
        + PAIRS
        + r"表示第 $x$ 盏灯笼照到 $y$ 号小鹿。",
        "5 5 1/2 3",
        "1 9 1/9 1",
        "1 9 1/1 2",
    ),
    "numbers from 0, which no sample shows": (
        r"有 $m$ 盏灯笼，编号为 $0$ 到 $m-1$。",
        LIST + "表示坏掉的灯笼的编号。",
        "5 4 1/2",
        "1 9 2/0 8",
        "9 2 1/2",
    ),
    "a power of two": (
        r"有 $2^n$ 盏灯笼。",
        LIST + "表示坏掉的灯笼的编号。",
        "3 4 1/5",
        "5 1 1/32",
        "2 9 1/5",
    ),
    "a subscript": (
        r"每天要看一眼 $a_x$。",
        SIZES + r"第二行 $m$ 个整数 $a_i$（$1 \le a_i \le 9$）。接下来 $q$ 行，每行一个整数 $x$。",
        "5 2 1/7 7/2",
        "1 3 1/1 1 1/3",
        "9 1 1/1/2",
    ),
    "the sides of the layout's grid": (
        "",
        GRID + PAIRS + "表示小鹿的位置。",
        "2 2 1/0 1/1 0/1 2",
        "1 3 1/0 0 1/1 3",
        "1 3 1/0 0 1/2 1",
    ),
    "a grid that starts at 0": (
        "",
        GRID + PAIRS + "表示小鹿的位置。",
        "2 2 1/0 1/1 0/0 1",
        "1 3 1/0 0 1/0 0",
        "1 3 1/0 0 1/0 3",
    ),
    "a permutation": (
        "给定一个置换。",
        SIZES + r"第二行 $n$ 个整数 $p_i$。",
        "3 1 1/2 3 1",
        "4 1 1/4 1 3 2",
        "3 1 1/1 1 2",
    ),
    "a flag after another value": (
        r"有 $n$ 盏灯笼。",
        SIZES
        + r"接下来 $q$ 行，每行两个整数 $x, s$（$1 \le x \le 9$），"
        + r"$s$ 为 $0$ 表示暗的灯笼，$1$ 表示亮的灯笼。",
        "5 1 2/3 0/4 1",
        "1 1 1/9 1",
        "5 1 1/1 2",
    ),
    "a strict bound on a real": (
        r"灯亮的概率是 $0 < p < 1$。",
        SIZES + r"第二行一个实数 $p$。",
        "1 1 1/0.5",
        "1 1 1/0.9",
        "1 1 1/0.0",
    ),
}


def as_input(lines):
    return lines.replace("/", "\n") + "\n"


@pytest.mark.parametrize(("story", "layout", "sample", "legal", "illegal"), READ.values(), ids=READ)
def test_a_value_takes_the_range_that_its_meaning_gives(story, layout, sample, legal, illegal):
    source = source_of(layout, BOUNDS, as_input(sample), story)
    assert not unread_sentences(source)
    assert accepts(source, as_input(legal))
    assert not accepts(source, as_input(illegal))


# The story, the sentence that must be quoted, and a sample.
QUOTED = {
    "an amount": (r"有 $n$ 盏灯笼。", r"第二行 $q$ 个整数，表示灯笼的价格。", "5 1 2/2 4"),
    "an index of nothing counted": ("", r"第二行 $q$ 个整数，表示灯笼的编号。", "5 1 2/2 4"),
    "a number of numbers": (r"有 $n$ 个整数。", r"第二行一个整数 $x$。", "5 1 2/2"),
    "a permutation by chance": ("", r"第二行 $n$ 个整数，表示价格。", "5 1 1/1 5 4 2 3"),
    "a code that is not explained": (
        "",
        r"第二行 $q$ 个整数，$0$ 表示暗，$1$ 表示亮。",
        "1 1 2/0 2",
    ),
}


@pytest.mark.parametrize(("story", "sentence", "sample"), QUOTED.values(), ids=QUOTED)
def test_a_bound_that_is_only_a_guess_has_its_sentence_quoted(story, sentence, sample):
    assert sentence in source_of(SIZES + sentence, BOUNDS, as_input(sample), story).unread


def test_an_amount_beside_a_place_is_no_index():
    rows = r"接下来 $q$ 行，每行三个整数 $x, y, l$，表示灯的坐标是 $(x, y)$，亮度为 $l$。"
    source = source_of(SIZES + rows, BOUNDS + r"$1 \le x, y \le 50$。", "5 1 1\n7 8 3\n")
    assert accepts(source, "1 1 1\n7 8 3\n")
