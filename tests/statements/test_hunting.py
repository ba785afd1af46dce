"""What the commands do with a whole statement."""

import sys

import pytest

import fuzz
from fuzz.inputs.no_answer import doubts_of_an_answer
from fuzz.inputs.spec.lost_powers import is_legal_either_way
from fuzz.inputs.spec.normalize import note_on_powers
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.statement_facts import REST_OF_STORY
from tests.support import DEDUPLICATING, READ, SUM

HUNT = ("sol.py", "--ref", "ref.py", "--spec", "problem.md")
FEW = ("--seeds", "1-5")
PROMISE = "It is guaranteed that the coins were minted in a leap year."


def statement(promise="", output="", samples=(("2\n4 5", "9"),), header="", most=9):
    examples = "".join(
        f"### Input\n```\n{given}\n```\n### Output\n```\n{answer}\n```\n"
        for given, answer in samples
    )
    return (
        f"# Coins\n\n{header}\n\nAdd up the coins.\n\n## Input\n\n"
        "The first line contains one integer $n$ ($1 \\le n \\le 9$).\n\n"
        f"The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le {most}$).\n\n"
        f"{promise}\n\n## Output\n\nPrint the sum. {output}\n\n## Examples\n\n{examples}"
    )


def problem(memory, solver=SUM, **parts):
    memory.sum_problem(solver)
    memory.write("problem.md", statement(**parts))


def test_a_statement_that_is_read_whole_gives_a_proved_finding(memory):
    problem(memory, DEDUPLICATING)
    result = memory.hunt(*HUNT, status=1)
    assert [result.example[key] for key in ("input", "valid", "minimal")] == [
        "2\n1 1\n",
        True,
        "proved",
    ]
    assert result.json["assumed"] == result.json["unread"] == []
    memory.run("replay", status=1)


def test_a_finding_quotes_what_was_not_read(memory):
    problem(memory, DEDUPLICATING, promise=PROMISE)
    result = memory.hunt(*HUNT, "--html", "page.html", status=1)
    assert result.json["unread"] == [PROMISE]
    assert (result.example["valid"], result.example["minimal"]) == (None, "local")
    assert PROMISE in result.example["notes"][0]
    assert PROMISE in (memory.path / "page.html").read_text()
    assert memory.hunt("replay", status=1).example["valid"] is None
    memory.write("v.py", "")
    assert memory.hunt(*HUNT, "--validator", "v.py", status=1).example["valid"]


def test_a_finding_from_a_guessed_rule_asks_once_for_a_look_at_the_story(memory):
    problem(memory, DEDUPLICATING)
    memory.write("problem.md", statement().replace(r"1 \le a_i \le", r"a_i \le"))
    memory.write("saved.spec", memory.run("spec", "problem.md").out)
    for spec in ("problem.md", "saved.spec"):
        out = " ".join(memory.run(*HUNT[:-1], spec, status=1).out.split())
        assert out.count(REST_OF_STORY) == 1
        assert f"did not read {REST_OF_STORY}, so check the input" in out and "assert" in out


@pytest.mark.parametrize(
    ("printed", "is_doubted"),
    [
        ("1061109567", True),
        ("-1000000000000000000", True),
        ("inf", True),
        ("1073741824", True),
        ("1061109568", False),
    ],
)
def test_a_finding_is_doubted_where_the_brute_force_prints_infinity(memory, printed, is_doubted):
    problem(memory)
    memory.write("ref.py", READ + f"print(sum(a) if len(a) > 1 else {printed!r})")
    example = memory.hunt(*HUNT, status=1).example
    notes = " ".join(example["notes"])
    assert (example["valid"] is None, example["minimal"] != "proved") == (is_doubted, is_doubted)
    assert (f"printed {printed}" in notes, "add an assert" in notes) == (is_doubted, is_doubted)


def test_infinity_is_an_answer_like_any_other_beside_large_numbers_or_in_a_sample():
    assert doubts_of_an_answer(b"2\n9 1\n", b"1000000000\n", [b"7\n"])
    assert not doubts_of_an_answer(b"2\n999999999 1\n", b"1000000000\n", [b"7\n"])
    assert not doubts_of_an_answer(b"2\n9 1\n", b"2147483647\n", [b"0 2147483647\n"])


@pytest.mark.parametrize(
    "command",
    [(*HUNT[:3], *FEW), ("gen",), ("validate", "1.in"), ("slowest", "sol.py", "--budget", "0.1")],
)
def test_every_command_shows_what_was_not_read(memory, command):
    problem(memory, promise=PROMISE)
    memory.write("1.in", "1\n1\n")
    memory.write("duipai.toml", 'format = 1\nspec = "problem.md"\n')
    result = memory.run(*command)
    assert f"not read: {PROMISE}" in result.out + result.err


