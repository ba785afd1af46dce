"""Statements that print their layout, as AtCoder's do, and list their constraints beside it.

The printed layout is nearly a spec's already. What it lacks are the headings of its later blocks,
and whether a grid's letters have spaces between them. The samples decide between those readings.
"""

import re
from collections.abc import Iterator, Sequence

from fuzz.inputs.spec.layout import Layout
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.normalize import SpecLine, plain
from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.facts import Claim, GraphIs, Mention, MoreValues, Scope
from fuzz.inputs.spec.wording.reader import Reading, search
from fuzz.inputs.spec.wording.resolving import (
    Referents,
    Unresolved,
    lines_of_claim,
    with_index_ranges,
)
from fuzz.inputs.spec.wording.tokens import sentences, tokens
from fuzz.inputs.statements.completion import tokens_by_layout
from fuzz.inputs.statements.document_model import Document, Paragraph, Preformatted, SectionKind
from fuzz.inputs.statements.draft_model import Draft, PlacedMention, SourcedLine

_FORMULAS = re.compile(r"(?:\$[^$<=]+\$\s*)+")
_STANDS_FOR_A_BLOCK = re.compile(r"(?im)^(?:test ?)?(case|query|test)(?= ?_)")
# A copied page runs the forms of a query together. Each starts with its own number or sign.
_NEXT_FORM = re.compile(r"(?m)\n(?=(?:\d+|[-+?!])(?: |$))")
_ROW_OF_A_GRID = re.compile(r"([A-Za-z])_\{[^{}]{2,}\}(?: (?:\1_\{[^{}]*\}|\.\.\.))+")
# The last of some rows that start with two names, such as u_{N-1} v_{N-1}.
_LAST_EDGE = re.compile(r"(?m)^[:. ]+\n([A-Za-z]+)_(\{[^{},]*\}|\w+) ([A-Za-z]+)_\2(?: |$)")


def printed_draft(
    document: Document, readings: Sequence[Reading], samples: Sequence[bytes]
) -> Draft | None:
    """None unless the statement prints a layout that reads every sample."""
    inputs = [b for x in document.sections if x.kind is SectionKind.INPUT for b in x.blocks]
    printed = [block.text for block in inputs if isinstance(block, Preformatted)]
    formulas = [x.text for x in inputs if isinstance(x, Paragraph) and _FORMULAS.fullmatch(x.text)]
    if not printed and len(formulas) > 1 and samples:  # JOI has a paragraph for each line.
        printed = ["\n".join(formulas)]
    blocks = ["\n".join(filter(None, map(plain, text.splitlines()))) for text in printed if text]
    others = [each for each in readings if not any(each.sentence in text for text in printed)]
    for layout in _layouts(blocks) if blocks else ():
        if tokens_by_layout(layout, samples) is not None:
            reader = _PrintedReader(layout, others)
            reader.draft.unread += _misread_constraints(document, others)
            reader.draft.lines += _lengths_in_the_story(document, reader.draft)
            reader.draft.replace_names_of_lengths(reader.layout.entries)
            return reader.draft
    return None


def _misread_constraints(document: Document, readings: Sequence[Reading]) -> Iterator[str]:
    """A constraint gives no new values. "The K-th letter of S is `a`" only looks as if it does."""
    lists = (each for each in document.sections if each.kind is SectionKind.CONSTRAINTS)
    texts = [b.text for each in lists for b in each.blocks if isinstance(b, Paragraph)]
    constraints = {sentence for text in texts for sentence in sentences(text)}
    for each in readings:
        if each.sentence in constraints and any(isinstance(x, MoreValues) for x in each.facts):
            yield each.sentence


def _lengths_in_the_story(document: Document, draft: Draft) -> list[SourcedLine]:
    """The constraints often leave it to the story to say that S has N letters."""
    stories = (each for each in document.sections if each.kind is SectionKind.STORY)
    texts = (b.text for each in stories for b in each.blocks if isinstance(b, Paragraph))
    stated = "\n".join(line.text for line in draft.lines)
    return [
        SourcedLine(f"|{name}| = {length}", sentence)
        for text in texts
        for sentence in sentences(text)
        if "length" in sentence
        for name, length in search("string_of_length", TokenStream(tokens(sentence)))
        if f"|{name}|" not in stated and f"{name} is a string" in stated
    ]


