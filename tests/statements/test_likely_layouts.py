"""Layouts that a weak sample fits by luck, and claims that could go to the wrong value."""

import pytest

from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

N = r"第一行一个整数 $n$。"
SMALL_N = r"$1 \le n \le 9$。"
LAMPS = r"第一行一个整数 $n$。第二行 $n$ 个整数 $a_i$。"
TWO_STRINGS = r"第一行一个字符串 $s$。第二行一个字符串 $t$。"
LENGTHS = r"$1 \le |s|, |t| \le 9$。"

# The input's section, the hints, a sample, another legal input, and an illegal one.
READ = {
    "lines that are numbered from 1 again are a case": (
        r"第一行一个整数 $Z$，表示灯会的场数。对于每个测试点：" + LAMPS,
        r"$1 \le Z, n, a_i \le 9$。",
        "1\n2\n4 6\n",
        "2\n1\n4\n1\n5\n",
        "2\n1\n4\n",
    ),
    "a first value that counts the items counts no cases": (
        N + r"一行 $n$ 个整数 $a_i$。",
        r"$1 \le n, a_i \le 9$。",
        "1\n4\n",
        "2\n4 5\n",
        "2\n4 5\n4 5\n",
    ),
    "edges with no stated count are no cases": (
        r"第一行两个整数 $n, m$。接下来每行两个整数 $u, v$，表示一条边。",
        r"$2 \le n, m \le 9$，$1 \le u, v \le n$，保证图中无重边、自环。",
        "3 2\n1 2\n2 3\n",
        "3 2\n1 3\n2 3\n",
        "3 2\n1 2\n2 1\n",
    ),
    "lines by a range of numbers": (
        N + r"第 $2 \le i \le n$ 行，每行一个整数 $a_i$。",
        r"$2 \le n, a_i \le 9$。",
        "2\n4\n",
        "3\n4\n5\n",
        "3\n4\n",
    ),
    "a column of numbers is no grid of digits": (
        N + r"接下来 $n$ 行，共 $n$ 个整数 $a_i$。",
        r"$1 \le n, a_i \le 50$。",
        "3\n4\n5\n6\n",
        "1\n50\n",
        "1\n51\n",
    ),
    "values of one sentence on a line each": (
        r"两个整数 $a, b$。",
        r"$1 \le a, b \le 9$。",
        "4\n5\n",
        "9\n1\n",
        "9 1\n",
    ),
    "a list of names after a slip of the pen": (
        r"第一行是是两个整数 $n, k$。",
        r"$1 \le n \le 9$，$1 \le k \le 50$。",
        "4 5\n",
        "9 50\n",
        "50 9\n",
    ),
    "a matrix and then its item": (
        N + r"接下来一个 $n \times n$ 大小的矩阵 $H$，$H_{i,j}$ 表示亮度。",
        SMALL_N + r"$0 \le H_{i,j} \le 5$。",
        "2\n1 2\n3 4\n",
        "1\n5\n",
        "1\n6\n",
    ),
    "a number of n digits": (
        N + r"第二行一个 $n$ 位整数。保证没有前导 $0$。",
        r"$1 \le n \le 99$。",
        "3\n120\n",
        f"30\n{'7' * 30}\n",
        "3\n12\n",
    ),
    "a huge positive number": (
        r"一行一个整数 $a$。",
        r"$0 < a \le 10^{10000}$。",
        "12\n",
        f"{'7' * 5000}\n",
        "0\n",
    ),
    "the letters of both strings": (
        TWO_STRINGS,
        LENGTHS + "保证字符串中只出现小写英文字母。",
        "ab\ncd\n",
        "z\nz\n",
        "Z\nz\n",
    ),
    "a string that has its own letters": (
        r"第一行一个 01 串 $s$。第二行一个字符串 $t$。字符串中只出现小写英文字母。",
        LENGTHS,
        "01\ncd\n",
        "1\nz\n",
        "z\nz\n",
    ),
    "a count that shares its array's name": (
        N + r"第二行 $n$ 个整数 $n_1, n_2, \ldots, n_n$。",
        r"$1 \le n \le 3$，$1 \le n_i \le 50$。",
        "2\n4 5\n",
        "1\n50\n",
        "4\n1 1 1 1\n",
    ),
    "the decimals of all the real numbers": (
        r"一行两个实数 $x, y$。小数点后最多有 $2$ 位数字。",
        r"$0 \le x, y \le 9$。",
        "1.5 2\n",
        "1.25 2.25\n",
        "1.125 2\n",
    ),
}


@pytest.mark.parametrize("name", READ)
def test_the_spec_allows_what_the_statement_does(name):
    layout, hints, sample, legal, illegal = READ[name]
    source = source_of(layout, hints, sample)
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


def test_a_value_that_is_twice_its_name_is_quoted():
    layout = "一行一个整数，表示 $2n$。"
    assert layout in source_of(layout, SMALL_N, "4\n").unread


def test_what_a_code_means_is_no_constraint():
    layout = r"一行两个整数 $t, x$（$t=1$ 表示调亮到 $x$，$t=2$ 表示调暗到 $x$）。"
    assert accepts(source_of(layout, r"$1 \le t \le 2$，$1 \le x \le 9$。", "2 2\n"), "1 5\n")


def test_a_claim_is_not_about_rows_that_come_after_it():
    lamps = r"接下来 $n$ 行，每行两个整数 $a_i, b_i$。不会有两盏灯初始位置重合。"
    layout = N + lamps + r"接下来 $n$ 行，每行一个整数 $c_i$，表示灯的初始亮度。"
    source = source_of(layout, r"$1 \le n, a_i, b_i, c_i \le 9$。", "2\n1 2\n3 4\n5\n6\n")
    assert accepts(source, "2\n1 2\n3 4\n5\n5\n")


def test_a_pointer_to_an_attached_file_is_no_sample():
    second = (
        "2\n4 6\n```\n\n### 样例输出 #1\n\n```\n1\n```\n\n### 样例输入 #2\n\n```\n见附件中的 b.in\n"
    )
    source = source_of(ARRAY, BOUNDS, second)
    assert source.can_hunt
    assert [sample.input for sample in source.document.samples] == [b"2\n4 6\n"]
