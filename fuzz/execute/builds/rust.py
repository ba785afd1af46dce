"""Compile Rust, and link in the fork server where that can be done."""

import contextlib
import sys
from pathlib import Path

from fuzz.execute.builds import native
from fuzz.execute.builds.compilers import EXECUTABLE, Facts, call, find_tool
from fuzz.model.errors import BuildError
from fuzz.model.programs import Program

_OPTIONS = ("-O", "--edition=2021", "--crate-name=main", "--cfg=online_judge", "-Awarnings")


def compile_rust(program: Program, tool: str, folder: Path) -> Facts:
    command = [tool, *_OPTIONS, program.target, "-o", str(folder / EXECUTABLE)]
    if sys.platform == "linux":
        with contextlib.suppress(BuildError):
            entry = native.guest("rust_entry.c", find_tool("C", native.C_TOOLS), ["-c"])
            call([*command, f"-Clink-arg={entry}", "-Clink-arg=-Wl,--wrap=__libc_start_main"])
            return {"serves": True}
    call(command)
    return {}
