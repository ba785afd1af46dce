"""Puzzles that a file of rules describes."""

import random

import pytest

from fuzz.model.results import unobserved
from fuzz.problems.job import make_job
from fuzz.problems.puzzles import bfs, loaded_puzzle
from fuzz.problems.puzzles.binding import puzzle_of
from fuzz.problems.settings import Settings
from tests.support import EXAMPLES

PUZZLE = ("--puzzle", "rules.py")
# A token on a ring of 20 moves by 2, so an odd place is unsolvable.
RING = """
GOAL = 0
def moves(at): return [(at + 2) % 20, (at - 2) % 20]
def show(at): return f"{at}"
def scramble(random): return random.randrange(20)
"""
RING_ANSWER = "at = int(input())\nd = -1 if at % 2 else min(at, 20 - at) // 2\n"
# An endless plane.
PLANE = """
GOAL = (0, 0)
def moves(at): return [(at[0] + a, at[1] + b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]]
def show(at): return "%d %d\\n" % at
"""
PLANE_ANSWER = "d = sum(abs(int(word)) for word in input().split())\n"
READ_PAIR = "def read(text): return tuple(map(int, text.split()))\n"
KNIGHTS = """
from solvers import GOAL, neighbours as moves
def show(board): return "1\\n" + "".join(board[at : at + 5] + "\\n" for at in range(0, 25, 5))
"""


def opened(memory, rules):
    settings = Settings(base=memory.path, puzzle=rules if rules == "eight" else "rules.py")
    memory.write("rules.py", rules)
    puzzle = puzzle_of(make_job(settings), "")
    puzzle.open(unobserved)
    return puzzle


def hunt(memory, rules, solver, *flags, status=1):
    memory.write("rules.py", rules)
    return memory.hunt(*flags, memory.write("sol.py", solver), *PUZZLE, status=status)


def test_knights_as_plain_rules_agrees_with_the_tuned_table(memory, monkeypatch, table):
    monkeypatch.setattr(bfs, "SEARCH_MEMORY", 5_000_000)
    puzzle = opened(memory, KNIGHTS)
    assert puzzle.radius == 8

    def board(state):
        return "".join(state.split()[1:])

    for distance in range(9):
        assert list(map(board, puzzle.states(distance))) == list(table.boards(distance))
    for distance in range(9, 14):
        assert table.distance(board(puzzle.sample(distance, random.Random(1)))) == distance


def test_the_eight_puzzle(memory, monkeypatch):
    monkeypatch.setattr(bfs, "SEARCH_MEMORY", 10**8)
    puzzle = opened(memory, "eight")
    assert (puzzle.radius, sum(map(puzzle.count, range(31)))) == (30, 181_440)
    solve = ("solve", "--puzzle", "eight")
    assert memory.run(*solve, input="2 8 3\r\n1 0 4\r\n7 6 5".encode("utf-16")).out == "4\n"
    assert memory.run(*solve, input=b"213804765").out == "-1\n"
    assert "once each" in memory.run(*solve, input=b"123456789", status=2).err


def test_the_default_hunt_covers_every_distance_and_the_unsolvable(memory):
    report = hunt(memory, RING, RING_ANSWER + "print(d)", "--budget", "0.2", status=0).json
    assert list(report["distances"]) == list("012345") and report["unsolvable"]
    assert report["blind_spots"] == []


@pytest.mark.parametrize(
    "flags", [(), ("--walk", "9"), ("--distance", "5"), ("--hypothesis", "30"), ("prove",)]
)
def test_a_finding_is_the_nearest_state(memory, flags):
    example = hunt(memory, RING, RING_ANSWER + "print(min(d, 2))", *flags).example
    assert (example["input"], example["minimal"], example["valid"]) == ("14\n", "proved", True)


def test_an_unsolvable_finding_replays_with_no_reader(memory):
    example = hunt(memory, RING, RING_ANSWER + "print(max(d, 0))").example
    assert (example["expected"], example["minimal"]) == ("-1\n", "local")
    loaded_puzzle._current.clear()
    assert memory.hunt("replay", status=1).example["input"] == example["input"]
    memory.write("rules.py", RING.replace('f"{at}"', 'f"{at} 0"'))
    assert "no longer fit" in memory.run("replay", status=2).err


