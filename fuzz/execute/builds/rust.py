"""Compile Rust, and link in the fork server where that can be done.

rustc cannot link one compile twice, so the plain path starts the same executable. Started so, the
server in it does nothing.
"""

import contextlib
import sys
from pathlib import Path

from fuzz.execute.builds import native
from fuzz.execute.builds.compilers import EXECUTABLE, Facts, call, find_tool
from fuzz.model.errors import BuildError
from fuzz.model.programs import Program

OPTIONS = ("-O", "--crate-name=main", "--cfg=online_judge")
_EDITIONS = ("2021", "2024", "2018")


def compile_rust(program: Program, tool: str, folder: Path) -> Facts:
    """Try each edition. If none works, show the errors of the first."""
    errors = []
    for edition in _EDITIONS:
        flag = f"--edition={edition}"
        command = [tool, *OPTIONS, flag, "-Awarnings", program.target]
        try:
            server = _compile([*command, "-o", str(folder / EXECUTABLE)])
        except BuildError as error:
            errors.append(error)
            continue
        note = f"does not build as Rust {_EDITIONS[0]}, so it was built as Rust {edition}"
        return Facts(notes=[note] if errors else [], standard=flag, server=server)
    raise errors[0]


def _compile(command: list[str]) -> str:
    """Returns the executable's name if it has the fork server."""
    if sys.platform == "linux":
        with contextlib.suppress(BuildError):  # The summary then names the plain path.
            entry = native.guest("rust_entry.c", find_tool("C", native.C_TOOLS), ["-c"])
            call([*command, f"-Clink-arg={entry}", "-Clink-arg=-Wl,--wrap=__libc_start_main"])
            return EXECUTABLE
    call(command)
    return ""
