"""A statement's words are read as people mean them, or refused, or said to be unread."""

import pytest

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.spec.reading import Invalid
from fuzz.model.errors import DuipaiError

PAIR = "a b\n\n"
ARRAY = "N\nA_1 ... A_N\n\n1 <= N <= 4\n"
ROWS = "N Q\nl_1 r_1\n:\nl_Q r_Q\n\n2 <= N <= 9\n1 <= Q <= 4\n"
GRAPH = "N M\nu_1 v_1\n:\nu_M v_M\n\n2 <= N <= 4\n1 <= M <= 3\n1 <= u_i, v_i <= N\n"
CASES = "t\ncase_1\n:\ncase_t\n\ncase:\nn m\n\n1 <= t <= 3\n1 <= n, m <= 5\n"
MATRIX = "N\nA_{1,1} ... A_{1,N}\n:\nA_{N,1} ... A_{N,N}\n\n2 <= N <= 3\n"
TEXTS = "S\nT\n\n1 <= |S|, |T| <= 3\n"

# A slash ends a line of the input.
READINGS = [
    (PAIR + "1 <= a, b <= 3 (a != b)", "1 2", "2 2"),
    (PAIR + "1≤a,b≤3（a≠b）", "3 1", "4 4"),
    ("n x y\n\n2 <= n <= 5\n1 <= x, y <= n, x != y", "3 1 2", "3 2 2"),
    ("n x y\n\n2 <= n <= 5\n1 <= x, y <= n, x < y", "3 1 2", "3 2 1"),
    (ARRAY + "-2 <= A_i <= 2 (A_i != 0)", "1/-2", "1/0"),
    (ARRAY + "1 <= A_i <= 9 (1 <= i <= N-1)\nA_N = 0", "2/9 0", "2/0 0"),
    (ARRAY + "A_i = -1 or 1 <= A_i <= N", "2/-1 2", "2/0 2"),
    (ARRAY + "1 <= A[i] <= 5", "1/5", "1/6"),
    (ARRAY + "A_i 在 int 范围内", "1/-2147483648", "1/2147483648"),
    (ARRAY + "1 <= A_i <= 9\nA_i != A_j (1 <= i < j <= N)", "3/1 2 3", "3/1 2 1"),
    (ARRAY + "对于 30% 的数据：\nA_i <= 2\n对于 100% 的数据：\n1 <= A_i <= 5", "1/5", "1/6"),
    (ARRAY + "对于 30% 的数据，\nA_i <= 2\n1 <= A_i <= 5", "1/5", "1/6"),
    (ARRAY + "对于 30% 的数据，A_i≤2；对于 100% 的数据，1≤A_i≤5。", "1/5", "1/6"),
    (ROWS + "1 <= l_i, r_i <= N (l_i <= r_i)", "3 1/1 3", "3 1/3 1"),
    (ROWS + "1 <= l_i <= r_i <= N\nr_i < l_{i+1}", "3 2/1 1/2 3", "3 2/1 2/2 3"),
    (MATRIX + "1 <= A_{i,j} <= 4 (i != j)\nA_{i,i} = 0", "2/0 1/4 0", "2/0 0/4 0"),
    (GRAPH + "保证无自环，可能有重边。不保证图连通。", "3 2/1 2/1 2", "3 1/1 1"),
    (GRAPH + "The graph has no self-loops.", "3 2/1 2/1 2", "3 1/1 1"),
    (GRAPH + "There are no self-loops or multiple edges in the graph.", "3 1/1 2", "3 2/1 2/2 1"),
    (CASES + "所有测试数据的 n 之和不超过 5", "2/2 5/3 5", "2/3 5/3 5"),
    (
        CASES + "The sum of n and the sum of m over all test cases do not exceed 5.",
        "2/2 3/3 2",
        "2/2 3/3 3",
    ),
    ("A B C\n\n1 <= A, B, C <= 4\nA, B, and C are distinct.", "1 2 3", "1 2 1"),
    (TEXTS + "S and T consist of digits from 1 to 9.", "19/5", "10/5"),
    (TEXTS + "S 和 T 中均只含大写英文字母\nS and T have the same length.", "AB/CD", "AB/C"),
    ("N\nS\n\n1 <= N <= 3\nS 是长度为 N 的字符串，仅由小写字母组成。", "2/ab", "2/abc"),
    (ARRAY + "1 <= A_i <= 9\nAll A_i are distinct.", "2/1 2", "2/1 1"),
    (ARRAY + "The next line has N non-zero integers A_1, ..., A_N (-9 ≤ A_i ≤ 9).", "1/-9", "1/0"),
    (ARRAY + "The next line has N integers A_1 < A_2 < ... < A_N (1 ≤ A_i ≤ 9).", "2/1 2", "2/2 1"),
    (PAIR + "The first line contains two coprime integers a and b (1 ≤ a, b ≤ 9).", "4 3", "4 2"),
    (PAIR + "1 <= a, b <= 9\n保证 $a$ 能被 $b$ 整除。", "6 3", "3 6"),
    (PAIR + "1 <= a, b <= 2,500", "2500 3", "2501 3"),
    (PAIR + "1 <= a, b <= 2.10^5", "200000 3", "200001 3"),
    (PAIR + "- 10^9 \\le a, b \\le 10^9", "-7 0", "-1000000001 0"),
    (PAIR + "- 1 <= a, b <= 9\n\n### Subtask 1\n\n- a <= 3", "9 9", "10 9"),
    (GRAPH + "无自环、重边", "3 1/1 2", "3 2/1 2/1 2"),
    (GRAPH + "The graph contains self-loops and multiple edges.", "2 2/1 1/1 1", "2 1/1 3"),
    (TEXTS + "S and T consist of digits 0 and 1", "01/1", "07/1"),
    (TEXTS + "S, T 仅由小写字母 a 和 b 组成", "ab/b", "az/b"),
    (TEXTS + "S and T consist of ( and )", "()/(", "(a/("),
    ("n\ns\n\n1 <= n <= 4\ns consists of n lowercase English letters", "2/ab", "2/abc"),
    ("Two Numbers\n\na\n\nb\n\n1 <= a, b <= 3", "1/2", "1 2"),
    (
        "N M\nA_{1,1} ... A_{1,N}\n:\nA_{M,1} ... A_{M,N}\n\n1 <= N, M, A_{i,j} <= 3",
        "2 1/1 2",
        "1 2/1 2",
    ),
    ("S\n\nS is a string of length 2 over .#\nS_1 is `.`.", ".#", "#."),
    (
        "n k\na_1 ... a_n\n\nThe first line contains two integers $$$n$$$ and $$$k$$$ "
        "($$$1 \\le n \\le 4$$$; $$$0 \\le k \\le n$$$) — the length and the number of moves.\n"
        "The second line contains n integers a_1, a_2, …, a_n (1 ≤ a_i ≤ 9).",
        "2 2/1 9",
        "2 3/1 9",
    ),
]


