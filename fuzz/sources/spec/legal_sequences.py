"""Long sequences of legal operations, where a validator or an assert rejects random ones.

It gives nothing until such an input has been rejected. inputs/spec/legal_sequences.py does the
building. This chooses the lengths, which grow for as long as a build ends in its time.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

from fuzz.budget import Shares, sequence_seconds
from fuzz.execute.runners import Runners
from fuzz.inputs.spec.draw_request import log_uniform
from fuzz.inputs.spec.programs import plan_of
from fuzz.inputs.spec.sequences import sequence_layouts
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, CaseErrorKind
from fuzz.model.wording import Heading, counted
from fuzz.sources.batch import Batch, BatchResult
from fuzz.sources.source import SourceContext, SourceSummary
from fuzz.sources.spec.shared_state import Exploration, SpecInputSource

if TYPE_CHECKING:
    from fuzz.inputs.spec.legal_sequences import SequenceBuilder
    from fuzz.inputs.spec.next_rows import Chances

_FIRST_ROWS = 24
"""The first sequence is short, as it must learn which rows are legal."""
_GROWTH = 4
"""After a sequence has reached the limit on rows, the limit grows by this factor."""
_AT_THE_LIMIT_SHARE = 0.5
"""Of sequences, how many try for that limit. The rest are shorter, and so far more numerous."""
_PREFIXES = 4
"""How many inputs one sequence gives. A solver may print only the state at the end."""
_LONG_ENOUGH = 20
"""Rows. With a sequence this long, a hunt is worth something however much else is rejected."""
_MOST_VAIN_BUILDS = 10
"""In a row. The promise is then of some other kind, and this source keeps only a small share."""


class LegalSequences(SpecInputSource):
    def __init__(self, exploration: Exploration, context: SourceContext) -> None:
        super().__init__("legal sequences", exploration, Shares.LEGAL_SEQUENCES)
        self._rules, self._seconds = context.rules, sequence_seconds(context.seconds)
        self._limit, self._longest, self._vain_builds = _FIRST_ROWS, 0, 0
        self._chances: dict[int, Chances] = {}

    def next_batch(self) -> Batch | None:
        exploration, rng = self.exploration, self.exploration.rng
        if not exploration.has_illegal_inputs:
            return None
        from fuzz.inputs.spec.legal_sequences import SequenceBuilder  # Few hunts need it.

        if not sequence_layouts(plan_of(exploration.spec)):
            return None
        is_at_limit = self._limit == _FIRST_ROWS or rng.random() < _AT_THE_LIMIT_SHARE
        rows = self._limit if is_at_limit else _FIRST_ROWS // 2 + log_uniform(self._limit // 2, rng)
        seed = next(exploration.seeds)
        batch = exploration.batch([Case(f"legal sequence {seed}")] * _PREFIXES)
        rules = self._rules
        rules = rules.with_time_limit(batch.helper_seconds) if batch.helper_seconds else rules
        build = _Build(
            SequenceBuilder(exploration.spec, rules, seed, rows, self._seconds, self._chances)
        )
        return replace(batch, make_inputs=build.inputs, follow_up=build.outcome)

    def observe(self, batch: Batch, result: BatchResult) -> None:
        super().observe(batch, result)
        if not (builder := cast("SequenceBuilder | None", result.follow_up)):
            return
        self._chances = builder.chances
        is_too_hard = any(bad.error.kind is CaseErrorKind.TOO_HARD for bad in result.skipped)
        if is_too_hard:
            self._limit = max(_FIRST_ROWS, min(self._limit, builder.rows // 2))
        elif builder.rows >= self._limit and not builder.is_cut_short:
            self._limit *= _GROWTH
        if any(each.place == 0 for each in result.cases):
            self._longest = max(self._longest, builder.rows)
        self._vain_builds = 0 if builder.rows > _FIRST_ROWS // 4 else self._vain_builds + 1
        is_vain = self._vain_builds >= _MOST_VAIN_BUILDS
        self.account.share = Shares.VAIN_SEQUENCES if is_vain else Shares.LEGAL_SEQUENCES

    def summary(self) -> SourceSummary:
        summary = super().summary()
        if self._longest:
            summary.notes = [*summary.notes, *self._notes(summary.reach)]
        summary.makes_up_for_rejections = self._longest >= _LONG_ENOUGH
        return summary

    def _notes(self, reach: Mapping[str, int]) -> Iterator[str]:
        """Their length is named only if a few lucky inputs make the hunt's reach seem far more."""
        yield Heading.CHECKED.note("legal sequences that were built item by item")
        counts = (each.counter.text for each in sequence_layouts(plan_of(self.exploration.spec)))
        if max(reach.get(count, 0) for count in counts) > _GROWTH * self._longest:
            longest = counted(self._longest, "item")
            yield Heading.NOT_CHECKED.note(
                f"answers on most sequences of over {longest}, as few long ones were legal"
            )


@dataclass
class _Build:
    """A batch's first step and its last. They are pickled together, and so share the builder."""

    builder: SequenceBuilder

    def inputs(self, cases: list[Case], runners: Runners) -> Iterator[Case | CaseError]:
        built = self.builder.build(runners)
        yield from built[: len(cases)]
        for _ in cases[len(built) :]:
            yield CaseError("the sequence has no further prefix", None, CaseErrorKind.REPEATED)

    def outcome(self, judged: list[Case], runners: Runners) -> SequenceBuilder:
        return self.builder
