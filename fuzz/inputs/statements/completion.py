"""Check a draft against the notation and the samples, and fill in what the statement leaves out.

A line that the notation refuses is taken out, and its sentence counts as unread. Each bound or
alphabet that is then missing is assumed, and said to be.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from fuzz.inputs.formula import Name, Type
from fuzz.inputs.spec.checking import breaches, validated
from fuzz.inputs.spec.draw_request import DrawRequest
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.generation_plan import generation_plan
from fuzz.inputs.spec.layout import Layout
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.model import DeadEnd, Sign, Spec, SpecError
from fuzz.inputs.spec.normalize import SpecLine, lines_of, plain
from fuzz.inputs.spec.parsing import parse, parse_rules
from fuzz.inputs.spec.ranges import is_unbounded
from fuzz.inputs.spec.reading import InputReader, Invalid
from fuzz.inputs.spec.retries import TooLarge
from fuzz.inputs.spec.wording.facts import over
from fuzz.inputs.statements.assumed_bounds import MissingBounds, Unbounded
from fuzz.inputs.statements.draft_model import Draft, SourcedLine
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.implied_rules import ImpliedRules
from fuzz.inputs.statements.likely_letters import likely_letters
from fuzz.inputs.statements.open_ended import CASE_COUNT
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name
from fuzz.inputs.statements.subtask_rules import rules_of_all_subtasks
from fuzz.model.files import as_text

# Seeds that are tried before a line is blamed for allowing no input. One can fail by bad luck.
_TRIAL_SEEDS = 3
# Numbers in a trial input. It bounds the work on a line that allows no input.
_TRIAL_CELLS = 1000
# Times that a draft is changed and parsed again. Each takes a few milliseconds.
_MOST_ROUNDS = 40
_ALLOWS_ZERO = re.compile(r"(0|-[^<]+) <= |\S+ in \{0")
_INTEGER = re.compile(rb"-?(0|[1-9]\d*)")
_REAL = re.compile(rb"-?\d+(?:\.(\d+))?")

SampleTokens = dict[int, list[bytes]]
"""The samples' tokens for each name that the input shows, by its place among those names."""


class Incomplete(Exception):
    """No spec that can be used comes of the draft."""


def tokens_by_layout(layout_text: str, samples: Sequence[bytes]) -> SampleTokens | None:
    """None unless the layout can be read, and reads every sample."""
    lines = [SpecLine(line.number, plain(line.text)) for line in lines_of(layout_text) if line.text]
    found: SampleTokens = defaultdict(list)
    try:
        layout = Layout(lines, [CASE_COUNT])
        for sample in samples:
            reader = InputReader(sample)
            reader.read(layout.shape)
            for place, name in enumerate(_printed(layout.names)):
                found[place] += reader.tokens[name]
    except (SpecError, Invalid):
        return None
    return found


def _printed(names: Sequence[Name]) -> list[Name]:
    return [name for name in names if name.line]


