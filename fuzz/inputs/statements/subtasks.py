"""Keep what a statement says of all its tests apart from what it says of only some.

A subtask's bound is no rule of the problem. But where a name has no bound for all the tests, the
widest one that a subtask gives it is the best that is known.
"""

import re
from collections.abc import Iterator

from fuzz.inputs.spec.normalize import plain, without_thousands
from fuzz.inputs.spec.wording.facts import (
    CASE,
    NEVER,
    Claim,
    Constraint,
    LayoutFact,
    Line,
    Mention,
    MoreValues,
    Scope,
)
from fuzz.inputs.spec.wording.reader import PlacedFacts, Reading, read, search
from fuzz.inputs.spec.wording.tokens import CJK, sentences
from fuzz.inputs.statements.asides import (
    as_hint,
    as_list_of_letters,
    explains_a_sample,
    is_an_english_note,
    may_explain,
    with_asides,
    without_facts,
)
from fuzz.inputs.statements.document_model import IMAGE, Document, Section, SectionKind, TableRows
from fuzz.inputs.statements.number_formulas import FACTOR, number_of
from fuzz.inputs.statements.subtask_rules import Limits

_KINDS = (SectionKind.INPUT, SectionKind.CONSTRAINTS, SectionKind.SUBTASKS)
_NAME = r"\|?[A-Za-z]+(?:_\{?[\w,]+\}?)?\|?"
_UPPER_BOUND = re.compile(
    rf"(?<![^,;<=])({_NAME}(?:,{_NAME})*)(<=?|=)({FACTOR}(?:\*{FACTOR})*)(-1)?(?![^,;])"
)
_LOWER_BOUND = re.compile(rf"(?<![^,;])(\d+)(<=?)({_NAME}(?:,{_NAME})*)<")
_LESSER_OF_TWO = re.compile(r"min\((?:[^(),]*[A-Za-z][^(),]*,)?([^A-Za-z(),]+)(?:,[^(),]*)?\)")
_HEADING = re.compile(r"[^,，:：;；。<=≤\\]*|.*[:：]")
_ALL_TESTS = r"[\s$]*(100[\s$\\]*%|(所有|全部)(数据|测试点)?|(?i:all( tests)?))[\s$]*"
# A list follows, whose items are promises though they need not say so.
_OPENS_PROMISES = re.compile(r"(保证|满足|性质|限制|条件)[^,，。]{0,6}[:：]$")
_PROGRAM = re.compile(
    r"#include|\bpublic class\b|\b(?:getchar|scanf)\(|\b(?:int|void|long|T) \w+ ?\([^()]*\)\s*\{"
)
_LATEX_TABLE = re.compile(r"(?s)\\begin\{array\}(?:\{[^}]*\})?(.*(?:测试点|子任务|(?i:task)).*)")