def test_beyond_the_table_answers_are_exact_or_refused(memory):
    puzzle = opened(memory, PLANE + READ_PAIR)
    sight = puzzle.sight
    assert 3 < puzzle.radius < sight
    right = hunt(memory, PLANE + READ_PAIR, PLANE_ANSWER + "print(d)", "--budget", "0.1", status=0)
    assert f"can search up to {sight}" in right.json["blind_spots"][-1]
    assert max(map(int, right.json["distances"])) > puzzle.radius + 2
    memory.run("sol.py", *PUZZLE, "--walk", "500", "--seeds", "1-20")
    solved = memory.hunt("solve", *PUZZLE, memory.write("f.in", f"{sight - 2} 1")).json
    assert solved["answers"] == [sight - 1] and solved["boards"][0]["moves"][-1] == "0 0"
    assert "no exact answer" in memory.run("solve", *PUZZLE, input=b"99 99", status=2).err
    assert f"0 to {sight}" in memory.run("sol.py", *PUZZLE, "--distance", "99", status=2).err


def test_a_fault_beyond_the_table_shrinks_and_replays(memory):
    first = opened(memory, PLANE).radius + 2
    example = hunt(memory, PLANE, PLANE_ANSWER + f"print(d - (d >= {first}))").example
    assert (example["expected"], example["minimal"]) == (f"{first}\n", "local")
    loaded_puzzle._current.clear()
    memory.run("replay", status=1)


def test_one_way_moves_several_goals_and_own_answers(memory):
    rules = """
        GOALS = [0, 10]
        def moves(n): return [n - 1] if n else []
        def unmoves(n): return [n + 1] if n < 14 else []
        def show(n): print("noise"); return str(n)
        def answer(distance): return f"{distance} moves"
        """
    result = hunt(memory, rules, "print(int(input()) % 10, 'moves')", "prove", status=0)
    assert (result.json["proved"], result.json["cases"]) == (True, 15)
    assert memory.hunt("solve", *PUZZLE, memory.write("f.in", " 12 \r\n")).json["answers"] == [
        "2 moves"
    ]
    assert "define read" in memory.run("solve", *PUZZLE, input=b"15", status=2).err


def test_a_function_gets_the_text_and_the_problem_file_names_the_puzzle(memory):
    memory.write("rules.py", RING)
    memory.write("sol.py", "def solve(text): return int(text) // 2")
    memory.write("duipai.toml", 'format = 1\npuzzle = "rules.py"\n[solvers]\n"sol.py" = "WA"')
    assert memory.hunt().example["input"] == "18\n"
    assert memory.run("solve", input=memory.run("gen", "--distance", "4").out.encode()).out == "4\n"


def test_tests_shrink_and_suite(memory):
    memory.write("t/1.in", "8\n")
    memory.write("t/1.out", "3\n")
    memory.write("t/2.in", "2\n")
    memory.write("t/2.out", "1\n")
    result = hunt(memory, RING, RING_ANSWER + "print(d)", "--tests", "t", status=0)
    assert "the exact answer is 4" in result.json["warnings"][0]
    hunt(memory, RING, RING_ANSWER + "print(d + (d == 4))", "suite")
    answers = {file.read_text() for file in (memory.path / "testdata").glob("*.out")}
    assert {"0\n", "4\n", "5\n", "-1\n"} <= answers
    assert memory.hunt("shrink", "t/1.in", "sol.py", *PUZZLE, status=1).example["input"] == "12\n"


