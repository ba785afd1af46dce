"""For Python generators: entropy that follows the seed, and the tape of random draws.

fuzz/inputs/tape.py describes the tape. draws.c and clocks.c do the same for C and C++.
"""

from __future__ import annotations

import os
import random
import sys
import zlib
from _random import Random as Core
from array import array

import duipai_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

# How many callers make a site. More would see through deeper helpers, but slow every draw.
CALLERS = 8
# An edited tape can make a generator loop for ever. So it is stopped after four times as many
# draws as the tape has, and this many more.
SPARE_DRAWS = 20_000
# The limit on draws with an empty tape. Their trace takes 96 MB.
MOST_DRAWS = 4_000_000
# The exit status at either limit.
TOO_MANY_DRAWS = 99
# On a tape, this bound lets a value stand although it is outside the generator's range.
WIDE = 2**64 - 1
OWN_FILES = os.path.join(os.path.dirname(__file__), "duipai_")
Random: Any = random.Random
module: Any = random


def seed_everything(seed: int) -> None:
    """Make all that a generator might seed itself from depend on our seed alone."""
    entropy: list[Core] = []
    real_seed = Random.seed

    def urandom(size: int) -> bytes:
        if not entropy:
            entropy.append(Core(seed << 32 | 0x9E3779B9))
        return entropy[0].getrandbits(8 * size).to_bytes(size)

    def reseed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, urandom(16) if a is None else a, version)

    random.seed(seed)
    Random.seed = reseed
    module.seed, module._urandom = module._inst.seed, urandom
    vars(os).update(urandom=urandom, getpid=lambda: 2 + seed * 7919 % 4_000_000)
    vars(os).update(getrandom=lambda size, flags=0: urandom(size))
    duipai_clock.start(seed)


class TapePlayer:
    """Replays the draws given on standard input, and traces those that the generator makes."""

    def __init__(self, data: bytes) -> None:
        entries = array("Q", data)
        self.mark = entries[0]
        self.most = 4 * len(entries) + 3 * SPARE_DRAWS if len(entries) > 3 else 3 * MOST_DRAWS
        self.trace = array("Q")
        self.sites: dict[tuple[int, ...], int] = {}
        self.waiting: dict[int, list[int]] = {}
        self.entries = entries
        for place in range(len(entries) - 3, 0, -3):
            self.waiting.setdefault(entries[place], []).append(place)

    def draw(self, value: int, bound: int) -> int:
        if bound >> 63:  # The tape holds the top bits of a huge draw.
            shift = bound.bit_length() - 63
            top = self.draw(value >> shift, (bound - 1 >> shift) + 1)
            return value if top == value >> shift else top << shift
        site = self._site(sys._getframe(2))
        if places := self.waiting.get(site):
            place = places.pop()
            value = self.entries[place + 2]
            if value >= bound and self.entries[place + 1] == WIDE:
                bound = WIDE
            elif value >= bound:
                value = bound - 1 if self.entries[place + 1] else value % bound
        if len(self.trace) >= self.most:
            os._exit(TOO_MANY_DRAWS)
        self.trace.extend((site, bound, value))
        return value - 2**64 if value >> 63 else value

    def _site(self, frame: FrameType | None) -> int:
        """A draw's site is its chain of callers, which tells the uses of a helper apart."""
        # Corpora store sites, so they must not depend on the lines of our own hooks.
        while frame and frame.f_code.co_filename.startswith(OWN_FILES):
            frame = frame.f_back
        chain: tuple[int, ...] = ()
        while frame and len(chain) < 2 * CALLERS and frame.f_code.co_name != "run_program":
            chain += (frame.f_code.co_firstlineno, frame.f_lasti)
            frame = frame.f_back
        if (site := self.sites.get(chain)) is None:
            site = self.sites[chain] = zlib.crc32(repr(chain).encode()) + 1
        return site

    def install(self) -> None:
        draw = self.draw

        def below(source: Core, bound: int) -> int:
            bits = bound.bit_length()
            while (value := Core.getrandbits(source, bits)) >= bound > 0:
                pass
            return value

        def shuffle(source: Core, x: list[Any]) -> None:
            # The standard shuffle, counted from the other end so that draws of 0 move nothing.
            own: Any = getattr(type(source), "_randbelow", None)  # SystemRandom has its own.
            pick = below if own is Random._randbelow else own
            for i in reversed(range(1, len(x))):
                j = i - draw(i - pick(source, i + 1), i + 1)
                x[i], x[j] = x[j], x[i]

        hooks: dict[str, Callable[..., Any]] = {
            "_randbelow": lambda source, bound: draw(below(source, bound), bound),
            "random": lambda source: draw(int(Core.random(source) * 2**53), 2**53) / 2**53,
            "getrandbits": lambda source, k: draw(Core.getrandbits(source, k), 1 << int(k)),
            "shuffle": shuffle,
        }
        hooks["_randbelow_with_getrandbits"] = hooks["_randbelow"]
        for name, hook in hooks.items():
            setattr(Random, name, hook)
            setattr(module, name, getattr(module._inst, name))
        if numpy_hooks := sys.modules.get("duipai_numpy"):
            numpy_hooks.install(draw)

    def write_trace(self) -> None:
        self.trace.extend((len(self.trace) // 3, self.mark))
        data = memoryview(self.trace).cast("B")
        while data:
            data = data[os.write(2, data) :]


def prepare(seed: int) -> TapePlayer | None:
    """Seed the generator, and hook its draws if standard input holds a tape."""
    seed_everything(seed)
    data = b"".join(iter(lambda: os.read(0, 1 << 16), b""))
    if not data:
        return None
    tape = TapePlayer(data)
    tape.install()
    return tape