class Subtasks:
    """Reads the sentences on the input and its bounds, in order."""

    def __init__(self, document: Document) -> None:
        self.for_all_tests: list[Reading] = []
        self.widest: dict[str, int] = {}
        """The largest value that a subtask allows, for each name without its subscript."""
        self._rows: list[Limits] = []
        """One for each row of a table of subtasks."""
        self._listed: list[Limits] = []
        """One for each sentence that starts a subtask."""
        self._pictures: set[str] = set()
        self._explanations: set[str] | None = set()
        """The hints that may explain the task. It is None from their first bound on."""
        self._has_input = any(each.kind is SectionKind.INPUT for each in document.sections)
        data = b" ".join(each.input + b" " + (each.output or b"") for each in document.samples)
        self._in_samples = {each.decode() for each in re.findall(rb"\d+", data)}
        for section in document.sections:
            if section.kind in _KINDS:
                self._add_section(section)
        if any(map(_has_whole_bound, self.for_all_tests)):
            # The bounds are in the text. `Hints` quotes the pictures if one is missing after all.
            self.for_all_tests = [x for x in self.for_all_tests if x.sentence not in self._pictures]

    def limits(self) -> list[Limits]:
        """The bounds of each subtask, on the names that have no number for all the tests."""
        stated = set(filter(self._stated_most, self.widest))
        return [
            {stem: most for stem, most in each.items() if stem.lstrip("-") not in stated}
            for each in self._rows or self._listed
        ]

    def widest_sums(self) -> list[str]:
        """The bounds on sums of sizes that only subtasks give, as lines of a spec.

        A sum of an array's items is one subtask's own rule, and so is a sum below a stated size.
        """
        facts = (fact for reading in self.for_all_tests for fact in reading.facts)
        stated = " ".join(f"{x.text} {x.subject}" for x in facts if isinstance(x, Constraint))
        sums = (found for stem in self.widest if (found := re.fullmatch("sum(.)", stem)))
        return [
            f"sumall({found[1]}) <= {self.widest[found[0]]}"
            for found in sums
            if not re.search(rf"sum\w*\W*{found[1]}(?![A-Za-z])", stated)
            and not re.search(rf"\b{found[1]}_", stated)
            and self.widest[found[0]] >= self._stated_most(found[1])
        ]

    def _stated_most(self, stem: str) -> int:
        facts = (fact for reading in self.for_all_tests for fact in reading.facts)
        bounds = (_upper_bounds(fact.text) for fact in facts if isinstance(fact, Constraint))
        return max((most for each in bounds for name, most in each if name == stem), default=0)

    def _add_section(self, section: Section) -> None:
        # Under a Chinese heading "subtasks", the bounds for all the tests often come first.
        texts = (block.text for block in section.blocks if not isinstance(block, TableRows))
        is_of_subtasks = section.kind is SectionKind.SUBTASKS
        is_under_subtask = is_of_subtasks and not any(re.search(CJK, text) for text in texts)
        is_promised = is_scoped = False
        # An English statement uses the hints to explain the samples.
        is_english = not any(re.search(CJK, each.sentence) for each in self.for_all_tests)
        is_english &= self._has_input and section.kind is SectionKind.CONSTRAINTS
        for block in section.blocks:
            if isinstance(block, TableRows):
                self._add_table(block.rows)
                continue
            if section.is_hint and _PROGRAM.search(block.text):
                continue
            if table := _LATEX_TABLE.search(block.text):
                rows = re.split(r"\\\\|\\cr\b|\\r\b", re.sub(r"\\hline|\\end.*", "", table[1]))
                self._add_table([row.split("&") for row in rows if "&" in row])
                continue
            if section.is_hint and not block.text.replace(IMAGE, "").strip():
                self._pictures.add(block.text)
            is_under_subtask &= not re.match("(数据|输入)?保证", block.text)
            is_after_subtask = is_example = False
            for part in (part for text in sentences(block.text) for part in _parts(read(text))):
                if scope := _scope(part):
                    is_after_subtask = not scope.is_all_tests
                    is_scoped = True
                    # "100% of the tests" may be the largest subtask, which keeps no other's bounds.
                    self._listed += [{}] if is_after_subtask or "%" in part.sentence else []
                    is_heading = bool(_HEADING.fullmatch(block.text))
                    is_under_subtask = is_after_subtask and (is_heading or is_of_subtasks)
                if section.is_hint and not is_promised:
                    self._drop_explanations(part)
                if is_under_subtask or (scope and is_after_subtask):
                    self._add_subtask(part)
                    continue
                if section.is_hint and not (is_promised or is_after_subtask or is_scoped):
                    if is_an_english_note(part, is_english):
                        continue
                    is_example = explains_a_sample(part, self._in_samples, is_example)
                    if is_example and (part.unknown or not _has_claims(part)):
                        self.for_all_tests.append(without_facts(part))
                        continue
                if section.is_hint and self._has_input:
                    part = _without_each_case(part)
                if is_after_subtask or self._is_misread(part, section):
                    # It is not clear which tests it is about, or what it says.
                    part = part._replace(phrases=[], unknown=[0])
                self.for_all_tests.append(part if is_promised else _explained(part, section))
            is_promised |= bool(_OPENS_PROMISES.search(block.text))

    def _drop_explanations(self, hint: Reading) -> None:
        """The first hint with a bound shows that those above it only explained the task."""
        if self._explanations is None:
            return
        bounds = (fact.text for fact in hint.facts if isinstance(fact, Constraint))
        if _scope(hint) or (not hint.unknown and any("<" in each for each in bounds)):
            self.for_all_tests = [
                without_facts(x) if x.sentence in self._explanations else x
                for x in self.for_all_tests
            ]
            self._explanations = None
        elif may_explain(hint):
            self._explanations.add(hint.sentence)

    def _is_misread(self, reading: Reading, section: Section) -> bool:
        """Luogu's hints do not give the layout, but they often speak of a sample's lines."""
        is_hint = self._has_input and section.kind is not SectionKind.INPUT
        is_layout = any(isinstance(fact, LayoutFact) for fact in reading.facts)
        return is_hint and is_layout and bool(re.search(CJK, reading.sentence))

    def _add_subtask(self, reading: Reading) -> None:
        # After a sign that was not read, as in 边数 * m <= 9, the bound is not that of m.
        signs = {at + 1 for at in reading.unknown if reading.tokens[at].text in "*+-/"}
        for fact in (fact for x in reading.phrases if x.start not in signs for fact in x.facts):
            if isinstance(fact, Constraint):
                limits = self._widen(fact.text)
                self._listed[-1:] = [each | limits for each in self._listed[-1:]]

    def _add_table(self, rows: list[list[str]]) -> None:
        """A column is headed n or n <=, or else its cells have whole bounds."""
        for row in rows[1:]:
            if row and re.fullmatch(_ALL_TESTS, row[0]):
                self.for_all_tests += filter(_has_whole_bound, map(read, row[1:]))
            self._rows.append(limits := Limits())
            for heading, cell in zip(map(plain, rows[0]), map(plain, row), strict=False):
                names = heading.strip("{}<= ").replace("\\bm", "")
                names = re.sub("的?(大小|范围|规模|上限|最大值|取值|值)$", "", names)
                limits |= self._widen(cell)
                limits |= self._widen(
                    f"{names} <= {cell.lstrip('<= ')}" if cell[:2] != "< " else names + cell
                )

    def _widen(self, text: str) -> Limits:
        """Returns the text's own bounds."""
        bounds = list(_upper_bounds(text))
        for stem, most in bounds:
            self.widest[stem] = max(self.widest.get(stem, 0), most)
        lows = _LOWER_BOUND.findall(text.replace(" ", ""))
        return dict(bounds) | {
            f"-{without_subscript(name)}": -int(least) - (relation == "<")
            for least, relation, names in lows
            for name in re.findall(_NAME, names)
        }


