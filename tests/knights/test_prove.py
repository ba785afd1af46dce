import signal

import pytest

from solvers.text import parse_input
from tests.support import wait_for


@pytest.mark.slow
def test_one_wrong_board_at_distance_11(memory, table):
    lonely = next(table.boards(11, 12345))
    solver = memory.knights_solver(f"if board == {lonely!r}: return 10")
    result = memory.hunt("prove", solver, status=1)
    assert (parse_input(result.example["input"]), result.example["minimal"]) == ([lonely], "proved")
    assert not result.json["proved"]


def test_it_says_what_was_covered(memory):
    out = memory.run("prove", "bidirectional", "--distance", "0-8").out
    assert "right on all 10,486 boards" in out and "boards at distance 9-39" in out


def test_giving_up_is_not_proving(memory):
    result = memory.hunt("prove", "iddfs", "--distance", "0-5", "--node-cap", "500", status=2)
    assert result.solver["gave_up"] and not result.json["proved"]


@pytest.mark.parametrize(("ending", "edited"), [(signal.SIGKILL, False), (signal.SIGINT, True)])
def test_it_resumes_but_never_for_a_changed_solver(project, table, ending, edited):
    from solvers.table import FILE_NAME, cache_folder

    (cache := project.own_cache()).mkdir()
    (cache / FILE_NAME).symlink_to(cache_folder() / FILE_NAME)
    project.write("helper.py", "")
    hold = project.path / project.write("hold", "")
    wait = (
        f"import helper, os, time\nwhile d == 7 and os.path.exists({str(hold)!r}): time.sleep(0.01)"
    )
    command = ("prove", project.knights_solver(wait), "--distance", "0-8", "--time-limit", "60")
    tool = project.start(*command)
    wait_for(lambda: any('"cases": 0' not in f.read_text() for f in cache.glob("proofs/*.json")))
    tool.send_signal(ending)
    tool.communicate()
    hold.unlink()
    project.write("helper.py", "# edited" * edited)
    result = project.hunt(*command).json
    assert (result["cases"], result["proved"], result["resumed_at"] == 0) == (10486, True, edited)
    assert result["distances"] == {str(d): table.count(d) for d in range(9)}


def test_a_script_that_may_start_anything_never_resumes(memory):
    result = memory.run("prove", memory.write("run.sh", "echo 0"), "--distance", "0")
    assert "cannot resume" in result.err
