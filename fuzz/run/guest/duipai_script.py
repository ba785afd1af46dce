"""Run a user's Python script: once, or as a warm interpreter that serves many runs.

Arguments: the script, the function to call in it (for a generator that is one), the folders to
import from, then the script's own arguments.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

from duipai_loading import describe, expose, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType


def run_program(code: CodeType | None, path: str, entry: str, seed: str) -> int:
    """Run it as `python path` would, and return its exit status."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = path
    try:
        if code:
            exec(code, vars(main))
        else:
            text = load(path, entry)(int(seed))
            if not isinstance(text, str):
                raise TypeError(f"a generator returns its input as str, not {type(text).__name__}")
            sys.stdout.write(text if text.endswith("\n") else text + "\n")
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.stderr.write(describe(error))
        return 1
    return 0


def finish(status: int, known_modules: int) -> int:
    """Do what the interpreter's exit does for a script, without tearing the interpreter down."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    modules = [sys.modules.pop("__main__")]
    while len(sys.modules) >= known_modules:
        modules.append(sys.modules.popitem()[1])
    values = [value for module in modules for value in getattr(module, "__dict__", {}).values()]
    # Among garbage, a file may be closed before the buffer above it is flushed.
    streams = [sys.stdout, *(value for value in values if isinstance(value, io.IOBase))]
    del modules, values
    status = flush(streams, status)
    gc.collect()
    return flush([sys.stdout, sys.__stdout__, sys.stderr], status)


def flush(streams: list[object], status: int) -> int:
    while streams:
        stream = streams.pop(0)
        try:
            stream.flush()  # type: ignore[attr-defined]
        except (ValueError, AttributeError):  # closed already, or no real file
            pass
        except OSError:
            status = status or 120 * (stream is sys.stdout)
    return status


def server(settings: str) -> Callable[[], bytes]:
    """A call that returns once in every run: the compiled server's if there is one."""
    if not (library := os.environ.pop("DUIPAI_LIBRARY", "")):
        import duipai_usage  # noqa: F401  (before the user's folders can hide it)
        from duipai_supervisor import Supervisor

        forking: Callable[[], bytes] = Supervisor(settings).serve
        return forking
    import ctypes

    serve, size = ctypes.PyDLL(library).duipai_serve, ctypes.c_long()
    serve.restype = ctypes.c_void_p
    return lambda: ctypes.string_at(serve(settings.encode(), ctypes.byref(size)), size.value)


def warm_up(names: list[str]) -> None:
    for name in names:
        try:
            __import__(name)
        except Exception:  # The script's own import will report it.
            continue
    compile("", "", "exec")
    gc.collect()
    gc.freeze()


def reseed(seed: str) -> None:
    """Give the warm generators of random numbers the fresh state that an import would."""
    if not seed and (random := sys.modules.get("random")):
        random.seed()
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(int(seed) % 2**32 if seed else None)


def main(path: str, entry: str, folders: str, *arguments: str) -> None:
    seed = os.environ.pop("DUIPAI_SEED", "")
    settings = os.environ.pop("DUIPAI_SERVE", "")
    preload = os.environ.pop("DUIPAI_PRELOAD", "").split()
    serve = server(settings) if settings else None
    if os.environ.pop("DUIPAI_GENERATOR", ""):
        import duipai_draws
    expose(folders.split(os.pathsep))
    code = None
    if not entry:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
    elif path.endswith(".pickle"):
        try:  # What it imports is slow and holds no state of a run.
            load(path, entry)
        except Exception as error:
            sys.exit(describe(error))
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)  # our own frames
    # The plain path skips the standard library, where only speed is at stake.
    warm_up([name for name in preload if serve or name.startswith("numpy")])
    if serve:
        seed, *words = map(os.fsdecode, serve().split(b"\0")[:-1])
        arguments = tuple(words)
    sys.argv = [path, *arguments]
    reseed(seed)
    tape = duipai_draws.prepare(int(seed)) if seed else None
    known_modules = len(sys.modules)
    status = run_program(code, path, entry, seed)
    if not serve and not tape:
        sys.exit(status)
    status = finish(status, known_modules)
    if tape:
        tape.write_trace()
    os._exit(status & 255)


if __name__ == "__main__":
    this = sys.modules["__main__"]  # kept alive when the script takes its name
    main(*sys.argv[1:])