def _upper_bounds(text: str) -> Iterator[tuple[str, int]]:
    """Each name that the formula bounds by a number, without its subscript, and its most."""
    squeezed = _LESSER_OF_TWO.sub(r"\1", without_thousands(text).replace(" ", ""))
    for names, relation, number, less in _UPPER_BOUND.findall(squeezed):
        most = (number_of(number) or 0) - (relation == "<") - bool(less)
        yield from ((without_subscript(name), most) for name in re.findall(_NAME, names))


def _explained(reading: Reading, section: Section) -> Reading:
    """The reading, with an account of the unknown words that promise nothing."""
    if section.kind is SectionKind.INPUT and _singles_out_rows(reading):
        promise = PlacedFacts([Mention(NEVER)], 0, len(reading.tokens))
        reading = reading._replace(phrases=[*reading.phrases, promise])
    if not reading.unknown or IMAGE in reading.sentence:
        return reading
    if listed := as_list_of_letters(reading):
        return listed
    if section.is_hint:
        return as_hint(reading)
    is_chinese_input = section.kind is SectionKind.INPUT and re.search(CJK, reading.sentence)
    return with_asides(reading) if is_chinese_input else reading


def _without_each_case(reading: Reading) -> Reading:
    """Among the hints, 每组数据中 only says that a claim holds within each case."""

    def is_each_case(phrase: PlacedFacts) -> bool:
        words = (token.text for token in reading.tokens[phrase.start : phrase.end])
        return list(phrase.facts) == [Line(CASE, is_first=True)] and "行" not in words

    return reading._replace(phrases=[each for each in reading.phrases if not is_each_case(each)])


def _singles_out_rows(reading: Reading) -> bool:
    """Whether it gives no values, but describes some of them, as in 前 k 条是旧路."""
    says_more = any(isinstance(fact, MoreValues | Claim) for fact in reading.facts)
    return not says_more and any(search("some_rows", reading.tokens))


def without_subscript(name: str) -> str:
    """a_i becomes a, and |s_i| becomes |s|."""
    return re.sub(r"_[^|]*", "", name)


def _has_whole_bound(reading: Reading) -> bool:
    return any(isinstance(fact, Constraint) and "@" not in fact.text for fact in reading.facts)


def _has_claims(reading: Reading) -> bool:
    return any(isinstance(fact, Claim) for fact in reading.facts)


def _scope(reading: Reading) -> Scope | None:
    return next((fact for fact in reading.facts if isinstance(fact, Scope)), None)


def _parts(reading: Reading) -> Iterator[Reading]:
    """The sentence, cut before each phrase such as "for 30% of the tests"."""
    scopes = (x.start for x in reading.phrases if any(isinstance(f, Scope) for f in x.facts))
    starts = sorted({0, *scopes})
    for start, end in zip(starts, [*starts[1:], len(reading.tokens)], strict=True):
        yield reading._replace(
            phrases=[each for each in reading.phrases if start <= each.start < end],
            unknown=[at for at in reading.unknown if start <= at < end],
        )
