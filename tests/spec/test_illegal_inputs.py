"""What the commands do where the reference's asserts, or a validator, say what is legal."""

import pytest

from fuzz.problems.statement import _source_of
from tests.shortcuts import BRIEF_SHRINKING, take_shortcuts
from tests.statements.test_hunting import PROMISE, statement
from tests.support import DEDUPLICATING, READ, SUM

SPEC = "Q\nt_1 x_1\n:\nt_Q x_Q\n\n{least} <= Q <= {most}\n1 <= t_i <= 2\n1 <= x_i <= 10^9\n"
BAG = """\
bag, q, removed = [0], int(input()), 0
{first}
for _ in range(q):
    t, x = map(int, input().split())
    if t == 1:
        bag.append(x)
    else:
        {check}
        {remove}
        removed += 1
    print(len(bag))
"""
HUNT = ("sol.py", "--ref", "ref.py", "--spec", "input.spec", "--no-steer")


@pytest.fixture(autouse=True)
def _brief_shrinking(monkeypatch):
    take_shortcuts(monkeypatch, BRIEF_SHRINKING)


def bag(first="", check="pass", remove="bag.remove(x)"):
    return BAG.format(first=first, check=check, remove=remove)


def problem(memory, solver="", first="", least=1, most=600):
    memory.write("input.spec", SPEC.format(least=least, most=most))
    memory.write("ref.py", bag(first, check="assert x in bag"))
    memory.write("sol.py", solver or bag())


def is_legal(text):
    items = []
    for t, x in map(str.split, text.splitlines()[1:]):
        if t == "2" and x not in items:
            return False
        (items.append if t == "1" else items.remove)(x)
    return True


def test_illegal_inputs_are_skipped_and_counted(memory):
    problem(memory)
    solver = memory.hunt(*HUNT, "--seeds", "1-40").solver
    assert 0 < solver["rejected"] == 40 - solver["cases"]
    out = memory.run(*HUNT, "--seeds", "1-40").out
    assert f"skipped {solver['rejected']} illegal inputs, rejected by an assert of ref.py" in out


def test_a_right_solver_that_crashes_on_illegal_inputs_passes(memory):
    problem(memory)
    result = memory.hunt(*HUNT, "--budget", "0.5")
    assert "checked: legal sequences" in " ".join(result.solver["notes"])
    assert not result.json["warnings"]


@pytest.mark.parametrize("checks", [(), ("--validator", "v.py")])
def test_a_fault_that_needs_a_long_sequence_is_found_and_stays_legal(memory, checks):
    problem(memory, bag(remove="removed == 29 or bag.remove(x)"))
    memory.write("v.py", bag())
    if checks:
        memory.write("ref.py", bag())
    hunt = (*HUNT, *checks, "--budget", "20", "--shrink-budget", "0.2")
    example = memory.hunt(*hunt, status=1).example
    assert example["origin"].startswith("legal sequence") and is_legal(example["input"])
    memory.run("replay", status=1)


def test_shrinking_reaches_the_least_legal_input(memory):
    problem(memory, bag(remove="bag = [y for y in bag if y != x]"), most=50)
    rows = [f"{t} {x}" for t in (1, 2) for x in (7, 5, 9, 7, 3, 8)]
    memory.write("t/1.in", "\n".join(["12", *rows, ""]))
    example = memory.hunt(*HUNT, "--tests", "t", status=1).example
    assert (example["input"], example["valid"]) == ("3\n1 1\n1 1\n2 1\n", True)


def test_another_crash_stops_the_hunt_and_says_how_to_mark_an_input(memory):
    problem(memory)
    memory.write("ref.py", bag())
    error = memory.hunt(*HUNT, status=2).json["error"]
    assert "ValueError" in error and "with an assert" in error


def test_without_a_spec_an_assert_is_a_crash(memory):
    problem(memory)
    memory.write("gen.py", "print('1\\n2 5')")
    assert "AssertionError" in memory.run(*HUNT[:3], "--gen", "gen.py", status=2).err


def test_a_generators_illegal_inputs_are_skipped_too(memory):
    problem(memory)
    memory.write("gen.py", "import sys\nn = int(sys.argv[1])\nprint(1)\nprint(n % 2 + 1, n)")
    solver = memory.hunt(*HUNT, "--gen", "gen.py", "--seeds", "1-10").solver
    assert (solver["cases"], solver["rejected"]) == (5, 5)


@pytest.mark.parametrize("claim", ["False", "q == 1 and input() == '1 1'; print(2); exit()"])
def test_a_hunt_that_rejects_nearly_everything_has_no_verdict(memory, claim):
    problem(memory, first=f"assert {claim}")
    result = memory.hunt(*HUNT, "--budget", "0.2", status=2)
    assert "nearly every input was rejected" in result.json["error"] and not result.solver["ok"]


def test_full_size_runs_do_not_make_up_for_a_generator_that_is_too_large(memory):
    problem(memory, "print(0)", most=30)
    memory.write("ref.py", "assert int(input()) < 20\nprint(0)")
    memory.write("gen.py", "print(25)\nprint('1 1\\n' * 25, end='')")
    result = memory.hunt(*HUNT, "--gen", "gen.py", "--budget", "0.2", status=2)
    assert result.solver["uncompared"] and "nearly every input" in result.json["error"]


def test_a_validator_too_may_reject_nearly_everything(memory):
    problem(memory)
    memory.write("v.py", "exit(input() + input() != '11 1')")
    hunt = (*HUNT, "--validator", "v.py", "--budget", "0.2")
    assert "v.py rejects" in memory.hunt(*hunt, status=2).json["error"]


