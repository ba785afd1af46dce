"""Random small packages get the verdicts and scores that problemtools gives them.

It has only legacy's rules for groups, so those of 2025-09 are held to the text in test_kattis.py.
Both tools run Python programs in this process, so no solution here is too slow.
"""

import functools
import os
import random
import sys
from pathlib import Path
from unittest import mock

import pytest
import yaml

from tests.memory import streams
from tests.support import needs

FOLDERS = ("partially_accepted", "wrong_answer", "run_time_error")
ANSWERS = {"AC": "Yes 1.0", "case": "YES 1.0", "near": "Yes 1.05", "WA": "No 1.0", "RTE": None}
SOLUTION = "import sys\nanswer = {}[int(input())]\nprint(answer) if answer else sys.exit(3)\n"
INPUTS = range(6)


def random_keys(rng, is_scoring, is_root):
    choices = {
        "on_reject": ["break", "continue", "continue"],
        "output_validator_flags": ["", "case_sensitive", "float_tolerance 0.1"],
    }
    if is_scoring:
        choices |= {"accept_score": [0, 1, 2.5, 30], "reject_score": [0, 0, 0.5]}
    keys = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}
    if is_scoring and (is_root or rng.random() < 0.7):
        flags = rng.sample(["sum", "avg", "min", "max"], rng.randrange(3))
        flags += rng.sample(["worst_error", "first_error", "always_accept"], rng.randrange(2))
        keys["grader_flags"] = " ".join(flags + ["accept_if_any_accepted"] * rng.randrange(2))
    return keys


def write_group(rng, folder, is_scoring, depth, written):
    """Tests and subgroups are mixed, and a test that was written before is now linked."""
    folder.mkdir(parents=True)
    keys = random_keys(rng, is_scoring, is_root=False)
    if folder.parent.name == "data":  # The root's ignore_sample must not be inherited.
        keys.setdefault("grader_flags", "")
    if keys:
        (folder / "testdata.yaml").write_text(yaml.safe_dump(keys))
    for name in "abc"[: rng.randint(1, 3)]:
        if depth and rng.random() < 0.6:
            write_group(rng, folder / name, is_scoring, depth - 1, written)
            continue
        number = rng.choice(INPUTS)
        for suffix, text in (".in", number), (".ans", ANSWERS["AC"]):
            if number in written:
                (folder / f"{name}{suffix}").symlink_to(written[number].with_suffix(suffix))
            else:
                (folder / f"{name}{suffix}").write_text(f"{text}\n")
        written.setdefault(number, folder / name)


def write_package(rng, project):
    is_scoring, path, written = rng.random() < 0.8, project.path / "p", {}
    problem = {"type": "scoring" if is_scoring else "pass-fail"}
    if rng.random() < 0.3:
        problem |= {"problem_format_version": "2023-07-draft", "name": "Yes"}
    project.write("p/problem.yaml", yaml.safe_dump(problem))
    write_group(rng, path / "data" / "sample", is_scoring, 0, written)
    write_group(rng, path / "data" / "secret", is_scoring, 2, written)
    root = random_keys(rng, is_scoring, is_root=True)
    if is_scoring and rng.random() < 0.5:
        root["grader_flags"] += " ignore_sample"
    project.write("p/data/testdata.yaml", yaml.safe_dump(root))
    project.write("p/submissions/accepted/right.py", f"print({ANSWERS['AC']!r})\n")
    for number in range(4):
        answers = rng.choices(list(ANSWERS.values()), [6, 1, 1, 1, 1], k=len(INPUTS))
        folder = rng.choice(FOLDERS[not is_scoring :])
        project.write(f"p/submissions/{folder}/s{number}.py", SOLUTION.format(answers))
    return path


@pytest.fixture
def comparison(monkeypatch):
    """The benchmark's module, with problemtools running its Python programs in this process."""
    needs("problemtools")
    from problemtools.languages import Language
    from problemtools.run.program import Program

    from benchmarks import packages

    really_run, endings = Program.run, {}
    compiled = functools.cache(lambda script: compile(script.read_text(), script, "exec"))

    def validate(program, infile, outfile, errfile, args, **more):
        """Their default output validator is a process, so it is asked each question only once."""
        _, answer, _, *flags = args
        question = Path(infile).read_bytes(), Path(answer).read_bytes(), *flags
        if question not in endings:
            endings[question] = really_run(program, infile, outfile, errfile, args, **more)
        return endings[question]

    def run(program, infile=os.devnull, outfile=os.devnull, errfile=os.devnull, args=(), **more):
        script, status = Path(program.get_runcmd()[-1]), 0
        if script.suffix != ".py" and script.name != "default_grader":
            return validate(program, infile, outfile, errfile, list(args), **more)
        argv = mock.patch.object(sys, "argv", [script.name, *args])
        with streams(Path(infile).read_bytes()) as (output, _), argv:
            try:
                exec(compiled(script), {})
            except SystemExit as ending:
                status = ending.code << 8
        Path(outfile).write_bytes(output.getvalue())
        return status, 0.0

    monkeypatch.setattr(Program, "run", run)
    monkeypatch.setattr(Language, "check_installed", lambda self: None)
    monkeypatch.setattr(Language, "get_compile_command", lambda self, names: None)
    return packages


@pytest.mark.parametrize("seed", range(16))
def test_a_random_package(memory, comparison, seed):
    path = write_package(random.Random(seed), memory)
    theirs, _ = comparison.by_problemtools(path)
    status = 0 if all(each.is_as_declared for each in theirs.values()) else 1
    ours = comparison.from_report(memory.hunt("--package", "p", status=status).json)
    assert len(ours) == 5
    assert list(comparison.differences(ours, theirs)) == []
