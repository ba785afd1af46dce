"""The JSON keys of each command, on each kind of problem that commit f3e9b9a knows.

`interface_f3e9b9a.json` holds what `json_keys`, `surface.commands` and `surface.api` returned for
that commit, with the keywords of `fuzz.hunt`. Of the result types it keeps the attributes that
docs/api.md called public.
"""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from tests.released.surface import key_paths

STORED = Path(__file__).parent / "stored" / "f3e9b9a"
# These keys are distances, so they depend on which inputs are drawn.
_DISTANCE_KEY = re.compile(r"\.distances\.")


class Command(NamedTuple):
    folder: str
    """The stored folder that it runs in."""
    arguments: str
    status: int = 0


COMMANDS = {
    "hunt of a spec": Command("spec", "--budget 0.3 --no-shrink"),
    "hunt of a puzzle": Command("puzzle", "--budget 0.3"),
    "hunt of a dialogue": Command("dialogue", "wrong.py --seeds 1-3 --no-shrink", 1),
    "hunt of a package": Command("groups/kattis", "--package ."),
    "shrink": Command("spec", "shrink repeated.in wrong.py --shrink-budget 0.3", 1),
    "replay": Command("spec", "replay wrong.py", 1),
    "report": Command("dialogue", "report"),
    "gen": Command("spec", "gen"),
    "gen to a folder": Command("spec", "gen --data made"),
    "validate": Command("spec", "validate repeated.in input.spec", 1),
    "slowest": Command("spec", "slowest ref.py --budget 0.3"),
    "suite": Command("spec", "suite --budget 0.3 --no-shrink --tests ../groups/plain"),
    "suite with groups": Command("groups", "suite"),
    "solve": Command("puzzle", "solve six.in --path"),
    "prove": Command("puzzle", "prove wrong.py --restart", 1),
    "audit": Command("puzzle", "audit heuristic.py:too_high", 1),
    "study": Command("specs", "study"),
    "error": Command("specs", "missing.cpp", 2),
}


def restore(project, folder):
    """Returns the place of one folder, in a copy of them all."""
    shutil.copytree(STORED, project.path, dirs_exist_ok=True)
    return project.path / folder


def json_keys(project, command):
    folder, arguments = restore(project, command.folder), command.arguments.split()
    document = project.run(*arguments, "--json", cwd=folder, status=command.status).json
    return sorted({key for key in key_paths(document) if not _DISTANCE_KEY.match(key)})
