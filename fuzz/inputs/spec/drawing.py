"""Draw an input by a spec, one whole column after another.

A style proposes a column, a tape's draws take its place where there are any, and it is then made to
fit the rules. The trace holds the values as they end up, each as its distance from its lower bound.
"""

from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from fuzz.inputs.formula import Name, Type
from fuzz.inputs.spec import fitting, parent_arrays, string_fitting
from fuzz.inputs.spec.bound_propagation import Step
from fuzz.inputs.spec.checking import breaches
from fuzz.inputs.spec.conflicts import lines_about, with_lines
from fuzz.inputs.spec.crowding import Crowding
from fuzz.inputs.spec.divisibility import fit_divisions, fit_primes
from fuzz.inputs.spec.draw_request import (
    DrawRequest,
    SizeMode,
    caps_of_seed,
)
from fuzz.inputs.spec.edges import EdgeDrawer
from fuzz.inputs.spec.extent_summary import extent_of
from fuzz.inputs.spec.fitting import Lattice, Window
from fuzz.inputs.spec.generation_plan import GenerationPlan
from fuzz.inputs.spec.model import MOST_LETTERS, MOST_NUMBERS, DeadEnd, Graph
from fuzz.inputs.spec.proposals import Proposer
from fuzz.inputs.spec.reading import written
from fuzz.inputs.spec.repair import fill_repeats, repair_numbers, repair_text
from fuzz.inputs.spec.retries import Retries, TooLarge
from fuzz.inputs.spec.value_counts import fit_value_counts
from fuzz.inputs.spec.values import Values, applied, least, most
from fuzz.inputs.tape import WIDE, Tape

# Attempts at one input. A small one is quick, so rules that are kept only by luck get many.
_TRIES = 200
# Attempts with a tape. The tape fixes most values, so more would fail in the same way.
_TAPED_TRIES = 2
# Failed attempts may draw this many times the cells of the largest input, which bounds their time.
_MOST_WORK = 3
# The repair of a number takes about this many times as long as drawing it.
_REPAIR_COST = 8
# Cells that take as long to draw as it takes to start an attempt.
_CELLS_PER_START = 30
# The same for a search among a number's other values, which a failed repair makes.
_CELLS_PER_SEARCH = 400
# On a tape, this stands for a value that lies too far above its lower bound to be recorded.
_UNTAPED = WIDE - 1


class Drawing(NamedTuple):
    """A drawn input, with what is known about it."""

    input: bytes
    extent: tuple[int, ...]
    """For each dimension, its value that lies furthest from zero, without the sign."""
    trace: Tape | None
    values: Values


def draw(
    plan: GenerationPlan,
    seed: int,
    request: DrawRequest,
    tape: Tape | None = None,
    most_cells: int = MOST_NUMBERS,
) -> Drawing:
    """Draw an input, and try again after a dead end. Raises DeadEnd if every attempt fails.

    With a tape, even an empty one, the draws are traced. A lower `most_cells` gives up sooner.
    """
    rng, work = Random(seed), 0
    spans = tuple(each.span for each in plan.dimensions)
    caps = request.caps or (
        caps_of_seed(plan.dimensions, seed) if request.size_mode is SizeMode.ANY else spans
    )
    tries = _TAPED_TRIES if tape else _TRIES
    retries = Retries(plan, request.size_mode, caps, seed, rng)
    for retry in range(tries):
        proposer = Proposer(plan, request, retries.pattern, seed, rng)
        attempt = _DrawAttempt(plan, retries, proposer, tape, most_cells)
        try:
            return attempt.drawing()
        except DeadEnd as error:
            has_repairs = any(step.repairs for step in plan.steps)
            work += attempt.cells + (_CELLS_PER_SEARCH if has_repairs else _CELLS_PER_START)
            retries.note(error, attempt.work)
            if retry == tries - 1 or work > _MOST_WORK * most_cells or retries.is_hopeless:
                lines = lines_about(plan.spec, error.name) if error.name else []
                error.args = (with_lines(str(error), lines),)
                error.line = error.line or max(lines, default=0)
                raise
    raise AssertionError


