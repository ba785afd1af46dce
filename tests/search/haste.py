"""More shortcuts, for the hunts that would spend most of their time on what they do not test."""

from fuzz.budget import Shares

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


def take(shortcuts, monkeypatch):
    """For `memory`. A `project` takes them through its own `shortcuts`."""
    for name, value in shortcuts.items():
        monkeypatch.setattr(name, value)
