"""Shrink a failure of any problem: through its generator where that works, or else as text."""

import contextlib
import time
from collections.abc import Callable
from functools import cache, partial

from fuzz.execute.runners import Runners
from fuzz.inputs.inferred_constraints import infer_constraints, shared_properties
from fuzz.inputs.prepare import prepare
from fuzz.inputs.strategy import converse
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case, Recipe
from fuzz.model.errors import DuipaiError
from fuzz.model.files import count_tokens
from fuzz.model.outcomes import Failure
from fuzz.model.programs import Kind
from fuzz.model.results import SMALL_TEXT, Minimal
from fuzz.shrinking.context import ShrinkContext
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_passes import shrink_draws
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.objectives import SmallerFailure
from fuzz.shrinking.restarts import look_elsewhere
from fuzz.shrinking.text_passes import shrink_if_sure, shrink_text

_SMALL_ENOUGH, _HUGE, _MOST_TOKENS = 20, 200_000, 3_000_000
_HINT_SECONDS, _SHORT_TEXT = 1.0, 400


def shrink_input(work: ShrinkContext) -> Minimal:
    """Steps end at a local minimum, so then look elsewhere, and step on from what that finds."""
    started = time.monotonic()
    while (minimal := _step_down(work)) is Minimal.LOCAL:
        before = work.gate.input
        if look_elsewhere(work, started):
            return Minimal.PROVED
        if work.gate.input == before:
            break
    return minimal


def _step_down(work: ShrinkContext) -> Minimal:
    gate, rules, case = work.gate, work.rules, work.gate.best.case
    if count_tokens(case.text) > _MOST_TOKENS:
        work.notes.append(f"not shrunk: it has over {_MOST_TOKENS:,} numbers and words")
        return Minimal.UNSHRUNK
    if case.recipe and _through_generator(work, case.recipe) and not rules.validator:
        is_replayed = work.draw_editor or case.recipe.generator.kind is Kind.STRATEGY
        if is_replayed:
            return Minimal.LOCAL
        work.notes.append(
            f"not shrunk further: {case.recipe.generator.name} does not print this input again "
            "from the same random draws. Take all its randomness from its seed"
        )
        return Minimal.UNSHRUNK if gate.input == case.text else Minimal.PARTIAL
    case = gate.best.case if work.hint is gate.best else case
    if not rules.oracle and case.answer is not None:
        work.notes.append("not shrunk: smaller inputs need answers, so give --ref")
        return Minimal.UNSHRUNK
    if not case.computed and not case.uncompared and _oracle_differs(work):
        work.notes.append("not shrunk: the reference itself disagrees with this test's answer")
        return Minimal.UNSHRUNK
    if work.supply.generators and case.validated_by and not case.recipe and not rules.validator:
        return Minimal.UNSHRUNK  # a recorded case that is valid must stay so
    samples = sorted(work.samples, key=lambda sample: rules.order(sample.text))
    gate.first(samples)
    texts = [sample.text for sample in samples]
    shrink_text(gate, texts, validated=bool(rules.validator), known=work.supply.shape)
    return Minimal.LOCAL


def _oracle_differs(work: ShrinkContext) -> bool:
    failure = work.gate.best.outcome.failure
    assert failure
    return bool(work.rules.oracle) and work.pool.run(
        partial(_answers_otherwise, work.rules, failure)
    )


def _answers_otherwise(rules: Rules, failure: Failure, runners: Runners) -> bool:
    ready = prepare(rules, [Case("", failure.case.input)], runners).cases
    return bool(ready) and not rules.judge.stands_by(failure, ready[0].answer, runners)


def _through_generator(work: ShrinkContext, recipe: Recipe) -> bool:
    """Returns whether the generator vouches for the result, which the text must then not lose."""
    gate = work.gate
    if recipe.generator.kind is Kind.STRATEGY:
        shrink_by_strategy(work)
        return True
    # Steering gave the generator only a moment.
    own = (each for each in work.supply.generators if each.name == recipe.generator.name)
    recipe = recipe._replace(generator=next(own, recipe.generator))
    if not work.rules.validator:
        work.inferred = work.inferred or infer_constraints(
            [gate.input, *(c.text for c in work.samples)]
        )
    find_hint = cache(partial(_find_hint, work))
    if _is_huge(work):  # Each run of the generator takes seconds, so there may be time for few.
        find_hint()
    try:
        draw_editor = DrawEditor(gate, recipe, work.follow, shared_properties(work.inferred))
        if shrink_draws(draw_editor, partial(_at_generators_least, work, find_hint)):
            work.draw_editor = draw_editor
            find_hint()
    finally:
        if work.hint and _is_huge(work):
            gate.consider(work.hint)
            work.notes.append(f"what {recipe.generator.name} prints stayed huge, so this is edited")
    if work.hint is gate.best:
        work.draw_editor = None
        return False
    if work.draw_editor or recipe.draws:
        return True
    work.notes.append(
        f"the random draws of {recipe.generator.name} cannot be recorded and replayed, "
        "so the input's text was shrunk instead"
    )
    return False


def _is_huge(work: ShrinkContext) -> bool:
    return count_tokens(work.gate.input) >= _HUGE


def _at_generators_least(work: ShrinkContext, find_hint: Callable[[], None]) -> bool:
    """A generator of one fixed size cannot print less, but the text can still shrink.

    Returns whether to go on with the draws. With a validator, the text is the better way.
    """
    if count_tokens(work.gate.input) < _SMALL_ENOUGH or not work.rules.oracle:
        return True
    if len(work.gate.input) > _SHORT_TEXT:  # Its values may take the whole budget.
        find_hint()
    return not work.rules.validator and not (work.hint and _is_huge(work))


def _find_hint(work: ShrinkContext) -> None:
    """Shrink the text on the side, as nothing vouches for what that gives."""
    gate = work.gate
    if not work.inferred or not work.rules.oracle or count_tokens(gate.input) < _SMALL_ENOUGH:
        return
    side = Gate(gate.evaluator, SmallerFailure(work.goal.order, work.goal.kind), gate.best)
    half = gate.evaluator.seconds_left() / 2
    try:
        with gate.evaluator.spending(half if len(gate.input) > SMALL_TEXT else _HINT_SECONDS):
            shrink_if_sure(side, work.inferred)
    finally:
        if count_tokens(side.input) < count_tokens(gate.input) * 2 / 3:
            work.hint = side.best


def shrink_by_strategy(work: ShrinkContext) -> None:
    """Draw the failure's seed again up to its input, then tell Hypothesis which attempts fail."""
    case, reached = work.gate.best.case, False
    assert case.recipe
    with contextlib.closing(converse(case.recipe.generator, case.recipe.seed)) as dialogue:
        try:
            seed, data = next(dialogue)
            while seed == case.recipe.seed:
                work.gate.evaluator.seconds_left()
                reached |= data == case.input
                attempt = case._replace(input=data, answer=None)
                seed, data = dialogue.send(reached and work.goal.counts(work.gate.ask(attempt)))
        except StopIteration:
            pass
        except DuipaiError as error:
            work.notes.append(f"shrinking stopped early: {error}")
