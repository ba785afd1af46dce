"""What this machine and this Python can do. Each thing is asked here, once, by trying it."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache

from fuzz.model.records import record

_LARGEST_STACK = 1 << 36
"""In bytes: the stack to try where the shell sets no hard limit. It is beyond any memory limit."""
_MOST_OPEN_FILES = 1024
"""More would be of no use, and `select` cannot watch a descriptor above it."""


@record
class System:
    forks: bool
    """Whether it has `fork`, as every system but Windows does."""
    c_library: bool
    """Whether Python can call C functions: some builds lack ctypes."""
    memory_file: Callable[[], int] | None
    """Opens a file that lives in memory."""
    # The limits of the shell that `lift_soft_limits` leaves in force. None is no limit.
    stack: int | None = None
    file_size: int | None = None
    address_space: int | None = None
    cpu_seconds: int | None = None
    processes: int | None = None
    open_files: int = _MOST_OPEN_FILES


@cache
def system() -> System:
    try:
        import ctypes
    except ImportError:
        c_library, memory_file = False, None
    else:
        c_library = True
        # Through libc, because conda-forge's Python has no `os.memfd_create`.
        create = getattr(ctypes.CDLL(None), "memfd_create", None) if os.name == "posix" else None
        memory_file = _if_it_opens(lambda: create(b"duipai", 1)) if create else None
    if sys.platform == "win32":
        return System(False, c_library, memory_file)
    import resource

    def least(*limits: int) -> int | None:
        return min((limit for limit in limits if limit != resource.RLIM_INFINITY), default=None)

    def soft(*kinds: int) -> int | None:
        return least(*(resource.getrlimit(kind)[0] for kind in kinds))

    def hard(kind: int) -> int | None:
        return least(resource.getrlimit(kind)[1])

    return System(
        forks=True,
        c_library=c_library,
        memory_file=memory_file,
        stack=_largest_stack(hard(resource.RLIMIT_STACK) or _LARGEST_STACK),
        file_size=hard(resource.RLIMIT_FSIZE),
        address_space=soft(resource.RLIMIT_AS, resource.RLIMIT_DATA),
        cpu_seconds=hard(resource.RLIMIT_CPU),
        processes=soft(resource.RLIMIT_NPROC),
        open_files=min(hard(resource.RLIMIT_NOFILE) or _MOST_OPEN_FILES, _MOST_OPEN_FILES),
    )


def _if_it_opens(create: Callable[[], int]) -> Callable[[], int] | None:
    if (descriptor := create()) < 0:
        return None
    os.close(descriptor)
    return create


def _largest_stack(size: int) -> int:
    """macOS refuses sizes that its own hard limit allows, and at times any change at all."""
    import resource

    now = resource.getrlimit(resource.RLIMIT_STACK)[0]
    if now == resource.RLIM_INFINITY:
        return size
    while size > now and not _set_soft_limit(resource.RLIMIT_STACK, size):
        size //= 2
    _set_soft_limit(resource.RLIMIT_STACK, now)
    return max(size, now)


def _set_soft_limit(kind: int, value: int) -> bool:
    import resource

    try:
        resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))
    except (ValueError, OSError):
        return False
    return True


def usable_cores() -> int:
    return len(own_cores()) or os.cpu_count() or 1


def own_cores() -> list[int]:
    """The cores to which a process can be pinned."""
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def unnamed_file() -> int:
    """A descriptor of a new file: in memory if that can be had, which is faster."""
    create = system().memory_file
    if create and (descriptor := create()) >= 0:
        return descriptor
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def lift_soft_limits() -> None:
    """Free this process and its children of the shell's soft limits on files and CPU time.

    Those on memory and processes stay: the user may have set them to protect the machine.
    """
    if sys.platform == "win32":
        return
    import resource

    for name in ("FSIZE", "CPU"):
        kind = getattr(resource, f"RLIMIT_{name}")
        _set_soft_limit(kind, resource.getrlimit(kind)[1])
    _set_soft_limit(resource.RLIMIT_NOFILE, system().open_files)
    _set_soft_limit(resource.RLIMIT_CORE, 0)


@contextlib.contextmanager
def inherited_stack(size: int) -> Iterator[None]:
    """Processes started in this block get a stack of this size, or as near as is allowed."""
    if sys.platform == "win32":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_STACK)[0]
    _set_soft_limit(resource.RLIMIT_STACK, min(size, system().stack or size))
    try:
        yield
    finally:
        _set_soft_limit(resource.RLIMIT_STACK, before)


def can_reserve(size: int) -> bool:
    """Whether the system grants this much untouched memory, as a program's arrays need at start."""
    import mmap

    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except (OSError, OverflowError):
        return False
    return True
