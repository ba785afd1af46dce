"""`duipai spec`: the spec that a statement is read as, to look at, edit and keep."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fuzz.inputs.spec.splitting import splitter_of
from fuzz.inputs.statements.spec_source import FLAGS_COMMENT, MANY_ANSWERS_COMMENT
from fuzz.inputs.statements.stated_files import files_comment
from fuzz.model.files import command_line
from fuzz.model.records import record
from fuzz.problems.checked_spec import checked_spec
from fuzz.problems.settings import Settings
from fuzz.problems.statement import stated_settings, with_statement


@record
class ReadSpec:
    spec: str
    assumed: Sequence[str]
    unread: Sequence[str]
    samples: int
    """How many the statement has."""
    warnings: Sequence[str]
    can_hunt: bool
    """False if `spec` is only a draft."""


def read_spec(file: str, tests: Path | None) -> ReadSpec:
    """`tests` holds further samples. Raises DuipaiError at a mistake in a plain spec."""
    settings = with_statement(Settings().updated({"spec": file}), _more_samples(tests))
    source = settings.spec_source
    assert source
    text = source.spec.rstrip() + "\n"
    # A spec holds only the input's rules, so a kept one would lose the rest in silence.
    if source.document and (flags := Settings(**stated_settings(source)).judging_flags()):
        text += f"\n{FLAGS_COMMENT} {command_line(flags)}\n"
    if source.document and source.stated_files:
        text += f"\n{files_comment(source.stated_files)}\n"
    if source.document and source.has_many_answers:
        text += f"\n{MANY_ANSWERS_COMMENT}: give a --checker.\n"
    read = ReadSpec(
        text, source.assumed, source.unread, len(source.samples), source.warnings, False
    )
    if not source.can_hunt:
        return read
    generator, parsed, warnings = checked_spec(file, settings)
    if source.document and not source.has_many_answers and (splitter := splitter_of(generator)):
        from fuzz.inputs.statements.independence import NOT_ALONE_COMMENT, why_not_alone

        if reason := why_not_alone(source, splitter.counts):
            read = replace(read, spec=f"{text}\n{NOT_ALONE_COMMENT}, as {reason}.\n")
    return replace(
        read, assumed=parsed.assumed, unread=parsed.unread, warnings=warnings, can_hunt=True
    )


def _more_samples(tests: Path | None) -> Sequence[bytes]:
    if not tests:
        return ()
    from fuzz.commands.init import small_inputs  # It loads all that finds tests.

    return small_inputs(tests)
