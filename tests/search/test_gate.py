"""The evaluator, the gate and the text passes, with plain functions for a solver and a validator."""

import math
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Case, Recipe, ValidatedBy, by_size
from fuzz.model.outcomes import Failure, Outcome, Reason, Unjudged, Verdict
from fuzz.shrinking import draw_editor
from fuzz.shrinking.draw_passes import try_fresh_draws
from fuzz.shrinking.evaluator import Attempt, Evaluator, OutOfBudget
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.objectives import Objective, SmallerFailure
from fuzz.shrinking.restarts import Candidates, try_fresh_inputs
from fuzz.shrinking.text_passes import shrink_text

WRONG, CRASH = Reason(Verdict.WA, ""), Reason(Verdict.RE, "")


class Calling(Evaluator):
    """`judge` takes a text to a reason for failing, to None, or to a whole outcome."""

    def __init__(self, judge, seconds=60):
        super().__init__(seconds)
        self.judge, self.seen = judge, []

    def _outcomes(self, cases):
        for case in cases:
            self.seen.append(case.text)
            found = self.judge(case.text.decode())
            if not isinstance(found, Outcome):
                found = Outcome(failure=found and Failure(case, found))
            yield Attempt(case, found)


def gate_for(text, judge, objective=None):
    evaluator, case = Calling(judge), Case("", text.encode())
    return Gate(
        evaluator,
        objective or SmallerFailure(by_size, (Verdict.WA, "")),
        Attempt(case, evaluator(case)),
    )


def offer(gate, *texts, **options):
    return gate.first((gate.case(text.encode(), ValidatedBy.RULES) for text in texts), **options)


def test_only_a_smaller_failure_of_the_same_kind_is_accepted():
    reasons = {
        "555": WRONG,
        "9999": WRONG,
        "1": None,
        "2": CRASH,
        "3": WRONG._replace(borderline=True),
        "44": WRONG,
        "4": WRONG,
    }
    gate = gate_for("555", reasons.get)
    assert offer(gate, "9999", "1", "2", "3", "44", "4") == 4 and gate.input == b"44"
    assert b"9999" not in gate.evaluator.seen
    assert (list(gate.objective.others), gate.objective.unclear_runs) == ([Verdict.RE], 1)


def test_nothing_runs_twice_and_nothing_illegal_runs():
    gate = gate_for("555", {"555": WRONG, "2": WRONG}.get)
    for _ in range(2):
        assert offer(gate, "1", "1", "2", legal=lambda data: data != b"2") is None
    assert gate.evaluator.seen == [b"555", b"1"]


def test_a_search_with_its_own_order_never_makes_the_best_worse():
    gate = gate_for("55", lambda text: WRONG)
    assert gate.ask(gate.case(b"777")).failure and gate.input == b"55"
    assert gate.ask(gate.case(b"7")).failure and gate.input == b"7"


def test_the_budget_ends_a_search():
    gate = gate_for("55", lambda text: WRONG)
    gate.evaluator = Calling(None, seconds=0)
    with pytest.raises(OutOfBudget):
        offer(gate, "1")


def test_another_objective_searches_for_more_work():
    class Slower(Objective):
        def score(self, tried):
            return (-tried.outcome.seconds,)

    gate = gate_for("1", lambda text: Outcome(seconds=int(text) % 7), Slower())
    while offer(gate, *map(str, range(10, 30))) is not None:
        pass
    assert gate.input == b"13" and len(gate.evaluator.seen) == 21


def test_fresh_inputs_are_tried_smallest_first_until_one_is_accepted():
    gate = gate_for("5555", lambda text: None if "1" in text else WRONG)
    batches = iter([[b"11", b"1"], [b"777", b"77", b"7"], [b"2"]])
    candidates = Candidates(lambda: [map(gate.case, next(batches))], lambda data: data != b"7")
    assert try_fresh_inputs(gate, candidates, until=math.inf)
    assert gate.evaluator.seen == [b"5555", b"1", b"11", b"77"] and gate.input == b"77"


def test_a_restart_without_candidates_does_not_wait_for_its_deadline():
    assert not try_fresh_inputs(gate_for("5", lambda text: WRONG), Candidates(list), math.inf)


tokens = st.integers(-2, 5).map(str) | st.sampled_from(["ab", "#.", "01", "1.5", "x"])


@settings(max_examples=25)
@example([["1"], ["0"]])
@given(st.lists(st.lists(tokens, min_size=1, max_size=4), min_size=2, max_size=2))
def test_results_still_fail_are_still_valid_and_hold_little_else(lines):
    def judge(text):
        if text.count("\n") % 2 == 0:
            return Outcome(unjudged=Unjudged.ILLEGAL)
        return WRONG if "77" in text.split() else None

    text = "".join(" ".join(line) + "\n" for line in [*lines, ["8", "77", "9"]])
    gate = gate_for(text, judge)
    shrink_text(gate, [], validated=True)
    assert judge(gate.input.decode()) is WRONG
    # No shape that would drop an empty array's line is used, so more may be left beside one.
    most = len(text.split()) - 1 if b"" in gate.input.splitlines() else 3
    assert len(gate.input.split()) <= most < len(text.split())


@pytest.mark.parametrize(("seconds", "runs"), [(0.001, 128), (0.25, 16)])
def test_a_slow_generator_makes_fewer_fresh_inputs(monkeypatch, seconds, runs):
    followed = []

    def follow(recipes):
        followed.extend(recipes)
        return [Drawn(b"5", b"")] * len(recipes)

    monkeypatch.setattr(
        draw_editor, "time", SimpleNamespace(monotonic=lambda: len(followed) * seconds)
    )
    editor = draw_editor.DrawEditor(
        gate_for("5", lambda text: WRONG), Recipe(None, 1), follow, bool
    )
    editor.probe(Tape())
    assert not try_fresh_draws(editor) and len(followed) == 1 + runs
