"""What a finding says of its cause."""

import subprocess

import pytest

from fuzz.judge.clues import clue_in
from fuzz.judge.compare import Comparison
from tests.support import DEDUPLICATING, PROBLEM, needs

CASES = "import random\nprint(3)\nfor _ in range(3): print(2); print(random.randint(1, 9), 5)"
TOTALS = "total = 0\nfor _ in range(int(input())):\n    input()\n    total ADD sum(map(int, input().split()))\n    print(total)"


@pytest.mark.parametrize(
    ("answer", "output", "words"),
    [
        ("Yes", "YES", "--ignore-case"),
        ("0.50", "0.5", "--float 1e-6"),
        ("0.333333", "0.333", "--float 1e-2"),
        ("4294967301", "5", "2^32"),
        ("998244352", "-1", "998244353"),
        ("3", "1000000010", "10^9 + 7"),
        ("1 2 3", "3 1 2", "--checker"),
        ("YES\n1 4\nNO", "YES\n2 3\nNO", "init --checker"),
        ("2\nabab", "2\nbbaa", "init --checker"),
        ("Yes\n1\n1 2", "Yes\n2\n1 3\n3 2", "init --checker"),
        ("YES\n1 4", "NO", ""),
        ("YES\nYES", "YES\nNO", ""),
        ("2\n1 4", "3\n1 4 5", ""),
        ("5\n7", "5\n8", ""),
        ("1 2", "12", "spaces"),
        ("0.50", "0.51", ""),
        ("7", "8", ""),
        ("4294967301 1", "5 2", ""),
        ("Yes 1", "YES 2", ""),
    ],
)
def test_a_cause_is_named_only_where_it_accounts_for_all(answer, output, words):
    outputs = answer.encode(), output.encode()
    clue = clue_in(Comparison(), outputs, outputs)
    assert words in clue and bool(clue) == bool(words)


def test_one_text_in_two_encodings():
    outputs = "答案 4".encode("gbk"), "答案 4".encode()
    assert "encodings" in clue_in(Comparison(), outputs, outputs)


def test_an_order_that_only_shrinking_made_is_no_clue():
    assert not clue_in(Comparison(), (b"0 1", b"1 0"), (b"5 7", b"9 4"))


@pytest.mark.parametrize(("right", "wrong"), [("Yes", "YES"), ("0.333333", "0.333")])
def test_the_advice_works(memory, right, wrong):
    memory.sum_problem(f"print({wrong!r})")
    memory.write("ref.py", f"print({right!r})")
    (clue,) = memory.hunt("sol.py", *PROBLEM, "--no-shrink", status=1).example["clues"]
    memory.run("sol.py", *PROBLEM, "--seeds", "1-3", *clue.partition(" add ")[2].split())


def test_state_left_between_cases(memory):
    memory.write("gen.py", CASES)
    memory.write("ref.py", TOTALS.replace("ADD", "="))
    memory.write("sol.py", TOTALS.replace("ADD", "+="))
    (clue,) = memory.hunt("sol.py", *PROBLEM, status=1).example["clues"]
    assert clue.startswith("test case 2 of 3 (input lines 4-5) is right when it runs alone")


OPERATIONS = """
held = set()
for _ in range(int(input())):
    kind, x = map(int, input().split())
    if kind == 1: held.add(x)
    else: print(int(x in held))
"""
SEEN_BEFORE = """
held = set()
for _ in range(int(input())):
    x = int(input().split()[1])
    print(int(x in held))
    held.add(x)
"""


@pytest.mark.parametrize("source", ["spec", "generator", "tests"])
@pytest.mark.parametrize("right", [OPERATIONS, SEEN_BEFORE], ids=["silent", "all print"])
def test_queries_are_not_test_cases(memory, monkeypatch, right, source):
    # The clues are the same whether or not the input is proved to be the smallest.
    monkeypatch.setattr("fuzz.shrinking.shrinker._is_proved_least", lambda work: False)
    memory.write("ref.py", right)
    memory.write("sol.py", right.replace("x in held", "bool(held)"))
    memory.write("s", "q\nk_1 x_1\n:\nk_q x_q\n\n1 <= q <= 9\n1 <= k_i <= 2\n1 <= x_i <= 10^9")
    memory.write(
        "gen.py",
        "from random import *\nprint(4)\nfor _ in range(4): print(randint(1, 2), randint(1, 10**9))",
    )
    memory.write("t/1.in", "3\n1 5\n2 6\n2 7\n")
    flags = {"spec": ("--spec", "s"), "generator": ("--gen", "gen.py"), "tests": ("--tests", "t")}
    example = memory.hunt("sol.py", "--ref", "ref.py", *flags[source], status=1).example
    assert example["clues"] == []


