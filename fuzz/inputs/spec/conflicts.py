"""Which lines of a spec to look at when no value is left for a name."""

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.model import Spec


def lines_about(spec: Spec, name: Name) -> list[int]:
    """The lines of the rules on the name, on what it counts, and on the names in those rules."""
    counted = {
        other
        for other in spec.names
        if other.length is name or any(name in axis.length.names() for axis in other.axis.path)
    }
    names = {name, *counted, *(n for axis in name.axis.path for n in axis.length.names())}
    related = {n for rule in spec.rules if names.intersection(rule.names) for n in rule.names}
    lines = {rule.origin.line for rule in spec.rules if related.issuperset(rule.names)}
    return sorted(lines - {0})


def with_lines(words: str, lines: list[int]) -> str:
    """A message that also names these lines, if there are several."""
    if len(lines) < 2:
        return words
    *others, last = map(str, lines)
    return f"{words} (see lines {', '.join(others)} and {last} together)"
