"""Check JavaScript, and say how to keep it warm."""

import shutil
from pathlib import Path

from fuzz.execute.builds.compilers import Facts, call
from fuzz.execute.guest import FOLDER as GUESTS
from fuzz.model.programs import Program


def check_javascript(program: Program, tool: str, folder: Path) -> Facts:
    source = Path(program.target)
    if not source.suffix.islower():  # node runs such a file, but will not check it
        source = Path(shutil.copy(source, folder / f"{source.stem}.js"))
    call([tool, "--check", source])
    return {}


def host_command(command: list[str]) -> list[str]:
    *node, source = command
    return [*node, str(GUESTS / "duipai_node.cjs"), source]
