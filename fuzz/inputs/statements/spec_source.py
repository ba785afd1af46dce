"""The text that `--spec` names, which is a plain spec or a whole statement, as a spec."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fuzz.inputs.statements.document import Document, Sample, read_document
from fuzz.model.errors import DuipaiError

# Characters. A saved page with its styles has a few million, and an input given by mistake more.
_LONGEST_STATEMENT = 5_000_000
# Reasons that an error quotes. `duipai spec` shows them all.
_MOST_REASONS = 5
# `duipai spec` writes these comments, and a saved spec is judged as they say.
MANY_ANSWERS_COMMENT = "# The statement allows many answers"
FLAGS_COMMENT = "# The statement also asks for:"


@dataclass(frozen=True)
class SpecSource:
    """A spec in the strict notation, and all else that its statement gives, if it has one."""

    spec: str
    document: Document | None = None
    can_hunt: bool = True
    """False if `spec` is only a draft, with a ? for each gap."""
    assumed: Sequence[str] = ()
    unread: Sequence[str] = ()
    warnings: Sequence[str] = ()
    tolerance: float | None = None
    ignores_case: bool = False
    has_many_answers: bool = False
    time_limit: float | None = None
    memory_mib: int | None = None

    @property
    def samples(self) -> Sequence[Sample]:
        return self.document.samples if self.document else ()

    def usable_spec(self, name: str) -> str:
        """Raises DuipaiError if there is only a draft."""
        if self.can_hunt:
            return self.spec
        reasons = [*self.warnings, *(f"not read: {sentence}" for sentence in self.unread)]
        raise DuipaiError(
            "\n".join(
                [
                    "cannot tell all of the input's layout and bounds from the statement",
                    *(f"  {reason}" for reason in reasons[:_MOST_REASONS]),
                    f"Get a draft with `duipai spec {name} > input.spec`, fill in each ?, "
                    "and give --spec input.spec",
                ]
            )
        )


def spec_source(text: str, more_samples: Sequence[bytes] = ()) -> SpecSource:
    """A plain spec is passed on unchecked. `more_samples` help to settle a statement's layout."""
    document = read_document(text) if len(text) <= _LONGEST_STATEMENT else None
    if not document:
        return _plain_spec(text)

    from fuzz.inputs.statements.translate import translate  # Its grammar is slow to load.

    read = translate(document, more_samples)
    return SpecSource(
        read.spec,
        document,
        read.can_hunt,
        read.assumed,
        read.unread,
        read.warnings,
        read.tolerance,
        read.ignores_case,
        read.has_many_answers,
        document.time_limit,
        document.memory_mib,
    )


def _plain_spec(text: str) -> SpecSource:
    """A saved spec keeps, in its comments, what its statement said of judging."""
    lines = [line.strip() for line in text.splitlines()]
    flags = " ".join(line for line in lines if line.startswith(FLAGS_COMMENT))
    pairs = re.findall(r"--([a-z-]+)[ =](\d{1,9}(?:\.\d+)?(?:e-\d+)?)(?!\S)", flags)
    numbers = {flag: float(number) for flag, number in pairs}
    return SpecSource(
        text,
        tolerance=numbers.get("float"),
        ignores_case="--ignore-case" in flags,
        has_many_answers=any(line.startswith(MANY_ANSWERS_COMMENT) for line in lines),
        time_limit=numbers.get("time-limit"),
        memory_mib=round(numbers.get("memory-limit", 0)) or None,
    )
