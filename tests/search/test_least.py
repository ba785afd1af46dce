"""Results that single steps do not reach, and the bounds on the time that shrinking takes."""

import pytest

from fuzz.shrinking import shrinker
from fuzz.shrinking.gate import Gate
from tests.shortcuts import BRIEF_SHRINKING, take_shortcuts
from tests.support import DEDUPLICATING, PROBLEM, READ, needs

TWO = "a, b = map(int, input().split())\n"
FOUR = "a, b, c, d = map(int, input().split())\n"
GRAPH_CASES = """
import random
print(4)
for _ in range(4):
    n, q = random.randint(2, 9), random.randint(1, 6)
    print(n, n - 1, q)
    for v in range(2, n + 1): print(random.randint(1, v - 1), v)
    for _ in range(q): print(random.randint(1, n), random.randint(1, n))
"""
READ_GRAPHS = """
for _ in range(int(input())):
    n, m, q = map(int, input().split())
    rows = [input() for _ in range(m + q)]
    print(ANSWER)
"""


def found(memory, generator, right, wrong, *flags):
    for name, text in {"gen.py": generator, "ref.py": right, "sol.py": wrong}.items():
        memory.write(name, text)
    return memory.hunt("sol.py", *PROBLEM, *flags, status=1).example


def numbers(count, top):
    return f"import random\nprint(*(random.randint(1, {top}) for _ in range({count})))"


@pytest.mark.parametrize(
    ("generator", "read", "fault", "total"),
    [
        (numbers(2, 100), TWO, "a == b", 2),
        (numbers(4, 300), FOUR, "a + b == c + d > 150", 302),
        (numbers(4, 300), FOUR, "c - a == d - b > 120", 248),
    ],
    ids=["equal", "sums", "offset"],
)
def test_related_values_move_together(memory, monkeypatch, generator, read, fault, total):
    take_shortcuts(monkeypatch, BRIEF_SHRINKING)
    example = found(memory, generator, "print(0)", f"{read}print(int({fault}))", "--no-steer")
    assert sum(map(int, example["input"].split())) <= total


def test_a_small_space_is_tried_whole(memory):
    wrong = "print(int(int(input()) % 79 == 54))"
    example = found(memory, numbers(1, 10_000), "print(0)", wrong)
    assert (example["input"], example["minimal"]) == ("54\n", "proved")


def test_a_spec_proves_too(memory):
    memory.write("s", "A B\n\n1 <= A, B <= 1000")
    memory.write("ref.py", "print(0)")
    memory.write("sol.py", TWO + "print(int(a * b % 41 == 1 and a > 1))")
    example = memory.hunt("sol.py", "--ref", "ref.py", "--spec", "s", status=1).example
    assert (example["input"], example["minimal"]) == ("6 7\n", "proved")


def test_what_the_seed_alone_decides_is_never_proved(memory):
    generator = "import random, sys\nprint(random.randint(1, 9), int(sys.argv[1]) % 7)"
    assert found(memory, generator, "print(0)", TWO + "print(int(a > 3))")["minimal"] == "local"


def test_other_cases_are_least_and_the_hint_is_a_tree(memory, monkeypatch):
    take_shortcuts(monkeypatch, BRIEF_SHRINKING)
    right, wrong = (READ_GRAPHS.replace("ANSWER", text) for text in ("n", "min(n, 4)"))
    example = found(memory, GRAPH_CASES, right, wrong)
    lines = example["input"].splitlines()
    assert lines.count("2 1 1") == 3 and len(lines) == 16
    assert "also when that runs alone" in example["clues"][0]
    count, header, *rows = example["unvalidated"].splitlines()
    assert (count, header) == ("1", "5 4 1")
    assert sorted(row.split()[1] for row in rows[:4]) == list("2345")


def test_a_huge_input_of_one_size_is_edited_as_text(memory, monkeypatch):
    monkeypatch.setattr(shrinker, "_HUGE", 300)
    memory.sum_problem(DEDUPLICATING)
    memory.write("gen.py", "from random import *\nprint(400)\nprint(*choices(range(1, 99), k=400))")
    example = memory.hunt("sol.py", *PROBLEM, status=1).example
    assert (example["input"].split()[0], example["valid"]) == ("2", None)
    assert memory.corpus("*.orig")[0].read_text().startswith("400\n")


