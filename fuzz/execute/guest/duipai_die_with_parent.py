"""Become a command that dies with its parent. Arguments: its largest file, then the command."""

import ctypes
import os
import resource
import signal
import sys

from duipai_supervisor import lower_limit

if __name__ == "__main__":
    largest_file, *command = sys.argv[1:]
    ctypes.CDLL(None).prctl(1, signal.SIGKILL, 0, 0, 0)  # PR_SET_PDEATHSIG
    lower_limit(resource.RLIMIT_FSIZE, int(largest_file))
    os.execv(command[0], command)
