"""The test set that is already in a folder or a zip: which files are ours, and which are edited.

A listing gives the name and the checksum of each file that we wrote. It stands at the end of the
judge's configuration file. A set with no such file keeps its listing in the corpus, because Luogu
takes nothing but tests.
"""

import contextlib
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from fuzz.model.errors import DuipaiError
from fuzz.model.files import as_bytes, as_text, shown_path, with_lf

STATEMENTS = "statement"
"""A folder in which we write only a draft, which the user then takes over."""
_MARK = b"# duipai wrote: "
_LISTING_LINE = re.compile(rb"(?m)^%s([0-9a-f]{8}) (.*?)\r?\n" % _MARK)
_CONFIGURATION_NAME = re.compile(r"[^/]*\.ya?ml")
_TEST_NAME = re.compile(r"\d+\.(in|out|ans)")
_COPY_ENDING = re.compile(r"\.edited\d+$")


def listing(files: Mapping[str, bytes]) -> bytes:
    """A line with the checksum and the name of each file. The lines are comments in YAML."""
    lines = (b"%s%08x %s\n" % (_MARK, zlib.crc32(files[name]), as_bytes(name)) for name in files)
    return b"".join(lines)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_statement(name: str) -> bool:
    return name.startswith(f"{STATEMENTS}/")


def is_configuration(name: str) -> bool:
    return bool(_CONFIGURATION_NAME.fullmatch(name))


def _stays_inside(name: str) -> bool:
    return ".." not in Path(name).parts and not Path(name).anchor


class ExistingSet:
    """Names are paths from the top of the folder or the zip."""

    def __init__(
        self, names: Iterable[str], read: Callable[[str], bytes], corpus_listing: bytes
    ) -> None:
        self.names, self.read = list(names), read
        listings = [corpus_listing, *map(read, filter(is_configuration, self.names))]
        self._checksums: dict[str, set[int]] = {}
        for crc, name in _LISTING_LINE.findall(b"\n".join(listings)):
            self._checksums.setdefault(as_text(name), set()).add(int(crc, 16))

    @property
    def listed(self) -> list[str]:
        """The names in the listings. Some of these files may have been deleted since."""
        return list(filter(_stays_inside, self._checksums))

    @property
    def statements(self) -> list[str]:
        return list(filter(is_statement, self.names))

    @property
    def replaceable(self) -> list[str]:
        """The numbered tests and the files that we wrote, but never a statement."""
        return [name for name in self.names if self._is_ours(name) and not is_statement(name)]

    @property
    def copies(self) -> list[str]:
        """The copies of edited files that an earlier --force kept."""
        return [name for name in self.names if _COPY_ENDING.search(name) and _stays_inside(name)]

    def _is_ours(self, name: str) -> bool:
        return (name in self._checksums and _stays_inside(name)) or bool(_TEST_NAME.fullmatch(name))

    def may_be_edited(self, name: str) -> bool:
        """A file that no listing has may be the user's own work."""
        data = _LISTING_LINE.sub(b"", self.read(name))
        versions = data, with_lf(data)  # git may have changed the line endings.
        return self._checksums.get(name, set()).isdisjoint(map(zlib.crc32, versions))


@contextlib.contextmanager
def existing_set(path: Path, corpus_listing: bytes = b"") -> Iterator[ExistingSet]:
    """Raises DuipaiError for a zip that holds other files, as it is replaced as a whole."""
    place = shown_path(path)
    if not path.is_file() or not path.stat().st_size:
        yield _set_in_folder(path, corpus_listing)
        return
    refusal = DuipaiError(f"{place} exists, and holds more than tests: choose another --data")
    try:
        with zipfile.ZipFile(path) as archive:
            names = (entry.filename for entry in archive.infolist() if not entry.is_dir())
            found = ExistingSet(names, archive.read, corpus_listing)
            if set(found.names) - {*found.replaceable, *found.statements, *found.copies}:
                raise refusal
            yield found
    except (zipfile.BadZipFile, zlib.error, RuntimeError):  # The last is for a password.
        raise refusal from None


def _set_in_folder(folder: Path, corpus_listing: bytes) -> ExistingSet:
    """The folder may be a large one of the user's, so we look only where our files can be."""

    def files_among(names: Iterable[str]) -> list[str]:
        return sorted({name for name in names if (folder / name).is_file()})

    def read(name: str) -> bytes:
        return (folder / name).read_bytes()

    paths = [*folder.glob("*"), *folder.glob(f"{STATEMENTS}/*")]
    names = files_among(path.relative_to(folder).as_posix() for path in paths)
    listed = ExistingSet(names, read, corpus_listing).listed
    return ExistingSet(files_among([*names, *listed]), read, corpus_listing)