def test_built_sequences_are_enough_where_no_random_one_is_legal(memory):
    problem(memory, least=80, most=90)
    assert memory.hunt(*HUNT, "--budget", "1").solver["reach"]["Q"] == 90


def test_an_assert_that_rejects_a_given_test_is_an_error(memory):
    problem(memory)
    memory.write("t/1.in", "1\n2 1\n")
    memory.write("t/1.out", "1\n")
    assert "fails on 1.in" in memory.hunt(*HUNT, "--tests", "t", status=2).json["error"]


def test_an_assert_that_rejects_a_sample_is_an_error(memory):
    memory.sum_problem()
    memory.write("problem.md", statement(samples=[("1\n1", "1"), ("2\n5 4", "9")]))
    memory.write("ref.py", READ + "assert a == sorted(a)\nprint(sum(a))")
    result = memory.hunt(*HUNT[:3], "--spec", "problem.md", status=2)
    assert "fails on sample 2" in result.json["error"]


def test_a_promise_that_was_not_read_can_be_asserted(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write("problem.md", statement(promise=PROMISE))
    hunt = (*HUNT[:3], "--spec", "problem.md", "--budget", "0.3")
    assert "add an assert to the brute force" in " ".join(
        memory.hunt(*hunt, status=1).example["notes"]
    )
    memory.write("ref.py", f"{SUM}\nassert len(set(a)) == len(a)")
    assert "no longer fit" in memory.hunt(*hunt).json["warnings"][0]


def test_a_size_guard_is_no_promise_even_below_the_small_sizes(memory):
    problem(memory, "assert int(input()) < 500\nprint(0)")
    memory.write("ref.py", "assert int(input()) <= 5\nprint(0)")
    hunt = (*HUNT, "--budget", "1", "--no-shrink")
    assert memory.hunt(*hunt, status=1).example["verdict"] == "RE"
    memory.write("ref.py", bag(check="assert x in bag"))
    recorded = memory.corpus()[0].read_text()
    assert not is_legal(recorded) and "no longer fit" in memory.run("replay", status=2).err


def test_a_full_size_input_that_the_reference_cannot_check_blames_nobody(project):
    problem(project, first="assert q <= 100")  # Only a real traceback tells two asserts apart.
    warnings = project.hunt(*HUNT, "--budget", "0.5").json["warnings"]
    assert any(
        "gets RE on a large input" in each and "does not count as a failure" in each
        for each in warnings
    )


def test_gen_leaves_out_what_a_hunt_skips(memory):
    problem(memory)
    result = memory.hunt("gen", *HUNT[1:5], "--seeds", "1-40")
    inputs = result.json["inputs"]
    assert all(map(is_legal, inputs)) and f"left out {40 - len(inputs)} of 40" in result.err
    assert len(inputs) == memory.hunt(*HUNT, "--seeds", "1-40").solver["cases"]
    memory.run("gen", *HUNT[1:5], "--largest", status=2)


def test_the_slowest_input_is_legal(memory):
    problem(memory, most=50)
    assert is_legal(memory.hunt("slowest", *HUNT[:5], "--budget", "0.3").json["input"])
    problem(memory, first="assert q % 2 and q < 9", most=50)
    assert "known to be legal" in memory.run("slowest", *HUNT[:5], status=2).err


@pytest.mark.parametrize("more", [(), ("--count", "6")])
def test_a_suite_has_only_legal_tests_and_some_are_long(memory, more):
    problem(memory, most=120)
    memory.run("suite", *HUNT, "--budget", "0.3", "--data", "data", *more)
    tests = [path.read_text() for path in (memory.path / "data").glob("*.in")]
    assert all(map(is_legal, tests)) and max(test.count("\n2 ") for test in tests) > 15


def test_a_hunt_that_rejects_nothing_builds_and_surveys_nothing(memory, monkeypatch):
    problem(memory, "print(0)")
    memory.write("ref.py", "assert int(input()) > 0\nprint(0)")
    monkeypatch.delattr("fuzz.inputs.spec.reference_asserts._Survey")
    monkeypatch.delattr("fuzz.inputs.spec.legal_sequences.SequenceBuilder")
    assert memory.hunt(*HUNT, "--budget", "0.3").solver["rejected"] == 0


def test_a_recorded_case_is_skipped_once_the_promise_that_it_breaks_is_read(memory, monkeypatch):
    memory.write(
        "A.md",
        "## Input\nThe first line contains two integers $n$ and $m$ ($1 \\le n, m \\le 2$).\n"
        "Each of the next $n$ lines contains $m$ characters: `#` is a wall, `.` is free.\n"
        "It is guaranteed that cell (1, 1) is free.\n## Output\nPrint a dot.\n"
        "## Sample Input 1\n```\n1 2\n.#\n```\n## Sample Output 1\n```\n.\n```\n",
    )
    memory.write("A.py", "input()\nprint(input()[0])")
    memory.write("A_brute.py", "print('.')")
    with monkeypatch.context() as unread:
        unread.setattr("fuzz.inputs.saved_readings._versions", lambda: "an older duipai")
        unread.setattr("fuzz.inputs.statements.translate.free_corners", lambda *_: ([], False))
        memory.run("A.py", "--seeds", "1-9", status=1)
    _source_of.cache_clear()
    result = memory.run("A.py", "--seeds", "1-9")
    assert "no longer fit" in result.out + result.err
