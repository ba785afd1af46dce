"""From a spec's text to its rules, or to an error that names the line."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from fuzz.inputs.formula import Formula, Name, Type
from fuzz.inputs.shape import Repeat, Shape, Size, TableBlock
from fuzz.inputs.spec.constraints import Constraints
from fuzz.inputs.spec.layout import HEADING, Layout
from fuzz.inputs.spec.model import Graph, Origin, Relation, Sign, Spec, SpecError
from fuzz.inputs.spec.normalize import (
    SpecLine,
    as_shown,
    lines_of,
    plain,
    plain_constraint,
    unprotected,
)
from fuzz.inputs.spec.phrases import ALL_TESTS, HEADINGS, SOME_TESTS
from fuzz.inputs.spec.ranges import find_ranges, is_unbounded
from fuzz.inputs.spec.sentences import Among, Statement, statements
from fuzz.inputs.spec.unprinted import unprinted_in

# Characters of a spec. A longer file is most likely an input that was given by mistake.
MOST_CHARACTERS = 20_000
# Characters of a line. The patterns for sentences backtrack, so a long line would be slow.
_LONGEST_LINE = 1000
# Names in a layout. Rules can pair any two, so the work grows faster than their number.
_MOST_NAMES = 200
# A bound that a drafted spec leaves for the user to fill in, as in 1 <= N <= ?.
_PLACEHOLDER = re.compile(r"(?:[<>]=?|=|\bover) ?\?+(?: |$)|^\?+ ?[<>=]")
_ADVICE = "Write it as docs/specs.md shows, or start it with # and give a --validator for it"


def parse(text: str) -> Spec:
    """Turn a spec's text into its rules. Raises SpecError."""
    if len(text) > MOST_CHARACTERS:
        raise SpecError(f"a spec can have {MOST_CHARACTERS:,} characters: is this an input?")
    layout_lines, constraint_lines = _sections(lines_of(text))
    layout = Layout(layout_lines, unprinted_in(line.text for line in constraint_lines))
    if len(layout.names) > _MOST_NAMES:
        raise SpecError(f"a layout can have {_MOST_NAMES} names: use dots, as in A_1 ... A_N")
    constraints = Constraints(layout)
    origins, warnings = _about_all_tests(constraint_lines)
    # Three passes, so that the order of the lines does not matter: types, then choices, then rules.
    parsed: list[tuple[Origin, Statement]] = []
    for line, words in origins:
        with _errors_at_line(line):
            parsed += [(Origin(line, as_shown(words)), each) for each in _statements(words)]
    for origin, statement in parsed:
        with _errors_at_line(origin.line):
            constraints.declare(statement)
    for origin, statement in parsed:
        with _errors_at_line(origin.line):
            if isinstance(statement, Among):
                constraints.declare_choices(statement)
    for origin, statement in parsed:
        with _errors_at_line(origin.line):
            constraints.add(statement, origin)
    spec = Spec(layout.shape, layout.root, layout.names, constraints.rules, warnings)
    _complete(spec)
    spec.shape = _with_letters(spec.shape, spec)
    return spec


def _about_all_tests(lines: list[SpecLine]) -> tuple[list[SpecLine], list[str]]:
    """The plain constraints, and a warning for each line with a part that is about a subtask.

    That part ends with its line, unless a comma carries it on, or a colon makes it a heading.
    """
    kept: list[SpecLine] = []
    warnings: dict[str, None] = {}
    in_subtask = under_heading = False
    for line in lines:
        with _errors_at_line(line.number):
            words = plain_constraint(line.text)
        for part in filter(None, re.split(f"(?={SOME_TESTS}|{ALL_TESTS})", words)):
            if re.match(f"{SOME_TESTS}|{ALL_TESTS}", part):
                in_subtask, under_heading = bool(re.match(SOME_TESTS, part)), part.endswith(":")
            if in_subtask:
                warnings[f"line {line.number} speaks of only some tests: that is not used"] = None
            elif kept and kept[-1].number == line.number:
                kept[-1] = SpecLine(line.number, kept[-1].text + part)
            else:
                kept.append(SpecLine(line.number, part))
        in_subtask &= under_heading or words.endswith(",")
    return kept, list(warnings)


def _statements(words: str) -> list[Statement]:
    if _PLACEHOLDER.search(unprotected(words)):
        raise SpecError("put the statement's own bounds in place of each ?")
    try:
        return list(statements(words))
    except SpecError as error:
        raise SpecError(f"{error}. {_ADVICE}") from None


@contextlib.contextmanager
def _errors_at_line(line: int) -> Iterator[None]:
    """Give a SpecError this line if it has none, and add advice if the text was not understood."""
    try:
        yield
    except SpecError as error:
        is_unread = str(error).startswith(("cannot read", "it ends"))
        raise SpecError(
            f"{error}. {_ADVICE}" if is_unread else str(error), error.line or line
        ) from None
    except RecursionError:
        raise SpecError("it has too many signs or brackets", line) from None