def test_a_settled_case_is_shrunk_again_only_after_a_change(memory):
    memory.sum_problem(DEDUPLICATING)
    first, second = (memory.hunt("sol.py", *PROBLEM, status=1).example for _ in range(2))
    assert first["runs"] and not second["runs"] and second["minimal"] == first["minimal"]
    memory.write("sol.py", DEDUPLICATING + "# edited")
    memory.write("gen.py", memory.generator.replace("randint(1, 100)", "randint(0, 100)"))
    assert memory.hunt("sol.py", *PROBLEM, status=1).example["minimal"] != "unshrunk"


def test_a_reader_that_spins_on_a_short_input_costs_little(project):
    needs("g++")
    source = """
        #include <cstdio>
        int read() { int c, x = 0; do c = getchar(); while (c < '0' || c > '9');
          for (; c >= '0' && c <= '9'; c = getchar()) x = x * 10 + c - '0'; return x; }
        int main() { int total = 0;
          for (int q = read(); q--;) { int kind = read(), a = read(); if (kind == 1) a *= read(); total ADD a; }
          printf("%d\\n", total); }
        """
    project.write("ref.cpp", source.replace("ADD", "+="))
    project.write("sol.cpp", source.replace("ADD", "|="))
    project.write("f.in", "12\n" + "1 30 7\n2 55\n1 9 81\n2 14\n" * 3)
    example = project.hunt("shrink", "f.in", "sol.cpp", "--ref", "ref.cpp", status=1).example
    count, *rows = map(str.split, example["input"].splitlines())
    assert (count, example["minimal"]) == (["2"], "local")
    assert all(len(row) == (3 if row[0] == "1" else 2) for row in rows)


def test_two_counts_may_become_equal_though_no_plain_seed_shows_that(memory):
    generator = """
        import random
        n, extra = random.randint(2, 30), random.randint(0, 30)
        extra += extra == 1 and n > 2
        print(n, n - 1 + extra)
        for v in range(2, n + 1): print(random.randint(1, v - 1), v)
        for _ in range(extra): print(1, random.randint(2, n))
        """
    read = "import sys\nedges = list(sys.stdin)[1:]\n"
    right, wrong = read + "print(len(edges))", read + "print(len(set(edges)))"
    assert found(memory, generator, right, wrong)["input"] == "2 2\n1 2\n1 2\n"


@pytest.mark.parametrize("modulus", [571_373, 998_244_353])
def test_a_fixed_bound_does_not_stall_shrinking(memory, monkeypatch, modulus):
    take_shortcuts(monkeypatch, BRIEF_SHRINKING)
    memory.write("s", f"n m\na_1 ... a_n\n\n1 <= n <= 99\nm = {modulus}\n1 <= a_i <= m")
    memory.sum_problem(DEDUPLICATING)
    example = memory.hunt("sol.py", "--ref", "ref.py", "--spec", "s", status=1).example
    assert example["input"] == f"2 {modulus}\n1 1\n" and example["minimal"] != "partial"


def test_a_huge_bound_shrinks_with_the_gaps_between_its_references(memory):
    read = "import sys\nrows = [list(map(int, x.split())) for x in sys.stdin][1:]\n"
    memory.write("ref.py", "print(0)")
    memory.write("sol.py", read + "print(int(any(r - l > 40 for l, r in rows)))")
    memory.write("f.in", "900000000 3\n5 800000000\n70000 70001\n600000000 899999999\n")
    example = memory.hunt("shrink", "f.in", "sol.py", "--ref", "ref.py", status=1).example
    assert (example["input"], example["minimal"]) == ("42 1\n1 42\n", "local")


def test_a_long_run_of_equal_items_is_not_tried_at_every_place(memory, monkeypatch):
    offers, make = [], Gate.case
    monkeypatch.setattr(Gate, "case", lambda *given: offers.append(1) or make(*given))
    memory.sum_problem(READ + "print(sum(a) + (len(a) >= 3000))")
    memory.write("f.in", "4000\n" + "1 " * 4000)
    example = memory.hunt("shrink", "f.in", "sol.py", "--ref", "ref.py", status=1).example
    assert (example["input"].split()[0], example["minimal"]) == ("3000", "local")
    assert len(offers) < 500
