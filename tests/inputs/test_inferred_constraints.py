from random import Random

import pytest

from fuzz.inputs.inferred_constraints import infer_constraints, shared_properties


def points(rng):
    rows = [
        f"{rng.randint(-(10**9), 10**9)} {rng.randint(-(10**9), 10**9)}"
        for _ in range(rng.randint(3, 9))
    ]
    return "\n".join([str(len(rows)), *rows, ""]).encode()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("3/1 4/2 6/3 5", True),
        ("3/1 4/2 5/3 6", False),  # in a line
        ("3/1 4/1 6/3 5", False),  # an x twice
        ("3/0 4/2 6/3 5", False),  # a zero
        ("3/1 2/2 6/3 5", False),  # an x that is also a y
        ("4/1 4/2 6/3 5", False),  # another shape
    ],
)
def test_what_plain_inputs_share_by_chance(text, kept):
    kept_by = shared_properties(infer_constraints([points(Random(seed)) for seed in range(40)]))
    assert kept_by(text.replace("/", "\n").encode()) == kept
