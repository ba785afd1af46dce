"""The real command, forked from an interpreter that has already imported it.

Importing duipai takes most of the time of a short command, and each worker imports it again. So
this server imports it once and forks each command, and a command forks its workers. Everything
else is real: the processes, the pipes between them, the backends and the compilers.

`Project.run` is its client. `Project.start`, for tests of signals and limits, is not.
"""

import gc
import importlib
import os
import pickle
import pkgutil
import sys
import tempfile
import traceback
from functools import partial
from unittest import mock

import filelock  # noqa: F401 (a worker loads it for its first compile)

from fuzz import cli
from fuzz.execute import processes
from fuzz.execute.workers import worker

_PRELOADED_PACKAGES = (
    *("fuzz.cli", "fuzz.commands", "fuzz.engine", "fuzz.execute.dialogue", "fuzz.inputs"),
    *("fuzz.judge", "fuzz.report", "fuzz.shrinking", "fuzz.sources"),
)
# These import numba, pytest or Hypothesis, which would make every fork slower.
_HEAVY_MODULES = ("fuzz.commands.study", "fuzz.report.pytest_items", "fuzz.inputs.spec.strategy")


def _serve():
    for package in map(importlib.import_module, _PRELOADED_PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if module.name not in _HEAVY_MODULES:
                importlib.import_module(module.name)
    processes.ProcessGroup = partial(_fork_if_worker, processes.ProcessGroup)
    gc.freeze()  # Or each fork's first collection would copy every page.
    with os.fdopen(os.dup(0), "rb") as requests:
        while requests.peek(1):
            arguments, folder, environment, streams, shortcuts = pickle.load(requests)
            if not (pid := os.fork()):
                _become(partial(_command, arguments, folder, streams, shortcuts), environment)
            os.write(1, pickle.dumps(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))


def _become(main, environment):
    """In a new fork, run `main` as if it were a program of its own. This never returns."""
    status = 1
    try:
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        os.environ.clear()
        os.environ.update(environment)
        tempfile.tempdir = None
        gc.freeze()
        gc.enable()  # Popen switches it off while it forks.
        main()
    except SystemExit as ending:
        status = ending.code
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _command(arguments, folder, streams, shortcuts):
    """`streams` are the files for standard input, output and error."""
    for name, value in shortcuts.items():
        mock.patch(name, value).start()
    os.chdir(folder)
    for descriptor, path in enumerate(streams):
        with path.open("wb" if descriptor else "rb") as file:
            os.dup2(file.fileno(), descriptor)
    sys.argv = ["duipai", *arguments]
    cli.main()


def _fork_if_worker(start, command, *others, **options):
    """Popen sets up the pipes and the session as ever, but the child never reaches its exec."""
    if worker.__name__ in " ".join(map(str, command)):
        main = partial(worker.main, *command[-3:])
        options["preexec_fn"] = partial(_become, main, options["env"])
    return start(command, *others, **options)


if __name__ == "__main__":
    _serve()
