"""The differential properties: each search against the table."""

from hypothesis import find, given

from generators import strategies
from solvers import answer, distance
from solvers.board import SAMPLES
from solvers.search import search


@given(strategies.at_distance(0, 18) | strategies.boards())
def test_the_right_searches_agree_with_the_table(board):
    assert search("ida", board).answer == search("bidirectional", board).answer == answer(board)


@given(strategies.at_distance(0, 17))
def test_iddfs_is_right_or_gives_up(board):
    found = search("iddfs", board, node_cap=300_000)
    assert found.answer == answer(board) != -1 or found == (None, 300_000)


def test_hypothesis_catches_overestimate_one_move_from_the_goal():
    board = find(strategies.walks(), lambda b: search("overestimate", b).answer != answer(b))
    assert distance(board) == 1


def test_node_counts():
    assert [search("ida", board) for board in SAMPLES] == [(7, 391), (-1, 26238)]
    assert [search("overestimate", board) for board in SAMPLES] == [(8, 416), (-1, 6805)]


def test_a_cap_is_never_an_answer_of_minus_one():
    for name in ("iddfs", "ida", "overestimate", "bidirectional"):
        assert search(name, SAMPLES[1], node_cap=100) == (None, 100)
