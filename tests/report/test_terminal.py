import os
import pty

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz.model.files import as_text
from fuzz.model.results import InputsTried, Progress, Report, SolverResult
from fuzz.model.wording import Heading
from fuzz.report import progress, terminal
from fuzz.report.words import clip
from tests.support import PROBLEM, SUM


def on_a_terminal(project, *arguments, **variables):
    ours, theirs = pty.openpty()
    env = {**project.env, "TERM": "xterm-256color", **variables}
    process = project.start(*arguments, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    seen = b""
    try:
        while chunk := os.read(ours, 4096):
            seen += chunk
    except OSError:
        process.wait()
    os.close(ours)
    return seen.decode()


def test_colour_and_live_progress_on_a_terminal(project):
    project.sum_problem("import time\ntime.sleep(0.05)\n" + SUM)
    wrong = project.write("wrong.py", "print(0)")
    command = (wrong, "sol.py", *PROBLEM, "--seeds", "1-4", "--no-shrink")
    seen = on_a_terminal(project, *command)
    assert "\x1b[" in seen and "\rhunting: " in seen
    assert "\x1b" not in on_a_terminal(project, *command, NO_COLOR="1")


def test_no_colour_and_one_line_of_progress_in_a_pipe(memory, monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0.01)
    memory.sum_problem()
    piped = memory.run("sol.py", *PROBLEM, "--budget", "0.2")
    assert "\x1b" not in piped.out + piped.err and "\r" not in piped.err
    assert piped.err.count("hunting: ") == 1


def test_piped_progress_does_not_repeat_itself(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    monkeypatch.setattr(progress, "_SAME_STAGE_LOG_SECONDS", 0)
    show = progress.ProgressLine()
    for _ in range(3):
        show(Progress("building", 0, 1, "programs"))
    for done in (1, 1, 2):
        show(Progress("checking", done, None, "inputs"))
    lines = ["building: 0 of 1 program", "checking: 1 input", "checking: 2 inputs"]
    assert capsys.readouterr().err.splitlines() == lines


def test_piped_progress_has_one_line_for_a_short_stage(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    show = progress.ProgressLine()
    for stage, done in (("hunting", 5), ("hunting", 9), ("shrinking", 2)):
        show(Progress(stage, done, None, "inputs"))
    assert capsys.readouterr().err.splitlines() == ["hunting: 5 inputs", "shrinking: 2 inputs"]


def summary_of(*solvers):
    return terminal.plain_text(Report("", list(solvers), seconds=2)).splitlines()


def test_answers_are_said_to_be_checked_only_if_every_one_was():
    tried = InputsTried(9, True, (4, 8), [], None)
    for uncompared, what in ((0, "answers on inputs"), (3, "inputs"), (9, "inputs")):
        result = SolverResult("sol", cases=9, uncompared=uncompared, tried=tried)
        assert f"  Checked: {what} of 4 to 8 bytes." in summary_of(result)


def test_an_ok_is_a_few_lines_that_leave_out_no_note():
    notes = [Heading.CHECKED.note("a"), "skipped 1 input", Heading.NOT_CHECKED.note("b")]
    solver = SolverResult("sol", cases=9, notes=[*notes, Heading.CHECKED.note("c")])
    details = ["  Checked: a; c.", "  Not checked: b.", "  It skipped 1 input."]
    assert summary_of(solver) == ["ok sol: no failure was found on 9 inputs in 2.0 s.", *details]
    heading, row, _, *rest = summary_of(solver, SolverResult("other", cases=9))
    assert heading.startswith("solver") and row.split()[:3] == ["sol", "ok", "9"]
    assert rest[:4] == ["sol", *details]


@pytest.mark.parametrize(
    ("flags", "step"),
    [
        (("--gen", "gen.py", "--seeds", "1-3"), "give it with --ref."),
        ((*PROBLEM, "--seeds", "1-3"), "give the statement with --spec."),
        (("--ref", "ref.py", "--spec", "s", "--seeds", "1-3"), "leave out --seeds."),
        (("--ref", "ref.py", "--spec", "s", "--budget", "0.1"), "with --budget 60."),
    ],
)
def test_a_pass_ends_with_the_next_step(memory, flags, step):
    memory.sum_problem()
    memory.write("s", "N\nA_1 ... A_N\n\n1 <= N <= 9\n1 <= A_i <= 9")
    out = memory.run("sol.py", *flags).out
    assert out.count("Next: ") == 1 and out.endswith(f"{step}\n")


def test_users_text_cannot_act_on_the_terminal(project):
    project.sum_problem()
    text = r"import os; os.write(1, b'\x1b[2J[red]\xd6\xd0'); os.write(2, b'\x1b]0;x\x07')"
    names = project.write("[bold]\x1b.py", text), project.write("crash.py", text + "; exit(1)")
    result = project.run(*names, *PROBLEM, "--no-shrink", status=1)
    assert "\x1b" not in result.out and r"\x1b[2J[red]\xd6\xd0" in result.out
    assert "[bold]" in result.out and r"\x1b]0;x\x07" in result.out


@given(st.binary())
def test_clipped_text_is_always_safe_to_print(data):
    shown = clip(as_text(data)).encode()
    assert not set(shown) & (set(range(32)) - {9, 10})
