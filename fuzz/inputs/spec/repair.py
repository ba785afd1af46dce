"""Change a column where it breaks a rule that no bound can settle, such as `X + Y is odd`.

This is a search that may fail. The input is then drawn anew.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random

from fuzz.inputs.formula import Element, Formula, Name
from fuzz.inputs.spec.bound_propagation import Step
from fuzz.inputs.spec.fitting import Lattice, Window
from fuzz.inputs.spec.model import Condition, DeadEnd, Distinct, Sign
from fuzz.inputs.spec.retries import TooManyRows
from fuzz.inputs.spec.values import Frame, Values, broken, covered

# Rounds of the search among nearby values, which goes about half this far each way.
_MOST_ROUNDS = 600
# Checks of a value that one column's repair may make: this many for each value, so that a large
# column fails in linear time, ...
_WORK_PER_VALUE = 12
# ... and this many besides, so that a short column gets a thorough search.
_LEAST_WORK = 3000
# Times that a table is drawn again to replace its repeated rows. Each costs a whole table.
_MOST_REDRAWS = 40
# If two such drawings leave over this share of a large table's repeats, there is no room for them.
_STALLED_SHARE = 0.6
# Strings that the repair of their letters may check, besides `_WORK_PER_VALUE` for each.
_LEAST_TEXT_WORK = 100_000

Violations = dict[int, Condition]
"""Places in a column, each with a rule that it breaks."""


class _ViolationFinder:
    """Finds where a column breaks its rules. Raises DeadEnd once that has taken too much work."""

    def __init__(self, step: Step, values: Values) -> None:
        self._name, self._values = step.name, values
        self._rules = step.repairs
        self._is_local = all(
            rule.axis is step.name.axis and not _elements(rule, step.name) for rule in step.repairs
        )
        self._work = _LEAST_WORK + _WORK_PER_VALUE * len(values.columns[step.name])

    def __call__(self, changed: Sequence[int] | None = None) -> Violations:
        """Check the changed places, or all of them if a rule ties values to each other."""
        turns, found = changed if self._is_local else None, Violations()
        for rule in self._rules:
            if bad := broken(self._values, rule, turns):
                found |= dict.fromkeys(self._places(rule, bad), rule)
        self._work -= len(self._values.columns[self._name] if turns is None else turns)
        if found and self._work < 0:
            raise _dead_end(found)
        return found

    def _places(self, rule: Condition, turns: Sequence[int]) -> Sequence[int]:
        name, elements = self._name, _elements(rule, self._name)
        if elements and not any(name in each.formula.atoms() for each in rule.comparisons):
            return Frame(self._values, rule.axis, turns).places(elements[-1])
        if name.axis not in rule.axis.path:
            raise _dead_end({0: rule})
        owners = self._values.owners(rule.axis, name.axis)
        return [owners[turn] for turn in turns]


def _elements(rule: Condition, name: Name) -> list[Element]:
    atoms = (atom for each in rule.comparisons for atom in each.formula.atoms())
    return [atom for atom in atoms if isinstance(atom, Element) and atom.name is name]


def _dead_end(violations: Violations) -> DeadEnd:
    origin = next(iter(violations.values())).origin
    return DeadEnd("no value was found that keeps this line", origin.line)


def repair_numbers(step: Step, values: Values, window: Window) -> None:
    """Change the name's column until it keeps `step.repairs`. Raises DeadEnd.

    It first goes through linked values in order, then bisects toward a safe value, and last tries
    the values nearby. The window is in the numbers of the name's lattice.
    """
    find = _ViolationFinder(step, values)
    if not (violations := find()):
        return
    column, lattice = values.columns[step.name], Lattice.of(step)
    if any(_elements(rule, step.name) for rule in violations.values()):
        _repair_in_order(step, values)
        violations = find()
    start = lattice.numbers(column[:])

    def broken_with(numbers: dict[int, int]) -> Violations:
        for place, value in zip(numbers, lattice.values(list(numbers.values())), strict=True):
            column[place] = value
        return find(list(numbers))

    if all(rule.claim.sign is Sign.AT_LEAST_0 for rule in violations.values()):
        good = _safe_values(violations, window, broken_with)
        bad = {place: start[place] for place in good}
        # Bisecting keeps each value as near as it can be, which is on the rule's very edge.
        while middle := {p: (good[p] + bad[p]) // 2 for p in good if abs(good[p] - bad[p]) > 1}:
            still = broken_with(middle)
            for place, number in middle.items():
                (bad if place in still else good)[place] = number
        broken_with(good)
        violations = find()
    for attempt in range(2, _MOST_ROUNDS):
        if not violations:
            return
        distance = attempt // 2
        offset = distance if attempt % 2 else -distance  # -1, 1, -2, 2 and so on
        moved: dict[int, int] = {}
        for place in sorted(violations):
            # Neighbours that must differ would move in step for ever.
            if place - 1 not in moved or not _elements(violations[place], step.name):
                low, high = window.at(place)
                wanted = start[place] + offset
                if not low <= wanted <= high:
                    wanted = max(low, min(high, start[place] - offset))
                moved[place] = wanted
        violations = broken_with(moved)
    raise _dead_end(violations)


def _repair_in_order(step: Step, values: Values) -> None:
    """A rule such as A_{i+1} <= A_i + D bounds each value by an earlier one, so go in order."""
    name, links = step.name, []
    for rule in step.repairs:
        elements, (formula, sign) = _elements(rule, name), rule.claim
        own = formula.solved(name) if rule.axis is name.axis and len(elements) == 1 else None
        other = own and own[1].solved(elements[0])
        if not own or not other or sign is not Sign.AT_LEAST_0:
            continue
        frame = Frame(values, name.axis)
        columns = (frame.listed(frame(each)) for each in (own[0], *other))
        rows = list(zip(frame.turns, frame.places(elements[0]), *columns, strict=True))
        for turn in (
            set(frame.turns).intersection(*map(frame.failing, rule.exceptions)) - frame.missing
        ):
            _, place, a, b, rest = rows[turn]
            links.append((turn, a, place, b, rest) if turn > place else (place, b, turn, a, rest))
    column = values.columns[name]
    for later, slope, earlier, factor, rest in sorted(links):
        rest += factor * column[earlier]
        if slope and slope * column[later] + rest < 0:
            column[later] = -(rest // slope) if slope > 0 else rest // -slope


def _safe_values(
    violations: Violations, window: Window, broken_with: Callable[[dict[int, int]], Violations]
) -> dict[int, int]:
    """For each violating place that has one, a value that breaks nothing: zero, or an end."""
    good: dict[int, int] = {}
    for end in range(3):
        tried = {
            place: _safe_candidates(*window.at(place))[end]
            for place in violations
            if place not in good
        }
        still = broken_with(tried) if tried else {}
        good |= {place: number for place, number in tried.items() if place not in still}
    return good


def _safe_candidates(low: int, high: int) -> tuple[int, int, int]:
    return max(low, min(high, 0)), low, high


def repair_text(step: Step, values: Values, rng: Random, is_plain_seed: bool) -> None:
    """Change letters until the strings keep `step.repairs`. Raises DeadEnd.

    A rule on one letter changes that letter. Any other rule changes one at random.
    Where a rule names the letter, only a plain seed searches for it, as users keep those.
    """
    name, column = step.name, values.columns[step.name]
    first = 1 if name.first_letter is None else name.first_letter
    violations: Violations = {}
    rounds = 4 * len(name.alphabet) + 8  # Enough to try each letter several times.
    rounds = min(rounds, _WORK_PER_VALUE + _LEAST_TEXT_WORK // len(column))
    for turn in range(rounds):
        violations = {}
        texts: dict[int, bytearray] = {}
        for rule in step.repairs:
            if not (bad := broken(values, rule)):
                continue
            frame, elements = Frame(values, rule.axis, bad), _elements(rule, name)
            lettered = [each for each in elements if len(each.at) > len(name.indices)]
            element = rng.choice(
                lettered or elements or [Element(name, tuple(map(Formula.of, name.indices)))]
            )
            indices = frame.listed(frame(element.at[-1])) if lettered else [None] * len(bad)
            wanted = None if is_plain_seed or not lettered else _wanted_letter(rule, element)
            for place, index in zip(frame.places(element), indices, strict=True):
                violations[place] = rule
                if text := texts.setdefault(place, bytearray(column[place])):
                    at = rng.randrange(len(text)) if index is None else index - first
                    is_single = len(bad) == 1  # Then the letters are tried in turn.
                    text[at] = wanted or (
                        name.alphabet[turn % len(name.alphabet)]
                        if is_single
                        else rng.choice(name.alphabet)
                    )
        if not violations:
            return
        for place, text in texts.items():
            column[place] = bytes(text)
    raise _dead_end(violations)


def _wanted_letter(rule: Condition, element: Element) -> int | None:
    """The code of `#`, if the rule claims that this element is '#'."""
    atom, offset = rule.claim.formula.shifted_atom() or (None, 0)
    is_equation = rule.claim.sign is Sign.ZERO and atom == element
    return -offset if is_equation and -offset in list(element.name.alphabet) else None


def fill_repeats(
    values: Values, rule: Distinct, last: Name, redraw: Callable[[list[Name]], bool], is_large: bool
) -> None:
    """Replace each repeated row by an unused one from a new drawing of the table's names.

    For a large input, it raises TooManyRows as soon as new drawings stop helping.
    """
    table = next(table for table in rule.tables if last in table)
    starts = values.starts(last.axis, rule.scope)

    def rows(names: tuple[Name, ...], turn: int) -> Iterator[tuple[object, ...]]:
        at = values.starts(names[0].axis, rule.scope)
        return zip(*(values.columns[name][at[turn] : at[turn + 1]] for name in names), strict=True)

    drawn = [
        each for each in rule.tables if each is not table and values.columns.keys() >= set(each)
    ]
    seen, repeats = [], defaultdict(list)
    part = covered(values, last.axis, rule.exceptions) if rule.exceptions else None
    for turn in range(values.sizes[rule.scope]):
        seen.append({row for other in drawn for row in rows(other, turn)})
        for place, row in enumerate(rows(table, turn), starts[turn]):
            if part is not None and place not in part:
                continue
            if row in seen[turn]:
                repeats[turn].append(place)
            seen[turn].add(row)
    kept = {name: values.columns[name] for each in table for name in (each, each.length) if name}
    left: list[int] = []
    for _ in range(_MOST_REDRAWS):
        left.append(sum(map(len, repeats.values())))
        if is_large and len(left) > 2 and left[-1] > _STALLED_SHARE * left[-3]:
            values.columns |= kept
            longest = max(stop - start for start, stop in pairwise(starts))
            found = min(starts[t + 1] - starts[t] - len(at) for t, at in repeats.items() if at)
            # Other rows may exist that were not drawn, so no more than half are given up.
            raise TooManyRows(values, [last], rule.scope, max(found, longest // 2), longest)
        if not left[-1] or not redraw(list(kept)):
            break
        for turn, places in repeats.items():
            for place, row in enumerate(rows(table, turn), starts[turn]):
                if places and row not in seen[turn]:
                    seen[turn].add(row)
                    repeat = places.pop()
                    for name, column in kept.items():
                        column[repeat] = values.columns[name][place]
    values.columns |= kept
