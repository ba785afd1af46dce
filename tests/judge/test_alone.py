"""With no reference, a solver must answer each test case alone as it does together."""

import re

import pytest

CASE = "case_1\n:\ncase_T\n{end}\ncase:\nN\nA_1 ... A_N\n\n{least} <= N <= 5\n1 <= A_i <= 9\n"
HUNT = ("sol.py", "--spec", "s")
FEW = ("--seeds", "1-40")


def spec(head="T\n", end="", count="1 <= T <= 5", least=1):
    return head + CASE.format(end=end, least=least) + count + "\n"


def solver(body, start="T = int(input())", end=""):
    """`body` sees the case's `number` and its array `a`, and may keep things in `seen`."""
    return (
        f"import sys\nseen = set()\n{start}\nfor number in range(1, T + 1):\n"
        "    if not (n := sys.stdin.readline()) or n == '-1\\n': break\n"
        f"    a = list(map(int, input().split()))\n    {body}\n{end}\n"
    )


UNCLEARED = "seen.update(a); print(10 * len(seen))"
RIGHT = "print(10 * len(set(a)))"


def statement(story="", output="", unit="test case", answer="10\n20"):
    return (
        f"# Kinds\n\nCount the kinds of coin. {story}\n\n## Input\n\n"
        f"The first line contains one integer $t$ ($1 \\le t \\le 5$) — the number of {unit}s.\n\n"
        f"The first line of each {unit} contains one integer $n$ ($1 \\le n \\le 5$).\n\n"
        "The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 9$).\n\n"
        f"## Output\n\nPrint ten times their number. {output}\n\n## Examples\n\n"
        f"### Input\n```\n2\n1\n3\n2\n3 4\n```\n### Output\n```\n{answer}\n```\n"
    )


@pytest.fixture(autouse=True)
def _few_repeats(monkeypatch):
    monkeypatch.setattr("fuzz.judge.retrial.REPEATS", 2)  # Each runs every case alone again.


def write(memory, text, source):
    memory.write("s", text)
    memory.write("sol.py", source)


def test_a_finding_is_shrunk_shown_recorded_and_replayed(memory):
    write(memory, statement(), solver(UNCLEARED))
    example = memory.hunt(*HUNT, status=1).example
    assert (example["verdict"], example["input"]) == ("DIFF", "2\n1\n1\n1\n2\n")
    outputs = {"together": "10\n20\n", "case 1 alone": "10\n", "case 2 alone": "10\n"}
    assert example["outputs"] == outputs and example["valid"]
    assert "for case 2 it prints '20'" in example["message"]
    assert "case 2 alone" in memory.run(*example["command"].split()[1:], status=1).out
    memory.run("report", "--html", "page.html")
    assert "case 2 alone" in (memory.path / "page.html").read_text()
    memory.write("sol.py", solver(RIGHT))
    assert memory.hunt("replay").solver["agreed_alone"] == 1


@pytest.mark.parametrize(
    ("text", "start", "least"),
    [
        (spec("", count="T is not printed\n1 <= T <= 5"), "T = 9", "1 1 1 2"),
        (spec("", "-1\n", "T is not printed\n1 <= T <= 5"), "T = 9", "1 1 1 2 -1"),
        (spec("c T\n", count="1 <= T <= 5\n3 <= c <= 9"), "T = int(input()[2:])", "3 2 1 1 1 2"),
        (spec(count="2 <= T <= 5"), "T = int(input()); assert T > 1", "4 1 1 1 1 1 2 1 2"),
        (spec(least=0), "T = int(input())", "2 1 1 0"),
    ],
    ids=["end of file", "sentinel", "id before T", "at least two", "empty arrays"],
)
def test_layouts(memory, text, start, least):
    write(memory, text, solver(RIGHT, start))
    result = memory.hunt(*HUNT, *FEW)
    assert result.solver["agreed_alone"] and not result.json["warnings"]
    memory.write("sol.py", solver(UNCLEARED, start))
    example = memory.hunt(*HUNT, *FEW, "--shrink-budget", "0.5", status=1).example
    assert len(example["input"].split()) == len(least.split())
    assert "If the problem has many answers" in example["message"]


@pytest.mark.parametrize(
    "source",
    [
        solver("print(f'Case #{number}:', sum(a), end='\\n\\n')"),
        solver(
            "seen.add(sum(a)); print(sum(a))", "T = int(input()); print('SUMS')", "print(max(seen))"
        ),
        solver("seen.update(a)", end="print(len(seen))"),
        solver("print(random.choice(a))", "import random; random.seed(1); T = int(input())"),
        solver("print(a[os.urandom(1)[0] % len(a)])", "import os; T = int(input())"),
    ],
    ids=["numbered", "title and total", "only a total", "seeded", "unsteady"],
)
def test_right_solvers_pass(memory, source):
    write(memory, spec(), source)
    assert memory.hunt(*HUNT, *FEW).solver["cases"] == 40


