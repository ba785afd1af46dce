"""The shapes and the sizes of full-size inputs, and what a hunt says of them."""

import re

import pytest

from fuzz.inputs.primes import is_prime
from fuzz.inputs.spec import drawing, repair
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest, SizeMode
from fuzz.inputs.spec.extent_summary import in_words
from fuzz.inputs.spec.model import DeadEnd
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.spec.special_patterns import pattern_of, special_seeds
from fuzz.sources.spec import full_size, growing
from fuzz.sources.spec.reach import Reach
from tests.spec.test_commands import HUNT, problem
from tests.spec.test_inputs import SPECS, assert_valid, caps_of, plan_of, rows
from tests.support import READ


def largest(spec, seed):
    plan = SpecText(spec).plan
    data = drawing.draw(plan, seed, DrawRequest(SizeMode.LARGEST)).input
    validated(plan.spec, data)
    return data


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_array_of_large_primes_reaches_its_full_size(seed):
    spec = "N\nP_1 ... P_N\n\n1 <= N <= 1000\n90 <= P_i <= 10^12\nP_i is prime"
    assert largest(spec, seed).startswith(b"1000\n")


@pytest.mark.parametrize(
    "rule", ["(R_i - L_i) is a multiple of D", "D divides L_i - R_i", "1 = (L_i + R_i) % D"]
)
def test_a_sum_or_difference_of_two_values_reaches_a_large_multiple(rule):
    bounds = "1 <= Q <= 1000\n10^6 <= D <= 10^7\n1 <= L_i <= 10^9\n1 <= R_i <= 10^12"
    spec = f"Q D\nL_1 R_1\n:\nL_Q R_Q\n\n{bounds}\n{rule}"
    assert all(largest(spec, seed).startswith(b"1000 ") for seed in (1, 2, 3))


def test_a_letter_that_a_rule_names_is_set_without_a_search(monkeypatch):
    checks, broken = [], repair.broken
    monkeypatch.setattr(repair, "broken", lambda *each: checks.append(each) or broken(*each))
    spec = "N\nS_1\n:\nS_N\n\n1 <= N <= 30\nS_i is a string of length N over a-z\nS_{1,j} = 'q'"
    assert largest(spec, 1).startswith(b"30\n" + b"q" * 30) and len(checks) == 2


def test_a_letter_in_a_condition_is_not_given_the_one_that_follows_from_it():
    spec = "N\nT\nS\n\n1 <= N <= 5000\n" + "".join(
        f"{name} is a string of length N over ab\n" for name in "TS"
    )
    assert largest(spec + "If S_i = 'a', then T_i = 'a'", 1).startswith(b"5000\n")


def test_the_length_of_each_string_is_shown_as_a_statement_writes_it():
    plan = SpecText("N\nS_1\n:\nS_N\n\n1 <= N, |S_i| <= 9\nS_i is a string over a-z").plan
    assert in_words(plan.dimensions, (9, 9)) == "N = 9, |S_i| = 9"


def test_a_number_that_fools_four_witnesses_is_no_prime():
    assert [is_prime(n) for n in (2, 37, 25326001, 10**9 + 7, 3215031751)] == [1, 1, 0, 1, 0]


def special(spec):
    """The seed of each special pattern, by its words."""
    plan = SpecText(spec).plan
    return {pattern_of(plan, seed).words: seed for seed in special_seeds(plan)}


@pytest.mark.parametrize("name", SPECS)
def test_special_patterns_are_valid_at_any_size(name):
    plan = plan_of(name)
    for seed in (*special_seeds(plan), special_seeds(plan).stop):
        for size in (0, 2, 25):
            request = DrawRequest(SizeMode.LARGEST, caps_of(plan, size))
            assert_valid(name, drawing.draw(plan, seed, request).input)


EDGES = "N Q\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n"
QUERIES = "a_1 b_1\n:\na_Q b_Q\n\n2 <= N <= 1000\n1 <= Q <= 200\n"
FROM_ONE = QUERIES + "1 <= a_i, b_i <= N\n"
TREE = "(u, v) is a tree on N vertices"


