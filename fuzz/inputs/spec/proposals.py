"""The values that one input would like to have, before they are made to fit the rules."""

import math
from random import Random

from fuzz.inputs import styles
from fuzz.inputs.formula import Name
from fuzz.inputs.spec import letters
from fuzz.inputs.spec.draw_request import DrawRequest, MaxTestPattern, SizeMode
from fuzz.inputs.spec.fitting import Window, inside
from fuzz.inputs.spec.generation_plan import GenerationPlan
from fuzz.inputs.spec.values import Values, least, most

_FEW_CASES = 16
_CORNER_SHARE, _CONSTANT_SHARE = 0.1, 0.6
_AT_THE_ENDS = (styles.highest, styles.lowest, styles.ends, styles.near_top, styles.walk)


class Proposer:
    def __init__(
        self,
        plan: GenerationPlan,
        request: DrawRequest,
        pattern: MaxTestPattern | None,
        seed: int,
        rng: Random,
    ) -> None:
        self._plan, self._request, self._seed = plan, request, seed
        self.pattern, self.rng = pattern, rng
        self._in_a_corner = request.size_mode is SizeMode.ANY and rng.random() < _CORNER_SHARE
        """Every name is at one of its ends, which styles chosen apart would seldom give."""
        self.earlier: list[list[int]] = []
        self._texts: list[bytes] = []
        self._alphabets: dict[bytes, bytes] = {}

    def numbers(self, name: Name, values: Values, window: Window) -> list[int]:
        """A few cases each get a style of their own."""
        size, scope = values.sizes[name.axis], name.axis.enclosing
        if name in self._plan.sizes and self._request.size_mode is not SizeMode.ANY:
            return inside(self._full_sizes(name, *window.listed(size)), window, wrap=False)
        if not name.indices or not 1 < values.sizes[scope] <= _FEW_CASES:
            return self._styled(name, window, size)
        spans = ((a, b) for a, b in values.spans(name.axis, scope) if a < b)
        return [n for a, b in spans for n in self._styled(name, window.part(a, b), b - a)]

    def _styled(self, name: Name, window: Window, size: int) -> list[int]:
        rng, style = self.rng, self._style(name)
        low, high = least(window.low), most(window.high)
        if style is styles.uniform and name in self._plan.unique and high - low < 4 * size:
            numbers = styles.permutation(low, high + 1, rng)  # One by one, many would clash.
            numbers = (numbers * (size // len(numbers) + 1))[:size]
        else:
            constants = self._request.constants.numbers
            numbers = style(styles.NumberRequest(low, high, size, rng, self.earlier, constants))
        if size > 2:
            arrange = self.pattern.arrangement if self.pattern else styles.ARRANGEMENTS(rng)
            numbers = arrange(numbers, rng)
        return inside(numbers, window, wrap=style not in _AT_THE_ENDS)

    def _style(self, name: Name) -> styles.Style:
        pattern, rng, is_single = self.pattern, self.rng, not name.axis.parent
        if self._request.constants.numbers and rng.random() < _CONSTANT_SHARE:
            return styles.from_sources
        if name in self._plan.sizes:
            return styles.highest if self._in_a_corner else styles.SIZES(rng)
        if name.choices and not name.indices and not is_single:  # Kinds of query must mix.
            return styles.uniform if pattern or rng.random() < 0.7 else styles.NUMBERS(rng)
        if pattern:
            return pattern.single if is_single else pattern.numbers
        if self._in_a_corner or (
            self._request.size_mode is SizeMode.LARGEST and rng.random() < 0.5
        ):
            return styles.CORNERS(rng)
        return styles.NUMBERS(rng)

    def _full_sizes(self, name: Name, lows: list[int], highs: list[int]) -> list[int]:
        """Where sizes compete, themes take turns: few long cases, a balance, or many short ones."""
        plan = self._plan
        if self._request.size_mode is SizeMode.TOP:
            return highs
        if self.pattern and self.pattern.graph == "clique" and name in plan.vertices:
            return [math.isqrt(2 * high) + 1 for high in highs]
        if name in plan.rivals:
            room, turn = plan.rivals[name], (self._seed - (name in plan.cases)) % 3
            return [(room, math.isqrt(max(1, room) * high), high)[turn] for high in highs]
        is_lone = not self.pattern and len(highs) > 1 and self.rng.random() < 0.4
        return [*highs[:1], *lows[1:]] if is_lone else highs

    def text(self, alphabet: bytes, lengths: list[int]) -> bytes:
        """All of a name's strings, joined. A grid is one picture, but words each get a style."""
        rng, pattern = self.rng, self.pattern
        if alphabet not in self._alphabets:
            self._alphabets[alphabet] = alphabet if pattern else letters.some_letters(alphabet, rng)
        words = [
            word for word in self._request.constants.words if not word.translate(None, alphabet)
        ]
        apart = len(lengths) <= _FEW_CASES and (len(set(lengths)) > 1 or rng.random() < 0.3)
        known = len(self._texts)
        for size in filter(None, lengths if apart else [sum(lengths)]):
            ask = letters.TextRequest(self._alphabets[alphabet], size, rng, self._texts)
            if words and rng.random() < _CONSTANT_SHARE:
                self._texts.append(letters.with_words(ask, words))
            else:
                self._texts.append((pattern.letters if pattern else letters.LETTERS(rng))(ask))
        return b"".join(self._texts[known:])
