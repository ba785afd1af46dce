"""Long lists of operations that make a structure large, and when a solver is blamed for one."""

import pytest

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest, SizeMode
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.killers.operation_orders import Keys, Order
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.spec.special_patterns import orders_by_seed

ROWS = "1 <= Q <= 4000\n1 <= x <= 10^9\n"
QUERIES = "Q\nquery_1\n:\nquery_Q\n\nquery:\nadd x\nquery:\nremove x\nquery:\ntop\n\n" + ROWS
COLUMNS = "Q\nt_1 x_1\n:\nt_Q x_Q\n\n1 <= Q <= 4000\n1 <= t_i <= 2\n1 <= x_i <= 10^9\n"
BAG = """\
bag, removed = set(), 0
for _ in range(int(input())):
    t, x = input().split()
    if t == "1":
        bag.add(x)
    else:
        {check}
        bag.remove(x)
        removed += 1
    {then}
print(len(bag))
"""
HUNT = ("sol.py", "--ref", "ref.py", "--spec", "input.spec", "--no-steer", "--no-shrink")
SMALL_ARRAY = "if removed and len(bag) > 1900: raise IndexError"
TOO_HARD = "if len(bag) > 1500: raise MemoryError"  # It counts as a timeout does, and is quicker.


def problem(folder, solver="pass", reference="pass"):
    folder.write("input.spec", COLUMNS)
    folder.write("ref.py", BAG.format(check="assert x in bag", then=reference))
    folder.write("sol.py", BAG.format(check="pass", then=solver))


@pytest.mark.parametrize("spec", [QUERIES, COLUMNS], ids=["queries", "columns"])
@pytest.mark.parametrize("order", Order)
def test_some_order_fills_a_set_and_removes_only_what_is_there(spec, order):
    plan = SpecText(spec).plan
    seed = next(
        seed
        for seed, each in orders_by_seed(plan).items()
        if (each.second - each.first, each.order, each.keys) == (1, order, Keys.EARLIER)
    )
    data = draw(plan, seed, DrawRequest(SizeMode.LARGEST)).input
    validated(plan.spec, data)
    rows, items, most = data.splitlines()[1:], set(), 0
    for kind, key in map(bytes.split, rows):
        assert (key in items) == (kind in (b"remove", b"2"))
        items ^= {key}
        most = max(most, len(items))
    assert len(rows) == 4000 and most > 1300 and len(items) < 1400


@pytest.mark.parametrize(
    "spec",
    ["N\nA_1 ... A_N\n\n1 <= N <= 10^5\n0 <= A_i <= 1\n", COLUMNS.replace("4000", "50")],
)
def test_an_array_or_a_short_list_has_no_orders(spec):
    assert not orders_by_seed(SpecText(spec).plan)


def test_a_fault_of_a_large_structure_is_found_though_the_brute_force_gives_up(project):
    problem(project, SMALL_ARRAY, TOO_HARD)
    example = project.hunt(*HUNT, "--budget", "1", status=1).example
    assert example["verdict"] == "RE" and "in the first half" in example["origin"]


@pytest.mark.parametrize(
    "reference",
    [
        f"assert removed <= 1000\n    {TOO_HARD}",  # No small copy reaches the limit.
        "assert len(bag) <= 1800",
    ],
)
def test_a_list_that_an_assert_may_forbid_blames_nobody(project, reference):
    problem(project, SMALL_ARRAY, reference)
    warnings = project.hunt(*HUNT, "--budget", "0.4").json["warnings"]
    assert any("does not count as a failure" in each for each in warnings)


def test_a_pass_says_when_most_of_the_largest_inputs_were_illegal(memory):
    problem(memory)
    out = memory.run(*HUNT, "--budget", "1").out
    assert "which were illegal, so a slow solver may pass" in out
    assert "duipai slowest" in out.splitlines()[-1]
