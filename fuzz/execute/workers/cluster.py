"""Workers on a Dask cluster. Each Dask worker keeps a local pool and a copy of the sources."""

import contextlib
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from fuzz.execute.processes import environment
from fuzz.execute.runners import Runners
from fuzz.execute.workers.pool import LocalPool, Pool
from fuzz.model.errors import DuipaiError
from fuzz.model.files import read_bytes, write_atomically
from fuzz.model.programs import mirrored

try:
    import distributed
except ImportError:
    raise DuipaiError('--cluster needs Dask: in the checkout, pip install ".[cluster]"') from None

R = TypeVar("R")
_CONNECT_SECONDS = 10
"""How long to wait for the scheduler, and then for a worker, before saying that none is there."""
_IDLE_SECONDS = 60
"""A Dask worker closes a job's pool after this long with no task. A later task opens it again."""
_CLOSE_SECONDS = 2
"""How long to wait for the scheduler at the end, so that a lost one cannot hold up the report."""


class _WorkerPlugin(distributed.WorkerPlugin):  # type: ignore[misc]
    """One job's pool and sources on one Dask worker. Dask gives it to later workers too."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files
        # Dask sets this for its workers, and the order of a Python set follows it.
        self._variables = {"PYTHONHASHSEED": environment({})["PYTHONHASHSEED"]}

    def setup(self, worker: Any) -> None:
        self._threads: int = worker.state.nthreads
        self._lock, self._active, self._used = threading.Lock(), 0, 0.0
        self._open: tuple[LocalPool, Path] | None = None

    def perform(self, task: Callable[[Runners], R]) -> R:
        with self._lock:
            pool, _ = self._open = self._open or self._start()
            self._active += 1
        try:
            return pool.run(task)
        finally:
            with self._lock:
                self._active, self._used = self._active - 1, time.monotonic()

    def _start(self) -> tuple[LocalPool, Path]:
        root = Path(tempfile.mkdtemp(prefix="duipai-"))
        for name, data in self._files.items():
            write_atomically(mirrored(name, root), data)
            mirrored(name, root).chmod(0o700)
        threading.Thread(target=self._close_when_idle, daemon=True).start()
        return LocalPool(self._threads, root, self._variables), root

    def _close_when_idle(self) -> None:
        """Clean up by ourselves, since a client that is killed never calls the job off."""
        while True:
            time.sleep(_IDLE_SECONDS / 10)
            with self._lock:
                if not self._active and time.monotonic() - self._used > _IDLE_SECONDS:
                    self.teardown(None)
                if not self._open:
                    return

    def teardown(self, worker: Any) -> None:
        was_open, self._open = self._open, None
        if was_open:
            was_open[0].close()
            shutil.rmtree(was_open[1], ignore_errors=True)


class _OpaqueTask:
    """Keeps Dask from looking inside a task for keys and futures of its own."""

    def __init__(self, plugin_name: str, task: Callable[[Runners], Any]) -> None:
        self._plugin_name, self._task = plugin_name, task

    def __call__(self) -> tuple[Any, DuipaiError | None]:
        worker = distributed.get_worker()
        try:
            return worker.plugins[self._plugin_name].perform(self._task), None
        except DuipaiError as error:
            if worker.status != distributed.Status.running:
                raise distributed.Reschedule from None
            return None, error


class ClusterPool(Pool):
    """Dask runs a lost worker's tasks again, and each future still has one result."""

    def __init__(self, address: str, files: Iterable[str]) -> None:
        super().__init__()
        plugin = _WorkerPlugin({name: read_bytes(Path(name)) for name in files})
        self._plugin_name = f"duipai-{os.urandom(6).hex()}"
        self._pending: set[Any] = set()
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise DuipaiError(
                f"cannot reach a Dask scheduler at {address} ({error}): start one with "
                "`dask scheduler`, and give its address, such as tcp://127.0.0.1:8786"
            ) from None
        try:
            self._client.wait_for_workers(1, _CONNECT_SECONDS)
            self._client.register_plugin(plugin, name=self._plugin_name)
        except Exception as error:
            self._client.close()
            raise DuipaiError(
                f"the cluster at {address} cannot take the job ({error}): it needs at least one "
                "`dask worker`, and this version of duipai on every machine"
            ) from None
        # Twice the threads, so that a worker never waits on the network.
        self.size = 2 * sum(self._client.nthreads().values())

    def _submit(self, task: Callable[[Runners], R]) -> Future[R]:
        future: Future[R] = Future()

        def deliver(remote: Any) -> None:
            try:
                value, error = remote.result()
            except BaseException as lost:
                value, error = None, DuipaiError(f"the cluster could not finish a task: {lost}")
            self._pending.discard(remote)
            if error:
                future.set_exception(error)
            else:
                future.set_result(value)

        key = f"duipai-{os.urandom(12).hex()}"
        remote = self._client.submit(_OpaqueTask(self._plugin_name, task), key=key)
        self._pending.add(remote)
        remote.add_done_callback(deliver)
        return future

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may have gone
            self._client.cancel(list(self._pending))
            self._client.unregister_worker_plugin(self._plugin_name)
        self._client.close(timeout=_CLOSE_SECONDS)