@pytest.mark.parametrize(
    ("layout", "are_cases"),
    [
        ("N\ncase_1\n:\ncase_N\n\ncase:\nx\n\n1 <= N <= 9\n1 <= x <= 9", True),
        ("T\nx_1\n:\nx_T\n\n1 <= T <= 9\n1 <= x_i <= 9", True),
        ("Q\nquery_1\n:\nquery_Q\n\nquery:\nx\n\n1 <= Q <= 9\n1 <= x <= 9", False),
        ("Q\nx_1\n:\nx_Q\n\n1 <= Q <= 9\n1 <= x_i <= 9", False),
    ],
    ids=["case block", "counted by T", "query block", "counted by Q"],
)
def test_a_spec_says_whether_independent_lines_are_cases(memory, layout, are_cases):
    program = "s = 0\nfor _ in range(int(input())):\n    s ADD int(input())\n    print(s)"
    memory.write("ref.py", program.replace("ADD", "="))
    memory.write("sol.py", program.replace("ADD", "+="))
    flags = ("--ref", "ref.py", "--spec", memory.write("s", layout))
    clues = memory.hunt("sol.py", *flags, status=1).example["clues"]
    assert any("not cleared between test cases" in clue for clue in clues) == are_cases


def test_a_first_case_is_not_blamed_on_earlier_ones(memory):
    memory.write("gen.py", CASES)
    memory.write("ref.py", TOTALS.replace("ADD", "="))
    memory.write(
        "sol.py",
        "print(*sorted(sum(map(int, x.split())) for x in list(__import__('sys').stdin)[2::2])[::-1])",
    )
    clues = memory.hunt("sol.py", *PROBLEM, "--no-shrink", status=1).example["clues"]
    assert not any(clue.startswith("test case 1") for clue in clues) and "another order" in clues[0]


def test_standard_error_is_shown_everywhere(memory):
    memory.sum_problem(DEDUPLICATING + "import sys\nprint('<seen>', len(a), file=sys.stderr)")
    assert memory.hunt("sol.py", *PROBLEM, status=1).example["stderr"] == "<seen> 2\n"
    assert "<seen> 2" in memory.run("report").out
    memory.run("sol.py", *PROBLEM, "--html", "page.html", status=1)
    assert "&lt;seen&gt; 2" in (memory.path / "page.html").read_text("utf-8")


def test_suite_counts_the_recorded_cases(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.run("sol.py", *PROBLEM, status=1)
    solver = memory.hunt("suite", "sol.py", *PROBLEM, "--seeds", "1-5", status=1).solver
    assert (solver["cases"], solver["failed"]) == (1, 1)


def native(project, body, before=""):
    needs("g++")
    project.write("gen.py", "import random\nprint(random.randint(1, 60))")
    project.write("ref.py", "print(int(input()) * 10**8)")
    library = "vector" if "vector" in body else "climits"  # which is quicker to compile
    source = f'#include <cstdio>\n#include <{library}>\n{before}int main() {{ int n; scanf("%d", &n);\n{body}\n}}\n'
    return project.hunt(project.write("my sol.cpp", source), *PROBLEM, status=1).example


def test_an_overflow_is_quoted_and_the_command_runs_by_hand(with_clues):
    line = 'int x = n * 100000000; printf("%d\\n", x); fprintf(stderr, "n=%d", n);'
    example = native(with_clues, line)
    assert (example["verdict"], example["input"], example["stderr"]) == ("WA", "22\n", "n=22")
    modulo, stop = example["clues"]
    assert "2^32" in modulo and "my sol.cpp:4: signed integer overflow" in stop and line in stop
    by_hand = subprocess.run(
        example["by_hand"], shell=True, cwd=with_clues.path, capture_output=True
    )
    assert by_hand.stdout.decode() == example["actual"]


def test_a_bad_index_is_quoted(with_clues):
    body = 'std::vector<int> v(9); v.reserve(99);\nprintf("%lld\\n", n * 100000000LL + (n > 8) + 0 * v[n]);'
    assert "sol.cpp:5: an index is out of range" in native(with_clues, body)["clues"][0]


def test_a_missing_return_brings_its_warning_and_a_harmless_warning_stays_out(with_clues):
    before = 'int show(long long x) { printf("%lld\\n", x); }\n'
    clues = " ".join(native(with_clues, "show(n * 100000000LL);", before)["clues"])
    assert "no return statement" in clues
    body = 'int p; for (int i = 0; i < n; i++) if (i * i >= n - 1) p = i; printf("%d\\n", n < 3 ? 0 : p);'
    assert native(with_clues, body)["clues"] == []
