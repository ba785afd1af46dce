"""Write tests to a folder or a zip, as judges take them.

A new set replaces the old one as a whole. A file of the old set that the user may have edited is
kept as a copy, and a warning names it.
"""

import io
import os
import zipfile
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from fuzz.engine.test_set_listing import (
    ExistingSet,
    existing_set,
    is_configuration,
    is_statement,
    is_zip,
    listing,
)
from fuzz.engine.whole_write import OldFile, write_whole
from fuzz.model.cases import Case
from fuzz.model.errors import DuipaiError
from fuzz.model.files import as_bytes, checksum, relative, shown_path, write_atomically

_LUOGU_MB = {"zipped": 50, "unzipped": 100}
"""The most megabytes of tests that Luogu accepts."""
# How many files a warning names. Any more would bury the other warnings.
_MOST_NAMES_SHOWN = 6

Files = dict[str, bytes]
Warn = Callable[[str], None]


def check_destination(path: Path, force: bool, given: Sequence[Path]) -> None:
    """Even --force replaces nothing but tests and our own files, and never the given tests."""
    place = shown_path(path)
    if path.exists() and not (path.is_file() if is_zip(path) else path.is_dir()):
        raise DuipaiError(f"{place} must be a folder, or a file that ends in .zip")
    with existing_set(path) as old:
        replaced = {(path / name).resolve() for name in old.replaceable}
    if any(file.resolve() in replaced for file in given):
        raise DuipaiError(f"{place} holds the tests given with --tests: choose another --data")
    if (replaced or path.is_file()) and not force:
        raise DuipaiError(f"{place} exists: choose another --data, or add --force")


def _zipped(files: Files) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that the bytes repeat
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def size_warnings(files: Files) -> list[str]:
    megabytes = sum(map(len, files.values())) / 1e6
    sizes = {"unzipped": megabytes}
    if _LUOGU_MB["zipped"] < megabytes:
        sizes["zipped"] = len(_zipped(files)) / 1e6
    return [
        f"the tests take {size:.0f} MB {form}, and Luogu takes at most {_LUOGU_MB[form]} MB"
        for form, size in sizes.items()
        if size > _LUOGU_MB[form]
    ]


def numbered(cases: list[Case]) -> Files:
    files: Files = {}
    for number, case in enumerate(cases, 1):
        files |= {f"{number}.in": case.text, f"{number}.out": case.answer or b""}
    return files


def write_set(destination: Path, files: Files, corpus: Path, warn: Warn) -> None:
    """The whole set takes the place of the one that is there, or else DuipaiError is raised."""
    key = checksum(as_bytes(relative(destination, corpus)))[:10]
    listing_file = corpus / "suite" / f"written-{key}.txt"
    place = shown_path(destination)

    def keep_listing() -> None:
        if any(map(is_configuration, files)):  # That file holds the listing.
            return
        try:
            write_atomically(listing_file, listing(files))
        except OSError as error:
            warn(
                f"cannot write {shown_path(listing_file)} ({error.strerror}), so the next --force "
                f"will take the tests in {place} for edited ones"
            )

    try:
        corpus_listing = listing_file.read_bytes() if listing_file.is_file() else b""
        with existing_set(destination, corpus_listing) as old:
            if old.statements:
                files = {name: data for name, data in files.items() if not is_statement(name)}
            edited = [
                name
                for name in old.replaceable
                if old.may_be_edited(name) and old.read(name) != files.get(name)
            ]
            if not is_zip(destination):
                _replace_in_folder(destination, files, old, edited, warn, keep_listing)
                return
            files = files | {name: old.read(name) for name in old.statements}
            _copy_out_of_zip(destination, {n: old.read(n) for n in [*edited, *old.copies]}, warn)
        write_atomically(destination, _zipped(files))  # Windows cannot while the old one is open.
        keep_listing()
    except OSError as error:
        raise DuipaiError(
            f"cannot write {place} ({error.strerror}), so it has not changed: see --data"
        ) from None


def _replace_in_folder(
    folder: Path,
    files: Files,
    old: ExistingSet,
    edited: list[str],
    warn: Warn,
    keep_listing: Callable[[], None],
) -> None:
    copies = {name: name + _unused_ending(folder / name) for name in edited}

    def on_written() -> None:
        if copies:
            warn(
                f"in {shown_path(folder)}, what you may have edited is kept as "
                f"{_name_list(list(copies.values()))}: move that away before you upload the set"
            )
        keep_listing()

    leaving = [OldFile(name, copies.get(name)) for name in old.replaceable]
    # The configuration arrives first, so after a forced kill it lists whatever is there.
    arriving = sorted(files.items(), key=lambda file: not is_configuration(file[0]))
    write_whole(folder, arriving, leaving, on_written)


def _copy_out_of_zip(archive: Path, edited: Files, warn: Warn) -> None:
    """They go to a folder beside it, so that the zip stays fit to upload."""
    if edited:
        folder = Path(f"{archive}{_unused_ending(archive)}")
        words = (
            f"what you may have edited in {shown_path(archive)} is kept in the folder "
            f"{shown_path(folder)}: {_name_list(list(edited))}"
        )
        write_whole(folder, edited.items(), on_written=lambda: warn(words))


def _unused_ending(path: Path) -> str:
    endings = (f".edited{number}" for number in count(1))
    return next(ending for ending in endings if not os.path.lexists(f"{path}{ending}"))


def _name_list(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES_SHOWN
    return ", ".join(names[:_MOST_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
