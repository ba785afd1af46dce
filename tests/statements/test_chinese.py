"""Chinese statements, as Luogu prints them."""

import pytest

from fuzz.inputs.statements.spec_source import spec_source
from tests.statements.legality import accepts, unread_sentences

ARRAY = r"第一行一个正整数 $n$，表示灯笼的盏数。第二行 $n$ 个整数 $a_i$，表示灯笼的亮度。"
BOUNDS = r"对于 $100\%$ 的数据，$1 \le n \le 9$，$0 \le a_i \le 50$。"


def source_of(layout, hints, sample, story="小鹿在布置灯会。"):
    return spec_source(
        f"## 题目描述\n\n{story}\n\n## 输入格式\n\n{layout}\n\n## 输出格式\n\n一个整数。\n\n"
        f"## 样例 #1\n\n### 样例输入 #1\n\n```\n{sample}```\n\n### 样例输出 #1\n\n```\n1\n```\n\n"
        f"## 提示\n\n{hints}\n"
    )


# The input's section, the hints, a sample, another legal input, and illegal ones.
STATEMENTS = {
    "percentages": (
        ARRAY,
        rf"对于 $30\%$ 的数据，$n \le 2$；{BOUNDS}" + "\n\n本题改编自一场校内竞赛。",
        "2\n4 5\n",
        "3\n0 50 50\n",
        ["1\n51\n"],
    ),
    "a subtask's heading": (
        ARRAY,
        "对于 $40\\%$ 的数据：\n\n- $n \\le 2$\n- $a_i \\le 5$\n\n" + BOUNDS,
        "2\n4 5\n",
        "3\n0 50 50\n",
        ["1\n51\n"],
    ),
    "cases": (
        "第一行一个整数 $T$，表示数据组数。\n\n对于每组数据，第一行两个整数 $x,y$，第二行一个长度为 $x$ 的 01 串 $s$。",
        r"对于所有数据，$1 \le T, x, y \le 5$。",
        "2\n2 1\n01\n1 1\n0\n",
        "1\n3 5\n111\n",
        ["1\n2 1\n02\n", "1\n2 1\n0\n"],
    ),
    "numbered lines, and names in descriptions": (
        "第一行两个整数，分别表示岛数 $n$ 和船票价 $c$。\n\n第 $2$ 到第 $n$ 行，每行两个整数 $u,v$，表示一座桥。保证这些边构成一棵树。",
        r"保证 $2 \le n \le 9$，$1 \le c \le 7$，$1 \le u, v \le n$。",
        "3 2\n1 2\n2 3\n",
        "2 7\n2 1\n",
        ["3 2\n1 2\n2 1\n", "2 8\n1 2\n"],
    ),
    "kinds of query": (
        "第一行一个整数 $q$。接下来 $q$ 行，有以下两种操作：\n\n- `1 x`：点亮第 $x$ 盏灯。\n- `2 l r`：数一数区间 $[l,r]$ 里的灯。",
        r"对于全部的测试点，$1 \le q, x, l, r \le 9$。",
        "2\n1 3\n2 1 4\n",
        "1\n2 9 9\n",
        ["1\n3 1\n", "1\n2 5 4\n"],
    ),
    "bounds on values that are named in words": (
        "第一行一个整数 $n$。接下来 $n$ 行，每行两个整数，分别表示灯笼的亮度和重量。",
        r"$1 \le n \le 9$，$1 \le$ 灯笼亮度 $\le 50$，重量均为不超过 $7$ 的正整数。",
        "1\n4 5\n",
        "1\n50 7\n",
        ["1\n51 7\n", "1\n50 8\n"],
    ),
    "a bound on all the other numbers": (
        ARRAY,
        r"$1 \le n \le 3$，其余输入的数均不超过 $50$。",
        "2\n4 5\n",
        "1\n50\n",
        ["1\n51\n", "4\n1 1 1 1\n"],
    ),
    "kinds of query in one sentence": (
        "第一行一个整数 $q$。接下来 $q$ 行，每行形如 `1 x` 或 `2 y z`。",
        r"$1 \le q, x, y, z \le 9$。",
        "2\n1 3\n2 1 4\n",
        "1\n2 9 9\n",
        ["1\n3 1\n", "1\n1 5 4\n"],
    ),
    "a sum that only subtasks bound": (
        "第一行一个整数 $T$，表示数据组数。对于每组数据，一行一个整数 $n$。",
        "$1 \\le T, n \\le 9$。\n\n| 子任务 | $\\sum n \\le$ |\n|-|-|\n| 1 | 5 |\n| 2 | 12 |",
        "1\n4\n",
        "2\n9\n3\n",
        ["2\n9\n4\n"],
    ),
    "letters in one list": (
        r"一行一个字符串 $s$，仅由 $\mathtt{x,y,z}$ 组成。",
        r"$1 \le |s| \le 9$。",
        "xy\n",
        "zz\n",
        ["x,\n"],
    ),
    "promises before the noun": (
        "一行一个整数 $n$。接下来一行 $n$ 个互不相同的不超过 $20$ 的正整数。",
        r"$1 \le n \le 5$。",
        "2\n3 4\n",
        "2\n20 1\n",
        ["2\n3 3\n", "1\n21\n", "1\n0\n"],
    ),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_the_spec_allows_what_the_statement_does(name):
    layout, hints, sample, legal, illegal = STATEMENTS[name]
    source = source_of(layout, hints, sample)
    assert source.can_hunt
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert [text for text in illegal if accepts(source, text)] == []


@pytest.mark.parametrize(
    "hints",
    [
        r"对于 $30\%$ 的数据，$n \le 3$。" + "\n\n" + r"对于另外 $70\%$ 的数据，$n \le 8$。",
        "| 测试点 | $n \\le$ |\n|:-:|:-:|\n| $1$ | $2^3$ |\n| $2$ | $3$ |",
        r"$$\begin{array}{c|c} \text{子任务} & n \cr 1 & \le 3 \cr 2 & \le 8 \end{array}$$",
    ],
)
def test_the_widest_subtask_gives_a_missing_bound(hints):
    source = source_of("一行一个正整数 $n$。", hints, "2\n")
    assert accepts(source, "8\n")
    assert not accepts(source, "9\n")
    assert any("subtask" in each for each in source.assumed)


def test_a_bound_in_the_story_is_used():
    source = source_of("一行一个整数 $n$。", "", "4\n", r"小鹿有 $n$（$3 \le n \le 70$）盏灯。")
    assert [accepts(source, f"{n}\n") for n in (2, 3, 70, 71)] == [False, True, True, False]


@pytest.mark.parametrize(
    "words",
    ["互不相同的", "不超过上限的", "递增的", "非零的", "偶数", "排列成的", "连通的", "保证好看的"],
)
def test_a_description_hides_no_promise(words):
    source = source_of(ARRAY.replace("灯笼的亮度", f"灯笼{words}亮度"), BOUNDS, "2\n4 6\n")
    assert source.can_hunt
    assert any(words in each for each in [*source.unread]) or not accepts(source, "2\n3 3\n")


def test_a_notice_hides_no_promise():
    source = source_of(ARRAY, BOUNDS + "\n\n本题采用捆绑测试，保证答案存在。", "2\n4 6\n")
    assert any("答案存在" in each for each in source.unread)


def test_a_sample_that_is_only_a_download_is_left_out():
    more = "\n\n## 样例 #2\n\n### 样例输入 #2\n\n```\n见附件里的第二个文件\n```\n"
    source = source_of(ARRAY, BOUNDS + more, "2\n4 6\n")
    assert source.can_hunt
    assert len(source.samples) == 1


def test_the_row_of_a_table_for_all_tests_gives_rules():
    table = "| 占比 | 范围 |\n|-|-|\n| $40\\%$ | $n \\le 5$ |\n| $100\\%$ | $3 \\le n \\le 8$ |"
    source = source_of("一行一个整数 $n$。", table, "4\n")
    assert [accepts(source, f"{n}\n") for n in (2, 3, 8, 9)] == [False, True, True, False]
    assert not source.assumed


def test_a_subtask_bounds_an_absolute_value_on_both_sides():
    source = source_of("一行一个整数 $x$。", r"对于 $60\%$ 的数据，$|x| \le 8$。", "-2\n")
    assert [accepts(source, f"{x}\n") for x in (-9, -8, 8, 9)] == [False, True, True, False]


@pytest.mark.parametrize("story", ["没有两盏灯笼的亮度一样。", "已知灯笼的亮度两两不相等。"])
def test_the_story_hides_no_promise_that_values_differ(story):
    source = source_of(ARRAY, BOUNDS, "2\n4 6\n", story)
    assert story in source.unread or not accepts(source, "2\n3 3\n")


def test_a_bound_that_allows_0_for_a_positive_value_is_reported():
    source = source_of(ARRAY.replace("个整数", "个正整数"), BOUNDS, "2\n4 6\n")
    assert not accepts(source, "1\n0\n")
    assert any("called positive" in each for each in source.assumed)


@pytest.mark.parametrize(
    "hint",
    [
        "小鹿点亮了第 2 盏灯，所以答案为 $4+2=6$。",
        "如果你使用 C++，请小心溢出。",
        "灯会在河边举行。",
        "灯笼的亮度可能相同。",
        "![](lantern.png)",
    ],
)
def test_a_hint_that_promises_nothing_is_not_quoted(hint):
    assert source_of(ARRAY, f"{hint}\n\n{BOUNDS}", "2\n4 6\n").unread == []


@pytest.mark.parametrize(
    "hint",
    [
        "最亮的灯笼只有一盏。",
        "灯笼的亮度可能相同，但相邻的不会相同。",
        "你可以假设灯会办得成。",
        "因此总亮度不超过 $99$。",
        "灯笼连成一棵树。",
        "它还满足下面的条件：\n\n- 首尾同色。",
    ],
)
def test_a_hint_that_may_promise_something_is_quoted(hint):
    unread = source_of(ARRAY, f"{BOUNDS}\n\n{hint}", "2\n4 6\n").unread
    assert hint.split("- ")[-1] in unread


@pytest.mark.parametrize(
    "hint",
    ["各子任务的具体限制详见以下说明。", "满足条件的亮度有 $3,8,14,21,30$。", "本题没有部分分。"],
)
def test_a_pointer_or_a_worked_example_is_not_quoted(hint):
    assert not source_of(ARRAY, f"{hint}\n\n{BOUNDS}", "2\n4 6\n").unread


def test_a_list_of_allowed_values_is_not_taken_for_an_example():
    hint = "亮度只取 $2,4,6,8,10$。"
    assert hint in source_of(ARRAY, f"{BOUNDS}\n\n{hint}", "2\n4 6\n").unread


@pytest.mark.parametrize(
    ("hint", "illegal"),
    [
        ("序列中的每个数均不超过 $30$。", "1\n31\n"),
        ("保证没有两盏灯笼的亮度相同。", "2\n4 4\n"),
        ("保证输入的 $a_i$ 单调递增。", "2\n6 4\n"),
    ],
)
def test_a_promise_in_words_is_kept(hint, illegal):
    source = source_of(ARRAY, f"{BOUNDS}\n\n{hint}", "2\n4 6\n")
    assert not source.unread
    assert accepts(source, "2\n0 30\n")
    assert not accepts(source, illegal)


def test_the_name_of_a_length_is_not_given_to_its_string():
    source = source_of("一行一个长度为 $n$ 的小写字母串。", r"$1 \le n \le 3$。", "ab\n")
    assert not source.unread
    assert accepts(source, "xyz\n")
    assert not accepts(source, "wxyz\n")


@pytest.mark.parametrize(
    "story",
    [
        "给定一个不下降的整数序列。",
        "有一天小鹿想考考你，于是给了你一个递增的数列。",
        "每盏灯笼至多属于一个圈。",
    ],
)
def test_a_promise_of_the_story_that_is_not_kept_is_quoted(story):
    assert story in source_of(ARRAY, BOUNDS, "2\n4 6\n", story).unread


def test_a_picture_is_quoted_where_a_bound_is_missing():
    hints = r"对于 $100\%$ 的数据，$1 \le n \le 9$。" + "\n\n![](bounds.png)"
    assert "[image]" in source_of(ARRAY, hints, "2\n4 6\n").unread


def test_a_bound_on_all_numbers_is_not_taken_for_the_kinds_and_indices_of_queries():
    layout = ARRAY + "接下来 $n$ 行，每行三个整数 $o,l,r$。"
    hints = r"$1 \le n \le 9$，所有数均不超过 $99$。"
    source = source_of(layout, hints, "2\n4 6\n1 1 2\n2 2 2\n")
    assert hints in source.unread
    assert not accepts(source, "1\n4\n99 99 99\n")


@pytest.mark.parametrize(("names", "is_read"), [(": W", True), ("", False)])
def test_a_list_of_lines_takes_its_bounds_from_the_story(names, is_read):
    layout = "\\* Line 1: A single integer: N\n\n\\* Lines 2..N+1: Each line contains one integer"
    story = "A farmer weighs N (1 <= N <= 8) goats, each of weight W (1 <= W <= 70)."
    source = source_of(layout + names, "", "2\n4\n6\n", story)
    assert accepts(source, "1\n70\n") == is_read
    assert bool(unread_sentences(source)) != is_read
