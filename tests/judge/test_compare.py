import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz.judge.compare import Comparison

texts = st.lists(
    st.sampled_from([b"1", b"2", b" ", b"\n", b"\r\n", b"\t", b"\xd6\xd0", b"\0"])
).map(b"".join)


@given(texts, texts)
def test_each_comparison_means_what_it_says(one, other):
    assert (Comparison()(one, other) is None) == (one.split() == other.split())
    assert (Comparison("exact")(one, other) is None) == (one == other)
    assert Comparison()(one, b" " + one.replace(b"\n", b" \r\n")) is None


@pytest.mark.parametrize(
    ("answer", "output", "accepted"),
    [
        ("0.1", "0.100001", True),
        ("0.3", "0.299999", True),
        ("0.1", "0.1000011", False),
        ("1000000", "1000001", True),
        ("1000000", "1000002", False),
        ("0", "-0.0", True),
        ("1", "1e0", True),
        ("1", "nan", False),
        ("1", "inf", False),
        ("1e999", "2e999", False),
        ("10", "1_0", False),
        ("1", "1 1", False),
        ("YES", "yes", False),
    ],
)
def test_tolerance(answer, output, accepted):
    assert (Comparison(tolerance=1e-6)(answer.encode(), output.encode()) is None) == accepted


def test_the_first_difference_is_located():
    assert (
        Comparison()(b"1\n2 3\n", b"1\n2 4\n").message == "line 2, token 2: expected '3', got '4'"
    )
    assert (
        Comparison()(b"1\n2\n", b"1\n").message == "line 2, token 1: expected '2', got nothing more"
    )
    assert "line 1, byte 2" in Comparison("exact")(b"1\n", b"1\r\n").message
    assert Comparison()(b"1\n2\n", b"1\n3\n").line == 2


def test_large_outputs_are_compared_to_the_end():
    answer = b"12345 " * 400_000
    assert Comparison()(answer, answer.replace(b" ", b"\r\n")) is None
    assert "token 400000" in Comparison()(answer, answer[:-2] + b"6").message


@given(texts, texts)
def test_lines_ignores_only_trailing_blanks(one, other):
    def judged(text):
        return [line.rstrip() for line in text.rstrip().split(b"\n")]

    assert (Comparison("lines")(one, other) is None) == (judged(one) == judged(other))
    assert Comparison("lines")(one, one.replace(b"\n", b" \r\n") + b"\n\n") is None


@pytest.mark.parametrize("mode", ["tokens", "lines", "exact"])
def test_case_matters_unless_it_is_ignored(mode):
    assert Comparison(mode)(b"YES\n", b"Yes\n")
    assert Comparison(mode, ignore_case=True)(b"YES\n", b"Yes\n") is None
    assert "'No" in Comparison(mode, ignore_case=True)(b"YES\n", b"No\n").message


def test_lines_with_a_tolerance():
    assert Comparison("lines", 0.1)(b"1 2\n", b"1.05 2\n") is None
    assert Comparison("lines", 0.1)(b"1 2\n", b"1\n2\n")


@pytest.mark.parametrize("mode", ["tokens", "lines"])
def test_a_tolerance_holds_beyond_the_range_of_a_double(mode):
    compare, answer = Comparison(mode, tolerance=1e-6), b"1" + b"0" * 400
    assert compare(answer, b"1.0000001e400") is None
    assert all(compare(answer, wrong) for wrong in (b"7", b"2e400", b"-1e400", b"1e999999", b"inf"))
