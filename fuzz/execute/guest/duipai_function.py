"""Host a user's function, and call it batch after batch.

Each result is appended to a file as soon as it exists. That survives a crash, shows the parent
the progress, and does not wake it for every call as a pipe would.
"""

import marshal
import operator
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from duipai_host import start
from duipai_loading import describe, discount_frames

# Asking the kernel for time and memory costs more than a quick call, so it is done only this often.
MEASURE_SECONDS = 0.001
# The size of the length that comes before each record, as in backends/function.py.
LENGTH_BYTES = 4


def convert(value: Any, returns: str) -> bytes:
    """A return value as output. Raises TypeError for one of the wrong type."""
    if "int" in returns and hasattr(value, "__index__") and not isinstance(value, bool):
        return b"%d\n" % operator.index(value)
    if "str" in returns and isinstance(value, str | bytes):
        return value.encode(errors="surrogateescape") if isinstance(value, str) else value
    if returns == "bool" and type(value).__name__ in ("bool", "bool_"):  # numpy's too
        return b"" if value else b"it returned False"
    if returns == "bool" and isinstance(value, str) and value:
        return value.encode(errors="replace")
    wanted = "True, False or a reason as str" if returns == "bool" else returns
    raise TypeError(f"it returned {type(value).__name__} {value!r:.60}, but must return {wanted}")


def call(function: Callable[..., Any], arguments: tuple[str], returns: str) -> tuple[bytes, str]:
    """The output, and what went wrong if anything did."""
    try:
        value = function(*arguments)
    except BaseException as error:
        if returns == "bool" and isinstance(error, AssertionError):
            return describe(error).encode(errors="replace"), ""
        return b"", describe(error)
    try:
        return convert(value, returns), ""
    except (TypeError, ValueError) as error:
        return b"", f"TypeError: {error}"


class PeakMemory:
    """Peak resident bytes since the import. `ru_maxrss` would include our parent's."""

    def __init__(self) -> None:
        self.status = os.open("/proc/self/status", os.O_RDONLY) if sys.platform == "linux" else -1
        self.faults = self.peak = 0
        self.start = self._read()

    def _read(self) -> int:
        if sys.platform == "win32":
            return int(psutil.Process().memory_info().peak_wset)
        if self.status < 0:
            return 0
        return int(os.pread(self.status, 4096, 0).partition(b"VmHWM:")[2].split()[0]) * 1024

    def used(self) -> int:
        if sys.platform == "win32":
            self.peak = self._read() - self.start
        elif self.status >= 0 and (faults := getrusage(0).ru_minflt) != self.faults:
            self.faults, self.peak = faults, self._read() - self.start
        return self.peak


def cpu_seconds() -> float:
    """With that of the children that the function has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def run_batch(function: Callable[..., Any], memory: PeakMemory, batch: tuple[Any, ...]) -> None:
    """Write a record for each group of calls, and an empty one after each slow call."""
    path, groups, returns, seconds, time_limit, memory_limit = batch
    clock = time.monotonic
    measured, cpu, used = clock(), cpu_seconds(), memory.used()
    deadline = measured + seconds
    with open(path, "ab", buffering=0) as results:
        for group in groups:
            output, slowest, failed = b"", 0.0, False
            for arguments in group:
                before = clock()
                text, error = call(function, arguments, returns)
                output, now = output + text, clock()
                taken = now - before
                if now - measured > MEASURE_SECONDS:
                    earlier, cpu, used, measured = cpu, cpu_seconds(), memory.used(), now
                    taken = cpu - earlier if taken > MEASURE_SECONDS else taken
                    results.write(bytes(LENGTH_BYTES))
                slowest = max(slowest, taken)
                if failed := bool(error) or taken > time_limit or used > memory_limit:
                    break
            record = marshal.dumps((output, error, slowest, used))
            results.write(len(record).to_bytes(LENGTH_BYTES) + record)
            if failed or now > deadline:
                return


def main() -> None:
    discount_frames(3)  # main, run_batch and call: as if a script's top level called it
    channel, function = start()
    memory = PeakMemory()
    while True:
        run_batch(function, memory, channel.receive())
        channel.send(None)


if __name__ == "__main__":
    if sys.platform == "linux":
        from resource import getrusage
    if sys.platform == "win32":
        import psutil
    try:
        main()
    except EOFError:
        os._exit(0)
