"""From the sentences of a statement to a layout and lines of constraints."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from fuzz.inputs.spec.wording.chinese_words import ARRAY_ITEM, NUMBER_OF_CASES
from fuzz.inputs.spec.wording.english_promises import NEVER_OF_ITEMS
from fuzz.inputs.spec.wording.english_words import LIKEWISE
from fuzz.inputs.spec.wording.facts import (
    CASE,
    IT,
    NUMBERS,
    STRING,
    VALUES,
    Claim,
    Constraint,
    Description,
    GraphIs,
    LayoutFact,
    Mention,
    MoreValues,
    Provided,
    Scope,
    Sort,
    Subject,
)
from fuzz.inputs.spec.wording.reader import Reading
from fuzz.inputs.spec.wording.resolving import (
    NAME,
    Referents,
    Unresolved,
    lines_of_claim,
    with_index_ranges,
)
from fuzz.inputs.spec.wording.tokens import CJK
from fuzz.inputs.statements.draft_model import Draft, PlacedMention, SourcedLine
from fuzz.inputs.statements.edge_tables import edge_tables, tables_of_graph
from fuzz.inputs.statements.english_nouns import (
    EnglishNouns,
    about_the_last_value,
    for_another_name,
)
from fuzz.inputs.statements.layout_model import InputLine, Item, LayoutDoubt, stem_of
from fuzz.inputs.statements.layout_writer import LayoutWriter
from fuzz.inputs.statements.likely_values import LikelyValues, for_other_strings
from fuzz.inputs.statements.open_ended import CASE_COUNT
from fuzz.inputs.statements.prose_layout import ProseLayout
from fuzz.inputs.statements.query_kinds import (
    bounds_on_positions,
    for_each_kind,
    is_about_the_kind,
    is_assignment,
    kinds_of_query,
    without_kind_guards,
)
from fuzz.inputs.statements.spec_names import SpecNames
from fuzz.inputs.statements.sums import with_scope_of_sum
from fuzz.inputs.statements.worded_values import WordedValues

_COMPARES_WITH_ITSELF = re.compile(r"(?:^|[<,=] )([A-Za-z]\w*) <=? \1(?:$| <)")
_NUMBERS_OF_TESTS = ("测试点编号", "子任务编号", "subtask编号")
_ONE_SHORT = re.compile(r"_\{[nN] ?- ?1\}")
_KEPT_BY_PARENTS = r"is a parent array|(?m:^1 <= \w+_i <= i$)"


class _Context(NamedTuple):
    """A claim, and the items that its pronouns and names can stand for."""

    claim: Claim
    latest: list[Item]
    line: InputLine


class ProseReader:
    """Reads the sentences in order. Raises UnclearLayout."""

    def __init__(self, readings: Sequence[Reading], doubts: Container[LayoutDoubt]) -> None:
        self.layout = ProseLayout(doubts)
        self._readings = readings
        self._sentence_of: dict[Item, str] = {}
        self._worded = WordedValues()
        self._is_informal = any(re.search(CJK, each.sentence) for each in readings)
        self._nouns = EnglishNouns(self.layout.root, self._sentence_of)
        self._with_values_left_out: list[str] = []
        self._of_any_string: list[tuple[Constraint, Subject]] = []
        self._claims = [list(self._lay_out(reading)) for reading in readings]
        self.layout.finish()
        self._items = list(self.layout.root.items())
        self._names = SpecNames(self._items, readings)
        self._find_unsaid_strings()
        self.text = LayoutWriter(self.layout.root).text

    def _find_unsaid_strings(self) -> None:
        """A value of no known sort is a string if it is alone in a sentence that speaks of one."""
        sentences = list(self._sentence_of.values())
        for item, sentence in self._sentence_of.items():
            is_alone = sentences.count(sentence) == 1 and not item.ends and item.is_unnamed
            if is_alone and item.sort is Sort.UNSAID and re.search("(字符串|单词)(?!的)", sentence):
                item.sort = Sort.STRING

    def _lay_out(self, reading: Reading) -> Iterator[_Context]:
        described: list[Item] = []
        for fact in reading.facts:
            if isinstance(fact, Description):
                stems = list(map(stem_of, fact.names))
                named = [x for x in self.layout.line.items if stem_of(x.name) in stems]
                self._worded.describe(named or described, fact.words)
                self._nouns.describe(named or described, fact.words)
            elif isinstance(fact, Provided):
                self.layout.add_condition(fact.guard)
            elif isinstance(fact, LayoutFact):
                self.layout.add(fact)
                described = self.layout.latest if isinstance(fact, MoreValues) else described
                for item in self.layout.latest:
                    self._sentence_of.setdefault(item, reading.sentence)
            elif isinstance(fact, Claim):
                if isinstance(fact, Constraint) and fact.text.startswith("|@| = "):
                    self.layout.lengths.add(fact.text.removeprefix("|@| = "))
                if isinstance(fact, Constraint) and "@" not in fact.text:
                    self.layout.name_values(fact.text)
                elif "«" not in "".join(fact.subject) and not isinstance(fact, GraphIs):
                    self.layout.name_values(", ".join(fact.subject))
                for item in self.layout.latest:
                    item.has_own_bounds |= any(
                        isinstance(each, MoreValues) for each in reading.facts
                    )
                yield _Context(fact, self.layout.latest, self.layout.line)
        if self.layout.has_left_out_values and reading.sentence not in self._sentence_of.values():
            self._with_values_left_out.append(reading.sentence)
        self.layout.end_sentence()

    def draft(self) -> Draft:
        draft = Draft(self.text, edges=list(edge_tables(self.layout.root)))
        draft.has_unsaid_rows = self.layout.has_unsaid_rows
        draft.sentence_of = {item.stem: text for item, text in self._sentence_of.items()}
        draft.lines += self.lengths()
        draft.unread += self._with_values_left_out
        doubtful = [x for x in self.layout.with_missed_names() if x.is_unnamed or self._is_informal]
        doubtful += self.layout.doubtfully_named() if self._is_informal else ()
        draft.unread += [self._sentence_of[item] for item in doubtful if item in self._sentence_of]
        for reading, claims in zip(self._readings, self._claims, strict=True):
            if any(isinstance(fact, Scope) and not fact.is_all_tests for fact in reading.facts):
                continue
            mentions = [fact for fact in reading.facts if isinstance(fact, Mention)]
            if self._gives_only_single_numbers(reading):
                mentions = [each for each in mentions if each.evidence != NEVER_OF_ITEMS]
            draft.mentions += [PlacedMention(each.evidence, reading.sentence) for each in mentions]
            if not self._add_claims(reading, claims, draft) or reading.unknown:
                draft.unread.append(reading.sentence)
        for claim, strings in self._of_any_string:
            draft.lines += for_other_strings(claim, strings, draft.lines)
        draft.unread += bounds_on_positions(draft.lines, self.layout.root, self._sentence_of)
        # The samples often have the number 0, though the numbers of tests are called positive.
        numbers = [f"{x} >= 1" for noun in _NUMBERS_OF_TESTS for x in self._worded.called(noun)]
        draft.lines = [line for line in draft.lines if line.text not in numbers]
        draft.replace_names_of_lengths({item.stem for item in self._items})
        draft.drop_definitions({item.stem for item in self._items})
        draft.lines = [
            line._replace(text=with_scope_of_sum(line.text, line.sentence, self.layout.root))
            for line in draft.lines
        ]
        if self._is_informal:
            self._guess_unknown_names(draft)
        return draft

    def _guess_unknown_names(self, draft: Draft) -> None:
        misnamed = self._likely.misnamed([line.text for line in draft.lines])
        if any(map(self._names.is_defined, misnamed)):
            misnamed = {}
        for line in [*draft.lines]:
            text = self._likely.with_known_names(line.text)
            if text == line.text and " is " not in text:
                text = NAME.sub(lambda found: misnamed.get(found[1], found[0]), text)
            if text != line.text:
                draft.lines.remove(line)
                draft.add_guess(text, line.sentence)
            elif _COMPARES_WITH_ITSELF.search(text):  # Two values were taken for one.
                draft.unread.append(line.sentence)

    @cached_property
    def _bounded(self) -> set[str]:
        """The stems that have an upper bound by name, in lower case."""
        facts = (fact for reading in self._readings for fact in reading.facts)
        stated = (
            fact.text.replace("@", ", ".join(fact.subject)).rpartition("<")[0]
            for fact in facts
            if isinstance(fact, Constraint)
        )
        return {stem.lower() for text in stated for stem, _ in NAME.findall(text)}

    @cached_property
    def _likely(self) -> LikelyValues:
        return LikelyValues(self.layout.root, self._sentence_of, self._bounded)

    def _gives_only_single_numbers(self, reading: Reading) -> bool:
        """Whether it gives numbers that come once in the input or in a case, with their bounds."""
        once = (self.layout.root, *(x for x in self.layout.root.loops() if x.unit == CASE))
        lines = (part for loop in once for part in loop.body if isinstance(part, InputLine))
        numbers = [x for line in lines for x in line.items if x.sort is Sort.INTEGER and not x.ends]
        given = [
            item for item, sentence in self._sentence_of.items() if sentence == reading.sentence
        ]
        return bool(given) and all(item in numbers and item.has_own_bounds for item in given)

    def _kept(self, line: InputLine) -> list[Item]:
        """The line's items, unless later sentences took it out of the layout."""
        return [item for item in line.items if item in self._items]

    def _up_to(self, line: InputLine) -> list[Item]:
        kept = self._kept(line)
        return self._items[: self._items.index(kept[-1]) + 1] if kept else self._items

    def lengths(self) -> Iterator[SourcedLine]:
        for item in self._items:
            if item.sort in (Sort.STRING, Sort.CHARACTER):
                length = (
                    f" of length {self._names.in_text(item.length, item)}" if item.length else ""
                )
                yield SourcedLine(f"{item.reference} is a string{length}", "")

    def _add_claims(self, reading: Reading, contexts: list[_Context], draft: Draft) -> bool:
        """Returns whether each claim could be written."""
        has_values = any(isinstance(fact, MoreValues) for fact in reading.facts)
        stems = {item.stem for item in self._items}
        stems |= {"k"} if "K" in stems else set()  # Some statements mix the two.
        claims = with_index_ranges([each.claim for each in contexts], stems)
        is_complete, previous, referents = True, None, Referents()
        subject_before: Subject = ()
        for claim, context in zip(claims, contexts, strict=True):
            if not claim or is_about_the_kind(claim, self.layout):
                continue
            if is_assignment(claim, reading):
                is_complete = False
                continue
            claim = without_kind_guards(claim, context.line, self.layout)
            if context.latest is not previous:
                previous, referents = context.latest, self._referents(context, has_values)
            last = (self._kept(context.line) or self._items)[-1]
            root, names = self.layout.root, self._names
            for_kinds = [] if has_values else for_each_kind(claim, context.line, last, root, names)
            claim = self._names.in_claim(claim, last)
            if claim.subject == (IT,) and NUMBERS in subject_before:
                claim = replace(claim, subject=subject_before)
            subject_before = claim.subject
            if not referents.it and not reading.unknown:
                claim = about_the_last_value(claim, reading)
            guessed_subject: tuple[str, ...] = ()
            try:
                copies = (claim, *for_kinds)
                lines = [
                    x
                    for each in copies
                    for x in self._lines(each, referents, draft, reading.sentence)
                ]
            except Unresolved:
                own = [x for x in context.latest if x in self._items] if has_values else []
                lines, guessed = [], self._likely.lines_for(claim, own, self._up_to(context.line))
                is_complete &= bool(guessed)
                guessed_subject = self._likely.last_guess
                for line in guessed:
                    draft.add_guess(line, reading.sentence)
            for line in lines:
                # Letters can be counted only once an alphabet is known, which may be assumed later.
                if " has exactly 1 " in line and " over " not in self._stated:
                    draft.add_guess(line, reading.sentence)
                else:
                    draft.lines.append(SourcedLine(line, reading.sentence))
            for line in () if has_values else self._for_earlier_arrays(claim, referents):
                draft.add_guess(line, reading.sentence)
            if not has_values and isinstance(claim, Constraint) and claim.subject == (STRING,):
                self._of_any_string += [] if claim.guards else [(claim, referents.strings)]
            referents = referents.after(claim)
            referents = replace(referents, it=guessed_subject or referents.it)
        return is_complete

    def _for_earlier_arrays(self, claim: Claim, referents: Referents) -> list[str]:
        """A separate sentence on "each number" also bounds the earlier arrays that lack a bound."""
        if not isinstance(claim, Constraint) or VALUES not in "".join(claim.subject):
            return []
        arrays = [x for x in self._items if x.ends and x.sort in (Sort.INTEGER, Sort.UNSAID)]
        earlier = takewhile(lambda item: item.reference not in referents.values, arrays)
        bare = [x for x in earlier if not x.has_own_bounds and x.stem.lower() not in self._bounded]
        if not (self._is_informal and bare and re.search(r"@\|? <", claim.text)):
            return []
        return lines_of_claim(claim, replace(referents, values=_references(bare)))

    def _lines(self, claim: Claim, referents: Referents, draft: Draft, sentence: str) -> list[str]:
        if isinstance(claim, GraphIs):
            has_parents = any(re.search(r"_\{?i\}? <=? i", line.text) for line in draft.lines)
            if has_parents and not draft.has_tree_table and "tree" in claim.words:
                return []
            parents = [x.stem for x in self._items if x.ends and x.ends[0] == "2"]
            if not draft.has_tree_table and len(parents) == 1 and "tree" in claim.words:
                return [f"{parents[0]} is a parent array"]
            if not draft.has_tree_table and "tree" in claim.words and _ONE_SHORT.search(self.text):
                draft.mentions.append(PlacedMention(_KEPT_BY_PARENTS, sentence))
                return []
            if not draft.edges:
                raise Unresolved
            ends = tables_of_graph(draft.edges, claim.words)[0]
            size = next((x.stem for x in self._items if x.reference in ("n", "N")), "")
            if ends.startswith("(value") and "tree" not in claim.words:  # They have no bounds.
                claim = replace(claim, vertices=claim.vertices or size)
            return [draft.line_of_graph(claim, ends)]
        if isinstance(claim, Constraint) and claim.text.startswith(LIKEWISE):
            return [for_another_name(draft.lines[-1].text if draft.lines else "", claim.subject[0])]
        if NUMBERS in "".join(claim.subject):
            referents = replace(referents, numbers=self._numbers(claim))
        lines = lines_of_claim(claim, referents)
        # Where each row is called a permutation, its items are not meant together with the others.
        lines = [line.replace("_{i,j} is a permutation", "_i is a permutation") for line in lines]
        numbers = {
            item.reference
            for item in self._items
            if item.sort is Sort.INTEGER and "_" in item.reference
        }
        for place, line in enumerate(lines):  # "a binary array"
            subject, _, alphabet = line.partition(" is a string over ")
            if subject in numbers and alphabet.isdigit():
                lines[place] = f"{subject} in {{{', '.join(alphabet)}}}"
        return lines

    def _numbers(self, claim: Claim) -> tuple[str, ...]:
        """The integers that a claim about all of them is meant for."""
        numbers = [item for item in self._items if item.sort in (Sort.INTEGER, Sort.UNSAID)]
        if not isinstance(claim, Constraint) or not re.search(r"@\|? <", claim.text):
            return _references(numbers)
        # The ends of a range get a narrower bound later, as they are positions.
        bounded = self._bounded | ({"l", "r"} if " l r" in f" {self.text}" else set())
        others = [item for item in numbers if stem_of(item.name).lower() not in bounded]
        # In a row of several values, some may be a query's kind or an index, which are narrower.
        rows = (
            part for loop in self.layout.root.loops() if loop.unit != CASE for part in loop.body
        )
        long_rows = [row.items for row in rows if isinstance(row, InputLine) and row.items[1:]]
        # A last value is an amount if those before it have their own bounds.
        wide = [x for row in long_rows if set(row[:-1]) & set(others) or not row[2:] for x in row]
        places = self._worded.called("坐标")
        is_clear = all(item not in wide or item.reference in places for item in others)
        return _references(others or numbers) if is_clear else ()

    def _called(self, noun: str) -> tuple[str, ...]:
        """In rows of three values that a graph may lie in, the last is the edge's weight."""
        if found := self._worded.called(noun):
            return found
        if noun == NUMBER_OF_CASES:
            counts = [loop.count for loop in self.layout.root.loops() if loop.unit == CASE]
            return (counts[0],) if counts else (CASE_COUNT,)
        if noun == ARRAY_ITEM:
            arrays = [item for item in self._items if item.ends]
            return _references(arrays if len(arrays) == 1 else [])
        rows = [loop.body[0] for loop in self.layout.root.loops() if len(loop.body) == 1]
        triples = [row.items for row in rows if isinstance(row, InputLine) and len(row.items) == 3]
        is_weight = re.fullmatch("边的?权[值重]?", noun) and len(triples) == 1
        return _references(triples[0][2:] if is_weight else [])

    def _referents(self, context: _Context, has_values: bool) -> Referents:
        line = self._kept(context.line)
        known = self._up_to(context.line)
        strings = [item for item in known if item.sort in (Sort.STRING, Sort.CHARACTER)]
        unsaid = [item for item in self._items if item.is_unnamed and item.sort is Sort.UNSAID]
        measured = re.findall(r"\| ?([A-Za-z]+)", self._stated) if not strings else []
        strings = strings or [x for x in known if x.sort is Sort.UNSAID and x.stem in measured]
        strings = strings or unsaid * (len(unsaid) == 1)  # No sentence said that it is a string.
        latest = [item for item in context.latest if item in line]
        if context.latest and not line:  # The rows' values have given way to kinds of query.
            kinds = kinds_of_query(self.layout.root)
            if all(len(kind.items) + 1 == len(context.latest) for kind in kinds):
                latest = [item for kind in kinds for item in kind.items]
        last_strings = [item for item in strings if item in line]
        return Referents(
            it=_references(latest if has_values else []),
            values=_references(_without_counts(line)),
            last_strings=_references(last_strings or strings[-1:]),
            strings=_references(strings),
            arrays=_references([item for item in self._items if item.ends]),
            called=lambda noun: (
                self._called(noun) or self._nouns.called(noun, context.line, self._stated)
            ),
        )

    @cached_property
    def _stated(self) -> str:
        """The statement's constraints, one on each line."""
        facts = (fact for reading in self._readings for fact in reading.facts)
        return "\n".join(fact.text for fact in facts if isinstance(fact, Constraint))


def _without_counts(line: Sequence[Item]) -> list[Item]:
    """In a row k a_1 ... a_k, "these numbers" are the array's."""
    counts = {stem_of(item.ends[1]) for item in line if item.ends}
    return [item for item in line if item.ends or stem_of(item.name) not in counts]


def _references(items: Sequence[Item]) -> tuple[str, ...]:
    return tuple(item.reference for item in items)
