"""The work that a command leaves out in tests, because it is slow and few tests look at it.

`memory` and `Project.run` take these shortcuts. A command from `Project.start` takes none.
"""

import time
from functools import partial

from fuzz.budget import Shares
from fuzz.engine.job import Job


def _nothing(*arguments, **options):
    return None


BUILDS_FOR_CLUES = "fuzz.judge.inspection.inspected"
UNDEFINED_CHECK = "fuzz.engine.undefined.can_be_checked"
SHORTCUTS = {
    # The check of a passing C or C++ solver. The `with_sanitizers` fixture brings it back.
    UNDEFINED_CHECK: _nothing,
    # The builds with the sanitizers and at -O0. The `with_clues` fixture brings them back.
    BUILDS_FOR_CLUES: _nothing,
    # The precompiled header, which would be started again and again, and seldom finished.
    "fuzz.execute.builds.header.start_wanted": _nothing,
    # The time that shrinking spends on other inputs, after it has reached a local minimum.
    "fuzz.shrinking.restarts.FRESH_SECONDS": 0.1,
}
"""Each name in duipai, and what takes its place."""

# A test takes these itself, if its hunt would spend most of its time on what it does not test.
BRIEF_SHRINKING = {
    # The search for a proof that a result is the least.
    "fuzz.shrinking.exhaustive_search._PROOF_SECONDS": 0.05,
    "fuzz.shrinking.exhaustive_search._INCOMPLETE_SECONDS": 0.05,
    # The random texts that are tried each time that no item can be removed.
    "fuzz.shrinking.text_passes._FRESH_TRIES": 100,
}
"""Every pass still runs, but those that try inputs blindly try few."""

EARLY_STEERING = {
    f"fuzz.budget.Shares.{name}": getattr(Shares, name)._replace(starts_at=0)
    for name in ("STEERED_WITH_COVERAGE", "STEERED_WITHOUT_COVERAGE", "STEERED_SPEC")
}
"""Steering waits for a fraction of the budget, which is long where the budget is a safe one."""


def budgets_at(rate):
    """One more shortcut, by which a real command's budget passes `rate` times as fast."""
    return {"fuzz.problems.job.Job": partial(Job, clock=partial(_scaled_time, rate))}


def _scaled_time(rate):
    return rate * time.monotonic()


def take_shortcuts(monkeypatch, shortcuts=SHORTCUTS):
    """In this process. A `project` takes them through its own `shortcuts`."""
    for name, value in shortcuts.items():
        monkeypatch.setattr(name, value)
