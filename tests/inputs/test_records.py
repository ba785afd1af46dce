"""A record behaves as a frozen dataclass does."""

import pickle
from dataclasses import field, replace

from fuzz.model.records import record


@record
class Point:
    x: int
    label: str = field(default="", compare=False)


class Corner(Point):
    pass


@record
class Nothing:
    pass


def test_records_are_equal_by_class_and_compared_fields():
    assert Point(1, "a") == Point(1, "b") != Point(2, "a")
    assert Point(1) != Corner(1) and Point(1) != (1, "")
    assert len({Point(1, "a"), Point(1, "b"), Corner(1), Nothing(), Nothing()}) == 3


def test_a_record_can_be_shown_replaced_and_pickled():
    assert repr(replace(Corner(1, "a"), x=2)) == "Corner(x=2, label='a')"
    assert pickle.loads(pickle.dumps(Point(1))) == Point(1)