def _layouts(blocks: list[str]) -> Iterator[str]:
    main, *later = blocks
    if later and not _STANDS_FOR_A_BLOCK.search(main) and main.isalpha():
        main = f"{main}\ncase_1\n:\ncase_{{{main}}}"  # It prints only the number of cases.
    if found := _STANDS_FOR_A_BLOCK.search(main):
        heading = "query" if found[1].lower() == "query" else "case"
        if heading == "query":
            later = [form for block in later for form in _NEXT_FORM.split(block)]
        # Within its block, a query's x_i is only x.
        headed = (f"\n{heading}:\n" + re.sub(r"_(?:[iq]|\{[iq]\})(?!\S)", "", b) for b in later)
        main = "\n".join([_STANDS_FOR_A_BLOCK.sub(heading, main), *headed])
    yield main
    yield "\n".join(
        line.replace(" ", "") if _ROW_OF_A_GRID.fullmatch(line) else line
        for line in main.splitlines()
    )


class _PrintedReader:
    """Writes each sentence's claims with the layout's names."""

    def __init__(self, text: str, readings: Sequence[Reading]) -> None:
        lines = [SpecLine(at, line) for at, line in enumerate(text.splitlines(), 1) if line]
        self.layout = Layout(lines)
        edges = [(f"({u}, {v})", count.strip("{}")) for u, count, v in _LAST_EDGE.findall(text)]
        self.draft = Draft(text, edges=edges)
        for reading in readings:
            if Scope(is_all_tests=False) in reading.facts:
                continue
            mentions = (fact for fact in reading.facts if isinstance(fact, Mention))
            self.draft.mentions += [PlacedMention(m.evidence, reading.sentence) for m in mentions]
            if not self._add_claims(reading) or reading.unknown:
                self.draft.unread.append(reading.sentence)

    def _add_claims(self, reading: Reading) -> bool:
        """Returns whether each claim could be written."""
        claims = [fact for fact in reading.facts if isinstance(fact, Claim)]
        is_complete, referents = True, self._referents()
        for claim in filter(None, with_index_ranges(claims, self.layout.entries)):
            try:
                lines = self._lines(claim, referents)
            except Unresolved:
                lines, is_complete = [], False
            self.draft.lines += [SourcedLine(self._in_block(x), reading.sentence) for x in lines]
            referents = referents.after(claim)
        return is_complete

    def _referents(self) -> Referents:
        """A list of constraints has no order, so a pronoun counts only if it can mean one thing."""
        printed = [name for name in self.layout.names if name.line and not name.is_literal]
        repeated = [name for name in printed if name.indices]
        is_one_table = len({name.axis for name in repeated}) == 1
        values = tuple(map(shown_name, repeated)) if is_one_table else ()
        stated = (line.text.partition(" is a string") for line in self.draft.lines)
        strings = tuple(dict.fromkeys(subject for subject, is_string, _ in stated if is_string))
        return Referents(values=values, last_strings=strings * (len(strings) == 1), strings=strings)

    def _lines(self, claim: Claim, referents: Referents) -> list[str]:
        if not isinstance(claim, GraphIs):
            return [x for x in lines_of_claim(claim, referents) if not self._layout_says(x)]
        is_tree = "tree" in claim.words
        fitting = [ends for ends, count in self.draft.edges if is_tree == ("-" in count)]
        if not (tables := fitting or [ends for ends, _ in self.draft.edges]):
            raise Unresolved
        return [self.draft.line_of_graph(claim, tables[0])]

    def _layout_says(self, line: str) -> bool:
        """Whether the line gives the length of an array, or of one letter of a string."""
        found = re.fullmatch(r"(?:If .*, then )?\|([A-Za-z]+)(_.+)?\| = (\w+)", line)
        if not found:
            return False
        stem, subscript, length = found.groups()
        if subscript:
            return length == "1" and bool(re.search(rf"\b{stem}_\S+{stem}_", self.draft.layout))
        return bool(re.search(rf"\.\.\. {stem}_\{{?{length}\b", self.draft.layout))

    def _in_block(self, line: str) -> str:
        """The line without the subscripts that `_layouts` took from the names of a block."""

        def renamed(found: re.Match[str]) -> str:
            entries = self.layout.entries.get(found[1], [])
            is_in_block = any(each.name.axis.parent and not each.at for each in entries)
            return found[1] if is_in_block else found[0]

        return re.sub(r"\b([A-Za-z]+)_(?:[iq]\b|\{[iq]\})", renamed, line)
