"""Chinese statements that no phrase reads in full: what is guessed, and what stays unread."""

import pytest

from tests.statements.legality import accepts, unread_sentences
from tests.statements.test_chinese import ARRAY, BOUNDS, source_of

N = r"第一行一个整数 $n$。"
SMALL = r"$1 \le n \le 9$，$1 \le x_i, y_i \le 5$。"
POINTS = N + r"接下来 $n$ 行，每行两个整数 $x_i, y_i$，表示一盏灯挂在哪里。"
MAZE = r"第一行两个整数 $n, m$。接下来 $n$ 行，每行 $m$ 个字符，`S` 表示小鹿，`.` 表示空地。"

# The input's section, the hints, a sample, another legal input, and an illegal one.
STATEMENTS = {
    "values after a description": (
        N + r"接下来 $n$ 行，每行描述一盏灯，包含两个用空格隔开的整数 $x_i, y_i$。",
        SMALL,
        "1\n2 3\n",
        "2\n5 5\n1 1\n",
        "1\n6 1\n",
    ),
    "names after the count": (
        N + r"接下来 $n$ 行，每行两个整数，说的是把灯挂到 $(x_i, y_i)$ 那里。",
        SMALL,
        "1\n2 3\n",
        "1\n5 5\n",
        "1\n1 6\n",
    ),
    "two languages": (
        "The first line contains an integer $n$. The second line contains $n$ integers $a_i$.\n\n"
        + ARRAY,
        BOUNDS,
        "2\n4 6\n",
        "1\n50\n",
        "1\n51\n",
    ),
    "things that are never alike": (
        POINTS,
        SMALL + "保证同一位置只会出现一次。",
        "2\n2 3\n2 4\n",
        "2\n1 1\n1 2\n",
        "2\n1 2\n1 2\n",
    ),
    "a bound on a name that the layout lacks": (
        ARRAY.replace("a_i", "h_i"),
        BOUNDS,
        "2\n4 6\n",
        "1\n50\n",
        "1\n51\n",
    ),
    "a length with no subject": (
        "一行一个字符串。",
        "保证字符串只含小写字母，长度不超过 $4$。",
        "ab\n",
        "wxyz\n",
        "vwxyz\n",
    ),
    "one start in a maze": (MAZE, r"$1 \le n, m \le 5$。", "1 2\nS.\n", "1 1\nS\n", "1 2\nSS\n"),
    "cases until the end of the file": (
        r"每行两个整数 $a, b$，请读到文件结束。",
        r"$1 \le a, b \le 9$。",
        "1 2\n3 4\n",
        "1 1\n2 2\n9 9\n",
        "1 1\n2\n",
    ),
    "cases until a sentinel": (
        r"每行一个整数 $k$。当 $k = 0$ 时，输入结束。",
        r"$1 \le k \le 9$。",
        "3\n4\n0\n",
        "9\n0\n",
        "9\n",
    ),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_the_guess_allows_what_the_statement_does(name):
    layout, hints, sample, legal, illegal = STATEMENTS[name]
    source = source_of(layout, hints, sample)
    assert source.can_hunt
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize(
    "hint",
    [
        "保证任意两盏灯的距离互不相同。",
        "保证同一位置最多出现两次。",
        "保证 $n \\ge 2$，灯都在河的同一侧。",
        "横向只能取 $2$ 或 $3$。",
    ],
)
def test_a_promise_that_no_guess_keeps_is_quoted(hint):
    assert hint in source_of(POINTS, f"{SMALL}\n\n{hint}", "2\n2 3\n2 4\n").unread


def test_a_guess_that_a_sample_breaks_leaves_its_sentence_unread():
    hint = "保证同一位置只会出现一次。"
    assert hint in source_of(POINTS, SMALL + hint, "2\n2 3\n2 3\n").unread


@pytest.mark.parametrize(
    "hint",
    [
        "每盏灯的亮度依次是 $4$ 与 $6$。没有更好的办法了。",
        "我们称一盏灯是暗的，当且仅当 $a_i < a_{i+1}$。",
        "保证 $n \\ge 1$（灯会总得有灯）。",
    ],
)
def test_an_example_a_definition_or_a_remark_is_not_quoted(hint):
    assert not source_of(ARRAY, f"{hint}\n\n{BOUNDS}", "2\n4 6\n").unread


def test_an_example_in_the_story_fixes_no_size():
    source = source_of(ARRAY, BOUNDS, "2\n4 6\n", "有一排灯（$n = 2$），小鹿想点亮它们。")
    assert accepts(source, "3\n1 2 3\n")


def test_a_layout_with_a_paragraph_for_each_line_is_read():
    layout = "> $n$\n>\n> $a_1 \\ a_2 \\ \\cdots \\ a_n$"
    source = source_of(layout, BOUNDS, "2\n4 6\n")
    assert not source.unread
    assert [accepts(source, f"1\n{value}\n") for value in (50, 51)] == [True, False]


def test_a_row_may_start_with_its_own_count():
    layout = N + "接下来 $n$ 行，每行的第一个数为灯的盏数 $k$，后面 $k$ 个数 $a_i$。"
    source = source_of(layout, r"$1 \le n, k, a_i \le 9$。", "2\n1 4\n2 5 6\n")
    assert accepts(source, "1\n3 7 8 9\n")
    assert not accepts(source, "1\n3 7 8\n")


def test_a_column_with_no_bound_stays_below_one_that_the_samples_keep_it_below():
    layout = N + "第二行 $n$ 个整数 $a_i$，表示油量。第三行 $n$ 个整数 $b_i$，表示用掉的油量。"
    source = source_of(layout, r"$1 \le n \le 9$。", "2\n8 20\n7 11\n")
    assert not accepts(source, "1\n3\n4\n")


def test_a_word_on_the_end_of_the_file_does_not_make_one_case_many():
    source = source_of("一行一个整数 $n$。文件末尾有一个换行。", r"$1 \le n \le 9$。", "4\n")
    assert accepts(source, "5\n")
    assert not accepts(source, "5\n6\n")


def test_a_word_of_a_notice_hides_no_promise_of_a_tree():
    promise = "先给出的是树边，后面是新增的边。"
    assert promise in source_of(POINTS + promise, SMALL, "2\n2 3\n2 4\n").unread


def test_letters_with_no_subject_are_those_of_the_only_string():
    source = source_of("一行一个字符串 $s$。保证由大写字母组成。", r"$1 \le |s| \le 9$。", "AB\n")
    assert not source.unread
    assert [accepts(source, text) for text in ("XYZ\n", "xyz\n")] == [True, False]


def test_an_english_sentence_that_was_cut_into_lines_is_joined():
    layout = "The first line contains a single integer $n$, which is not greater than\n\n$7$."
    source = source_of(layout, "", "4\n")
    assert [accepts(source, f"{n}\n") for n in (7, 8)] == [True, False]


def test_each_kind_of_edge_is_connected_though_repeats_are_allowed():
    layout = (
        r"第一行四个整数 $n, m, p, q$。接下来 $p$ 行，每行两个整数 $a_i, b_i$。"
        r"接下来 $q$ 行，每行两个整数 $x_i, y_i$。保证图连通，可能有重边。"
    )
    hints = r"$2 \le n, m, p, q \le 9$，$1 \le a_i, b_i \le n$，$1 \le x_i, y_i \le m$。"
    source = source_of(layout, hints, "2 3 2 2\n1 2\n1 2\n1 2\n2 3\n")
    assert accepts(source, "2 3 2 2\n1 2\n1 2\n1 3\n2 3\n")
    assert not accepts(source, "2 3 2 2\n1 2\n1 2\n1 2\n1 2\n")