@pytest.mark.parametrize(
    "spec",
    [
        EDGES + FROM_ONE + TREE,
        EDGES + FROM_ONE + "1 <= u_i, v_i <= N",
        EDGES + QUERIES + f"0 <= a_i, b_i < N\n{TREE} numbered from 0",
        "N Q\nP_2 ... P_N\n" + FROM_ONE + "1 <= P_i < i",
        "N Q\nP_2 ... P_N\n" + FROM_ONE + "P is a parent array",
    ],
)
def test_the_second_input_is_a_chain_with_far_queries(spec):
    lines = rows(largest(spec, 2))
    tree, queries = lines[1:-200], lines[-200:]
    edges = tree if len(tree) > 1 else list(enumerate(tree[0], 2))
    assert [abs(one - other) for one, other in edges] == [1] * 999
    distances = [b - a for a, b in queries]
    assert min(map(abs, distances)) >= 500 and min(distances) < -990 and max(distances) > 990


ARRAY = "N Q\nA_1 ... A_N\n" + QUERIES + "1 <= A_i <= 99\n"


@pytest.mark.parametrize("ranges", ["1 <= a_i <= b_i <= N", "0 <= a_i <= b_i < N"])
def test_the_second_input_has_equal_values_and_long_ranges(ranges):
    _, values, *queries = rows(largest(ARRAY + ranges, 2))
    lengths = [b - a for a, b in queries]
    assert set(values) == {99} and min(lengths) >= 500 and max(lengths) == 999


def test_pairs_that_may_be_edges_or_ranges_come_as_both():
    spec = ARRAY + "1 <= a_i < b_i <= N"
    assert {b - a for a, b in rows(largest(spec, 2))[2:]} == {1}
    long_ranges = largest(spec, special(spec)["highest values and largest sizes"])
    assert min(b - a for a, b in rows(long_ranges)[2:]) >= 500


@pytest.mark.parametrize(("shape", "degree"), [("chain", 2), ("star", 499)])
def test_a_shape_comes_with_random_values_in_one_long_case(shape, degree):
    spec = (
        "T\ncase_1\n:\ncase_T\n\ncase:\nN\nA_1 ... A_N\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n\n"
        f"1 <= T <= 100\n2 <= N <= 500\nsum of N <= 500\n1 <= A_i <= 10^9\n{TREE}"
    )
    cases, _, values, *edges = rows(largest(spec, special(spec)[f"random values on a {shape}"]))
    ends = [end for edge in edges for end in edge]
    assert (cases, len(set(values)), max(map(ends.count, ends))) == ([1], 500, degree)


WORDS = "N\nS_1\n:\nS_N\n\n1 <= N <= 5000\nS_i are distinct\n"
NUMBERS = "N\nA_1 ... A_N\n\n1 <= N <= 5000\n"
PAIRS = "N\nx_1 y_1\n:\nx_N y_N\n\n1 <= N <= 5000\n(x, y) is distinct\n"
MATRIX = "H W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}\n\n1 <= H, W <= 70\n"


@pytest.mark.parametrize(
    ("spec", "size"),
    [
        (PAIRS + "1 <= x_i, y_i <= 50", 2500),
        (PAIRS + "1 <= x_i <= y_i <= 80", 3240),
        (PAIRS + "1 <= x_i, y_i <= 50\nx_i + y_i is odd", 1250),
        (WORDS + "S_i is a string over a-z\n1 <= |S_i| <= 5000\nsum of |S_i| <= 6000", 2000),
        (WORDS + "S_i is a string over ab\n1 <= |S_i| <= 10", 1024),
        (NUMBERS + "1 <= A_i <= 10^9\nA is distinct\nsum of A <= 10^6", 1413),
        (NUMBERS + "1 <= A_i <= 10^9\nA_1 < A_2 < ... < A_N\nsum of A = 10^6", 1413),
        (MATRIX + "1 <= A_{i,j} <= 2500\nA is distinct", 50),
    ],
)
def test_sizes_are_cut_to_what_distinct_rows_and_totals_allow(spec, size):
    sizes = [int(largest(spec, seed).split()[0]) for seed in (1, 2, 3)]
    assert 0.95 * size <= max(sizes) <= size


def test_the_work_on_an_input_that_cannot_be_made_is_bounded(monkeypatch):
    attempts, attempt = [], drawing._DrawAttempt.drawing
    monkeypatch.setattr(drawing._DrawAttempt, "drawing", lambda s: attempts.append(s) or attempt(s))
    spec = "N\nA_1 ... A_N\n\n20000 <= N <= 30000\n1 <= A_i <= 99\n(sum of A) % 9999991 = 0"
    with pytest.raises(DeadEnd):
        largest(spec, 1)
    assert sum(each.cells for each in attempts) < 7 * 30000


