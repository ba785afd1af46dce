"""Statements that print their layout, as AtCoder's do."""

import pytest

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.parsing import parse
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.statements.spec_source import spec_source

# The story, the constraints, the printed blocks, a sample, and inputs that must be rejected.
STATEMENTS = {
    "queries": (
        "",
        [r"$1 \le N, Q \le 9$", r"$1 \le x \le N$", r"$1 \le l < r \le N$"],
        ["N Q\n\\mathrm{query}_1\n\\vdots\n\\mathrm{query}_Q", "1 x", "2 l r"],
        "3 2\n1 3\n2 1 2\n",
        ["3 1\n1 4\n", "3 1\n2 2 2\n", "3 1\n3 1\n"],
    ),
    "cases": (
        "",
        [
            r"$1 \le T \le 9$",
            r"$1 \le K \le 9$",
            "The sum of $K$ over all test cases is at most $9$.",
        ],
        ["T\n\\text{case}_1\n\\vdots\n\\text{case}_T", "K"],
        "2\n4\n5\n",
        ["2\n5\n5\n"],
    ),
    "a grid printed with spaces": (
        "",
        [r"$1 \le H, W \le 9$", "$c_{i,j}$ is `x` or `o`.", "There is exactly one `x` in $c$."],
        ["H W\nc_{1,1} ... c_{1,W}\n:\nc_{H,1} ... c_{H,W}"],
        "2 2\nxo\noo\n",
        ["1 2\nxx\n", "1 2\nxa\n", "1 2\nx o\n"],
    ),
    "a tree from 0": (
        "",
        [r"$2 \le N \le 9$", r"$0 \le u_i < v_i < N$", "This graph given in the input is a tree."],
        ["N\nu_1 v_1\n:\nu_{N-1} v_{N-1}"],
        "3\n0 1\n0 2\n",
        ["3\n0 1\n0 1\n", "3\n1 2\n1 3\n"],
    ),
    "edges that differ both ways": (
        "",
        [
            r"$2 \le N, M \le 9$",
            r"$1 \le p_i, q_i \le N$",
            "$p_i$ and $q_i$ are different.",
            r"When $i \neq j$, $(p_i, q_i) \neq (p_j, q_j)$ and $(p_i, q_i) \neq (q_j, p_j)$.",
        ],
        ["N M\np_1 q_1\n:\np_M q_M"],
        "3 2\n1 2\n1 3\n",
        ["3 2\n1 2\n2 1\n", "3 2\n1 2\n3 3\n"],
    ),
    "a length that is not printed": (
        "",
        [r"$2 \le L \le 4$", "$|w| = L$", "Each character of $w$ is `u` or `d`."],
        ["w"],
        "udd\n",
        ["u\n", "uuuuu\n", "ux\n"],
    ),
    "a length in the story": (
        "A sign shows a string $w$ of length $L$.",
        [r"$2 \le L \le 4$", "$w$ consists of `u` and `d`."],
        ["L\nw"],
        "3\nudd\n",
        ["3\nud\n"],
    ),
    "a range of indices before the verb": (
        "",
        [r"$1 \le N \le 9$", r"$b_i$ ($1 \le i \le N$) is an integer between $2$ and $1$ $000$."],
        ["N\nb_1 ... b_N"],
        "1\n1000\n",
        ["1\n1\n", "1\n1001\n"],
    ),
}


def source_of(story, constraints, blocks, sample):
    return spec_source(
        f"## Problem Statement\n{story}\n## Constraints\n"
        + "".join(f"- {line}\n" for line in constraints)
        + "## Input\nEvery case is provided as follows:\n"
        + "".join(f"```\n{block}\n```\n" for block in blocks)
        + f"## Output\nPrint the answer.\n## Sample Input 1\n```\n{sample}```\n"
    )


def test_a_constraint_that_looks_like_a_layout_is_quoted():
    rule = "The $K$-th character of $S$ is `a`."
    bounds = [r"$1 \le K \le |S| \le 9$", "$S$ is a string consisting of `a` and `b`."]
    assert len(source_of("", [*bounds, rule], ["K\nS"], "2\nba\n").unread) == 1
    assert not source_of("", bounds, ["K\nS"], "2\nba\n").unread


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_printed_layout_is_read_whole(name):
    story, constraints, blocks, sample, illegal = STATEMENTS[name]
    source = source_of(story, constraints, blocks, sample)
    assert (source.can_hunt, source.unread, source.assumed, source.warnings) == (True, [], [], [])
    spec = parse(source.spec)
    validated(spec, sample.encode())
    for text in illegal:
        with pytest.raises(Invalid):
            validated(spec, text.encode())


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_forms_of_a_query_are_told_apart_in_a_copied_page(gap):
    source = spec_source(
        "Problem Statement\nPaint a fence.\nConstraints\n1≤N,Q≤9\n1≤l≤r≤N\n1≤x≤N\n"
        "Input\nIt comes in the following format:\nN Q\nquery_1\n⋮\nquery_Q\n"
        f"A query has one of the following forms:\n1 l r{gap}2 x\n"
        "Output\nPrint each colour.\nSample Input 1\n3 2\n1 1 2\n2 3\nSample Output 1\n0\n"
    )
    assert source.can_hunt and source.unread == []
    with pytest.raises(Invalid):
        validated(parse(source.spec), b"3 1\n2 4\n")
