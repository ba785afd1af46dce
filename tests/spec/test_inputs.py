"""The generator and the validator, held against each other and against checks written apart."""

import random
from pathlib import Path

import pytest
from hypothesis import find, given

import fuzz
from fuzz.inputs.primes import is_prime
from fuzz.inputs.spec.bounds import boundary_cases, unreached
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import MAX_TEST_PATTERNS, DrawRequest, SizeMode
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.model import DeadEnd
from fuzz.inputs.spec.programs import SpecText, spec_program
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.tape import Tape

SPECS = {file.stem: file for file in sorted((Path(__file__).parent / "specs").glob("*.spec"))}


def plan_of(name):
    return SpecText.checked(SPECS[name].read_text("utf-8"), name).plan


def box_of(plan, size):
    return tuple(min(size, each.span) if each.is_size else each.span for each in plan.dimensions)


def inputs(name, count, size=7):
    plan = plan_of(name)
    return [
        draw(plan, seed, DrawRequest(SizeMode.ANY, box_of(plan, size))).input
        for seed in range(count)
    ]


def is_valid(name, data):
    try:
        validated(plan_of(name).spec, data)
    except Invalid:
        return False
    return True


def rows(data):
    return [list(map(int, line.split())) for line in data.splitlines()]


@pytest.mark.parametrize("name", SPECS)
def test_every_input_is_valid(name):
    plan, rng = plan_of(name), random.Random(1)
    for seed in range(1, 25):
        validated(plan.spec, draw(plan, seed, DrawRequest()).input)
    for seed in range(1, len(MAX_TEST_PATTERNS) + 3):
        validated(
            plan.spec, draw(plan, seed, DrawRequest(SizeMode.LARGEST, box_of(plan, 14))).input
        )
    request, refused = DrawRequest(SizeMode.ANY, box_of(plan, 5)), 0
    for seed in range(15):
        traced = draw(plan, seed, request, Tape())
        assert traced.input == draw(plan, seed, request).input
        place = rng.randrange(len(traced.trace))
        edited = traced.trace.changed([(place, traced.trace.values[place] // 2)])
        try:
            validated(plan.spec, draw(plan, seed, request, edited).input)
        except DeadEnd:  # An edit may ask for what the rules forbid.
            refused += 1
    assert refused <= 2


def connected(size, edges):
    reached = {1}
    for _ in range(size):
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
    return len(reached) == size


def graph_is_valid(data):
    (n, m, q), a, *rest = rows(data)
    edges, queries = [row[:2] for row in rest[:m]], rest[m:]
    return (
        len(rest) == m + q
        and list(map(len, [a, *rest])) == [n] + [3] * m + [2] * q
        and n >= 2
        and q >= 1
        and all(1 <= value <= 10**9 for value in a + [row[2] for row in rest[:m]])
        and all(1 <= left <= right <= n for left, right in queries)
        and all(1 <= min(edge) < max(edge) <= n for edge in edges)
        and len(set(map(frozenset, edges))) == m
        and connected(n, edges)
    )


def permutation_is_valid(data):
    (n, k), p = rows(data)
    return 1 <= k <= n and len(p) == n and sorted(p) == list(range(1, n + 1))


def intervals_are_valid(data):
    (n, limit), *pairs = rows(data)
    ends = [end for pair in pairs for end in pair]
    inside = ends[0] >= 0 and ends[-1] <= limit <= 10**9
    return len(pairs) == n and set(map(len, pairs)) == {2} and ends == sorted(set(ends)) and inside


def exact_sum_is_valid(data):
    (n, m), a = rows(data)
    return len(a) == n and min(a) >= 1 and sum(a) == m <= 10**9


def dag_is_valid(data):
    (n, m), *edges = rows(data)
    left = set(map(tuple, edges))
    if (
        len(left) != m
        or len(edges) != m
        or any(len(e) != 2 or min(e) < 1 or max(e) > n for e in edges)
    ):
        return False
    for _ in range(m):
        left = {edge for edge in left if any(other[1] == edge[0] for other in left)}
    return n >= 1 and not left


def matrix_is_valid(data):
    (n,), *a = rows(data)
    cells = [(i, j) for i in range(len(a)) for j in range(len(a))]
    is_square = n >= 1 and len(a) == n and set(map(len, a)) == {n}
    return is_square and all(0 <= a[i][j] == a[j][i] <= 10**9 * (i != j) for i, j in cells)


CHECKS = {
    "graph": graph_is_valid,
    "permutation": permutation_is_valid,
    "intervals": intervals_are_valid,
    "exact_sum": exact_sum_is_valid,
    "dag": dag_is_valid,
    "matrix": matrix_is_valid,
}


def small_changes(data, rng):
    lines = [line.split() for line in data.splitlines()]
    for _ in range(12):
        changed = [line[:] for line in lines]
        line = rng.choice(changed)
        place, other = rng.randrange(len(line)), rng.choice(rng.choice(lines))
        moved = [b"%d" % (int(line[place]) + step) for step in (-1, 1)]
        line[place : place + 1] = rng.choice([moved[:1], moved[1:], [other], [], [other, other]])
        yield b"".join(b" ".join(line) + b"\n" for line in changed if line)


@pytest.mark.parametrize("name", CHECKS)
def test_a_small_change_is_rejected_just_when_it_breaks_a_rule(name):
    rng, verdicts = random.Random(2), []
    spec = plan_of(name).spec
    for data in inputs(name, 30, size=4):
        assert CHECKS[name](data)
        for changed in small_changes(data, rng):
            try:
                verdicts.append(CHECKS[name](changed))
            except (ValueError, IndexError):
                verdicts.append(False)
            if verdicts[-1]:
                validated(spec, changed)
            else:
                with pytest.raises(Invalid):
                    validated(spec, changed)
    assert 10 < sum(verdicts) < len(verdicts) - 10


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("million", "3\n1 0 2\n", "line 2: A_2 = 0 breaks 1 <= A_i <= 10^9"),
        ("million", "0\n\n", "line 1: N = 0 breaks 1 <= N <= 10^6"),
        ("million", "2\n1 02\n", "line 2: A = '02', but it must be an integer"),
        ("million", "2\n1\n", "line 2: 1 value(s) are too few"),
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
    assert any(len(a) > 5 and set(a) == {1, 2} or len(set(a)) == 2 for a in arrays)
    assert any(is_prime(round(value**0.5)) and round(value**0.5) ** 2 == value for value in large)
    assert any(value & (value - 1) == 0 for value in large)

    def largest_degree(data):
        ends = [end for edge in rows(data)[1:] for end in edge]
        return max(map(ends.count, ends))

    trees = [data for data in inputs("tree", 150, size=20) if rows(data)[0] == [21]]
    assert {2, 20} <= set(map(largest_degree, trees))
    sizes = [rows(data)[0][:2] for data in inputs("graph", 100)]
    assert any(m == n - 1 > 3 for n, m in sizes) and any(
        2 * m == n * (n - 1) > 12 for n, m in sizes
    )


def test_full_size_inputs_share_out_the_room():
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
    spec = spec_program("s", tmp_path / "s")
    assert unreached(spec, [case.text for case in boundary_cases(spec)]) == []
    missed = unreached(spec, [b"2 1 1\n1 1\n1 2 1\n1 2\n"])
    assert "N <= 40" in missed and "2 <= N" not in missed and "l_i <= r_i" in missed


@given(fuzz.strategy(SPECS["graph"].read_text()))
def test_the_strategy_keeps_the_spec(text):
    assert graph_is_valid(text.encode())


def test_the_strategy_shrinks():
    strategy = fuzz.strategy("N\nA_1 ... A_N\n\n1 <= N <= 99\n|A_i| <= 10^9")
    assert find(strategy, lambda text: max(rows(text)[1]) > 70) == "1\n71\n"
