"""The plain backend on Windows: each run is started in a Job Object of its own.

A verdict rests on the system's own counts, read after the run. A look at them during the run
only decides when to kill it.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from typing import IO

from fuzz.execute.backends.folder import FolderRunner
from fuzz.execute.builds.compilers import Build
from fuzz.execute.processes import environment, limit_passed
from fuzz.model.errors import BuildError
from fuzz.model.files import with_lf
from fuzz.model.programs import Instrument, Program
from fuzz.model.runs import Request, Run, Stop

assert sys.platform == "win32"

from fuzz.execute.job_object import JobProcess  # noqa: E402

_POLL_SECONDS = 0.01
"""Between checks of a run against its limits. A longer wait would let it go further over them."""


class WindowsRunner(FolderRunner):
    def __init__(self, program: Program, built: Build) -> None:
        super().__init__(program.limits, built.files)
        self._built, self._is_traced = built, program.instrument is Instrument.COVERAGE

    def run(self, requests: Sequence[Request]) -> list[Run]:
        """Windows writes each line break as CRLF, where the same program at a judge writes LF."""
        request = requests[0]
        (run,) = super().run(requests)
        errors_are_binary = self._is_traced or (request.seed and request.input)  # a trace of draws
        errors = run.errors if errors_are_binary else with_lf(run.errors)
        if len(run.output) > self.limits.output:
            return [run._replace(errors=errors)]
        collected = run.collected and with_lf(run.collected)
        return [run._replace(output=with_lf(run.output), errors=errors, collected=collected)]

    def start(self, requests: Sequence[Request]) -> list[Run]:
        request, limits, file = requests[0], self.limits, tempfile.TemporaryFile
        with file() as run_input, file() as output, file() as errors:
            run_input.write(request.input)
            run_input.seek(0)
            try:
                process = JobProcess(
                    [*self._built.command, *request.arguments],
                    stdin=run_input,
                    stdout=output,
                    stderr=errors,
                    cwd=self.folder,
                    env=environment({**self._built.environment, "DUIPAI_SEED": request.seed}),
                )
            except OSError as error:
                raise BuildError(f"duipai could not start it: {error.strerror}") from None
            try:
                stop = self._wait(process, output, errors)
            finally:
                process.end()
            self.input_was_read = os.lseek(run_input.fileno(), 0, os.SEEK_CUR) > 0
            output.seek(0)
            errors.seek(max(0, _size(errors) - limits.error_tail))
            texts = output.read(min(_size(output), limits.output + 1)), errors.read()
            return [Run(*texts, process.returncode, stop, *process.usage())]

    def _wait(self, process: JobProcess, *streams: IO[bytes]) -> Stop:
        started = time.monotonic()
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if max(map(_size, streams)) > self.limits.output:
                return Stop.OUTPUT
            if process.returncode is not None:
                return Stop.FINISHED
            if stop := limit_passed(self.limits, *process.usage(), time.monotonic() - started):
                return stop


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
