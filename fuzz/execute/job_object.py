"""On Windows, a process with all that it starts, held in a Job Object.

Only we hold the job's handle, and the system can kill its processes when that closes. So they die
with us, however we end.
"""

import contextlib
import ctypes
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

assert sys.platform == "win32"

import psutil  # noqa: E402
import pywintypes  # noqa: E402
import win32api  # noqa: E402
import win32con  # noqa: E402
import win32event  # noqa: E402
import win32job  # noqa: E402
import win32process  # noqa: E402

_UNITS_A_SECOND = 10_000_000
"""Windows counts CPU time in units of 100 ns."""
_DYING_MILLISECONDS = 5000
"""How long a killed process is waited for, so that one that is stuck cannot hang the worker."""
_WATCHING = win32con.PROCESS_QUERY_INFORMATION | win32con.PROCESS_VM_READ | win32con.SYNCHRONIZE
_JOINING = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
_UNDER_WINE = hasattr(ctypes.windll.ntdll, "wine_get_version")

# Children inherit this. Without it, a crash or a missing DLL would wait behind a dialog box.
win32api.SetErrorMode(win32con.SEM_FAILCRITICALERRORS | win32con.SEM_NOGPFAULTERRORBOX)


class JobProcess(subprocess.Popen[bytes]):
    def __init__(
        self, command: Sequence[str | Path], flags: int = 0, lingers: bool = False, **options: Any
    ) -> None:
        """One that `lingers` is not killed when we die. It must notice that, and end by itself."""
        self._job = win32job.CreateJobObject(None, "")
        kind = win32job.JobObjectExtendedLimitInformation
        settings = win32job.QueryInformationJobObject(self._job, kind)
        dies_with_us = 0 if lingers else win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        no_dialog = win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        settings["BasicLimitInformation"]["LimitFlags"] = dies_with_us | no_dialog
        win32job.SetInformationJobObject(self._job, kind, settings)
        # Suspended, so that it starts nothing before it is in the job.
        super().__init__(command, creationflags=flags | win32con.CREATE_SUSPENDED, **options)
        handle = win32api.OpenProcess(_WATCHING | _JOINING, False, self.pid)
        win32job.AssignProcessToJobObject(self._job, handle)
        self._members = {self.pid: handle}
        """A process's peak of memory can be read after its end, but only through an open handle."""
        self._seconds, self._memory = 0.0, 0
        psutil.Process(self.pid).resume()

    def usage(self) -> tuple[float, int]:
        """The CPU seconds of all its processes, and the most resident bytes that they were seen to
        have together, or that one of them had at its peak.

        The job's own figure for memory is of no use: it counts what was never touched.
        """
        living, together = self._living(), 0
        for pid, handle in self._members.items():
            with contextlib.suppress(pywintypes.error):  # Wine refuses while a process ends.
                memory = win32process.GetProcessMemoryInfo(handle)
                together += memory["WorkingSetSize"] if pid in living else 0
                self._memory = max(self._memory, memory["PeakWorkingSetSize"], together)
        seconds = _threads_seconds(living) if _UNDER_WINE else self._job_seconds()
        self._seconds = max(self._seconds, seconds)
        return self._seconds, self._memory

    def _job_seconds(self) -> float:
        kind = win32job.JobObjectBasicAccountingInformation
        account = win32job.QueryInformationJobObject(self._job, kind)
        return float(account["TotalUserTime"] + account["TotalKernelTime"]) / _UNITS_A_SECOND

    def _living(self) -> tuple[int, ...]:
        kind = win32job.JobObjectBasicProcessIdList
        pids: tuple[int, ...] = win32job.QueryInformationJobObject(self._job, kind)
        for pid in set(pids) - self._members.keys():
            with contextlib.suppress(pywintypes.error):  # It has just ended.
                self._members[pid] = win32api.OpenProcess(_WATCHING, False, pid)
        return pids

    def end(self) -> None:
        """Kill them all, and wait: until then, their files cannot be removed."""
        self._living()
        win32job.TerminateJobObject(self._job, 1)
        for handle in self._members.values():
            win32event.WaitForSingleObject(handle, _DYING_MILLISECONDS)
        self.wait()


def _threads_seconds(pids: Sequence[int]) -> float:
    """Wine gives 0 as a job's time, and our own as another process's. A living thread's is true."""
    seconds = 0.0
    for pid in pids:
        with contextlib.suppress(psutil.Error, OSError):
            seconds += sum(t.user_time + t.system_time for t in psutil.Process(pid).threads())
    return seconds