class Completion:
    """`lines` become the constraints of a spec from which inputs can be drawn."""

    def __init__(self, draft: Draft, samples: Sequence[bytes], hints: Hints) -> None:
        self.layout = draft.layout
        self.lines = list({line.text: line for line in reversed(draft.lines)}.values())[::-1]
        self.unread = list(draft.unread)
        self.assumed: dict[SourcedLine, str] = {}
        """The lines that the statement does not give, each with a sentence that says so."""
        self.warnings: list[str] = []
        self._samples = samples
        self._widest, self._subtasks = draft.widest, draft.subtasks
        self._hints = hints
        self._implied: list[SourcedLine] | None = None
        self._legends = draft.legends
        self._tokens = tokens_by_layout(draft.layout, samples) or {}
        self._first_line = self.layout.count("\n") + 3

    @property
    def text(self) -> str:
        return "\n".join([self.layout, "", *(line.text for line in self.lines)]) + "\n"

    def complete(self) -> None:
        """Raises Incomplete."""
        for _ in range(_MOST_ROUNDS):
            try:
                spec, errors = parse_rules(self.text)
                if errors and re.search(r"\d\.\d", self.text) and self._mend_types(spec):
                    continue  # A bound with decimals is refused until its name has some.
                if errors:
                    self._take_out(*(error.line for error in errors))
                elif self._mend_types(spec) or self._take_out_unread(spec):
                    continue
                elif not self._mend_rules(spec):
                    self._drop_repetitions()
                    self._note_overruled_zeros()
                    _try_drawing(parse(self.text))
                    self.unread += self._hints.broken_promises(self.text)
                    return
            except SpecError as error:
                # The blame may fall on any of the lines that conflict, so a guess goes first.
                if implied := [line for line in self.lines if line in (self._implied or ())]:
                    self.lines.remove(implied[-1])
                else:
                    self._take_out(error.line)
        raise Incomplete

    def add_if_fitting(self, lines: Sequence[SourcedLine]) -> bool:
        """Add the lines to a complete spec, unless they refuse a sample or allow no input."""
        try:
            spec = parse(self.text + "".join(f"{line.text}\n" for line in lines))
            for sample in self._samples:
                validated(spec, sample)
            _try_drawing(spec)
        except (SpecError, Invalid):
            return False
        known = {line.text for line in self.lines}
        self.lines += [line for line in lines if line.text not in known]
        return True

    def _mend_rules(self, spec: Spec) -> bool:
        """Take the first step that changes a line. Returns whether there was one."""
        try:
            values = [validated(replace(spec, rules=[]), sample) for sample in self._samples]
        except Invalid:
            raise Incomplete from None
        sampled = SampledSpec(spec, values)
        steps = (self._check, self._tie_lengths, self._bound, self._imply)
        return any(step(sampled) for step in steps)

    def _drop_repetitions(self) -> None:
        """ "S is a string" adds nothing to "S is a string over a-z", nor 1 <= n to 2 <= n."""
        longer = {line.text.partition(" over ")[0] for line in self.lines if " over " in line.text}
        raised = (re.fullmatch(r"[2-9] <= (\w+)", line.text) for line in self.lines)
        lower = {SourcedLine(f"1 <= {found[1]}", "") for found in raised if found}
        self.lines = [x for x in self.lines if x.text not in longer and x not in lower]
        self.assumed = {line: why for line, why in self.assumed.items() if line not in lower}

    def _note_overruled_zeros(self) -> None:
        """A value may be called positive, though its bound allows 0.

        Either may be the mistake. The spec keeps to positive values, which are legal both ways.
        """
        for line in filter(self._is_disputed, self.lines):
            self.assumed[line] = f"{line.text}, as it is called positive, though a bound is lower"

    def _is_disputed(self, line: SourcedLine) -> bool:
        """Whether the line calls a value positive, and a stated bound on it starts lower."""
        name = line.text.removesuffix(" >= 1")
        lower = (x.text for x in self.lines if x.sentence and _ALLOWS_ZERO.match(x.text))
        names = (
            each
            for text in lower
            for each in re.split(", | <= | in ", text.rpartition(" <")[0] or text)
        )
        return name != line.text and name in names

    def _take_out_unread(self, spec: Spec) -> bool:
        """Take out the lines that make no rule of the spec. Returns whether there were any."""
        places = [at for at, line in enumerate(self.lines) if line.text in spec.unread]
        self._take_out(*(self._first_line + at for at in places))
        return bool(places)

    def _take_out(self, *numbers: int) -> None:
        for number in sorted(set(numbers), reverse=True):
            if number < self._first_line:
                raise Incomplete
            line = self.lines.pop(number - self._first_line)
            if self.assumed.pop(line, "") and not line.sentence:
                raise Incomplete  # It would only be assumed again.
            if line.sentence and not line.is_guess and re.search("[A-Za-z]", line.text):
                self.unread.append(line.sentence)

    def _assume(self, text: str, reason: str) -> None:
        line = SourcedLine(text, "")
        if line in self.assumed:
            raise Incomplete
        self.lines.append(line)
        self.assumed[line] = f"{text}, as {reason}"

    def _seen(self, spec: Spec) -> Iterator[tuple[Name, list[bytes]]]:
        for place, name in enumerate(_printed(spec.names)):
            if not name.is_literal:
                yield name, self._tokens.get(place, [])

    def _mend_types(self, spec: Spec) -> bool:
        """Make each name's type and letters fit the samples. Returns whether anything changed."""
        known = len(self.assumed)
        for name, tokens in self._seen(spec):
            shown, letters = shown_name(name), b"".join(tokens)
            if name.alphabet and letters.translate(None, name.alphabet):
                stated = rf"{re.escape(name.text)}(_\S+)? (is a .*over |in \{{|is a balanced)"
                places = [at for at, line in enumerate(self.lines) if re.match(stated, line.text)]
                if not places:
                    raise Incomplete
                self._take_out(*(self._first_line + at for at in places))
                return True
            reals = [_REAL.fullmatch(token) for token in tokens]
            is_integer = name.type is Type.INTEGER
            if is_integer and all(map(_INTEGER.fullmatch, tokens)):
                continue
            places = [len(real[1]) for real in reals if real and real[1]]
            if is_integer and all(reals) and places:
                own = " ".join(x.text for x in self.lines if shown in re.split("[ ,|]", x.text))
                most = max(*places, *map(len, re.findall(r"\d\.(\d+)(?![\d ]*\*)", own)), 0)
                self._assume(f"{shown} has at most {most} decimals", "in the samples or its bounds")
            elif is_integer or (name.length and not name.alphabet):
                if not re.fullmatch(rb"[!-~]+", letters):
                    raise Incomplete
                self._assume_letters(name, set(as_text(letters)))
        return len(self.assumed) > known

    def _assume_letters(self, name: Name, seen: set[str]) -> None:
        letters, reason, unread = likely_letters(
            stem_of_name(name), seen, self._legends, self._hints
        )
        self.unread += unread
        text = over("".join(letters)).text.replace("@", shown_name(name), 1)
        self._assume(text, reason)
        subject, _, alphabet = text.partition(" over ")
        self.assumed[self.lines[-1]] = f'{subject} over "{alphabet}", as {reason}'

    def _check(self, sampled: SampledSpec) -> bool:
        """Take out a line that a sample breaks. A stated bound stays, with a warning."""
        self.warnings.clear()
        for number, values in enumerate(sampled.samples, 1):
            rules = sampled.spec.rules
            while breach := next(breaches(rules, values), None):
                origin = breach.rule.origin
                if origin.line < self._first_line:
                    raise Incomplete
                line = self.lines[origin.line - self._first_line]
                if re.search(" is (a simple|an acyclic) graph", line.text):  # It may be directed.
                    directed = line.text.replace(" graph", " directed graph")
                    changed = line._replace(text=directed)
                    self.lines[self.lines.index(line)] = changed
                    self.assumed[changed] = f"{directed}, as sample {number} fits no undirected one"
                    return True
                if weaker := self._weakened(line):
                    self.lines[self.lines.index(line)] = changed = line._replace(text=weaker)
                    if not line.is_guess:  # A guess is reported anyway, and may yet be dropped.
                        how = "is numbered so" if re.search("tree|i$", weaker) else "fits only that"
                        self.assumed[changed] = f"{weaker}, as sample {number} {how}"
                    return True
                if self._is_disputed(line):  # The sample settles which of the two is meant.
                    self.lines.remove(line)
                    return True
                if line.is_guess or not getattr(breach.rule, "bound", "") or "If" in line.text:
                    self._take_out(origin.line)
                    return True
                self.warnings.append(f"sample {number} breaks the statement's bound {line.text}")
                if _may_be_misread(line.text):
                    self.unread += filter(None, [line.sentence])
                # Other rules, such as a graph's, can be checked only within the bounds.
                rules = [r for r in rules if getattr(r, "bound", "") and r.origin != origin]
        return False

    def _weakened(self, line: SourcedLine) -> str:
        """What a line that a sample breaks may mean instead.

        A tree's vertices may start at 0, or its first parent may be the second's. An order may
        allow ties. T = 1000 may be the size of the real tests, which the samples do not keep.
        """
        if re.fullmatch(r"[A-Za-z, ]+ = (\d{3,}|(\d ?\* ?)?10\^\{?\d\}?)", line.text):
            return line.text.replace(" = ", " <= ")
        if "递增" in line.sentence and "严格" not in line.sentence and " strictly " in line.text:
            return line.text.replace("strictly increasing", "non-decreasing")
        if re.search(r" is a tree( on \w+ vertices)?$", line.text):
            return f"{line.text} numbered from 0"
        found = re.fullmatch(r"(?:1 <= )?(\w+)_i < i", line.text)
        is_one_short = found and re.search(rf"\b{found[1]}_\{{[nN] ?- ?1\}}", self.layout)
        is_from_zero = found and re.search(rf"\b{found[1]}_\{{?0", self.layout)
        return line.text.replace("< i", "<= i") if is_one_short and not is_from_zero else ""

    def _tie_lengths(self, sampled: SampledSpec) -> bool:
        """Assume |s| = n where no line gives the length of s, and it is n in every sample."""
        spec = sampled.spec
        equations = [rule for rule in spec.conditions if rule.claim.sign is Sign.ZERO]
        tied = {name for rule in equations for name in rule.names}
        seen = dict(self._seen(spec))
        for text in (name for name in seen if name.length and name.length not in tied):
            lengths = [length for length, _ in groupby(b"%d" % len(each) for each in seen[text])]
            # One length can equal a number by chance, which matters only if there is a bound.
            has_bound = not is_unbounded(sampled.ranges[text.length or text].high)
            if len(lengths) < 2 and has_bound:
                continue
            earlier = reversed(list(seen)[: list(seen).index(text)])
            # Of two numbers that fit, the one that counts nothing else is there for the string.
            for number in sorted(earlier, key=lambda each: each in sampled.counts):
                values = [value for value, _ in groupby(seen[number])]
                is_near = number.axis in text.axis.path and not sampled.counts_cases(number)
                is_near &= bool(text.indices) or not (has_bound and number in sampled.counts)
                if values and values == lengths and is_near:
                    self._assume(f"|{shown_name(text)}| = {shown_name(number)}", "in the samples")
                    return True
        return False

    def _bound(self, sampled: SampledSpec) -> bool:
        """Assume some of the bounds that are missing."""
        try:
            found = MissingBounds(sampled, self._hints, self._widest).next_assumptions()
        except Unbounded:
            raise Incomplete from None
        for line, reason, unread in found:
            self._assume(line, reason)
            self.unread += unread
        return bool(found)

    def _imply(self, sampled: SampledSpec) -> bool:
        """Add the rules that the statement may take for granted, once all else is settled."""
        if self._implied is not None:
            return False
        lines = ImpliedRules(sampled, self._hints).lines()
        lines += rules_of_all_subtasks(self._subtasks, sampled)
        self._implied = [SourcedLine(line, "", is_guess=True) for line in dict.fromkeys(lines)]
        self.lines += self._implied
        return bool(self._implied)


def _may_be_misread(bound: str) -> bool:
    """An array's bound may be meant for another array, and "positive" for only some of a line.

    |n| may be meant as the number of digits.
    """
    return bool(re.search(r"[_|]|\.\.\.| >= [01]$", bound))


def _try_drawing(spec: Spec) -> None:
    """Raises SpecError, with the line that seems to allow no input."""
    plan = generation_plan(spec)
    for seed in range(1, _TRIAL_SEEDS + 1):
        try:
            draw(plan, seed, DrawRequest(), most_cells=_TRIAL_CELLS)
            return
        except TooLarge:  # A size is fixed, as in n = 10^5. A hunt allows far larger inputs.
            return
        except DeadEnd as error:
            if seed == _TRIAL_SEEDS:
                raise SpecError(str(error), error.line) from None
