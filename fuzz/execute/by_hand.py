"""The shell command with which a user can run a solver on a saved input."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from fuzz.execute.builds.compilers import Build, find_tool
from fuzz.execute.builds.named_files import NamedFiles, named_files
from fuzz.execute.languages import BY_NAME
from fuzz.model.files import command_line, shown_path
from fuzz.model.programs import Kind, Program

_EXECUTABLE = "by_hand"
_COPY, _SHOW = ("copy /-Y", "type") if os.name == "nt" else ("cp -i", "cat")


class HandRun(NamedTuple):
    compile: list[str]
    run: list[str]
    files: NamedFiles

    def on(self, path: Path) -> str:
        def line(words: list[str]) -> str:
            return command_line(list(map(_shortened, words)))

        files, saved = self.files, line([str(path)])
        steps = [line(self.compile)] if self.compile else []
        if files.input:  # It asks before it replaces the user's own file of that name.
            steps.append(f"{_COPY} {saved} {line([files.input])}")
        steps.append(line(self.run) + ("" if files.strict else f" < {saved}"))
        if files.output:
            steps.append(line([_SHOW, files.output]))
        return " && ".join(steps)


def _shortened(word: str) -> str:
    path = Path(word)
    if not path.is_absolute():
        return word
    if shutil.which(path.name) == word:
        return path.name
    shown = shown_path(path)
    return shown if os.sep in shown and shown[0] != "-" else f".{os.sep}{shown}"


def hand_run(program: Program, built: Build) -> HandRun | None:
    """A function has none. C and C++ are compiled anew, so that it serves after an edit."""
    if program.kind is not Kind.PROCESS:
        return None
    language, files = BY_NAME[program.language], built.files
    if "standard" not in built.facts:
        return HandRun([], [*built.command, *program.arguments], files)
    if built.facts.get("reopens"):  # By hand, nothing ignores its freopen.
        files = named_files(Path(program.target), program.role, reopen_is_handled=False)
    flags = ["-O2", built.facts["standard"], "-DONLINE_JUDGE", *built.facts["flags"]]
    tool, libraries = find_tool(language.name, language.tools), ["-lm"] * (language.name == "C")
    compile = [tool, *flags, program.target, *libraries, "-o", _EXECUTABLE]
    return HandRun(compile, [f".{os.sep}{_EXECUTABLE}", *program.arguments], files)
