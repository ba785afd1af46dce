"""Existing tests: a folder of `.in` files, each with its `.out` or `.ans` where there is one."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fuzz.errors import DuipaiError
from fuzz.files import read_bytes, shown_path, tidy, to_utf8
from fuzz.model import Case
from fuzz.sources.source import Listed

_ANSWER_SUFFIXES = (".out", ".ans", ".OUT", ".ANS")


def natural_order(path: Path) -> list[str | int]:
    """Puts 2.in before 10.in."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", str(path)))]


def input_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise DuipaiError(
            f"--tests needs a folder of .in files, and {shown_path(folder)} is not one"
        )
    # Names that start with a dot include the "._1.in" litter of zips made on macOS.
    files = [file for file in folder.rglob("[!.]*.[iI][nN]") if file.is_file()]
    if not files:
        raise DuipaiError(f"{shown_path(folder)} holds no .in files: name tests 1.in, 1.out, ...")
    return sorted(files, key=natural_order)


def answer_file(file: Path) -> Path | None:
    return next(filter(Path.is_file, map(file.with_suffix, _ANSWER_SUFFIXES)), None)


def read_test(file: Path, read: Callable[[bytes, str], Case], exact: bool) -> Case:
    case = read(read_bytes(file), shown_path(file))
    if not (answer := answer_file(file)):
        return case
    data = read_bytes(answer)
    return case._replace(answer=to_utf8(data).replace(b"\r\n", b"\n") if exact else tidy(data))


def tests_in(folder: Path, read: Callable[[bytes, str], Case], exact: bool) -> Listed:
    return Listed([partial(read_test, file, read, exact) for file in input_files(folder)])