def test_a_power_that_a_copy_has_lost_is_an_assumption(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write(
        "problem.md",
        "Input\nThe first line contains one integer n (1≤n≤9).\n"
        "The second line contains n integers a1,a2,…,an (1≤ai≤2⋅105).\n"
        "Output\nPrint the sum modulo 109+7. Its error must not exceed 10−6.\n",
    )
    text = memory.run("spec", "problem.md").out
    assert "10^5" in text.partition("#")[0] and "--float 1e-06" in text
    result = memory.hunt(*HUNT, status=1)
    (assumed,) = result.json["assumed"]
    assert "105 is 10^5" in assumed
    assert result.example["valid"] and not result.example["notes"]
    memory.write("sol.py", SUM + "\nassert max(a) < 500")
    example = memory.hunt(*HUNT, "--out", "other", status=1).example
    assert example["valid"] is None and assumed in example["notes"][0]


@pytest.mark.parametrize(
    ("bounds", "value", "is_legal"),
    [
        ("1 <= x <= 2*10^5", 210, True),
        ("1 <= x <= 2*10^5", 211, False),
        ("-10^5 <= x <= 10^5", -105, True),
        ("-10^5 <= x <= 10^5", -106, False),
        ("1 <= x <= 10^5 - 200", 1, False),  # The other reading allows no input.
        ("0 <= x <= 10^5 - 10^5 + 5", 1, False),  # Only a mix of the two readings forbids it.
        ("1 <= x <= 100000", 1, False),  # The power is not to be found.
    ],
)
def test_an_input_is_legal_either_way_only_under_every_reading(bounds, value, is_legal):
    spec, (assumption,) = SpecText(f"x\n\n{bounds}\n"), note_on_powers(["10^5"])
    assert is_legal_either_way(spec, assumption, b"%d\n" % value) == is_legal
    assert not is_legal_either_way(spec, "x <= 10^5, as no bound is given", b"%d\n" % value)


def test_only_a_given_test_that_was_shrunk_is_doubted(memory):
    problem(memory, DEDUPLICATING, promise=PROMISE)
    memory.write("t/1.in", "3\n7 7 7\n")
    hunt = (*HUNT, "--tests", "t")
    out = memory.run(*hunt, "--no-shrink", "--out", "other", status=1).out
    assert "7 7 7" in out and "Check that" not in out and "If the input is illegal" not in out
    out = memory.run(*hunt, status=1).out
    assert "Check that the statement allows" in out and "  duipai could not read" in out


def test_the_advice_knows_that_the_brute_force_has_asserts(memory):
    problem(memory, DEDUPLICATING, promise=PROMISE)
    memory.write("ref.py", SUM + "\nassert sum(a) != 7")
    assert "No assert in the brute force rejects this input" in memory.run(*HUNT, status=1).out


def test_the_samples_run_first_even_with_no_reference(memory):
    problem(memory, "print(0)", promise=PROMISE)
    example = memory.hunt("sol.py", "--spec", "problem.md", status=1).example
    assert (example["origin"], example["valid"]) == ("sample 1 of problem.md", True)


@pytest.mark.parametrize("reference", ["print(0)", "exit(3)"])
def test_a_reference_that_fails_a_sample_is_named(memory, reference):
    problem(memory)
    memory.write("ref.py", reference)
    result = memory.hunt(*HUNT, status=2)
    assert "ref.py fails sample 1" in result.json["error"]
    assert not result.solver["counterexamples"]


def test_a_sample_may_be_too_large_for_the_reference(memory):
    problem(memory, samples=[("1\n1", "1"), ("3\n9 8 7", "24")])
    memory.write("ref.py", READ + "assert a != [9, 8, 7]\nprint(sum(a))")
    assert "checked on sample 2" in memory.hunt(*HUNT, *FEW).json["warnings"][0]


def test_a_sample_that_breaks_a_bound_gets_a_warning_and_is_run(memory):
    problem(memory, samples=[("2\n40 5", "45")])
    result = memory.hunt(*HUNT, *FEW)
    assert result.solver["cases"] == 6
    assert [warning for warning in result.json["warnings"] if "sample 1 breaks" in warning]
    memory.write("sol.py", READ + "print(sum(a) * (a[0] < 40))")
    assert memory.hunt(*HUNT, status=1).example["input"] == "2\n40 5\n"
    memory.run("replay", status=1)


def test_limits_come_from_the_statement_unless_a_flag_gives_even_the_default(memory):
    problem(memory, DEDUPLICATING, header="Time limit: 1 second\n\nMemory limit: 4 MB")
    first_line = memory.run(*HUNT, status=1).out.splitlines()[0]
    assert "time limit of 1 s" in first_line and "memory limit of 16 MiB" in first_line
    flagged = memory.run(*HUNT, "--time-limit", "2", "--out", "other", status=1).out
    assert "time limit of" not in flagged and "memory limit of" in flagged
    assert "--time-limit 2" in flagged.partition("reproduce:")[2]


@pytest.mark.parametrize(
    ("output", "solver", "flags"),
    [
        (
            "Your answer is accepted if its absolute or relative error does not exceed $10^{-4}$.",
            READ + "print(sum(a) + 1e-5)",
            ("--float", "0"),
        ),
        ("You can print each letter in any case.", READ + "print(f'{sum(a)}X')", ("--exact",)),
    ],
)
def test_the_comparison_comes_from_the_statement_unless_a_flag_gives_one(
    memory, output, solver, flags
):
    ending = "x" if "letter" in output else ""
    problem(memory, solver, output=output, samples=[("1\n2", f"2{ending}")])
    memory.write("ref.py", READ + f"print(f'{{sum(a)}}{ending}')")
    memory.run(*HUNT, *FEW)
    memory.run(*HUNT, *FEW, *flags, status=1)


def test_nobody_is_blamed_for_another_of_many_answers(memory):
    problem(memory, "print(0)", output="If there are several answers, print any of them.")
    result = memory.run(*HUNT, status=2)
    assert "many answers" in result.out.splitlines()[1] and "--checker" in result.err
    assert not list(memory.path.glob("counterexamples/*.in"))
    memory.run(*HUNT, "--compare", "tokens", status=1)
    memory.write("sol.py", "exit(3)")
    assert memory.hunt(*HUNT, status=1).example["verdict"] == "RE"


def test_a_saved_spec_is_judged_as_its_statement_is(memory):
    output = (
        "If there are several answers, print any of them. You can print each letter in any case."
    )
    output += " Your answer is accepted if its absolute error does not exceed $10^{-6}$."
    problem(memory, "print(0)", output=output, header="Time limit: 1 second")
    memory.write("kept", memory.run("spec", "problem.md").out)
    result = memory.run(*HUNT[:4], "kept", status=2)
    assert "a time limit of 1 s, a tolerance of 1e-06, any letter case" in result.out
    assert "input:\n  " in result.err and "expected:\n  " in result.err
    assert "got:\n  0\n" in result.err
    assert not list(memory.path.glob("counterexamples/*.in"))


def test_a_comment_is_reported_once_until_it_is_deleted(memory):
    problem(memory, DEDUPLICATING, promise=PROMISE)
    text = memory.run("spec", "problem.md").out
    assert "Delete" in text
    memory.write("kept", text)
    assert memory.run(*HUNT[:4], "kept", status=1).out.count("leap year") == 1
    memory.write("kept", text.replace(f"# Not read: {PROMISE}", ""))
    assert memory.hunt(*HUNT[:4], "kept", status=1).example["valid"]


def test_the_printed_spec_draws_what_the_statement_does(memory):
    problem(memory, promise=PROMISE, header="Time limit: 1 second")
    read = memory.hunt("spec", "problem.md").json
    assert (read["unread"], read["assumed"], read["samples"]) == ([PROMISE], [], 1)
    text = memory.run("spec", "problem.md").out
    assert text == read["spec"] and PROMISE in text and "--time-limit 1" in text
    memory.write("kept", text)
    drawn = [memory.run("gen", "--spec", name, *FEW).out for name in ("kept", "problem.md")]
    assert drawn[0] == drawn[1]
    assert memory.run("spec", "kept").out == text


def test_a_layout_that_cannot_be_read_gives_a_draft(memory):
    memory.write("problem.md", "It is all in the usual form, as you know.")
    memory.write("tests/1.in", "2\n4 5\n")
    memory.write("tests/2.in", "3\n4 5 6\n")
    assert "duipai spec problem.md" in memory.run("gen", "--spec", "problem.md", status=2).err
    draft = memory.run("spec", "problem.md", "--tests", "tests", status=2).out
    assert "?" in draft and "..." in draft


def test_a_strategy_takes_a_statement():
    from hypothesis import find

    with pytest.warns(UserWarning, match="leap year"):
        inputs = fuzz.strategy(statement(PROMISE))
    assert find(inputs, lambda text: True) == "1\n1\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
def test_a_piped_statement_gives_its_limits_to_an_exported_set(project):
    project.sum_problem()
    text = statement(header="Time limit: 1 second\n\nMemory limit: 256 megabytes")
    flags = ("--ref", "ref.py", "--spec", "/dev/stdin", "--count", "1", "--format", "hydro")
    project.run(
        "suite",
        *flags,
        "--data",
        "set",
        input=text.encode(),
        program=[sys.executable, "-m", "fuzz"],
    )
    written = (project.path / "set" / "config.yaml").read_text()
    assert "1000ms" in written and "256m" in written
