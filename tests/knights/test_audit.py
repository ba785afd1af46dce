import pytest

from solvers import distance, neighbours
from solvers.heuristics import HEURISTICS

WRONG = """
GOAL = "111110111100*110000100000"
def h(board):
    count = 0
    for i in range(25):
        count += board[i] != GOAL[i]
    return count
"""


def test_ida_is_sound_on_the_whole_space(project):
    found = project.hunt("audit", "ida").json
    keys = ("boards", "overestimates", "inconsistent", "smallest")
    assert [found[key] for key in keys] == [67_603_900, 0, 0, None]
    project.assert_clean()


@pytest.mark.parametrize("heuristic", ["overestimate", "plain.py:h", "fast.py:h"])
def test_counts_match_a_plain_loop(project, table, heuristic):
    project.write("plain.py", WRONG)
    project.write("fast.py", WRONG.replace("def h", "import numba\n@numba.njit\ndef h"))
    h = {b: HEURISTICS["overestimate"](b) for d in range(7) for b in table.boards(d)}
    found = project.hunt("audit", heuristic, "--distance", "0-6", status=1).json
    assert (found["boards"], found["overestimates"]) == (len(h), sum(h[b] > distance(b) for b in h))
    steep = sum(h[b] - h[other] > 1 for b in h for other in neighbours(b) if other in h)
    assert found["inconsistent"] == steep and distance(found["smallest"]) == 1


def test_a_broken_heuristic_is_a_clear_error(project):
    project.write("h.py", "def h(board): return 0.5")
    assert "must return int" in project.run("audit", "h.py:h", status=2).err
