"""What is assumed where a statement leaves a bound or a usual rule unsaid."""

import pytest

from fuzz.inputs.spec import drawing
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.parsing import parse
from fuzz.inputs.spec.reading import Invalid
from tests.statements.legality import unread_sentences
from tests.statements.test_prose import ARRAY as ENGLISH_ARRAY
from tests.statements.test_prose import as_input, translated

N = r"第一行一个整数 $n$（$2 \le n \le 50$）。"
ARRAY = N + r"第二行 $n$ 个整数 $a_i$（$1 \le a_i \le 99$）。"
EDGES = (
    r"第一行两个整数 $n, m$（$2 \le n \le 50$，$1 \le m \le 99$）。"
    r"接下来 $m$ 行，每行两个整数 $u, v$（$1 \le u, v \le n$），表示一条道路。"
)
QUERIES = (
    r"第一行两个整数 $n, q$（$1 \le n, q \le 50$）。第二行 $n$ 个整数 $a_i$（$1 \le a_i \le 9$）。"
    r"接下来 $q$ 行，每行两个整数 $l, r$，表示一次询问。"
)
CELLS = (
    r"第一行三个整数 $n, m, k$（$1 \le n, m, k \le 50$）。"
    r"接下来 $k$ 行，每行两个整数 $x, y$，表示有羊的格子。"
)
N_AND_K = r"第一行两个整数 $n, k$（$1 \le n, k \le 50$）。"


def is_legal(read, text):
    try:
        validated(parse(read.spec), as_input(text))
    except Invalid:
        return False
    return True


@pytest.mark.parametrize(
    ("story", "about_input", "sample", "legal", "illegal"),
    [
        ("", QUERIES, "2 1/1 1/1 2", ["4 1/1 1 1 1/4 4"], ["1 1/1/1 2", "2 1/1 1/2 1"]),
        (
            r"草地有 $n$ 行 $m$ 列。",
            CELLS,
            "3 4 1/2 2",
            ["5 9 1/5 9"],
            ["9 1 1/2 2", "1 9 1/2 2", "3 3 2/1 1/1 1"],
        ),
        ("有 $n$ 个点。", N + "第二行一个整数 $s$，表示起点的编号。", "4/2", ["9/9"], ["2/3"]),
        (
            "有 $n$ 只头羊，从 $0$ 开始编号。",
            N + "第二行一个整数 $s$，表示头羊的编号。",
            "4/0",
            ["9/8"],
            ["9/9"],
        ),
        ("求最短的路。", EDGES, "3 2/1 2/2 3", ["2 2/1 2/1 2"], ["3 1/1 2", "2 2/1 2/2 2"]),
        ("无法走到时，羊留在原地。", EDGES, "3 2/1 2/2 3", ["3 1/1 2"], []),
        ("山路是一个 DAG。", EDGES, "3 2/1 2/2 3", ["3 1/1 2"], ["2 2/1 2/2 1"]),
        ("从羊群中选出 $k$ 个去吃草。", N_AND_K, "4 2", ["50 50"], ["2 3"]),
        ("每只羊吃 $k$ 捆草。", N_AND_K, "4 2", ["2 3"], []),
        ("羊排成一队（$a_1 < a_2 < \\dots < a_n$）。", ARRAY, "2/3 5", ["2/1 99"], ["2/5 3"]),
        ("给定羊的年龄，满足 $a_i \\ne a_j$。", ARRAY, "2/3 5", ["2/5 3"], ["2/3 3"]),
        ("将互不相同的 $n$ 个数写在羊上。", ARRAY, "2/3 5", ["2/5 3"], ["2/3 3"]),
        ("羊的年龄由 $n$ 个不同的数组成。", ARRAY, "2/3 5", ["2/5 3"], ["2/3 3"]),
        ("若 $a_1 < a_2$，羊就高兴。", ARRAY, "2/3 5", ["2/5 3"], []),
        (
            "草料 $w \\in [0, 70]$ 捆。",
            N + "第二行一个整数 $w$。",
            "2/5",
            ["2/0", "2/70"],
            ["2/71"],
        ),
        (
            "羊的名字由小写字母写成。",
            r"一行一个字符串 $s$（$1 \le |s| \le 9$）。",
            "abc",
            ["xyz"],
            ["A"],
        ),
    ],
)
def test_a_rule_is_assumed_by_what_the_words_suggest(story, about_input, sample, legal, illegal):
    read = translated(about_input, sample, story)
    assert unread_sentences(read) == []
    assert [text for text in legal if not is_legal(read, text)] == []
    assert [text for text in illegal if is_legal(read, text)] == []
    assert read.assumed or not illegal


def test_each_line_that_the_statement_does_not_give_is_reported():
    read = translated(
        N + "第二行 $n$ 个整数 $p_i$，表示羊的编号。", "4/2 4 1 3", "羊按某个顺序进圈。"
    )
    assert [each.split(",")[0] for each in read.assumed] == [
        "1 <= p_i",
        "p_i <= n",
        "p is distinct",
    ]


