"""Decide whether a statement's story counts as read.

A story is only searched for known promises. That is enough where the other sections give the rules.
But a statement that leaves one rule to be guessed often leaves a second to its story, in words that
no table has. Nothing that was tried finds that sentence much better than chance, so the story is
reported as a whole. docs/benchmarks.md has the figures.
"""

import re
from collections.abc import Mapping

from fuzz.inputs.statements.assumed_bounds import ADDS_TO_A_SUM
from fuzz.inputs.statements.draft_model import SourcedLine

# The least of a single value, or a tree for n - 1 edges. The most careful statements omit these.
_USUAL_GAP = re.compile(r"\d+ <= [A-Za-z]+|.* is a tree")
_RULE_ON_ROWS = re.compile(" graph| distinct")


def leaves_rules_unsaid(assumptions: Mapping[SourcedLine, str]) -> bool:
    """`assumptions` has each line that the statement does not give, and the words on why."""
    return not all(
        _is_in_its_sentence(line) or _USUAL_GAP.fullmatch(line.text) or why.endswith(ADDS_TO_A_SUM)
        for line, why in assumptions.items()
    )


def _is_in_its_sentence(line: SourcedLine) -> bool:
    """A bound in a story's brackets is. A rule on rows is only guessed from a word or two."""
    return bool(line.sentence) and not _RULE_ON_ROWS.search(line.text)
