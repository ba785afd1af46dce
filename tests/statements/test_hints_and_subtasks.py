"""Luogu's hints: what the subtasks share, and the words that stand around a bound."""

import pytest

from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

PAIR = r"一行两个整数 $n, k$。"
SMALL_PAIR = r"$1 \le n, k \le 99$。"
SAMPLE = "2\n4 6\n"
SWITCHES = r"第一行一个整数 $n$。第二行 $n$ 个整数 $a_i$。"

# The input's section, the hints, a sample, another legal input, and an illegal one.
READ = {
    "a lower bound of every subtask": (
        PAIR,
        r"子任务 1：$3 \le n \le 9$。"
        "\n\n"
        r"子任务 2：$2 \le n \le 90$。"
        "\n\n"
        r"对于所有数据，$1 \le k \le 9$。",
        "5 1\n",
        "2 1\n",
        "1 1\n",
    ),
    "a bound that only the larger subtask needs": (
        PAIR,
        r"子任务 1：$n \le 9$。" "\n\n" r"子任务 2：$n \le 900$，$k \le \min(n, 50)$。",
        "5 1\n",
        "900 50\n",
        "900 51\n",
    ),
    "a rule of the larger subtask alone": (
        PAIR,
        r"子任务 1：$n \le 9$。"
        "\n\n"
        r"子任务 2：$n \le 900$，$k \le 2$。"
        "\n\n"
        r"对于所有数据，$1 \le k \le n$。",
        "5 1\n",
        "9 9\n",
        "9 10\n",
    ),
    "all the tests, below the subtasks": (
        PAIR,
        "### 子任务\n\n"
        r"子任务 1：$n \le 9$。"
        "\n\n"
        r"对于所有测试点，保证 $1 \le k < n \le 90$。",
        "5 1\n",
        "90 89\n",
        "5 5\n",
    ),
    "a subtask's rule in other words": (
        PAIR,
        SMALL_PAIR + "\n\n" r"子任务 2（$20\%$）：$k|n$，也即 $\gcd(k,n)=k$。",
        "6 2\n",
        "7 2\n",
        "100 2\n",
    ),
    "a bound below a sample's explanation": (
        PAIR + SMALL_PAIR,
        "样例解释：选第一盏灯。\n\nk <= 8",
        "5 1\n",
        "5 8\n",
        "5 9\n",
    ),
    "a label": (PAIR, SMALL_PAIR + r"灯塔高度保证 $k < n$。", "5 1\n", "5 4\n", "5 5\n"),
    "a size that the sample does not keep": (
        PAIR,
        r"$n = 1000$，$1 \le k \le 9$。",
        "5 1\n",
        "1000 1\n",
        "1001 1\n",
    ),
    "colours and a fraction with one pair of braces": (
        PAIR,
        r"$1 \le \color{red} k \le \frac{n+1}2$，$n \le 99$。",
        "5 1\n",
        "5 3\n",
        "5 4\n",
    ),
    "an increasing order": (
        ARRAY,
        BOUNDS + r"保证 $a_i$ 按递增顺序给出。",
        SAMPLE,
        "2\n1 2\n",
        "2\n2 2\n",
    ),
    "an increasing order with a tie in the sample": (
        ARRAY,
        BOUNDS + r"保证 $a_i$ 按递增顺序给出。",
        "2\n4 4\n",
        "2\n2 2\n",
        "2\n2 1\n",
    ),
    "a range of subscripts in its own formula": (
        ARRAY,
        BOUNDS + r"对于任意 $1 \le i < n$，$a_i < a_{i+1}$。",
        SAMPLE,
        "2\n1 2\n",
        "2\n2 1\n",
    ),
    "the meanings of codes": (
        SWITCHES + r"如果这里有一盏灯则 $a_i = 1$，否则 $a_i = 0$。",
        r"$1 \le n \le 9$，$0 \le a_i \le 1$。",
        "2\n0 1\n",
        "2\n0 0\n",
        "2\n0 2\n",
    ),
    "a length that two numbers fit": (
        r"第一行两个整数 $n, m$。第二行一个由小写字母组成的字符串 $s$。第三行 $m$ 个整数 $a_i$。",
        r"$1 \le n, m, a_i \le 9$。",
        "2 2\nab\n1 2\n",
        "3 1\nabc\n1\n",
        "3 1\na\n1\n",
    ),
}


@pytest.mark.parametrize("case", READ)
def test_it_is_read(case):
    layout, hints, sample, legal, illegal = READ[case]
    source = source_of(layout, hints, sample)
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize(
    "hints",
    ["每盏灯都被点亮了。\n\n" + BOUNDS, BOUNDS + "\n\n每个测试点还满足一些特殊的限制，见下表。"],
)
def test_an_explanation_or_a_pointer_is_not_quoted(hints):
    assert not source_of(ARRAY, hints, SAMPLE).unread


@pytest.mark.parametrize(
    "promise",
    [r"保证每次操作后 $a_i \le 7$。", r"保证存在一盏灯满足 $a_i < 5$。", "每盏灯都被点亮了。"],
)
def test_a_promise_below_the_bounds_is_quoted(promise):
    assert promise in source_of(ARRAY, BOUNDS + "\n\n" + promise, SAMPLE).unread


def test_a_hint_on_the_tests_is_quoted_above_the_bounds_too():
    promise = "每组灯的颜色都不一样多。"
    assert promise in source_of(ARRAY, promise + "\n\n" + BOUNDS, SAMPLE).unread


def test_a_code_that_depends_on_another_value_is_not_only_explained():
    promise = r"如果灯塔里 $n = 1$ 则灯塔里 $a_i = 1$，否则 $a_i = 0$。"
    assert promise in source_of(SWITCHES + promise, BOUNDS, SAMPLE).unread
