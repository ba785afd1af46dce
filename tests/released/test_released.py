"""What commit 0834513 offered and wrote. Never edit these tests or their data to make them pass."""

import json
import shutil
from pathlib import Path

import pytest

import fuzz
from tests.released import surface
from tests.support import needs

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text())


def lost(released, now):
    assert released.keys() <= now.keys()
    return {name: gone for name in released if (gone := set(released[name]) - set(now[name]))}


def test_commands_and_flags(project):
    assert not lost(RELEASED["commands"], surface.commands(project))


def test_api_names():
    assert not lost(RELEASED["api"], surface.api())


@pytest.mark.parametrize("keyword", RELEASED["keywords"])
def test_a_keyword_is_known(keyword):
    """It gets as far as refusing the value."""
    with pytest.raises(fuzz.DuipaiError, match=f"^{keyword} must be|^expected a file"):
        fuzz.hunt("ida", **{keyword: 1j})


def test_json_keys(memory):
    assert not lost(RELEASED["json"], surface.documents(memory))


def restore(project, name):
    """A stored folder. Its corpus has another name here only because git ignores the usual one."""
    shutil.copytree(HERE / "stored" / name, project.path, dirs_exist_ok=True)
    if (project.path / "corpus").exists():
        (project.path / "corpus").rename(project.path / "counterexamples")


def verdicts(result):
    solvers = result.by_name().items()
    return {name: [e["verdict"] for e in solver["counterexamples"]] for name, solver in solvers}


@pytest.mark.parametrize(
    ("name", "declared"),
    [
        ("cpp", {"sol.cpp": [], "wrong.cpp": ["WA"]}),
        ("python", {"sol.py": [], "wrong.py": ["WA"]}),
        ("every_key", {"ref.py": [], "wrong.py": ["WA"], "crash.py": ["RE"]}),
        ("checked", {"ref.py": [], "wrong.py": ["WA"]}),
    ],
)
def test_problem_files_and_their_corpora(project, name, declared):
    needs("g++")
    restore(project, name)
    result = project.hunt("--seeds", "1-5", "--no-shrink")
    assert verdicts(result) == declared and not result.json["warnings"]
    for solver in result.json["solvers"]:
        assert solver["recorded"] and bool(solver["recorded_failed"]) == bool(solver["expect"])


@pytest.mark.parametrize(
    ("name", "corpus", "status", "entries"),
    [
        ("python", "counterexamples", 0, 1),
        ("every_key", "kept", 0, 2),
        ("checked", "counterexamples", 0, 1),
        ("flags", "answered", 1, 1),
        ("flags", "compared", 1, 1),
    ],
)
def test_corpora_open_whole_and_replay(project, name, corpus, status, entries):
    restore(project, name)
    stored = {file.read_text() for file in (project.path / corpus).glob("*.in")}
    shown = project.hunt("report", "--out", corpus).json
    inputs = [e["input"] for solver in shown["solvers"] for e in solver["counterexamples"]]
    assert set(inputs) == stored and len(inputs) == entries and not shown["warnings"]
    replayed = project.hunt("replay", "--out", corpus, status=status).json
    assert sum(solver["failed"] for solver in replayed["solvers"]) >= entries
    assert not replayed["warnings"]


def test_a_knights_corpus_replays(project):
    restore(project, "knights")
    solvers = project.hunt("replay", "ida", "bidirectional", "overestimate", status=1).by_name()
    assert [(s["cases"], s["failed"]) for s in solvers.values()] == [(4, 0), (4, 0), (4, 2)]
