"""How far a proof has come, kept in the cache folder."""

import json
import time
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from fuzz.engine.job import Job
from fuzz.engine.solver_state import Counts, SolverState
from fuzz.execute.languages import BY_SUFFIX
from fuzz.execute.local_files import digest, was_saved
from fuzz.model.files import HOME, cache_folder, checksum, read_bytes, shown_path, write_atomically
from fuzz.model.programs import Program
from fuzz.model.ranges import Ranges
from fuzz.problems.puzzles.named_files import with_named_files
from fuzz.problems.puzzles.puzzle import Puzzle

_SAVE_SECONDS = 0.5
"""Between saves, and so the most work that a kill can lose."""


def _all_code_is_known(program: Program) -> bool:
    """Not so for a shell script, or for a command such as "java Main" that names no file."""
    if program.builtin or program.language:
        return program.language != "shell"
    scripts = (
        Path(name).suffix == ".sh"
        or (Path(name).suffix not in BY_SUFFIX and read_bytes(Path(name)).startswith(b"#!"))
        for name in program.sources
    )
    return bool(program.sources) and not any(scripts)


class Checkpoint:
    """Its name covers all that could change a verdict."""

    def __init__(self, job: Job, puzzle: Puzzle, wanted: Ranges, group: int) -> None:
        (solver,) = job.solvers
        self._programs = [solver, *job.problem.rules.judge.programs]
        sources = [Path(name) for program in self._programs for name in program.sources]
        texts = [file for file in sources if file.suffix in BY_SUFFIX]
        self._files = {
            name: digest([name]) for name in with_named_files(texts, job.corpus_config.base)
        }
        """These may be its data, or only its log."""
        code = [puzzle.digest, *(program.digest for program in job.programs)]
        if solver.builtin:
            code.append(digest(sorted((HOME / "solvers").glob("*.py"))))
        identity = repr((2, solver, code, job.corpus_config.settings, wanted, group))
        self._path = cache_folder() / "proofs" / f"{checksum(identity.encode())[:32]}.json"
        self._state: dict[str, Any] | None = None
        self._saved_at = 0.0
        unknown = [program for program in self._programs if not _all_code_is_known(program)]
        self._usable = self.can_resume = not unknown
        self.warnings = [
            f"a proof with {program.name} cannot resume, since a change in what it starts could "
            f"not be seen: name the {program.role}'s own source or executable"
            for program in unknown
        ]

    def is_outdated(self) -> bool:
        """Whether the solver or the checker has changed, so that runs of two versions are mixed."""
        return any(map(was_saved, self._programs))

    def restore(self, solver: SolverState) -> None:
        try:
            crc, state = json.loads(self._path.read_bytes())
            if crc != zlib.crc32(json.dumps(state).encode()):
                raise ValueError
        except (FileNotFoundError, NotADirectoryError):
            return
        except (OSError, ValueError, TypeError):
            self._warn(f"the checkpoint {self._path} cannot be read, so the proof starts over")
            return
        then = state["files"]
        if changed := [name for name, now in self._files.items() if then.get(name) != now]:
            self._warn(f"{shown_path(changed[0])} has changed, so the proof starts over")
            return
        for name in sorted(then.keys() - self._files.keys()):
            self._warn(f"{shown_path(name)} is gone: if the answers depended on it, use --restart")
        counts = Counts(*(state[name] for name in Counts._fields))
        solver.resume(counts._replace(labels=Counter(dict(state["labels"]))))

    def note(self, solver: SolverState) -> None:
        """Call it between batches, when every case before the next has been counted."""
        if not (solver.result.failed or solver.result.error or solver.must_restart):
            labels = list(solver.counts.labels.items())
            self._state = solver.counts._asdict() | {"labels": labels, "files": self._files}
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        self._saved_at = time.monotonic()
        crc = zlib.crc32(json.dumps(self._state).encode())
        if self._usable and self.is_outdated():
            self._usable = self.can_resume = False
        if not self._state or not self._usable:
            return
        try:
            write_atomically(self._path, json.dumps([crc, self._state]).encode())
            self.can_resume = True
        except OSError as error:
            self.can_resume = False
            self._warn(f"no checkpoint could be saved in {self._path.parent}: {error.strerror}")

    def discard(self) -> None:
        try:
            self._path.unlink()
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self._warn(f"the checkpoint {self._path} could not be removed: {error.strerror}")

    def _warn(self, words: str) -> None:
        if words not in self.warnings:
            self.warnings.append(words)
