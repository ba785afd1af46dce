"""Promises about a grid's corners, and the names of values that a statement leaves unnamed."""

import pytest

from fuzz.inputs.statements.spec_source import spec_source
from tests.statements.legality import accepts, unread_sentences

ACROSS = "Walk from (1,1) to (H,W). A cell is a wall if its letter is #."


def english(promise, story=ACROSS, sample="2 3\n.#.\n...\n"):
    return spec_source(
        f"Problem Statement\n{story}\nConstraints\n1≤H,W≤9\n"
        f"S_i is a string of length W consisting of . and #.\n{promise}\n"
        "Input\nIt comes in the following format:\nH W\nS_1\n⋮\nS_H\n"
        f"Output\nPrint the steps.\nSample Input 1\n{sample}Sample Output 1\n3\n"
    )


def chinese(row, promise, sample):
    return spec_source(
        "## 题目描述\n小猫要从左上角走到右下角。\n## 输入格式\n第一行两个整数 $n,m$。\n\n"
        f"接下来 $n$ 行，每行{row}。\n## 输出格式\n一个整数。\n"
        f"### 输入 #1\n```\n{sample}```\n### 输出 #1\n```\n3\n```\n"
        f"## 数据范围\n$1\\le n,m\\le 9$，{promise}。\n"
    )


@pytest.mark.parametrize(
    ("promise", "free"),
    [
        ("Neither wall matters.", []),
        ("Squares (1,1) and (H,W) are not walls.", [0, 3]),
        ("It is guaranteed that the top-left cell is empty.", [0]),
        ("The start and the goal are both `.`.", [0, 3]),
        ("It's guaranteed, that cells (1, 1) and (H, W) are free.", [0, 3]),
        ("The corner cells are empty.", [0, 1, 2, 3]),
    ],
)
def test_just_the_promised_corners_are_free(promise, free):
    source = english(promise)
    grids = ["#.\n..", ".#\n..", "..\n#.", "..\n.#"]
    assert [at for at in range(4) if not accepts(source, f"2 2\n{grids[at]}\n")] == free
    assert bool(unread_sentences(source)) != bool(free)


def test_a_letters_meaning_may_stand_in_brackets():
    source = english("There is exactly one crate.", "A cell is `.` (free) or `#` (a crate).")
    assert accepts(source, "1 2\n.#\n") and not accepts(source, "1 2\n##\n")


@pytest.mark.parametrize(
    ("promise", "changes"),
    [
        ("The start is not a wall.", {"story": "Start anywhere. `#` is a wall."}),
        ("Cell (1,1) is not a wall.", {"story": "Walk from (1,1) to (H,W)."}),
        ("Cell (a,b) is not a wall.", {}),
        ("Cell (1,1) is not a wall.", {"sample": "1 2\n#.\n"}),
        ("Cell (1,1) is not a wall, unless H is 1.", {}),
        ("If H is odd, cell (1,1) is not a wall.", {}),
    ],
)
def test_a_doubtful_promise_stays_unread(promise, changes):
    source = english(promise, **changes)
    assert source.unread == [promise] and accepts(source, "2 2\n##\n##\n")


@pytest.mark.parametrize(
    ("row", "free", "wall", "name"),
    [
        (" $m$ 个整数，$0$ 表示空地，$1$ 表示障碍", "0 ", "1 ", "grid_"),
        (" $m$ 个整数，$1$ 表示空地，$0$ 表示障碍", "1 ", "0 ", "grid_"),
        (" $m$ 个字符，`.` 表示空地，`*` 表示障碍", ".", "*", "grid_"),
        ("一个长度为 $m$ 的字符串，`.` 表示空地，`#` 表示墙", ".", "#", "row_"),
    ],
)
@pytest.mark.parametrize("promise", ["保证起点和终点不是障碍", "保证左上角、右下角均为空地"])
def test_an_unnamed_grid_is_named_and_keeps_its_ends_free(row, free, wall, name, promise):
    source = chinese(row, promise, f"2 3\n{free}{wall}{free}\n{free * 3}\n")
    assert unread_sentences(source) == [] and name in source.spec
    assert accepts(source, f"1 3\n{free}{wall}{free}\n")
    assert not accepts(source, f"1 2\n{wall}{free}\n")
    assert not accepts(source, f"1 2\n{free}{wall}\n")


def test_a_grid_of_listed_letters_keeps_its_corners_free():
    source = spec_source(
        "## Problem Statement\nIf $c_{i, j}$ is `x`, the cell is a wall; if it is `o`, it is free.\n"
        "## Constraints\n- $1 \\le H, W \\le 9$\n- $c_{i, j}$ is `o` or `x`.\n"
        "- Cells $(1, 1)$ and $(H, W)$ are free cells.\n"
        "## Input\n```\nH W\nc_{1, 1}...c_{1, W}\n:\nc_{H, 1}...c_{H, W}\n```\n"
        "## Output\nPrint it.\n## Sample Input 1\n```\n2 2\nox\noo\n```\n"
    )
    assert source.unread == [] and accepts(source, "1 3\noxo\n")
    assert not accepts(source, "1 2\nox\n")
