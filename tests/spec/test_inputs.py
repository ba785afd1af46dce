"""The generator and the validator, held to each other and to the independent checkers."""

import random
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import find, given

import fuzz
from fuzz.inputs.spec.boundary_cases import boundary_cases, unreached
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import MAX_TEST_PATTERNS, DrawRequest, SizeMode
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.model import DeadEnd
from fuzz.inputs.spec.programs import SpecText, spec_program
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.tape import Tape
from tests.spec.checkers import CHECKERS, Rejected, check, is_prime

SPECS = {file.stem: file for file in sorted((Path(__file__).parent / "specs").glob("*.spec"))}


@cache
def plan_of(name):
    return SpecText.checked(SPECS[name].read_text("utf-8"), name).plan


def caps_of(plan, size):
    return tuple(min(size, each.span) if each.is_size else each.span for each in plan.dimensions)


def inputs(name, count, size=7):
    plan = plan_of(name)
    return [
        draw(plan, seed, DrawRequest(SizeMode.ANY, caps_of(plan, size))).input
        for seed in range(count)
    ]


def validator_accepts(name, data):
    try:
        validated(plan_of(name).spec, data)
    except Invalid:
        return False
    return True


def checker_accepts(name, data):
    try:
        check(name, data.decode())
    except Rejected:
        return False
    return True


def assert_valid(name, data):
    check(name, data.decode())
    validated(plan_of(name).spec, data)


def rows(data):
    return [list(map(int, line.split())) for line in data.splitlines()]


def test_every_spec_has_a_checker():
    assert SPECS and set(CHECKERS) == set(SPECS)


@pytest.mark.parametrize("name", SPECS)
def test_small_inputs_are_valid(name):
    plan = plan_of(name)
    for seed in range(1, 25):
        assert_valid(name, draw(plan, seed, DrawRequest()).input)
    for seed in range(1, len(MAX_TEST_PATTERNS) + 3):
        assert_valid(name, draw(plan, seed, DrawRequest(SizeMode.LARGEST, caps_of(plan, 14))).input)


# The largest size of a large input. Where sizes multiply, as in a grid, each gets the lower cap.
LARGE_SIZE = 1500
LARGE_SIDE = 60
TWO_DIMENSIONAL = {
    "cases", "grid_cases", "matrix", "maze", "rows", "tree_cases", "triangle", "unbounded_cases",
    "big_numbers", "long_queries", "row_lengths", "start_goal", "until_end",
}  # fmt: skip


@pytest.mark.parametrize("name", SPECS)
def test_large_inputs_are_valid(name):
    plan = plan_of(name)
    caps = caps_of(plan, LARGE_SIDE if name in TWO_DIMENSIONAL else LARGE_SIZE)
    for seed in (1, 2):
        assert_valid(name, draw(plan, seed, DrawRequest(SizeMode.LARGEST, caps)).input)