class _DrawAttempt:
    """One try at drawing every column. `cells` counts the numbers drawn."""

    def __init__(
        self,
        plan: GenerationPlan,
        retries: Retries,
        proposer: Proposer,
        tape: Tape | None,
        most_cells: int,
    ) -> None:
        self._plan, self._proposer, self._tape = plan, proposer, tape
        names = (dimension.name for dimension in plan.dimensions)
        self._caps = dict(zip(names, retries.caps, strict=True))
        self._values = proposer.values
        self._edges = EdgeDrawer(self._values)
        self._most_cells, self._is_large = most_cells, retries.is_large
        self._crowding = Crowding(plan, self._values, self._allowed, proposer.rng)
        self.cells = 0
        self._repaired_cells = 0

    @property
    def work(self) -> int:
        """In cells. Only a large input counts its repairs, as plain seeds must stay as they are."""
        return self.cells + (_REPAIR_COST * self._repaired_cells if self._is_large else 0)

    def drawing(self) -> Drawing:
        plan, values = self._plan, self._values
        for site, step in enumerate(plan.steps, 1):
            try:
                self._open(step.name)
                self._fill(step, self._proposer, self._taped(site))
                self._replace_repeats(step)
            except DeadEnd as error:
                error.name = step.name
                raise
        unchecked = [
            rule
            for rule in plan.spec.rules
            if not (isinstance(rule, Graph) and self._edges.are_as_made(rule))
        ]
        for breach in breaches(unchecked, values):
            failure = DeadEnd("no input was found that keeps this line", breach.rule.origin.line)
            failure.name = next(iter(breach.rule.names), None)
            raise failure
        extent = extent_of(plan.dimensions, values)
        trace = None if self._tape is None else self._trace()
        return Drawing(written(plan.spec, values), extent, trace, values)

    def _open(self, name: Name) -> None:
        """Count the turns of the name's axes. Raises TooLarge before their values are drawn."""
        values = self._values
        for axis in () if name.axis in values.sizes else name.axis.path:
            values.open(axis)
            if values.sizes[axis] * self._plan.widths.get(axis, 1) + self.cells > self._most_cells:
                raise TooLarge
        self.cells += values.sizes[name.axis]

    def _replace_repeats(self, step: Step) -> None:
        rules, unique = self._plan.distinct.get(step.name, []), self._plan.unique.get(step.name)
        if self._is_large and unique and step.repairs and step.gap is None:
            rules = [*rules, unique]  # A repair may move two numbers to the same value.
        for rule in rules:
            if self._is_large:
                self._crowding.replace_repeats(rule)
            fill_repeats(self._values, rule, step.name, self._redraw, self._is_large)

    def _taped(self, site: int) -> list[tuple[int, int]]:
        """The site's values, each with its bound."""
        tape = self._tape
        return [(tape.values[p], tape.bounds[p]) for p in tape.places.get(site, ())] if tape else []

    def _fill(self, step: Step, proposer: Proposer, taped: list[tuple[int, int]]) -> None:
        if not self._values.sizes[step.name.axis]:
            self._values.columns[step.name] = []
        elif step.name.length:
            self._fill_text(step, self._values.columns[step.name.length], proposer, taped)
        else:
            self._fill_numbers(step, proposer, taped)

    def _redraw(self, names: list[Name]) -> bool:
        """Draw these names again, uniformly and with wider caps.

        Returns False once the attempt has taken too much work.
        """
        uniform = self._proposer.uniform()
        for name in names:
            del self._values.columns[name]
        for step in (step for step in self._plan.steps if step.name in names):
            if step.name in self._caps:
                self._caps[step.name] = 2 * self._caps[step.name] + 1
                if self._is_large and step.name not in self._plan.sizes:
                    self._caps[step.name] += self._values.sizes[step.name.axis]
            self._fill(step, uniform, [])
        self.cells += self._values.sizes[names[0].axis]
        return self.cells < self._most_cells

    def _allowed(self, step: Step) -> Window:
        whole = self._plan.spec.ranges[step.name]
        return Lattice.of(step).window(fitting.window_of(step, self._values, whole))

    def _windows(self, step: Step) -> tuple[Window, Window]:
        """What the rules allow, and the part of that within the name's cap.

        Both are in the numbers of its lattice.
        """
        name, values, allowed = step.name, self._values, self._allowed(step)
        if most(allowed.low) > least(allowed.high) and most(applied(int.__sub__, *allowed)) > 0:
            lines = (bound.origin.line for bound in step.highs + step.lows if not bound.is_fixed)
            raise DeadEnd(f"no value is left for {name.text}", next(filter(None, lines), 0))
        if name not in self._caps:
            return allowed, allowed
        # Values that must differ need a wider window than the cap alone may give.
        is_distinct = name in self._plan.unique or bool(step.distinct_parts)
        spacing = max(step.gap or 0, int(is_distinct), *(part.gap for part in step.sorted_parts))
        needed = spacing * max(values.counts.get(name.axis, [1])) if spacing else 0
        return allowed, allowed.near_zero(self._caps[name] + needed)

    def _fill_numbers(self, step: Step, proposer: Proposer, taped: list[tuple[int, int]]) -> None:
        name, values, edges = step.name, self._values, self._plan.edge_lists.get(step.name)
        allowed, window = self._windows(step)
        if window.low == window.high or name in self._plan.shares:
            # A share starts at its far end. Fitting then moves it just enough for the sum.
            has_least_sum = any(bound.slope.terms[0][1] > 0 for _, bound in step.totals)
            lows, highs = window.listed(values.sizes[name.axis])
            numbers = lows if has_least_sum else highs
        elif shaped := proposer.of_a_part(name, window):
            numbers = fitting.inside(shaped, window, wrap=False)
        elif edges and (ends := self._edges.proposed(edges, name, proposer)):
            numbers = fitting.inside(ends, window, wrap=False)
        elif name in self._plan.parent_arrays:
            shape = proposer.pattern.graph if proposer.pattern else None
            parents = parent_arrays.proposed(values, name, shape, proposer.rng)
            numbers = fitting.inside(parents, window, wrap=False)
        else:
            numbers = proposer.numbers(name, window)
        for place, (value, bound) in enumerate(taped[: len(numbers)]):
            low, high = window.at(place)
            if value != _UNTAPED:
                numbers[place] = min(high, low + value) if bound else low + value % (high - low + 1)
        if self._is_large:
            self._crowding.check_room(name)
            self._crowding.spread_within_sum(numbers, step, allowed)
        fitting.fit(numbers, step, values, allowed, self._plan.unique.get(name))
        values.columns[name] = Lattice.of(step).values(numbers)
        if counts := self._plan.value_counts.get(name):
            whole = fitting.window_of(step, values, self._plan.spec.ranges[name])
            fit_value_counts(values, name, counts, whole, proposer.rng)
        if edges:
            self._edges.repair(edges, proposer)
        if name in self._plan.parent_arrays:
            parent_arrays.break_cycles(values, name)
        if step.repairs:
            self._repaired_cells += len(numbers)
            fit_divisions(step, values, allowed, self._proposer.is_for_a_plain_seed)
            if self._is_large:
                fit_primes(step, values, allowed)
            repair_numbers(step, values, allowed)
        if name.type is not Type.WORD:
            proposer.earlier.append(values.columns[name])

    def _fill_text(
        self, step: Step, lengths: list[int], proposer: Proposer, taped: list[tuple[int, int]]
    ) -> None:
        if sum(lengths) * MOST_NUMBERS > MOST_LETTERS * self._most_cells:
            raise TooLarge
        self.cells += sum(lengths) * MOST_NUMBERS // MOST_LETTERS
        alphabet, last = step.name.alphabet, len(step.name.alphabet) - 1
        given = (min(value, last) if bound else value % (last + 1) for value, bound in taped)
        counts = self._plan.letter_counts.get(step.name, [])
        proposed = proposer.text(step.name, string_fitting.free_letters(step.name, counts), lengths)
        text = bytes(alphabet[at] for at in given) + proposed[len(taped) :]
        texts = [text[start:stop] for start, stop in pairwise([0, *accumulate(lengths)])]
        if step.name in self._plan.balanced:
            texts = list(map(string_fitting.balanced, texts))
        self._values.columns[step.name] = texts
        string_fitting.fit_counts(self._values, step.name, counts, proposer.rng)
        for form in self._plan.string_forms.get(step.name, []):
            self._values.columns[step.name] = string_fitting.in_form(self._values, form)
        if step.repairs:
            repair_text(step, self._values, proposer.rng, self._proposer.is_for_a_plain_seed)

    def _trace(self) -> Tape:
        """The tape that replays this input. Each name is one site."""
        trace = Tape()
        for site, step in enumerate(self._plan.steps, 1):
            name, column = step.name, self._values.columns[step.name]
            if name.length:
                places = bytes.maketrans(name.alphabet, bytes(range(len(name.alphabet))))
                trace.extend(site, len(name.alphabet), list(b"".join(column).translate(places)))
            elif column:
                lows, highs = self._windows(step)[1].listed(len(column))
                numbers = zip(Lattice.of(step).numbers(column), lows, strict=True)
                trace.sites.extend([site] * len(column))
                trace.bounds.extend(
                    min(_UNTAPED, b - a + 1) for a, b in zip(lows, highs, strict=True)
                )
                trace.values.extend(max(0, min(_UNTAPED, n - low)) for n, low in numbers)
        return trace