@pytest.mark.parametrize("is_two_way", [False, True])
def test_an_audit_matches_a_plain_loop(project, is_two_way):
    rules, names = (EXAMPLES / "conveyor" / "rules.py").read_text(), {}
    if is_two_way:
        rules = rules.replace("def unmoves", "def unused").replace(
            "(*state[1:], state[0])", "state[::-1]"
        )
        rules += "\nsome = moves\ndef moves(s): return [*some(s), (*s[:2], s[3], s[2], *s[4:])]"
    exec(rules, names)
    project.write("rules.py", rules)
    project.write("h.py", "def h(state): return sum(a > b for a, b in zip(state, state[1:])) * 2")
    exec((project.path / "h.py").read_text(), names)
    distances, h = {names["GOAL"]: 0}, names["h"]
    for depth in range(6):
        for state in [state for state in distances if distances[state] == depth]:
            for other in names.get("unmoves", names["moves"])(state):
                distances.setdefault(other, depth + 1)
    found = project.hunt("audit", "h.py:h", *PUZZLE, "--distance", "0-6", status=1).json
    steep = sum(h(s) - h(o) > 1 for s in distances for o in names["moves"](s) if o in distances)
    over = sum(h(state) > distance for state, distance in distances.items())
    assert [found[key] for key in ("boards", "overestimates", "inconsistent")] == [
        len(distances),
        over,
        steep,
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (", (at - 2) % 20", "", "the move from 0 to 2 has no inverse"),
        ("[(at + 2) % 20,", "[(at + 2) % 20, *[0] * (at == 8),", "from 8 to 0 has no inverse"),
        ("(at + 2) % 20,", "[at],", "[0] is not hashable"),
        ("GOAL = 0", "GOAL = [0]", "[0] is not hashable"),
        ('f"{at}"', 'f"{at % 18}"', "0 and 18 print alike"),
        ('f"{at}"', "at", "must return the input as str"),
        ("(at + 2) % 20", "(at + 2) % 20 + 0 // (at - 6)", "moves(6) fails"),
        ("return [(at + 2) % 20, (at - 2) % 20]", "pass", "must yield states"),
        ("[(at + 2) % 20, (at - 2) % 20]", "[at - 1] * (at > 0)", "define unmoves"),
        ("GOAL = 0", "GOALS = range(0, 20, 2)", "nothing to test"),
        ("def show", "def draw", "needs a function show"),
        ("GOAL = 0", "GOAL = (", "SyntaxError"),
        ("GOAL = 0", "GOAL = 0\nunmoves = lambda at: [(at + 2) % 20]", "no inverse"),
        ("GOAL = 0", "GOAL = 0\nread = str", "read() must undo show()"),
    ],
)
def test_bad_rules_name_the_state(memory, old, new, words):
    assert words in hunt(memory, RING.replace(old, new), "print(0)", status=2).json["error"]


def test_the_table_follows_the_rules_and_survives_damage(memory):
    memory.write("size.py", "SIZE = 20")
    memory.write("rules.py", "from size import SIZE" + RING.replace("20", "SIZE"))
    assert memory.run("solve", *PUZZLE, input=b"18").out == "1\n"
    memory.write("size.py", "SIZE = 40")
    assert memory.run("solve", *PUZZLE, input=b"18").out == "9\n"
    for file in (memory.path.parent / "cache" / "puzzles").iterdir():
        loaded_puzzle._current.clear()
        data = file.read_bytes()
        file.unlink()
        file.write_bytes(data.replace(b"18\n", b"19\n"))
    assert memory.run("solve", *PUZZLE, input=b"18").out == "9\n"


def test_real_workers(project):
    solver, rules = (EXAMPLES / "conveyor" / name for name in ("wrong.py", "rules.py"))
    result = project.hunt(solver, "--puzzle", rules, "-j", "2", "--html", "p.html", status=1)
    assert (result.example["input"], result.example["minimal"]) == ("7 1 2 3 4 5 6\n", "proved")
    assert "distance 1" in (project.path / "p.html").read_text("utf-8")


def test_a_rare_unsolvable_state_is_tried(memory):
    rules = RING.replace("random.randrange(20)", "7 if random.random() < 0.002 else 4")
    assert hunt(memory, rules, RING_ANSWER + "print(max(d, 0))").example["input"] == "7\n"


# Small ints that clash in a set's table print in the order in which they were added.
LAMPS = """
GOAL = (frozenset(), EXTRA)
def moves(s): return [(s[0] ^ {lamp}, EXTRA) for lamp in (0, 8, 16)]
def show(s): return " ".join(map(str, [len(s[0]), *s[0]]))
def read(text): return frozenset(map(int, text.split()[1:])), EXTRA
def scramble(random): return frozenset(random.sample([0, 8, 16], 2)), EXTRA
"""


@pytest.mark.parametrize("extra", ["0", "None"])
def test_a_set_that_prints_in_two_orders_is_one_state(memory, extra):
    rules, solver = LAMPS.replace("EXTRA", extra), "print(input().split()[0])"
    hunt(memory, rules, solver, "--walk", "5", "--seeds", "1-40", status=0)
    assert not hunt(memory, rules, solver, "--budget", "0.1", status=0).json["unsolvable"]
    for text in b"2 0 8", b"2 8 0":
        assert memory.run("solve", *PUZZLE, input=text).out == "2\n"


def test_a_state_that_a_walk_reached_is_never_unsolvable(memory):
    rules = """
        GOAL, is_built = 0, []
        def moves(at): return [(at + step) % 20 for step in ((1, -1) if is_built else (2, -2))]
        def show(at): return str(at)
        def answer(distance): is_built.append(True); return distance
        """
    error = hunt(memory, rules, "print(1)", "--walk", "1", status=2).json["error"]
    assert "a walk back from the goal reached" in error