def _sections(lines: list[SpecLine]) -> tuple[list[SpecLine], list[SpecLine]]:
    """Split the lines into the layout and the constraints.

    The layout ends at a blank line, unless a block such as `case:` follows.
    """
    layout: list[SpecLine] = []
    constraints: list[SpecLine] = []
    after_blank = False
    for line in lines:
        if len(line.text) > _LONGEST_LINE:
            raise SpecError(f"a line can have {_LONGEST_LINE:,} characters: split it", line.number)
        text = plain(line.text)
        if not text or re.fullmatch(HEADINGS, text):
            after_blank = bool(layout)
        elif constraints or (after_blank and not HEADING.match(text)):
            constraints.append(line)
        elif re.search("[<>]=|[\\w)] ?[<>] ?\\w", text):
            raise SpecError(
                "the layout comes first, then an empty line, then the constraints", line.number
            )
        else:
            layout.append(line._replace(text=text))
            after_blank = False
    if not layout:
        raise SpecError("it is empty: write the input's layout, an empty line, and the constraints")
    return layout, constraints


def _complete(spec: Spec) -> None:
    """Work out the ranges, and reject a spec that leaves a name without bounds or letters."""
    for name in spec.names:
        if name.length and not name.alphabet:
            raise SpecError(
                f"{_shown(name)} has no letters to choose from: add a line such as "
                f"{_shown(name)} is a string over a-z",
                name.line,
            )
        name.may_be_empty = bool(name.length) and _may_be_empty(spec, name)
    for graph in (rule for rule in spec.rules if isinstance(rule, Graph) and rule.first):
        from_zero = [Relation(Formula.of(end), Sign.AT_LEAST_0) for end in graph.ends]
        if any(rule.bound and rule.claim in from_zero for rule in spec.conditions):
            raise SpecError(
                "a graph's vertices are numbered from 1, unless it says otherwise, as in: "
                "(u, v) is a tree on N vertices numbered from 0",
                graph.origin.line,
            )
    spec.ranges = find_ranges(spec)
    texts = {name.length: name for name in spec.names if name.length}
    for name, (low, high) in spec.ranges.items():
        missing = [side for side, end in (("lower", low), ("upper", high)) if is_unbounded(end)]
        if missing:
            shown = f"|{_shown(texts[name])}|" if name in texts else _shown(name)
            may_be_a_string = name not in texts and len(missing) == 2
            other = f", or {shown} is a string over a-z" if may_be_a_string else ""
            raise SpecError(
                f"{shown} has no {' or '.join(missing)} bound: "
                f"add a line such as 1 <= {shown} <= 100{other}",
                texts.get(name, name).line,
            )
    _warn_of_spaced_letters(spec)


def _shown(name: Name) -> str:
    subscripts = ",".join("ijkl"[: len(name.indices)])
    if not subscripts or "_" in name.text:
        return name.text
    return f"{name.text}_{{{subscripts}}}" if len(subscripts) > 1 else f"{name.text}_i"


def _may_be_empty(spec: Spec, name: Name) -> bool:
    """0 <= |S| allows the empty string, and so does a length of N with 0 <= N."""
    claims = [rule.claim for rule in spec.conditions if not rule.exceptions]
    tied = [
        c.formula.names()
        for c in claims
        if c.sign is Sign.ZERO and name.length in c.formula.names()
    ]
    lengths = {name.length, *(each for names in tied if len(names) == 2 for each in names)}
    return any(claim.sign is Sign.AT_LEAST_0 and claim.formula.atom in lengths for claim in claims)


def _warn_of_spaced_letters(spec: Spec) -> None:
    """Statements often print a grid's row with spaces that its input does not have."""
    for name in spec.names:
        are_letters = name.type is Type.WORD and name.choices[-1] < 256 and not name.is_literal
        if are_letters and len(name.indices) == 2:
            spec.warnings.append(
                f"line {name.line} puts spaces between the letters of {name.text}. If the input "
                f"has none, write {name.text}_{{1,1}}{name.text}_{{1,2}}... with none"
            )


def _with_letters(shape: Shape, spec: Spec) -> Shape:
    """Mark the blocks that are strings, and the header's number that gives their length.

    Shrinking and mutation treat such a string's letters as the cells of a row.
    """
    headers = {
        part.names[0]: (block, place)
        for block, table in enumerate(shape)
        if isinstance(table, TableBlock) and table.is_header
        for place, part in enumerate(table.forms[0].parts)
    }
    equal = [rule.claim.formula for rule in spec.conditions if rule.claim.sign is Sign.ZERO]

    def marked(block: TableBlock | Repeat) -> TableBlock | Repeat:
        if isinstance(block, Repeat):
            return replace(block, body=_with_letters(block.body, spec))
        part, *others = block.forms[0].parts
        length = part.names[0].length
        if others or part.axis or block.kind or not length:
            return block
        counts = (
            at
            for name, at in headers.items()
            if Formula.of(length) - name in equal or Formula.of(name) - length in equal
        )
        count = next(counts, None)
        return replace(block, letters=True, columns=Size(0, count) if count else None)

    return tuple(map(marked, shape))
