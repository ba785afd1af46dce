"""What a running program has used so far, with all the processes that it has started."""

import contextlib
import sys

import psutil

MOST_PROCESSES = 256
"""How many one run may have at a time. processes.h has the same number."""


def with_descendants(pid: int) -> list[psutil.Process]:
    """Finding them takes a scan of all processes."""
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def usage(processes: list[psutil.Process], memory_limit: int = 0) -> tuple[float, int]:
    """Their CPU seconds and resident bytes. Under `memory_limit`, only the largest one's bytes."""
    cpu, sizes = 0.0, [0]
    for process in processes:
        with contextlib.suppress(psutil.Error):  # It has just ended.
            cpu += sum(process.cpu_times()[:4])
            sizes.append(process.memory_info().rss)
    if len(processes) == 1 or sum(sizes) <= memory_limit:
        return cpu, max(sizes)
    # Forks share pages, so that sum would accuse wrongly. The true one is slower to ask for.
    return cpu, max(*sizes, sum(map(_own_share, processes)))


def _own_share(process: psutil.Process) -> int:
    """On Linux, a page that n processes share counts as 1/n. Elsewhere it does not count."""
    with contextlib.suppress(psutil.Error):
        memory = process.memory_full_info()
        return int(memory.pss if sys.platform == "linux" else memory.uss)
    return 0
