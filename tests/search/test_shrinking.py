from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz.inputs.shape import parse, render, split_lines
from fuzz.inputs.shape_inference import infer
from tests.support import DEDUPLICATING, PROBLEM, READ, SUM, needs

NEEDLES = READ + "print(sum(a) + ({111111, 222222, 333333} <= set(a)))"
STRICT = (
    "n = int(input())\na = list(map(int, input().split()))\nassert 3 <= n == len(a) and min(a) >= 5"
)


def shrunk(project, text, *flags):
    project.write("f.in", text)
    return project.hunt("shrink", "f.in", "sol.py", "--ref", "ref.py", *flags, status=1).example


def test_the_best_input_so_far_is_shown_only_once_it_is_short(memory, monkeypatch):
    monkeypatch.setattr("fuzz.engine.finding._PREVIEW_SECONDS", -1)
    memory.write("ref.py", "print(1)")
    memory.write("sol.py", "print(2)")
    memory.write("s", "N\nA_1\n:\nA_N\n\n1 <= N <= 99\n1 <= A_i <= 9")
    memory.write("f.in", "99\n" + "7\n" * 99)
    err = memory.run("shrink", "f.in", "sol.py", "--ref", "ref.py", "--spec", "s", status=1).err
    assert "the smallest so far" in err and err.count("\n") < 40


def test_a_hundred_thousand_numbers_shrink_to_three(memory):
    memory.sum_problem(NEEDLES)
    rng = Random(1)
    numbers = [*(rng.randint(1, 10**5) for _ in range(99_997)), 111111, 222222, 333333]
    rng.shuffle(numbers)
    text = f"100000\n{' '.join(map(str, numbers))}\n"
    example = shrunk(memory, text)
    assert sorted(example["input"].split()) == ["111111", "222222", "3", "333333"]
    assert (example["minimal"], example["valid"]) == ("local", None)
    assert memory.corpus("*.orig")[0].read_text() == text


def test_the_validator_checks_every_step(memory):
    memory.sum_problem(DEDUPLICATING)
    example = shrunk(memory, "6\n90 17 23 17 80 44\n", "--validator", memory.write("v.py", STRICT))
    assert (example["input"], example["valid"]) == ("3\n5 5 5\n", True)


@pytest.mark.parametrize("last", ["N", "{2N}"])
def test_the_line_of_an_empty_array_stays(memory, last):
    """Without it, the input that is shown would also fail a right solver that reads by lines."""
    memory.write("s", f"N\nA_1 ... A_{last}\nK\n\n0 <= N <= 5\n1 <= A_i, K <= 9")
    memory.write("ref.py", "import sys\nprint(sys.stdin.read().split()[-1])")
    memory.write(
        "sol.py",
        "import sys\n_, a, k = (sys.stdin.readline() for _ in range(3))\nprint(min(k, '4'))",
    )
    assert shrunk(memory, "0\n\n7\n", "--spec", "s")["input"] == "0\n\n5\n"


def test_without_one_values_keep_to_the_range_seen(memory):
    memory.sum_problem(DEDUPLICATING)
    assert shrunk(memory, "6\n90 23 17 23 80 44\n")["input"] == "2\n17 17\n"


def test_a_tree_stays_a_tree(memory):
    read = "n = int(input())\nends = [v for _ in range(n - 1) for v in input().split()]\n"
    memory.write("ref.py", read + "print(max(map(ends.count, ends), default=0))")
    memory.write("sol.py", read + "print(min(2, max(map(ends.count, ends), default=0)))")
    rng = Random(2)
    edges = "".join(f"{rng.randint(1, v - 1)} {v}\n" for v in range(2, 301))
    size, *ends = shrunk(memory, f"300\n{edges}")["input"].split()
    assert size == "4" and sorted(map(ends.count, "1234")) == [1, 1, 1, 3]


def test_a_fixed_size_gives_a_valid_result_and_a_hint(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write("gen.py", "from random import *\nprint(50)\nprint(*choices(range(1, 99), k=50))")
    example = memory.hunt("sol.py", *PROBLEM, status=1).example
    assert (example["input"].split(), example["valid"]) == (["50", *["1"] * 50], True)
    assert example["unvalidated"].split()[0] == "2"


def test_edited_draws_may_crash_or_hang_the_generator(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write("gen.py", """
        import random
        n = random.randint(1, 2000)
        assert n != 2
        while n == 3 and random.random() < 2: pass
        print(n)
        print(*(random.randint(1, 9) for _ in range(n)))
        """)  # fmt: skip
    assert memory.hunt("sol.py", *PROBLEM, status=1).example["input"] == "4\n1 1 1 1\n"


def test_a_library_built_on_random(project):
    needs("cyaron")
    project.write(
        "gen.py", "from cyaron import *\nn = randint(2, 40)\nprint(n)\nprint(Graph.tree(n))"
    )
    project.write("ref.py", "print(input())")
    project.write("sol.py", "print(min(3, int(input())))")
    example = project.hunt("sol.py", *PROBLEM, status=1).example
    assert example["input"].startswith("4\n") and example["valid"]
    assert example["minimal"] == "proved"


def test_an_opaque_generator_is_said_to_be(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write(
        "g.sh", "RANDOM=$1; echo 9; for i in {1..9}; do echo -n $((RANDOM % 9 + 1))' '; done"
    )
    example = memory.hunt("sol.py", "--ref", "ref.py", "--gen", "g.sh", status=1).example
    assert (example["input"], example["valid"]) == ("2\n1 1\n", None)
    assert "cannot be recorded" in example["notes"][0]


tokens = st.integers(-2, 5).map(str) | st.sampled_from(["ab", "#.", "01", "1.5", "x"])


@given(st.lists(st.lists(tokens, min_size=1, max_size=5), min_size=1, max_size=7))
def test_every_inferred_shape_gives_the_input_back(lines):
    data = "".join(" ".join(line) + "\n" for line in lines).encode()
    shapes = infer(split_lines(data), [])
    assert shapes
    for shape in shapes:
        assert render(shape, parse(shape, split_lines(data))).split() == data.split()


def test_a_passing_input_is_left_alone(memory):
    memory.sum_problem(SUM)
    memory.write("f.in", "1\n1\n")
    assert "nothing to shrink" in memory.run("shrink", "f.in", "sol.py", "--ref", "ref.py").err


def test_a_solver_that_only_a_snapshot_makes_quick_still_shrinks(project):
    needs("g++")
    project.sum_problem()
    source = """#include <cstdio>
    #include <cstring>
    int seen[25000000];
    int main() { int n, x, s = 0; scanf("%d", &n); memset(seen, 0, sizeof seen);
        while (n--) scanf("%d", &x), s += seen[x]++ ? 0 : x; printf("%d", s); }"""
    result = project.hunt(project.write("a.cpp", source), *PROBLEM, "--seeds", "1-20", status=1)
    assert result.example["input"] == "2\n1 1\n"