def test_a_hunt_finds_a_fault_that_needs_many_distinct_rows(memory):
    memory.write("input.spec", PAIRS + "1 <= x_i, y_i <= 50")
    memory.write("ref.py", "print(input())")
    memory.write("sol.py", "n = int(input())\nassert n < 2500\nprint(n)")
    found = memory.hunt(*HUNT, "--budget", "0.2", "--no-shrink", status=1)
    assert found.example["verdict"] == "RE"


def test_a_hunt_says_that_no_full_size_input_could_be_made(memory):
    problem(memory)
    assert not memory.hunt(*HUNT, "--budget", "0.2").json["warnings"]
    memory.write("v.py", READ + "assert len(a) < 50")
    rejected = memory.hunt(*HUNT, "--validator", "v.py", "--budget", "0.2").json["warnings"]
    assert any("the largest inputs all turned out illegal" in warning for warning in rejected)
    memory.write("input.spec", NUMBERS + "1 <= A_i <= 10^9\nA is distinct\nsum of A <= 5050")
    (cut,) = memory.hunt(*HUNT, "--budget", "0.2").json["warnings"]
    assert "no legal input was made beyond N = 100 (of 5,000)" in cut


def test_inputs_that_cannot_be_made_are_not_tried_beyond_the_budget(memory, monkeypatch):
    problem(memory)
    memory.write("v.py", READ + "assert len(a) < 50")
    hunt = (*HUNT, "--validator", "v.py", "--budget", "0.001")

    def tried():
        return int(re.search(r"of (\d+) large input", str(memory.hunt(*hunt).solver["notes"]))[1])

    assert tried() >= 3
    monkeypatch.setattr(full_size, "_MOST_VAIN_SECONDS", 1e-9)
    assert tried() == 1


def test_a_deep_chain_gets_an_answer_though_the_reference_refuses_full_size(memory, monkeypatch):
    # Larger random inputs could find it by luck. The tiny ones keep the hunt going to its end.
    monkeypatch.setattr("fuzz.sources.spec.which_sources.SIZE_CLASSES", [growing.TINY])
    layout = "N\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n\n"
    memory.write("input.spec", layout + "2 <= N <= 9000\n(u, v) is a tree on N vertices")
    read = "import sys, collections\nn, *ends = sys.stdin.read().split()\nn = int(n)\n"
    memory.write("ref.py", read + "assert n < 8000\nprint(0)")
    is_chain = "max(collections.Counter(ends).values()) == 2"
    memory.write("sol.py", read + f"print(int(n > 1024 and {is_chain}))")
    found = memory.hunt(*HUNT, "--budget", "0.6", "--no-shrink", "--no-steer", status=1)
    assert found.example["verdict"] == "WA"


def test_one_long_case_is_no_reason_to_leave_out_many_short_ones(memory, monkeypatch):
    layout = "T\ncase_1\n:\ncase_T\n\ncase:\nN\nA_1 ... A_N\n\n"
    memory.write("input.spec", layout + "1 <= T, N <= 2000\n1 <= A_i <= 9\nsum of N <= 2000")
    memory.write("ref.py", "print(input())")
    memory.write("sol.py", "t = int(input())\nassert t < 1000\nprint(t)")
    monkeypatch.setattr(full_size, "_MOST_VAIN_SECONDS", 1e-9)
    found = memory.hunt(*HUNT, "--budget", "0.001", "--no-shrink", status=1)
    assert found.example["verdict"] == "RE"


@pytest.mark.parametrize(
    ("compared", "words"),
    [
        ([(1000, 200, 99)], ["up to N = 1,000, Q = 200, A_i = 99", "only had to finish"]),
        ([(1000, 2, 99), (2, 200, 99)], ["not with all of these at once", "only had to finish"]),
        ([(1000, 9, 99)], ["Q = 9 (of 200)", "memory up to Q = 200", "answers for larger Q"]),
    ],
)
def test_no_size_is_said_to_be_both_compared_and_not(compared, words):
    dimensions = SpecText(ARRAY + "1 <= a_i <= b_i <= N").plan.dimensions
    reach = Reach(dimensions, compares_answers=True)
    reach.add(compared, were_compared=True)
    reach.add([(1000, 200, 99)], were_compared=False)
    notes = reach.notes(slow_to_answer=dimensions[:2])
    assert all(part in note for part, note in zip(words, notes, strict=True)), notes
