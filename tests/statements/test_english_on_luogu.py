"""English statements as Luogu keeps them, and LaTeX that any of its statements may have."""

import pytest

from fuzz.inputs.statements.spec_source import spec_source
from tests.statements.legality import accepts, unread_sentences

N = r"The first line contains an integer $n$ ($1 \le n \le 9$). "
ARRAY = N + r"The second line contains $n$ integers $a_i$ ($1 \le a_i \le 50$). "
GOATS = "There are N (1 <= N <= 9) goats. "
ROWS = "* Line 1: A single integer: N\n\n* Lines 2..N+1: "
EDGES = (
    r"The first line contains integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ "
    r"lines contains integers $u$ and $v$ ($1 \le u, v \le n$). "
)


def source_of(story, layout, sample):
    layout = layout.replace("* Line", r"\* Line")
    return spec_source(
        f"# Goats\n## 题目描述\n{story}\n## 输入格式\n{layout}\n## 输出格式\nPrint the answer.\n"
        f"## 样例\n### 样例输入 #1\n```\n{sample}```\n### 样例输出 #1\n```\n1\n```\n"
    )


# The story, the input's section, a sample, another legal input, and an illegal one.
READ = {
    "names of several letters": (
        "Hay costs Hc (1 <= Hc <= 60) and oats cost OC (1 <= OC <= 70).",
        "* Line 1: Two integers: Hc and OC",
        "4 5\n",
        "60 70\n",
        "61 70\n",
    ),
    "a name at the end of a description": (
        GOATS + "Goat i weighs W_i (1 <= W_i <= 70).",
        ROWS + "Line i+1 contains the weight of goat W_i",
        "1\n4\n",
        "1\n70\n",
        "1\n71\n",
    ),
    "a range that the story tells in words": (
        GOATS + "Their ages are in the range 1..70.",
        ROWS + "Each line contains the age of a goat.",
        "1\n4\n",
        "1\n70\n",
        "1\n71\n",
    ),
    "one of two letters": (
        GOATS,
        ROWS + "Line i+1 contains a single character, U or D",
        "2\nU\nD\n",
        "1\nD\n",
        "1\nX\n",
    ),
    "a fence that is never closed": (
        GOATS + "\n````\nmap\n```",
        ARRAY,
        "1\n4\n",
        "1\n50\n",
        "1\n51\n",
    ),
    "a cut within brackets": (
        "",
        N + "The second line contains n integers A_i (1 ≤ A_i ≤\n\n70), the ages.",
        "1\n4\n",
        "1\n70\n",
        "1\n71\n",
    ),
    "words within a formula": (
        "",
        N + r"Each of the $next n$ lines contains an integer $x_i$ $(1 \le x_i \le 70).$",
        "2\n4\n5\n",
        "1\n70\n",
        "1\n71\n",
    ),
    "colours and a short fraction": (
        "",
        N + r"The second line contains an integer $m$ ($1 \le \color{red} m \le \frac{n+1}2$).",
        "5\n2\n",
        "5\n3\n",
        "5\n4\n",
    ),
    "thousands in words": (
        "",
        N + "The second line contains $n$ positive integers below 12,345.",
        "1\n4\n",
        "1\n12344\n",
        "1\n12345\n",
    ),
    "a bound on the coordinates before it": (
        "",
        N + "The next $n$ lines each contain the $x$ and $y$ coordinates of a goat. "
        r"These are both integers in the range $0 \ldots 70$.",
        "1\n4 5\n",
        "1\n0 70\n",
        "1\n0 71\n",
    ),
    "a bound on rows that are only described": (
        "",
        N
        + r"The next $n$ lines describe the goats. Each age is an integer in the range $1 \dots 70$.",
        "2\n4\n5\n",
        "1\n70\n",
        "1\n71\n",
    ),
    "a length in words": (
        "",
        "The only line contains a word of lowercase letters not longer than 3 characters.",
        "ab\n",
        "xyz\n",
        "abcd\n",
    ),
    "a subtask that is worth a share": (
        "",
        ARRAY + r"In tests worth 30% of the points, $n \le 2$.",
        "1\n4\n",
        "3\n1 1 1\n",
        "1\n51\n",
    ),
    "one road for each pair": (
        "",
        EDGES + "Each pair of barns is linked by at most a single road.",
        "3 2\n1 2\n2 3\n",
        "3 2\n1 3\n2 3\n",
        "3 2\n1 2\n2 1\n",
    ),
}


@pytest.mark.parametrize("case", READ)
def test_it_is_read(case):
    story, layout, sample, legal, illegal = READ[case]
    source = source_of(story, layout, sample)
    assert not unread_sentences(source)
    assert accepts(source, legal)
    assert not accepts(source, illegal)


@pytest.mark.parametrize(
    "sentence",
    [
        "The pens are labeled from $1$ to $n$.",
        "Ages are given in days, and lengths in meters.",
        "$a_i$ is the age of Prof. Wu's goat no. $i$.",
    ],
)
def test_a_harmless_sentence_is_not_quoted(sentence):
    assert not source_of("", ARRAY + sentence, "1\n4\n").unread


@pytest.mark.parametrize(
    "sentence",
    [
        "The pens are labeled from $1$ to $n$ so that old goats come first.",
        "The goats are given in order of age.",
        "You may assume that the input describes a fair race.",
    ],
)
def test_a_promise_is_quoted(sentence):
    assert sentence in source_of("", ARRAY + sentence, "1\n4\n").unread