def test_a_permutation_that_is_stated_twice_is_no_assumption():
    about_input = ENGLISH_ARRAY + ". All ages are distinct."
    read = translated(about_input, "2/2 1", "You are given a permutation of the goats.")
    assert "a is a permutation" in read.spec
    assert (read.assumed, read.unread) == ([], [])


def test_a_rule_that_a_sample_breaks_is_not_assumed():
    read = translated(QUERIES, "2 1/1 1/2 1")
    assert is_legal(read, "3 1/1 1 1/3 1")
    assert (read.unread, read.warnings) == ([], [])


def test_no_assumed_rule_puts_a_stated_bound_out_of_reach():
    read = translated(EDGES.replace("99", "5"), "3 2/1 2/2 3")
    assert is_legal(read, "50 1/1 2")


@pytest.mark.parametrize(
    ("story", "about_input", "sample", "words"),
    [
        ("草料 $w \\le 2^n$ 捆。", N + "第二行一个整数 $w$。", "2/3", "草料"),
        ("", N + r"第二行一个整数 $w$（$1 \le w \le 9$），表示 $2w$。", "2/4", "2w"),
        ("所有羊的重量之和不少于草料。", ARRAY, "2/3 5", "之和"),
        ("", ARRAY, "2/0 5", "a_i"),
        ("", N + r"草料不多（$k \le 100$）。", "2", "草料"),
        ("栅栏是 `(` 或 `)`。", r"一行一个字符串 $s$（$1 \le |s| \le 9$）。", "(())", "字符串"),
        ("草料 $w$ 捆，$w \\le 9$，$w \\ne 5$。", N + "第二行一个整数 $w$。", "2/2", "草料"),
        ("各种羊的数量相同。", ARRAY, "2/3 5", "数量"),
        ("羊圈中任意三只羊不共线。", ARRAY, "2/3 5", "共线"),
        ("", r"一行一个字符串 $s$（$1 \le |s| \le 9$）。", "a+c", "字符串"),
        ("草的重量属于 $[3, 70]$。", N + "第二行一个整数 $w$，表示草的重量。", "2/40", "70"),
        ("", N + "第二行一个整数 $w$（重量是 $3-70$）。", "2/40", "70"),
        ("每捆草都不超过 $50$ 斤。", N + "第二行一个整数 $w$，表示草的重量。", "2/40", "50"),
        ("", N + "第二行 $n$ 个整数，表示空羊圈的编号。", "2/7 9", "编号"),
    ],
)
def test_a_range_or_promise_that_was_not_taken_in_is_reported(story, about_input, sample, words):
    read = translated(about_input, sample, story)
    assert read.can_hunt
    assert [words in sentence for sentence in unread_sentences(read)] == [True]


def test_an_amount_that_nothing_bounds_stays_within_the_samples_and_is_quoted():
    read = translated(N + "第二行一个整数 $w$，表示草的重量。", "2/40")
    assert read.unread == ["第二行一个整数 $w$，表示草的重量。"]
    assert any("w <= 40" in each for each in read.assumed)
    assert not is_legal(read, "2/41")


def test_an_array_with_no_bound_may_have_huge_samples():
    read = translated(N + "第二行 $n$ 个整数，表示草的重量。", f"3/1 5 {10**18}")
    assert is_legal(read, f"2/1 {10**18}")


def test_a_sample_settles_whether_a_positive_value_may_be_0():
    read = translated(N + r"第二行一个正整数 $w$（$0 \le w \le 9$）。", "2/0")
    assert is_legal(read, "2/0")
    assert (read.unread, read.warnings) == ([], [])


def test_strings_are_never_taken_for_a_permutation():
    about_input = (
        N + r"接下来 $n$ 行，每行一个由小写字母组成的字符串 $s_i$（$1 \le |s_i| \le 9$）。"
    )
    with pytest.raises(SpecError, match="only integers"):
        parse(translated(about_input, "2/ab/c").spec + "s is a permutation\n")


def test_a_graph_that_is_taken_for_directed_is_reported():
    read = translated(EDGES + "图中无重边和自环。", "2 2/1 2/2 1")
    assert any("directed" in each for each in read.assumed)


def test_a_line_that_allows_no_input_is_given_up_after_few_numbers(monkeypatch):
    cells, attempt = [], drawing._DrawAttempt._open

    def counted(self, name):
        attempt(self, name)
        cells.append(self.cells)

    monkeypatch.setattr(drawing._DrawAttempt, "_open", counted)
    about_input = (
        r"第一行一个整数 $n$（$n = 100000$）。第二行 $n$ 个整数 $a_i$（$1 \le a_i \le 9$）。"
    )
    read = translated(about_input + "保证 $a_i$ 互不相同。", "2/1 2")
    assert read.can_hunt
    assert 0 < sum(cells) < 100_000
