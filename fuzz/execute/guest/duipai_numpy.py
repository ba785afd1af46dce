"""Pass numpy's random draws through the tape. With an empty tape, they stay just as they are."""

from __future__ import annotations

import numpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Draw = Callable[[int, int], int]

_FLOAT_STEPS = 2**53  # A double has 53 bits of precision, so no draw is rounded.
_PLACES_BEFORE_THE_UNUSUAL = {"choice": 4, "permutation": 1, "shuffle": 1, "random": 2}
"""How many arguments each method takes before `axis` or `out`, which are left to numpy."""


def _integers(draw: Draw, made: Any, low: Any, high: Any, endpoint: bool = False) -> Any:
    """Bounds are added up as Python's integers, since numpy's would overflow."""
    cells = numpy.broadcast(made, numpy.asarray(low, object), numpy.asarray(high, object))
    values = [
        int(a) + draw(int(value) - int(a), int(b) + endpoint - int(a)) for value, a, b in cells
    ]
    if not isinstance(made, numpy.ndarray):
        return type(made)(values[0])
    return numpy.array(values, made.dtype).reshape(made.shape)


def _fractions(draw: Draw, made: Any) -> Any:
    steps = [draw(int(value * _FLOAT_STEPS), _FLOAT_STEPS) for value in numpy.ravel(made)]
    values = numpy.array(steps).reshape(numpy.shape(made)) / _FLOAT_STEPS
    return values.astype(made.dtype) if isinstance(made, numpy.ndarray) else float(values)


def _without_repeats(draw: Draw, wanted: Any, count: int) -> Any:
    """Restates the picks as one swap each, where draws of 0 leave everything in order."""
    at: dict[int, int] = {}
    place: dict[int, int] = {}
    picks = []
    for turn, item in enumerate(numpy.ravel(wanted).tolist()):
        other = turn + min(
            draw(max(0, place.get(item, item) - turn), count - turn), count - turn - 1
        )
        picks.append(at.get(other, other))
        at[other] = at.get(turn, turn)
        place[at[other]] = other
    return numpy.array(picks, int).reshape(numpy.shape(wanted))


def _hooks(draw: Draw, real: Any) -> dict[str, Callable[..., Any]]:
    """For a subclass of RandomState or of Generator."""
    real_integers = getattr(real, "integers", None) or real.randint
    inner: list[None] = []

    def unhooked(method: Any, *arguments: Any, **options: Any) -> Any:
        """numpy's methods call each other."""
        inner.append(None)
        try:
            return method(*arguments, **options)
        finally:
            inner.pop()

    def integers(self: Any, low: Any, high: Any = None, *more: Any, **options: Any) -> Any:
        made = real_integers(self, low, high, *more, **options)
        low, high = (0, low) if high is None else (low, high)
        endpoint = more[2] if len(more) > 2 else options.get("endpoint")  # after size and dtype
        return _integers(draw, made, low, high, bool(endpoint)) if numpy.size(made) else made

    def random(self: Any, size: Any = None, *more: Any, **options: Any) -> Any:
        return _fractions(draw, unhooked(real.random, self, size, *more, **options))

    def uniform(self: Any, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        shape = numpy.broadcast(low, high).shape or None
        start, stop = numpy.asarray(low, float), numpy.asarray(high, float)
        made = start + (stop - start) * random(self, shape if size is None else size)
        return made if isinstance(made, numpy.ndarray) else float(made)

    def choice(self: Any, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        count = int(a) if numpy.ndim(a) == 0 else len(a)
        picks = unhooked(real.choice, self, count, size, replace, p)
        likely = numpy.arange(0) if p is None else numpy.flatnonzero(p)
        if p is not None:  # An item with probability 0 must never be picked.
            picks, count = numpy.searchsorted(likely, picks), len(likely)
        picks = (
            _integers(draw, picks, 0, count) if replace else _without_repeats(draw, picks, count)
        )
        picks = picks if p is None else likely[picks]
        picks = int(picks) if size is None else picks
        return picks if numpy.ndim(a) == 0 else numpy.asarray(a)[picks]

    def order(self: Any, count: int) -> Any:
        return _without_repeats(draw, unhooked(real.permutation, self, count), count)

    def permutation(self: Any, x: Any) -> Any:
        return order(self, x) if numpy.ndim(x) == 0 else numpy.asarray(x)[order(self, len(x))]

    def shuffle(self: Any, x: Any) -> None:
        picks = order(self, len(x))
        if isinstance(x, numpy.ndarray):
            x[:] = x[picks]
        else:  # A deque, for one, takes no slice.
            for place, item in enumerate([x[pick] for pick in picks]):
                x[place] = item

    def guarded(name: str, hook: Callable[..., Any]) -> Callable[..., Any]:
        def method(self: Any, *arguments: Any, **options: Any) -> Any:
            is_unusual = (
                inner
                or options.keys() & {"axis", "shuffle", "out"}
                or len(arguments) > _PLACES_BEFORE_THE_UNUSUAL.get(name, len(arguments))
            )
            return (getattr(real, name) if is_unusual else hook)(self, *arguments, **options)

        return method

    hooks: dict[str, Callable[..., Any]] = {
        **dict.fromkeys(("integers", "randint"), integers),
        **dict.fromkeys(("random", "random_sample"), random),
        **{hook.__name__: hook for hook in (uniform, choice, permutation, shuffle)},
    }
    return {name: guarded(name, hook) for name, hook in hooks.items() if hasattr(real, name)}


def install(draw: Draw) -> None:
    module: Any = numpy.random
    state, generator = (
        type(real.__name__, (real,), _hooks(draw, real))
        for real in (module.RandomState, module.Generator)
    )
    shared, default_rng = state(module.mtrand._rand._bit_generator), module.default_rng
    for name in module.mtrand.__all__:
        if hasattr(shared, name):
            setattr(module, name, getattr(shared, name))
    module.RandomState, module.Generator = state, generator
    module.default_rng = lambda seed=None: generator(default_rng(seed).bit_generator)