def test_a_pass_says_what_was_checked(memory):
    write(memory, spec(), solver(RIGHT))
    out = memory.run(*HUNT, *FEW).out
    assert "no crash or leftover state, answers not compared" in out
    assert "Not checked: whether its answers are right" in out


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (statement(output="If there are several answers, print any."), "allows many answers"),
        (statement(output="You do not have to minimize it."), "many answers may be right"),
        (statement(story="Add the answer to the previous one first."), "depend on earlier ones"),
        (statement(unit="operation"), "does not call them test cases"),
        (spec(count="T = 3"), "no input with fewer test cases is legal"),
        (spec(count="2 <= T <= 5\nsum of N >= 2 * T\nsum of N >= 14"), "could be split"),
    ],
    ids=["many answers", "a hint of many", "last answer", "operations", "fixed count", "total"],
)
def test_where_the_check_is_left_out(memory, text, reason):
    write(memory, text, solver(UNCLEARED))
    assert reason in memory.hunt(*HUNT, *FEW).solver["notes"][-1]
    memory.write("s", memory.run("spec", "s").out)
    assert not memory.hunt(*HUNT, *FEW).solver["agreed_alone"]


def test_a_sample_can_show_that_cases_affect_each_other(memory):
    write(memory, statement(answer="30\n100"), solver("seen.add(sum(a)); print(10 * sum(seen))"))
    (warning,) = memory.hunt(*HUNT, *FEW).json["warnings"]
    assert "on sample 1 of s too, where it is right together" in warning


@pytest.mark.parametrize(
    "text",
    [
        "Q\nx_1\n:\nx_Q\n\n1 <= Q <= 5\n1 <= x_i <= 9",
        "T\nquery_1\n:\nquery_T\n\nquery:\nx\n\n1 <= T <= 5\n1 <= x <= 9",
        "T\nA_1 ... A_3\ncase_1\n:\ncase_T\n\ncase:\nx\n\n1 <= T <= 5\n1 <= x, A_i <= 9",
        "T\nx_1\n:\nx_T\n\n1 <= T <= 5\n1 <= x_i <= 9\nx is distinct",
        "T\nx_1\n:\nx_T\n\n1 <= T <= 5\n1 <= x_i <= 9\nx_1 < x_2 < ... < x_T",
    ],
    ids=["rows", "queries", "shared data", "distinct", "sorted"],
)
def test_what_is_no_test_case(memory, text):
    write(
        memory, text, "import sys\nfor at, _ in enumerate(sys.stdin.readlines()[1:]): print(at + 7)"
    )
    assert not memory.hunt(*HUNT, *FEW).solver["agreed_alone"]


def test_the_cases_of_a_generator_are_joined(memory):
    write(memory, spec(), solver(UNCLEARED))
    memory.write("gen.py", "import random\nprint('1\\n1')\nprint(random.randint(1, 9))")
    example = memory.hunt(*HUNT, "--gen", "gen.py", status=1).example
    assert example["origin"].startswith("joined input") and example["input"] == "2\n1\n1\n1\n2\n"


def test_the_cases_of_a_spec_are_joined_where_there_may_be_none(memory):
    text = spec(count="0 <= T <= 9").replace("A_i <= 9", "A_i <= 10^9")
    write(memory, text, solver(RIGHT))
    result = memory.run(*HUNT, "--budget", "0.4", "--debug")
    assert re.search(r"joined cases for sol.py: judged [1-9]", result.err)


def test_many_cases_are_run_in_groups(memory):
    write(memory, spec(count="1 <= T <= 500"), solver(UNCLEARED))
    memory.write("gen.py", "print(300)\nfor n in range(300): print(1, n % 9 + 1, sep='\\n')")
    example = memory.hunt(*HUNT, "--gen", "gen.py", "--no-shrink", status=1).example
    assert "cases 51-100 alone" in example["outputs"]


def test_a_solver_that_stops_early_needs_three_cases(memory):
    write(memory, spec(), solver("print(10 * a[0])\n    if a[0] == 2: break"))
    example = memory.hunt(*HUNT, "--shrink-budget", "0.5", status=1).example
    assert example["input"].startswith("3\n") and "nothing more" in example["message"]


def test_a_crash_gets_a_clue(memory):
    write(memory, spec(), solver("assert not seen; seen.add(1); print(1)"))
    example = memory.hunt(*HUNT, *FEW, "--no-shrink", status=1).example
    assert example["verdict"] == "RE"
    assert example["clues"][0].startswith("each test case does not crash when it runs alone")