@pytest.mark.parametrize("name", SPECS)
def test_an_edited_tape_gives_a_valid_input(name):
    plan, rng = plan_of(name), random.Random(1)
    request, refused = DrawRequest(SizeMode.ANY, caps_of(plan, 5)), 0
    for seed in range(15):
        traced = draw(plan, seed, request, Tape())
        assert traced.input == draw(plan, seed, request).input
        place = rng.randrange(len(traced.trace))
        edited = traced.trace.changed([(place, traced.trace.values[place] // 2)])
        try:
            assert_valid(name, draw(plan, seed, request, edited).input)
        except DeadEnd:  # An edit may ask for what the rules forbid.
            refused += 1
    assert refused <= 2


def nearby_tokens(token, rng):
    """A number moves by one in its last place. A string loses, gains or changes a letter."""
    if re.fullmatch(r"-?\d+", token):
        return [str(int(token) + step) for step in (-1, 1)]
    if re.fullmatch(r"\d+\.\d{3}", token):
        return [f"{float(token) + step:.3f}" for step in (-0.001, 0.001)]
    place = rng.randrange(len(token))
    before, after = token[:place], token[place + 1 :]
    letters = ["", token[place] * 2, rng.choice(token), rng.choice("abcdz.#(?A")]
    return [before + letter + after for letter in letters]


def mutated(data, rng):
    """The input with one token changed, dropped or doubled, or one line dropped or doubled."""
    lines = [line.split() for line in data.decode().splitlines()]
    row = rng.choice([row for row, line in enumerate(lines) if line])
    line = lines[row]
    place = rng.randrange(len(line))
    (kind,) = rng.choices(["nearby", "copied", "tokens", "lines"], [6, 4, 1, 1])
    if kind == "nearby":
        line[place] = rng.choice(nearby_tokens(line[place], rng))
    elif kind == "copied":
        line[place] = rng.choice([token for each in lines for token in each])
    elif kind == "tokens":
        line[place : place + 1] *= rng.choice([0, 2])
    else:
        lines[row : row + 1] *= rng.choice([0, 2])
    return "".join(" ".join(filter(None, each)) + "\n" for each in lines).encode()


@pytest.mark.parametrize("name", SPECS)
def test_the_validator_and_the_checker_agree_on_mutated_inputs(name):
    rng, originals = random.Random(2), inputs(name, 30, size=4)
    mutants = {mutated(data, rng) for data in originals for _ in range(12)}
    accepted = {data for data in mutants if checker_accepts(name, data)}
    assert accepted == {data for data in mutants if validator_accepts(name, data)}
    # A checker that always gives the same ruling would show nothing.
    assert all(checker_accepts(name, data) for data in originals)
    assert len(mutants - accepted) >= 10


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("million", "3\n1 0 2\n", "line 2: A_2 = 0 breaks 1 <= A_i <= 10^9"),
        ("million", "0\n\n", "line 1: N = 0 breaks 1 <= N <= 10^6"),
        ("million", "2\n1 02\n", "line 2: A = '02', but it must be an integer"),
        ("million", "2\n1\n", "line 2: too few values (1)"),
        ("million", "1\n1\n5\n", "line 3: the input should have ended"),
        ("permutation", "2 1\n2 2\n", "line 2: P_2 = 2 comes twice"),
        ("tree", "4\n1 2\n2 3\n3 1\n", "line 4: u_3 = 3, v_3 = 1 closes a cycle"),
        ("maze", "1 2\n.#\n1 2\n", "breaks S_{r,c} = '.'"),
        ("queries", "1 1\n0\n4 1\n", "line 3: '4 1' is no query"),
        ("points", "0 0 1 1\n1 0.5\n", "must be a number with 3 decimals"),
        ("cases", "1\n3 1\n1 1 1\n(()\n", "line 2: N = 3 breaks N is even"),
    ],
)
def test_the_message_names_the_line_the_value_and_the_rule(name, data, words):
    with pytest.raises(Invalid) as raised:
        validated(plan_of(name).spec, data.encode())
    assert words in str(raised.value)


def test_small_inputs_reach_what_uniform_draws_do_not():
    arrays = [rows(data)[1] for data in inputs("million", 600)]
    large = {value for a in arrays for value in a if value > 10**6}
    assert [1] in arrays and [10**9] * 3 in arrays
    assert any(len(a) > 5 and set(a) == {1, 2} for a in arrays)
    assert any(is_prime(round(value**0.5)) and round(value**0.5) ** 2 == value for value in large)
    assert any(value & (value - 1) == 0 for value in large)

    def largest_degree(data):
        ends = [end for edge in rows(data)[1:] for end in edge]
        return max(map(ends.count, ends))

    trees = [data for data in inputs("tree", 150, size=20) if rows(data)[0] == [21]]
    assert {2, 20} <= set(map(largest_degree, trees))
    sizes = [rows(data)[0][:2] for data in inputs("graph", 100)]
    assert any(m == n - 1 > 3 for n, m in sizes)
    assert any(2 * m == n * (n - 1) > 12 for n, m in sizes)


def test_full_size_inputs_divide_a_shared_limit():
    def first_lines(name, count):
        made = (
            draw(plan_of(name), seed, DrawRequest(SizeMode.LARGEST)).input for seed in (1, 2, 3)
        )
        return [[line.split() for line in data.split(b"\n", count)[:count]] for data in made]

    assert {int(h) * int(w) // 10_000 for ((h, w),) in first_lines("maze", 1)} <= {19, 20}
    (few, _, many) = first_lines("cases", 2)
    assert (few[0], few[1][0], many[0]) == ([b"1"], b"200000", [b"10000"])


def test_the_boundary_cases_reach_every_bound(tmp_path):
    text = SPECS["graph"].read_text().replace("2 * 10^5", "40").replace("10^5", "30")
    (tmp_path / "s").write_text(text)
    spec = spec_program("s", tmp_path / "s", SpecText(text))
    assert unreached(spec, [case.text for case in boundary_cases(spec)]) == []
    missed = unreached(spec, [b"2 1 1\n1 1\n1 2 1\n1 2\n"])
    assert "N <= 40" in missed and "2 <= N" not in missed and "l_i <= r_i" in missed


@given(fuzz.strategy(SPECS["graph"].read_text()))
def test_the_strategy_keeps_the_spec(text):
    assert checker_accepts("graph", text.encode())


def test_the_strategy_shrinks():
    strategy = fuzz.strategy("N\nA_1 ... A_N\n\n1 <= N <= 99\n|A_i| <= 10^9")
    assert find(strategy, lambda text: max(rows(text)[1]) > 70) == "1\n71\n"


@pytest.mark.parametrize("graph", ["tree", "simple connected graph"])
def test_the_graphs_of_several_cases_may_share_their_sizes(graph):
    layout = "n m T\ncase_1\n:\ncase_T\n\ncase:\nu_1 v_1\n:\nu_m v_m\n\n"
    rules = f"2 <= n <= 9\n1 <= m <= 20\n1 <= T <= 3\n(u, v) is a {graph} on n vertices\n"
    plan = SpecText.checked(layout + rules, "the spec").plan
    for seed in range(20):
        data = draw(plan, seed, DrawRequest()).input
        validated(plan.spec, data)
        n, m, cases = map(int, data.split()[:3])
        assert m >= n - 1 and data.count(b"\n") == 1 + cases * m
