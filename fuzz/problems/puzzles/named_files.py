"""The data files that a program names in its text, such as a maze."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from fuzz.model.files import decode, read_bytes

_QUOTED = re.compile(r"""["']([\w./\\ -]{1,200})(?=["'])""")


def with_named_files(sources: Sequence[Path], base: Path) -> tuple[str, ...]:
    """The sources, and each file that they name in quotes.

    A name may be relative to the first source's folder, or to `base`.
    """
    quoted = (name for file in sources for name in _QUOTED.findall(decode(read_bytes(file))))
    named = (folder / name for name in quoted for folder in (sources[0].parent, base))
    return tuple(dict.fromkeys(map(str, [*sources, *filter(os.path.isfile, named)])))
