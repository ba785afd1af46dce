"""Puzzles: problems that ask for the fewest moves from a state to a goal.

A breadth-first search back from the goals gives a table of exact distances. The table supplies both
the inputs and their answers, so a puzzle needs no generator and no reference.

`puzzle.py` is the interface. The sources of cases, the oracle, the shrinker, the proof and the
audit use nothing else. `rules_puzzle.py` implements it for a user's file of rules:

1. `rulebook` loads the file, and checks each call of it.
2. `build_table` runs `bfs` over it, and `distance_table` stores the result in the cache.
3. `dependency_tracker` notes what the rules read meanwhile.
4. `rules_search` works out later what the table does not hold.

Invariants:

- An answer is exact. A state whose distance cannot be worked out is never judged.
- The user's rules run only in a process under the `watchdog`, since they may hang, print or change
  Python itself. Every other process knows a state by its text alone.
- A cached table is used only while all that the rules read is unchanged.

To add a built-in puzzle, write its rules as `eight.py` does, and list the file in `BUILT_IN` of
`binding.py`. Recorded cases hold a checksum of that file, comments included. A puzzle that needs
a table of its own subclasses `Puzzle`, in a package of its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from fuzz.problems.kinds import ProblemKind, default_kind
from fuzz.problems.puzzles.bundled_packages import bundled_packages
from fuzz.problems.settings import Settings

if TYPE_CHECKING:
    from fuzz.engine.job import Problem, Solvers
    from fuzz.problems.parts import Parts


def _claims(settings: Settings) -> bool:
    return bool(settings.puzzle) and settings.puzzle != default_kind().name


def _bind(settings: Settings, parts: Parts) -> tuple[Problem, Solvers]:
    with bundled_packages():
        from fuzz.problems.puzzles.binding import bind_rules
    return bind_rules(settings, parts)


KIND = ProblemKind("puzzle", "a file of rules", (), _claims, _bind)
