import hashlib
from collections import Counter
from random import Random

import pytest
from hypothesis import find, given

from generators import boards_at, sample_at, strategies, walk_boards
from solvers import GOAL, distance
from solvers.text import format_input


def test_the_walk_is_as_specified():
    text = "".join(format_input(walk_boards(seed)) for seed in range(1, 401))
    wanted = "352f09b2c45b148a442d2ab6a0d2f49fe7809c4e39b6a0663597979cdf3e1ee6"
    assert hashlib.sha256(text.encode()).hexdigest() == wanted


def test_boards_of_one_input_continue_the_stream():
    first, second = walk_boards(1, count=2)
    assert first == "1101*01111011110000100000" != second


def test_sampling_is_uniform():
    rng = Random(1)
    tally = Counter(sample_at(3, rng) for _ in range(7600))
    assert set(tally) == set(boards_at(3))
    assert 150 < min(tally.values()) < max(tally.values()) < 250


@given(strategies.at_distance(14, 16))
def test_strategy_keeps_its_distances(board):
    assert 14 <= distance(board) <= 16


@pytest.mark.parametrize("strategy", [strategies.walks, strategies.boards])
def test_strategies_shrink_toward_the_goal(strategy):
    assert find(strategy(), lambda board: True) == GOAL


def test_strategies_reach_far_and_shrink_back():
    assert distance(find(strategies.boards(), lambda board: distance(board) > 15)) == 16
    assert find(strategies.inputs(), lambda text: text[0] == "3") == format_input([GOAL] * 3)
