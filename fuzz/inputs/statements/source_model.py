"""What `--spec` gives a hunt, as plain data."""

from collections.abc import Sequence

from fuzz.inputs.statements.document_model import Document, Sample
from fuzz.model.errors import DuipaiError
from fuzz.model.records import record

# Reasons that an error quotes. `duipai spec` shows them all.
_MOST_REASONS = 5


@record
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
    stated_files: tuple[str, str] | None = None
    """The input and output files that it names."""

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
                    "cannot work out the whole input format and its bounds from the statement",
                    *(f"  {reason}" for reason in reasons[:_MOST_REASONS]),
                    f"Get a draft with `duipai spec {name} > input.spec`, fill in each ?, "
                    "and give --spec input.spec",
                ]
            )
        )
