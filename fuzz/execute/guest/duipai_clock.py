"""For Python generators: every clock follows the seed. clocks.c does the same for C and C++."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SECOND = 10**9  # in nanoseconds
STEP = 10_000  # Each reading adds this many nanoseconds, so that timed loops end.
COUNTERS = ("time", "perf_counter", "monotonic", "process_time", "thread_time", "clock_gettime")
real: Any = type(time)("real")
vars(real).update(vars(time))
now = 0


def nanoseconds(*_: object) -> int:
    global now
    now += STEP
    return now


def seconds(*_: object) -> float:
    return nanoseconds() / SECOND


def sleep(length: float) -> None:
    global now
    now += int(length * SECOND)
    real.sleep(length)


def by_default_now(convert: Callable[[float], Any]) -> Callable[..., Any]:
    return lambda moment=None: convert(seconds() if moment is None else moment)


CLOCKS = {
    **dict.fromkeys(COUNTERS, seconds),
    **{f"{name}_ns": nanoseconds for name in COUNTERS},
    **{name: by_default_now(getattr(time, name)) for name in ("localtime", "gmtime", "ctime")},
    "sleep": sleep,
    "asctime": lambda moment=None: real.asctime(moment or time.localtime()),
    "strftime": lambda form, moment=None: real.strftime(form, moment or time.localtime()),
}


def start(seed: int) -> None:
    """Each seed has a second of its own."""
    global now
    now = (10**9 + seed % 10**9) * SECOND + seed * 2654435761 % (SECOND // 2)
    vars(time).update(CLOCKS)
