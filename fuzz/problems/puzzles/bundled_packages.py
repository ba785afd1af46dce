"""Import our `solvers` and `generators` in a process whose user has their own of those names.

The API and the pytest plugin run in the user's process, where these common names may be taken. The
user's modules are swapped out of `sys.modules` while ours are imported, and then swapped back.
"""

import contextlib
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from fuzz.model.files import HOME

_NAMES = ("solvers", "generators")
_our_modules: dict[str, ModuleType] = {}
"""Our modules, while the user's hold their names."""


def _is_ours(name: str) -> bool:
    if name in sys.modules:
        origin = getattr(sys.modules[name], "__file__", None)
    else:
        origin = spec.origin if (spec := importlib.util.find_spec(name)) else None
    return origin is not None and Path(origin).resolve().parent == (HOME / name).resolve()


def _pop_modules() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] in _NAMES]
    return {name: sys.modules.pop(name) for name in names}


@contextlib.contextmanager
def bundled_packages() -> Iterator[None]:
    """In this block the two names mean our packages. After it they mean what they did before."""
    if not _our_modules and all(map(_is_ours, _NAMES)):
        yield
        return
    theirs = _pop_modules()
    sys.modules.update(_our_modules)
    sys.path.insert(0, str(HOME))
    try:
        yield
    finally:
        sys.path.remove(str(HOME))
        _our_modules.update(_pop_modules())
        sys.modules.update(theirs)
