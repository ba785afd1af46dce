"""Which guesses make duipai report the rest of the story as not read."""

import pytest

from fuzz.inputs.statement_facts import REST_OF_STORY
from tests.statements.test_chinese import ARRAY, source_of
from tests.statements.test_chinese_trust import PAIR, PAIR_BOUNDS, ROAD_BOUNDS, ROAD_SAMPLE, ROADS

STORY = "小鹿在布置灯会。"
ITEMS = "2\n4 6\n"
TREE = r"第一行一个整数 $n$。接下来 $n-1$ 行，每行两个整数 $u, v$。"
CASES = r"第一行一个整数 $T$，表示数据组数。对于每组数据，一行一个整数 $n$。"

# The input's section, the hints, a sample, and the story.
REPORTED = {
    "the least of an array": (ARRAY, r"$1 \le n \le 9$，$a_i \le 50$。", ITEMS, STORY),
    "an order of two values": (PAIR, PAIR_BOUNDS, "2 5\n", "统计区间 $[a, b]$ 里的好数。"),
    "a graph that one word suggests": (ROADS, ROAD_BOUNDS, ROAD_SAMPLE, "给定一张连通图。"),
}
TRUSTED = {
    "the least of a count": (ARRAY.replace("正", ""), r"$n \le 9$，$1 \le a_i \le 50$。", ITEMS, STORY),
    "a bound in the story": (ARRAY, r"$1 \le a_i \le 50$。", ITEMS, r"有 $n$（$2 \le n \le 9$）盏灯。"),
    "a tree for n - 1 edges": (TREE, r"$2 \le n \le 9$，$1 \le u, v \le n$。", "2\n1 2\n", STORY),
    "cases that add to a sum": (CASES, r"$1 \le n \le 9$，$\sum n \le 50$。", "2\n4\n5\n", STORY),
    "no story": (ARRAY, r"$1 \le n \le 9$，$a_i \le 50$。", ITEMS, ""),
}  # fmt: skip


@pytest.mark.parametrize("name", REPORTED)
def test_a_story_is_not_trusted_where_a_rule_was_guessed(name):
    assert source_of(*REPORTED[name]).unread == [REST_OF_STORY]


@pytest.mark.parametrize("name", TRUSTED)
def test_a_usual_gap_casts_no_doubt_on_the_story(name):
    source = source_of(*TRUSTED[name])
    assert source.assumed
    assert source.unread == []
