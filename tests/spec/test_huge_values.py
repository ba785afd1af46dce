"""However large a value is, validation ends with a verdict."""

import pytest

POWER = "N\nA_0 ... A_{2^N-1}\n\n0 <= N <= 17\n0 <= A_i <= 9"
ARRAY = "N\nA_1 ... A_N\n\n"
CASES = "T\ncase_1\n:\ncase_T\n\ncase:\n"
GRIDS = (
    CASES
    + "H W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}\n\n1 <= T <= 3\n0 <= H, W <= 5\n0 <= A_{i,j} <= 9"
)
# Each is a spec, an input, and words of the objection to it.
INVALID = {
    "a row": (POWER, "63001\n5 7", "N = 63001 breaks 0 <= N <= 17"),
    "a column": (POWER.replace(" ... ", "\n:\n"), "63001\n5", "N = 63001 breaks"),
    "a row in a case": (CASES + POWER + "\n1 <= T <= 3", "1\n63001\n5", "have (10^40 or more)"),
    "an index": ("N\nA_{2^N} ... A_{2^N+1}\n\n0 <= A_i <= 9\n0 <= N <= 99999", "63001\n5 10", "= 10 breaks"),
    "a sum": (ARRAY + "1 <= N <= 5\nsum of A_i * A_i <= 99\n0 <= A_i <= 9", "1\n" + "9" * 4000, "(10^40 or more)"),
    "powers": (ARRAY + "2^{A_i} <= 99\n1 <= N <= 5\n0 <= A_i <= 9", "1\n99999", "breaks 0 <= A_i <= 9"),
    "a prime": ("P\n\nP is prime\n2 <= P <= 99", "9" * 4000, "breaks 2 <= P <= 99"),
    "empty rows": (GRIDS, "30000\n" + "30000 0\n" * 30000, "T = 30000 breaks"),
    "blank lines": (GRIDS, "2\n50000 0\n" + "\n" * 50000 + "0 0", "H = 50000 breaks"),
    "a constant": ("N M\n\n1 <= N, M <= 5\nN <= max(M, 10^3000 / 10^{-3000})", "0 1", "N = 0 breaks"),
}  # fmt: skip


@pytest.mark.parametrize("name", INVALID)
def test_an_invalid_input_is_explained(memory, monkeypatch, name):
    monkeypatch.setattr("fuzz.inputs.spec.reading._MOST_UNWRITTEN_ROWS", 10_000)
    spec, text, words = INVALID[name]
    files = memory.write("1.in", text + "\n"), "--spec", memory.write("input.spec", spec)
    assert words in memory.run("validate", *files, status=1).out


@pytest.mark.parametrize(("rule", "status"), [("(3^N)^N >= 2", 0), ("(-1)^N = 1", 1)])
def test_a_huge_power_stays_large_and_keeps_its_sign(memory, rule, status):
    spec = memory.write("input.spec", f"N\n\n1 <= N <= 10^9\n{rule}")
    memory.run("validate", memory.write("1.in", "1000001\n"), "--spec", spec, status=status)
