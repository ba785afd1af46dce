"""What commit f3e9b9a offered and wrote. Never edit these tests or their data to make them pass."""

import json
import zipfile
from pathlib import Path

import pytest

import fuzz
from tests.released import surface
from tests.released.surface_f3e9b9a import COMMANDS, STORED, json_keys, restore
from tests.released.test_released import lost, verdicts

RELEASED = json.loads(Path(__file__).with_name("interface_f3e9b9a.json").read_text())
SCORES = {"ref.py": 100, "small.py": 40}


def project_for(folder, request):
    """A dialogue needs real processes."""
    return request.getfixturevalue("project" if folder == "dialogue" else "memory")


def scores(result):
    return {name: solver["score"] for name, solver in result.by_name().items()}


def contents(place):
    if place.suffix == ".zip":
        with zipfile.ZipFile(place) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    files = filter(Path.is_file, place.rglob("*"))
    return {file.relative_to(place).as_posix(): file.read_bytes() for file in files}


def test_commands_and_flags(memory):
    assert not lost(RELEASED["commands"], surface.commands(memory))


def test_api_names():
    assert not lost(RELEASED["api"], surface.api())


@pytest.mark.parametrize("keyword", RELEASED["keywords"])
def test_a_keyword_is_known(keyword):
    """It gets as far as refusing the value."""
    with pytest.raises(fuzz.DuipaiError, match=f"^{keyword} must be|^expected a file"):
        fuzz.hunt("ida", **{keyword: 1j})


@pytest.mark.parametrize("name", RELEASED["json"])
def test_json_keys(request, name):
    now = json_keys(project_for(COMMANDS[name].folder, request), COMMANDS[name])
    assert not set(RELEASED["json"][name]) - set(now)


@pytest.mark.parametrize("spec", sorted(STORED.glob("specs/*.spec")), ids=lambda spec: spec.stem)
def test_a_spec_takes_the_input_that_it_gave(memory, spec):
    longer = memory.write("longer.in", spec.with_suffix(".in").read_bytes() + b"1\n1\n")
    result = memory.hunt("validate", spec.with_suffix(".in"), longer, "--spec", spec, status=1)
    assert [file["valid"] for file in result.json["files"]] == [True, False]


@pytest.mark.parametrize(
    ("rules", "state", "answer"),
    [("pancakes.py", "2 4 1 3", 4), ("rules.py", "6", 1), ("rules.py", "17", "never")],
)
def test_puzzle_rules(memory, rules, state, answer):
    restore(memory, "puzzle")
    state_file = memory.write("state.in", state + "\n")
    solved = memory.hunt("solve", state_file, "--puzzle", f"puzzle/{rules}")
    assert solved.json["answers"] == [answer]


@pytest.mark.parametrize("name", ["spec", "puzzle", "dialogue"])
def test_a_corpus_opens_whole_and_replays(request, name):
    project = project_for(name, request)
    folder = restore(project, name)
    (stored,) = (folder / "kept").glob("*.in")
    shown = project.run("report", "--json", cwd=folder)
    assert shown.example["input"] == stored.read_text() and not shown.json["warnings"]
    assert bool(shown.example["dialogue"]) == (name == "dialogue")
    replayed = project.run("replay", "wrong.py", "--json", cwd=folder, status=1)
    assert verdicts(replayed) == {"wrong.py": ["WA"]} and not replayed.json["warnings"]
    assert (replayed.solver["cases"], replayed.solver["failed"]) == (1, 1)


def test_a_problem_file_with_groups(memory):
    result = memory.run("suite", "--json", cwd=restore(memory, "groups"))
    assert scores(result) == SCORES and result.json["suite"]["points"] == {"1": 40, "2": 60}
    assert [test["group"] for test in result.json["suite"]["tests"]] == ["1", "1", "2", "2"]


@pytest.mark.parametrize("name", ["plain", "hydro", "luogu"])
def test_an_exported_set_opens_as_tests(memory, name):
    restore(memory, "groups")
    solvers = ("groups/ref.py", "groups/small.py")
    result = memory.hunt(*solvers, "--tests", f"groups/{name}", "--no-shrink", status=1)
    assert verdicts(result) == {"ref.py": [], "small.py": ["WA"]}
    assert result.by_name()["ref.py"]["cases"] == 4


def test_an_exported_kattis_package_opens(memory):
    assert scores(memory.hunt("--package", restore(memory, "groups/kattis"))) == SCORES


@pytest.mark.parametrize("ending", ["", ".zip"])
@pytest.mark.parametrize("layout", ["hydro", "luogu", "kattis"])
def test_force_replaces_an_exported_set(memory, layout, ending):
    """The new set is smaller, and no file of the old one is left or is taken for an edited one."""
    folder = restore(memory, "groups")
    problem = folder / "duipai.toml"
    problem.write_text(problem.read_text().replace("count = 2", "count = 1"))
    command = ("suite", "--format", layout, "--data")
    memory.run(*command, layout + ending, "--force", cwd=folder)
    memory.run(*command, "fresh" + ending, cwd=folder)
    assert contents(folder / (layout + ending)) == contents(folder / ("fresh" + ending))
    assert not list(folder.rglob("*.edited*"))


def test_force_replaces_a_set_with_no_format(memory):
    folder = restore(memory, "groups")
    (folder / "gen.py").write_text("import sys\nprint(5)\nprint(*[sys.argv[1]] * 5)")
    memory.run("suite", "--data", "plain", "--force", cwd=folder)
    assert (folder / "plain" / "4.out").read_text() == "10\n"
