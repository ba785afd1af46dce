"""A runner's scratch folder, and the named files that pass through it."""

import shutil
import tempfile
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from fuzz.model import Limits
from fuzz.run.runner import Request, Run, Runner


class FolderRunner(Runner):
    """Starts a process for each run, in a folder that is empty but for the request's files."""

    def __init__(self, limits: Limits, files: tuple[str, str]) -> None:
        self.limits = limits
        self.folder = Path(tempfile.mkdtemp(prefix="run-"))
        self._input_name, self._output_name = files

    def start(self, requests: Sequence[Request]) -> list[Run]:
        """Run some of these on the standard streams, stopping after a run that leaves files."""
        raise NotImplementedError

    def run(self, requests: Sequence[Request]) -> list[Run]:
        first = requests[0]
        try:
            if self._input_name or self._output_name or first.files or first.collect:
                return [self._run_with_files(first)]
            return self.start(list(takewhile(lambda request: not request.files, requests)))
        finally:
            self._clear()

    def _run_with_files(self, request: Request) -> Run:
        # A program gets both, since a name in its source may be in code that is switched off.
        named = [(self._input_name, request.input)] if self._input_name else []
        for name, data in [*request.files, *named]:
            (self.folder / name).write_bytes(data)
        if request.collect:
            (self.folder / request.collect).parent.mkdir(exist_ok=True)
        (run,) = self.start([request])
        # A generator writes its input where a solver would read it.
        written = self._read(self._output_name) or (request.seed and self._read(self._input_name))
        return run._replace(output=written or run.output, collected=self._read(request.collect))

    def _read(self, name: str) -> bytes | None:
        if not (self.folder / name).is_file():
            return None
        with (self.folder / name).open("rb") as file:
            return file.read(min((self.folder / name).stat().st_size, self.limits.output + 1))

    def _clear(self) -> None:
        for entry in self.folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink(missing_ok=True)

    def close(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
