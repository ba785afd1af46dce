import sys
from collections import Counter
from itertools import islice

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers import GOAL, distance, neighbours
from solvers import table as tables
from solvers.board import BOARD_COUNT
from solvers.ranking import ranking
from tests.support import wait_for

HISTOGRAM = """
1 8 14 38 148 368 1001 2440 6468 14116 32825 64782 137262 240404 455522 716458 1224370 1720894
2645274 3327210 4594399 5148132 6372557 6345924 6997217 6160052 6002337 4635014 3942462 2634392
1921476 1086234 658300 300838 144842 49078 17065 3428 488 62
"""


def test_histogram(table):
    counts = numpy.bincount(numpy.frombuffer(table.data, numpy.uint8, BOARD_COUNT)).tolist()
    wanted = list(map(int, HISTOGRAM.split()))
    assert counts == [table.count(d) for d in range(40)] == wanted


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("10110001*1101110010100100", 14),
        ("000111101*111111000100000", 15),
        ("11111111*0101000000001100", 16),
        ("00000*1000101011011011111", 39),
    ],
)
def test_spot_checks(table, board, moves):
    path = table.path(board)
    assert distance(board) == moves == len(path) - 1
    assert path[-1] == GOAL
    assert all(after in neighbours(before) for before, after in zip(path, path[1:], strict=False))


def test_near_levels_match_a_plain_search(table):
    previous, level = set(), {GOAL}
    for moves in range(9):
        assert list(table.boards(moves)) == sorted(level)
        assert (
            list(islice(table.boards(moves, len(level) // 2), 3))
            == sorted(level)[len(level) // 2 :][:3]
        )
        previous, level = level, {n for board in level for n in neighbours(board)} - previous


@given(st.integers(0, BOARD_COUNT - 2))
def test_ranks_follow_text_order(rank):
    board = ranking().board(rank)
    assert ranking().rank(board) == rank
    assert board < ranking().board(rank + 1)
    assert Counter(board) == Counter(GOAL)


def test_damage_is_noticed(table, tmp_path):
    path, whole = tmp_path / "table", table.data[:]
    for data in (b"", whole[:-1], whole[:1000] + b"\x63" + whole[1001:]):
        path.write_bytes(data)
        assert tables._read(path) is None
    path.write_bytes(whole)
    assert tables._read(path).count(1) == 8


# The search takes seconds, and test_histogram checks its result. Here a copy stands in for it.
ASKING = """
import numpy, sys, time, types, solvers
from solvers.board import BOARD_COUNT
whole, seconds, board = numpy.memmap(sys.argv[1], mode="r"), float(sys.argv[2]), sys.argv[3]
solvers.space = types.SimpleNamespace(
    distances=lambda _: time.sleep(seconds) or whole[:BOARD_COUNT],
    running_counts=lambda *_: whole[BOARD_COUNT:-4],
)
print(solvers.distance(board))
"""


def test_a_killed_build_then_a_race_leave_one_good_table(project, table):
    def ask(seconds_to_build):
        arguments = tables.cache_folder() / tables.FILE_NAME, seconds_to_build, neighbours(GOAL)[0]
        return project.start("-c", ASKING, *arguments, program=[sys.executable])

    cache = project.own_cache()
    cache.mkdir()
    (cache / tables.FILE_NAME).write_bytes(table.data[:5000])
    killed = ask(999)
    wait_for(lambda: list(cache.glob("*.partial")))
    racers = [ask(0.5) for _ in range(3)]
    killed.kill()
    assert [project.finish(racer, 0).out for racer in racers] == ["1\n"] * 3
    assert (cache / tables.FILE_NAME).read_bytes() == table.data[:]
    assert not list(cache.glob("*.partial"))


def test_an_unwritable_cache_is_a_clear_error(project):
    project.own_cache().write_text("a file where the folder should be")
    assert "DUIPAI_CACHE" in project.run("--seeds", "1", status=2).err
