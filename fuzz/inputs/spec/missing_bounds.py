"""Find the bounds that a spec leaves out."""

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.model import Range, Sign, Spec, SpecError
from fuzz.inputs.spec.ranges import is_unbounded


def shown_name(name: Name) -> str:
    """A name as a constraint writes it, such as A_i. The length of a string is |S_i|."""
    subscripts = ",".join("ijkl"[: len(name.indices)])
    if not subscripts or "_" in name.text:
        return name.text
    stem, bar = name.text.removesuffix("|"), "|" if name.text.endswith("|") else ""
    return f"{stem}_{{{subscripts}}}{bar}" if len(subscripts) > 1 else f"{stem}_i{bar}"


def counts_without_lower_bound(spec: Spec, ranges: dict[Name, Range]) -> list[Name]:
    """The counts that can be 0 only because nothing says how low they go."""
    counts = {name for each in spec.names for name in each.axis.length.names()}
    bounded = {
        name
        for rule in spec.conditions
        for name in rule.claim.formula.names()
        if rule.claim.sign is Sign.ZERO
        or any(name in atoms and factor > 0 for atoms, factor in rule.claim.formula.terms)
    }
    return [
        name
        for name in spec.names
        if name in counts - bounded and name.line and ranges.get(name, Range(1, 1)).low == 0
    ]


def errors_of_missing_bounds(spec: Spec) -> list[SpecError]:
    errors = []
    texts = {name.length: name for name in spec.names if name.length}
    for name, (low, high) in spec.ranges.items():
        missing = [side for side, end in (("lower", low), ("upper", high)) if is_unbounded(end)]
        if missing:
            shown = shown_name(name)
            may_be_a_string = name not in texts and len(missing) == 2
            other = f", or {shown} is a string over a-z" if may_be_a_string else ""
            advice = f"add a line such as 1 <= {shown} <= 100{other}"
            message = f"{shown} has no {' or '.join(missing)} bound: {advice}"
            errors.append(SpecError(message, texts.get(name, name).line))
    return errors
