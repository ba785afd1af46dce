import pytest

from solvers import distance
from solvers.text import parse_input
from tests.support import EXAMPLES, needs


def distances(example):
    return [distance(board) for board in parse_input(example["input"])]


def test_the_readme_hunt(memory):
    for _ in range(2):  # the recorded case must not change the counts
        result = memory.hunt("--seeds", "1-400", "--walk", "12")
        counts = {name: (s["cases"], s["failed"]) for name, s in result.by_name().items()}
        assert counts.pop("overestimate") == (400, 392) and set(counts.values()) == {(400, 0)}
    (example,) = result.by_name()["overestimate"]["counterexamples"]
    assert (distances(example), example["minimal"], example["valid"]) == ([1], "proved", True)
    assert result.by_name()["iddfs"]["gave_up"] > 0
    assert result.json["distances"] == {
        "0": 8,
        "2": 47,
        "4": 93,
        "6": 125,
        "8": 86,
        "10": 33,
        "12": 8,
    }
    spots = " ".join(result.json["blind_spots"])
    assert all(words in spots for words in ("no odd", "nothing above 12", "no -1"))
    assert len(memory.corpus()) == 1
    memory.run("replay")


def test_declared_wrong_must_be_caught_and_giving_up_is_no_pass(memory):
    memory.run("--distance", "0", "--seeds", "1", status=1)
    assert (
        memory.hunt("iddfs", "--distance", "20", "--seeds", "1-3", status=2).solver["gave_up"] == 3
    )
    assert memory.hunt("overestimate", "--hypothesis", "30", status=1).solver["cases"] == 30


@pytest.mark.parametrize("at", [0, 15, 16])
def test_a_fault_at_one_distance_is_met_at_once(memory, at):
    solver = memory.knights_solver(f"if d == {at}: return 99")
    result = memory.hunt(solver, "--shrink-budget", "0.3", status=1)
    assert distances(result.example) == [at] and result.solver["cases"] <= 3
    assert result.example["minimal"] == ("partial" if at else "proved")


def test_the_scan_finds_what_descent_cannot(memory, table):
    lonely = next(table.boards(6, 777))
    solver = memory.knights_solver(f"if d > 11 or board == {lonely!r}: return 99")
    example = memory.hunt(solver, status=1).example
    assert (parse_input(example["input"]), example["minimal"]) == ([lonely], "proved")


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("limit_14", [15]),
        ("limit_16", [16]),
        ("solved_board", [0]),
        ("missing_jump", [1]),
        ("stale_state", [0, 1]),
        ("no_newline", [16, 0]),
        ("nine_boards", [0] * 10),
    ],
)
@pytest.mark.slow
def test_planted_cpp_faults(memory, name, least):
    needs("g++")
    solver = EXAMPLES / "knights" / "wrong" / f"{name}.cpp"
    assert distances(memory.hunt(solver, "--shrink-budget", "3", status=1).example) == least


@pytest.mark.slow
def test_right_solvers_pass_the_plan(memory):
    needs("g++")
    solvers = (EXAMPLES / "knights" / "ida.cpp", "bidirectional")
    assert {"0", "15", "16"} <= memory.hunt(*solvers, "--budget", "0.7").json["distances"].keys()


def test_shrink_solve_and_gen(memory):
    text = memory.run("gen", "--distance", "9,17", "--boards", "4").out
    assert memory.run("solve", input=text.encode("utf-16")).out == "9\n-1\n9\n-1\n"
    assert memory.run("gen", "--distance", "9,17", "--boards", "4", "--json").json["inputs"] == [
        text
    ]
    memory.write("f.in", text.replace("\n", " \r\n"))
    assert len(memory.hunt("solve", "f.in").json["boards"][1]["moves"]) == 17
    assert distances(memory.hunt("shrink", "f.in", "overestimate", status=1).example) == [1]


def test_study(memory):
    assert memory.run("study", "--csv").out.split() == [
        "sample,7,-1,391,26238,8,-1,416,6805",
        "heur,7,391,28181,-1,26238,-1,13,60890,-1",
        "admissible,400,0,21,339",
        "overCatch,363,400,392,400",
        "walkDist,325,6,456,9,582,12,664,13",
    ]
    readable = memory.run("study").out.split()
    assert {"30334", "33401", "1511148", "1693532"} <= set(readable)


def test_proved_is_not_inherited_by_a_changed_solver(memory):
    memory.hunt(memory.knights_solver("if d == 3: return 99"), status=1)
    assert memory.hunt("replay", status=1).example["minimal"] == "proved"
    memory.knights_solver("if d <= 3: return 99")
    assert memory.hunt("replay", status=1).example["minimal"] == "unshrunk"


def test_another_kind_of_failure_met_while_shrinking_is_mentioned(memory):
    solver = memory.knights_solver("assert d != 1\nif d > 3: return 99")
    example = memory.hunt(solver, "--distance", "6", status=1).example
    assert distances(example) == [4] and "another way (RE)" in example["notes"][0]


def test_a_recorded_failure_at_another_distance_does_not_end_the_hunt(memory):
    solver = memory.knights_solver("if d == 0: return 1")
    assert "use --distance 1-15" in memory.hunt(solver, status=1).json["blind_spots"][0]
    result = memory.hunt(solver, "--distance", "1-15", "--budget", "0.3", status=1)
    assert "15" in result.json["distances"] and distances(result.example) == [0]
