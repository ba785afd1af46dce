import re

import pytest

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draft import drafted
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.spec.reading import Invalid
from fuzz.model.errors import DuipaiError

ARRAY = "N K\nA_1 A_2 ... A_N\n\n"
KATEX = "1≤K≤N≤2×10 \n5\n \n0≤A \ni\n\u200b\n ≤10 \n9\n \nAll input values are integers."


def spec_of(text):
    return SpecText.checked(text, "s").plan.spec


@pytest.mark.parametrize(
    "text",
    [
        ARRAY + "1 <= K <= N <= 200000\n0 <= A_i <= 1e9",
        ARRAY + "- $1 \\leq K \\leq N \\leq 2 \\times 10^5$\n- $0 \\le A_i \\le 10^{9}$",
        ARRAY + "• 1≤K≤N≤2×10⁵\n• 0≤Aᵢ≤10⁹ (1≤i≤N)\n• 输入均为整数。",
        ARRAY + KATEX,
        ARRAY
        + "对于 $100\\%$ 的数据，$1 \\le K \\le N \\le 2 \\times 10^5$，$0 \\le A_i \\le 10^9$。",
        ARRAY + "($$$1 \\le K \\le N \\le 2 \\cdot 10^5$$$)\n$$$0 \\le A_i \\le 10^9$$$",
        ARRAY + "N is an integer between 1 and 200,000, inclusive.\n1≦K≦N；　0≦A_i≦1,000,000,000",
        ARRAY + "200000 >= N >= K >= 1, 0 <= A_1, A_2, ..., A_N <= 10^9",
        "# a comment\nInput\n\n$N$ $K$\n$A_1$ $A_2$ $\\ldots$ $A_N$\n\nConstraints\n\n"
        "* 1 <= K <= N <= 2*10**5\n* 0 <= A_i < 10^9 + 1\r\n",
    ],
)
def test_pasted_forms_mean_the_same(text):
    spec = spec_of(text)
    assert {name.text: tuple(ends) for name, ends in spec.ranges.items()} == {
        "N": (1, 200_000),
        "K": (1, 200_000),
        "A": (0, 10**9),
    }
    with pytest.raises(Invalid, match="K = 2"):
        validated(spec, b"1 2\n0\n")


BOUNDS = "1 <= K <= N <= 9\n1 <= A_i <= 5\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 0, "it is empty"),
        (ARRAY + "1 <= K <= N <= 9", 2, "A_i has no lower or upper bound"),
        (ARRAY + "K <= N <= 9\n1 <= A_i <= 5", 1, "K has no lower bound"),
        (ARRAY + BOUNDS + "1 <= n <= 5", 6, "did you mean N?"),
        (ARRAY + BOUNDS + "N >= 10", 0, "no value is left"),
        (ARRAY + BOUNDS + "N >= 6\nA is distinct", 0, "no "),
        (ARRAY + BOUNDS + "N is even\nN is odd", 0, "no input seems"),
        (ARRAY + BOUNDS + "N <= __import__('os').getpid()", 6, "cannot read"),
        (ARRAY + BOUNDS + "N <= 9^9^9^9", 6, ""),
        (ARRAY + BOUNDS + "N <= " + "-" * 900 + "9", 6, "brackets"),
        (ARRAY + "? <= N <= ?", 4, "in place of each ?"),
        ("N\n1 <= N <= 9", 2, "then an empty line"),
        ("A_1 ... A_N\n\n1 <= A_i <= 9", 1, "no earlier value"),
        ("S\n\n1 <= |S| <= 9\nS is a string", 1, "no letters"),
        ("N\nA_1 ... A_N\n\n10^8 <= N <= 10^9\n1 <= A_i <= 9", 0, "5,000,000 numbers"),
        ("1 " * 20_000, 0, "is this an input?"),
    ],
)
def test_a_bad_spec_is_refused_with_its_line(monkeypatch, text, line, words):
    monkeypatch.setattr("fuzz.inputs.spec.drawing._TRIES", 2)  # More are in vain too.
    with pytest.raises(DuipaiError) as raised:
        spec_of(text)
    assert words in str(raised.value)
    assert not line or str(raised.value).startswith(f"s, line {line}:")


def test_one_run_reports_every_bad_line():
    with pytest.raises(DuipaiError) as raised:
        spec_of(ARRAY + "1 <= n <= 5\n1 <= K <= 9\n1 <= A_i <=")
    assert re.findall(r"s, line (\d)", str(raised.value)) == ["4", "6"]


def test_a_missing_bound_comes_with_the_sentences_that_were_not_read():
    with pytest.raises(DuipaiError, match="(?s)no lower or upper bound.*not read: Every item"):
        spec_of(ARRAY + "1 <= K <= N <= 9\nEvery item fits in a byte.")


def test_a_subtasks_line_is_not_skipped_in_silence():
    spec = spec_of(ARRAY + "对于 30% 的数据，N <= 3\n" + BOUNDS)
    assert spec.warnings == ["line 4 speaks of only some tests: that is not used"]
    assert max(spec.ranges[spec.names[0]]) == 9


@pytest.mark.parametrize(
    ("samples", "layout"),
    [
        (["3 7\n1 2 9\n", "2 5\n4 4\n"], "N K\nA_1 ... A_N\n"),
        (["3 2\n1 2\n2 3\n", "4 3\n1 2\n1 3\n1 4\n", "5 1\n1 2\n"], "K N\nA_1 B_1\n:\nA_N B_N\n"),
        (["2 3\n.#.\n...\n", "1 4\n##.#\n"], "N M\nS_1\n:\nS_N\n"),
        (["2\n3\n1 2 3\n2\n5 6\n"], "T\ncase_1\n:\ncase_T\n\ncase:\nN\nA_1 ... A_N\n"),
    ],
)
def test_a_draft_has_the_layout_and_works_once_it_is_filled_in(samples, layout):
    draft = drafted([sample.encode() for sample in samples])
    assert f"\n{layout}\n" in draft
    with pytest.raises(DuipaiError, match="in place of each"):
        spec_of(draft)
    filled = draft.replace("? <=", "1 <=").replace("<= ?", "<= 9").replace("? over ?", "M over .#")
    for sample in samples:
        validated(spec_of(filled), sample.encode())
