"""`--watch`: hunt again whenever a source is saved."""

import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import watchfiles

from fuzz.cli.output import complain
from fuzz.engine.job import Job
from fuzz.execute.local_files import digest
from fuzz.model.errors import DuipaiError
from fuzz.problems.problem_file import FILE_NAME


class _Saved(BaseException):
    """Ends a hunt whose sources are out of date. What it has found is in the corpus already."""


class _Watcher:
    def __init__(self, files: set[str]) -> None:
        self.changed, self._stop = threading.Event(), threading.Event()
        self._files = sorted(files)
        self._before = digest(self._files)
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def _watch(self) -> None:
        # Folders, because editors save by renaming. Comparing contents at each timeout too
        # catches a save that came before the watch began.
        folders = {parent for file in self._files if (parent := Path(file).parent).is_dir()}
        for _ in watchfiles.watch(
            *folders,
            stop_event=self._stop,
            recursive=False,
            rust_timeout=1000,
            yield_on_timeout=True,
        ):
            if digest(self._files) != self._before:
                self.changed.set()
                return

    def check(self) -> None:
        if self.changed.is_set():
            raise _Saved

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()


def keep_hunting(
    plan: Callable[[], Job], once: Callable[[Job, Callable[[], None]], int]
) -> NoReturn:
    """The build cache spares what has not changed, and every hunt replays the corpus first."""
    job: Job | None = plan()
    files: set[str] = set()
    while True:
        if job:
            files.update(*(program.sources for program in job.programs))
            files.add(str(job.corpus_config.base / FILE_NAME))
        watcher = _Watcher(files)
        try:
            if job and once(job, watcher.check) == 130:
                raise KeyboardInterrupt
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
            while not watcher.changed.wait(0.2):
                pass
        except _Saved:
            pass
        finally:
            watcher.stop()
        print("\nA source has changed: hunting again.\n", file=sys.stderr, flush=True)
        try:
            job = plan()
        except DuipaiError as error:
            job = None
            complain(str(error))
