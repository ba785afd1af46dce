"""Recover the settings under which the entries of a corpus were recorded."""

from dataclasses import replace

from fuzz.engine.corpus import DAMAGED, Corpus, Entry, EntryMetadata, skipped
from fuzz.model.errors import DuipaiError
from fuzz.problems.kinds import default_kind
from fuzz.problems.settings import Settings, Use


def readable_entries(settings: Settings) -> tuple[list[Entry], list[str]]:
    """The entries whose own settings make sense, and a complaint about each of the others."""
    entries, complaints = Corpus(settings.corpus).entries()
    damaged = [entry for entry in entries if not _has_valid_settings(entry.note)]
    complaints += [skipped(entry.path, DAMAGED) for entry in damaged]
    return [entry for entry in entries if entry not in damaged], complaints


def _has_valid_settings(note: EntryMetadata) -> bool:
    try:
        defining = Settings().updated(note.settings).given(Use.DEFINES).keys()
    except DuipaiError:
        return False
    if note.problem == default_kind().name:
        return defining <= {"tests", "puzzle"}
    return bool(defining)


def newest(entries: list[Entry]) -> Entry:
    return max(entries, key=lambda entry: entry.path.with_suffix(".json").stat().st_mtime)


def recorded_settings(settings: Settings, entry: Entry) -> Settings:
    """The settings under which an entry was found, with any that are given now on top."""
    if settings.given(Use.DEFINES):
        return settings
    given = settings.given(Use.RECORD, settings.chosen_limits)
    if entry.base != settings.base.resolve() and entry.base.is_dir():
        files = {name: settings.base / name for name in settings.solvers}
        solvers = tuple(str(file) if file.is_file() else name for name, file in files.items())
        settings = replace(settings, base=entry.base, out=str(settings.corpus), solvers=solvers)
    return settings.updated(entry.note.settings).overridden(given)