def as_input(text):
    return (text.replace("/", "\n") + "\n").encode()


@pytest.mark.parametrize(("text", "legal", "illegal"), READINGS)
def test_it_is_read_as_it_is_meant(text, legal, illegal):
    plan = SpecText.checked(text, "s").plan
    validated(plan.spec, as_input(legal))
    with pytest.raises(Invalid):
        validated(plan.spec, as_input(illegal))
    for seed in range(1, 30):
        validated(plan.spec, draw(plan, seed, DrawRequest()).input)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PAIR + "1 <= b <= 2\n1 <= a <= 3 (b = 1)", "a condition or one more constraint"),
        (PAIR + "0.5 <= a, b <= 2.5", "a has 3 decimals"),
        (ROWS + "1 <= l_i, r_i <= N\nl_i and r_i are distinct", "l_i != r_i"),
        (ARRAY + "0 <= A_i <= 5\nA_i != A_j (|i - j| = 1)", "--validator"),
        (ARRAY + "0 <= A_i\nmax(A_i) <= 5", "A_i <= 5"),
        ("N\nA_1 ... A_N\nB_1 ... B_N\n\n1 <= N, A_i, B_i <= 5\nA \\neq B", "whole arrays"),
        (GRAPH.replace("1 <= u_i", "0 <= u_i") + "The graph is simple.", "numbered from 1"),
        (PAIR + "1 <= a, b <= 9 or so", "cannot read it from"),
    ],
)
def test_what_could_be_misread_is_refused(text, words):
    with pytest.raises(DuipaiError) as raised:
        SpecText.checked(text, "s")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    "sentence",
    [
        "A is a palindrome",
        pytest.param("Pick " + "(" * 900, id="brackets"),
        pytest.param("Pick " + "N, " * 190 + "too", id="list"),
        "The answer always exists.",
        "A_i = 1 for some i",
        "N is even unless A_1 = 1.",
        "At least one of A_1, ..., A_N is odd.",
        "The next line contains N distinct integers (1 <= A_i <= 5).",
        "The next line contains N integers A_1, ..., A_N — the heights, sorted by age.",
    ],
)
def test_prose_that_may_promise_more_is_unread_and_adds_no_rule(sentence):
    spec = SpecText.checked(ARRAY + "1 <= A_i <= 5\n" + sentence, "s").plan.spec
    assert spec.unread == [sentence]
    validated(spec, as_input("3/4 2 2"))


def test_a_description_is_read():
    sentence = "The next line contains N integers A_1, ..., A_N (1 <= A_i <= 5) — the cats' ages."
    assert SpecText.checked(ARRAY + sentence, "s").plan.spec.unread == []


@pytest.mark.parametrize(
    ("bounds", "words", "ends"),
    [("N <= 9", "1 <= N", (1, 9)), ("1≤N≤2⋅105", "105 is 10^5", (1, 200_000))],
)
def test_what_is_assumed_is_said(bounds, words, ends):
    spec = SpecText.checked(f"N\nA_1 ... A_N\n\n{bounds}\n1 <= A_i <= 5", "s").plan.spec
    assert [words in each for each in spec.assumed] == [True]
    assert spec.ranges[spec.names[0]] == ends


def test_an_order_leaves_its_items_their_whole_range():
    plan = SpecText.checked(ARRAY + "1 <= A_1 < A_2 < ... < A_N <= 30", "s").plan
    inputs = [draw(plan, seed, DrawRequest()).input.split() for seed in range(100)]
    items = [int(item) for _, *row in inputs for item in row]
    assert (min(items), max(items)) == (1, 30)
