"""English sentences are read only if the spec keeps what they say, or they promise nothing."""

import pytest

from tests.statements.legality import unread_sentences
from tests.statements.test_chinese import accepts
from tests.statements.test_prose import ARRAY, CASES, N, translated

GRAPH = (
    r"The first line has two integers $n$ and $m$ ($2 \le n \le 9$, $1 \le m \le 9$). "
    r"Each of the next $m$ lines has two integers $u$ and $v$ ($1 \le u, v \le n$). "
)
GRID = N + "Each of the next $n$ lines has $n$ characters. "


def is_legal(source, text):
    return accepts(source, text.replace("/", "\n") + "\n")


@pytest.mark.parametrize(
    "sentence",
    [
        "Two goats may have the same age.",
        "Note that the sum of the ages is not bounded.",
        "It is allowed that the oldest goat comes first.",
        "The answer will not fit in a short type.",
        "In hacks, only $n = 2$ is allowed.",
        "High numbers stand for old goats.",
        "The goats are numbered in the order of the input.",
        "It is guaranteed that if a plan exists, there is a short one.",
        "Their descriptions come below in this format.",
    ],
)
def test_a_sentence_that_promises_nothing_is_read(sentence):
    source = translated(f"{ARRAY}. {sentence}", "2/1 2")
    assert source.unread == [] and is_legal(source, "2/1 1")


@pytest.mark.parametrize(
    "sentence",
    [
        "Two goats may have the same age, but three may not.",
        "The ages are lucky and may repeat.",
        "Only young goats may have the same age.",
        "The answer fits in a 32-bit type.",
        "These numbers describe a valid herd.",
        "The first of them is even.",
        "There is one in the last line.",
        "It is possible to split the herd in two.",
        "The $i$-th goat is the oldest if $a_i > a_1$, as it is for some.",
        "It is guaranteed that a plan exists.",
    ],
)
def test_a_sentence_that_looks_like_one_of_those_is_not(sentence):
    assert translated(f"{ARRAY}. {sentence}", "2/1 2").unread == [sentence]


@pytest.mark.parametrize(
    ("about_input", "sample", "legal", "illegal"),
    [
        (
            CASES + N + "The total number of goats throughout the file does not exceed $10$.",
            "2/2/3",
            "2/5/5",
            "2/5/6",
        ),
        (
            N + "The next line has a string $s$ of length $n$ whose characters are all lowercase "
            "letters.",
            "2/ab",
            "2/zy",
            "2/aB",
        ),
        (
            CASES
            + N
            + "The next line has a binary string of length $n$. "
            + "The sum of $n$ over all test cases is at most $9$.",
            "1/2/01",
            "1/3/111",
            "1/3/11",
        ),
        (
            CASES
            + r"Each test case starts with an integer $k$ ($2 \le k \le 9$). The next line has "
            r"$k$ integers $a_1, \ldots, a_k$ ($1 \le a_1 < a_2 < \ldots < a_k \le 9$).",
            "1/2/1 2",
            "1/3/2 5 9",
            "1/2/2 2",
        ),
        (
            N + r"Each of the next $n$ lines has three integers $x_i$, $y_i$ and $w_i$ "
            r"($0 \le x_i, y_i, w_i \le 9$). No two goats share the same position.",
            "2/1 1 1/1 2 1",
            "2/0 0 5/0 1 5",
            "2/1 1 1/1 1 2",
        ),
        (
            GRAPH + "Every barn can be reached from any other barn using the given roads.",
            "3 2/1 2/2 3",
            "2 1/2 1",
            "3 1/1 2",
        ),
        (
            N + r"Each of the next $n - 1$ lines has two integers $u$ and $v$ ($0 \le u, v < n$). "
            "These edges form a tree.",
            "2/0 1",
            "3/2 0/1 2",
            "3/0 1/1 0",
        ),
        (r"The only line has an integer $n$ ($1 \le n < 10^{100000}$).", "12", "9" * 5000, "012"),
        (
            ARRAY + " — the ages, and a goat sleeps if $a_i = 1$.",
            "2/1 1",
            "2/2 1",
            "2/3 1",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_the_spec_keeps_what_is_read(about_input, sample, legal, illegal):
    source = translated(about_input, sample)
    assert source.unread == []
    assert is_legal(source, legal) and not is_legal(source, illegal)


def test_what_one_item_means_is_no_condition_on_its_bound():
    source = translated(ARRAY + " — the ages ($i = 1$ is the leader).", "2/1 1")
    assert source.unread and "If" not in source.spec.partition("#")[0]


@pytest.mark.parametrize(
    "legend",
    [
        "`o` denotes a goat, `x` denotes a wolf, and `?` denotes fog.",
        "A goat is shown by `o`, a wolf by `x`, and fog by `?`.",
    ],
)
def test_a_grid_has_each_letter_of_its_legend(legend):
    source = translated(GRID + legend, "2/ox/xo")
    assert source.unread == []
    assert is_legal(source, "2/??/ox") and not is_legal(source, "2/ox/oy")


def test_a_story_says_that_its_graph_is_connected():
    source = translated(GRAPH, "3 2/1 2/2 3", "One can walk from any barn to any other.")
    assert unread_sentences(source) == [] and not is_legal(source, "3 1/1 2")


def test_a_connected_graph_does_not_keep_a_promise_about_one_way_roads():
    about_input = GRAPH + "One can walk from any barn to any other."
    story = "The barns are joined by one-way roads."
    assert translated(about_input, "3 3/1 2/2 3/3 1", story).unread == [story]


@pytest.mark.parametrize(
    "story",
    [
        "You may assume that the goats walk quickly.",
        "Find an order that meets these conditions:\nThere is at least one goat in front.",
        "It is easy to see that a plan always exists.",
        "There is a barn in the forest.",
    ],
)
def test_a_rule_of_the_task_is_no_promise(story):
    assert translated(ARRAY, "2/1 2", story).unread == []


def test_each_row_has_a_letter_where_the_width_comes_first():
    about_input = CASES + (
        r"The first line of each test case has two integers $n$ and $m$ ($1 \le n, m \le 9$). "
        "Each of the next $m$ lines has a binary string $s_i$ of length $n$. "
        "The string $s_i$ contains at least one `1`. The sum of $n$ over all cases is at most $9$."
    )
    source = translated(about_input, "1/2 1/01")
    assert source.unread == [] and not is_legal(source, "1/2 2/01/00")
