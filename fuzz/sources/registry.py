"""Find the sources of a hunt: each module of this package that has `make_sources` offers some.

Every hunt imports all those modules, so one whose imports are slow does them in `make_sources`.
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from fuzz.sources.source import InputSource, SourceContext

SourceMaker = Callable[[SourceContext], Iterable[InputSource]]


@cache
def _makers() -> list[SourceMaker]:
    names = (found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = (importlib.import_module(f"{__package__}.{name}") for name in names)
    return [module.make_sources for module in modules if hasattr(module, "make_sources")]


def all_sources(context: SourceContext) -> list[InputSource]:
    return [source for make in _makers() for source in make(context)]
