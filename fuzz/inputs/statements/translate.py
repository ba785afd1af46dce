"""Turn a statement into a spec in the strict notation, and say what was assumed or not read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fuzz.inputs.spec.draft import drafted
from fuzz.inputs.spec.normalize import note_on_powers
from fuzz.inputs.spec.prose_lines import ASSUMED, UNREAD
from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.english_promises import DISTINCT, SOME_PERMUTATION
from fuzz.inputs.spec.wording.facts import (
    NO_ARRAYS,
    REALS,
    AnyCase,
    Constraint,
    Fact,
    ManyAnswers,
    Tolerance,
)
from fuzz.inputs.spec.wording.reader import Reading, read, search
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.spec.wording.tokens import CJK, sentences, tokens
from fuzz.inputs.statement_facts import REST_OF_STORY
from fuzz.inputs.statements.comparisons import hides_a_bound
from fuzz.inputs.statements.completion import Completion, Incomplete
from fuzz.inputs.statements.counted_things import counted_things
from fuzz.inputs.statements.document_model import (
    Document,
    Paragraph,
    Preformatted,
    SectionKind,
    TableRows,
)
from fuzz.inputs.statements.draft_model import Draft, PlacedMention, SourcedLine
from fuzz.inputs.statements.free_corners import free_corners
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.huge_numbers import with_huge_numbers_as_text
from fuzz.inputs.statements.layout_search import best_draft, fitting_draft
from fuzz.inputs.statements.legends import legends_in
from fuzz.inputs.statements.other_things import defines_other_names, names_in
from fuzz.inputs.statements.printed_layout import printed_draft
from fuzz.inputs.statements.source_model import SpecSource
from fuzz.inputs.statements.story import (
    assurances_in,
    guarantees_in,
    guesses,
    number_parents_from_two,
    read_story,
)
from fuzz.inputs.statements.subtasks import Subtasks
from fuzz.inputs.statements.trust_in_story import leaves_rules_unsaid

# Steps of the search for a layout in the samples alone. This many take under a tenth of a second.
_DRAFT_STEPS = 300
_OTHER_NAMES = (
    "\n# The names above, such as N and A, are duipai's own, and the statement's may differ. Work\n"
    "# out which is which, and use the names above when you copy these bounds.\n"
)
# Such an array may be a permutation in which 0 or -1 stands for each missing item.
_ZERO_OR_AN_INDEX = re.compile(r"(?m)^(0|-1) <= \w+_\{?i\}? <= [nN]$")
_WHOLE_REALS = "the real numbers are whole, as the samples show no decimals"
_HOW_TO_SETTLE = "# Check the rules above against each comment below. Delete it when you are done."


def translate(document: Document, more_samples: Sequence[bytes] = ()) -> SpecSource:
    samples = [*(sample.input for sample in document.samples), *more_samples]
    story = read_story(_sentences(document, SectionKind.STORY))
    subtasks = Subtasks(document)
    readings = [*subtasks.for_all_tests, *story.guarantees]
    readings += guarantees_in(_sentences(document, SectionKind.OUTPUT))
    completion = None
    draft = printed_draft(document, readings, samples)
    if not draft:
        readings, draft = best_draft(readings, _sentences(document, SectionKind.INPUT), samples)
    if story.row_kinds and (not draft or draft.has_unsaid_rows):
        draft = fitting_draft([*readings, *map(read, story.row_kinds)], samples) or draft
    if draft:
        draft.mentions += _about_the_input(story.mentions, draft)
        draft.mentions += assurances_in(_sentences(document, SectionKind.STORY, SectionKind.OUTPUT))
        draft.legends = legends_in(_sentences(document, SectionKind.STORY, SectionKind.INPUT))
        draft.lines = [
            *with_huge_numbers_as_text(draft.lines),
            *_in_rows(story.bounds, draft.layout),
        ]
        _add_english_bounds(story.english_bounds, draft)
        stems = _stems(draft.layout)
        draft.unread += [x for name, x in story.broken_bounds if name.partition("_")[0] in stems]
        draft.widest, draft.subtasks = subtasks.widest, subtasks.limits()
        draft.lines += [SourcedLine(x, "", is_guess=True) for x in subtasks.widest_sums()]
        draft.unread += [each.sentence for each in readings if hides_a_bound(each)]
        hints = _hints(document, draft, subtasks)
        draft.unread += hints.unkept_by_any_spec()
        completion = _completed(draft, samples, hints)
    if completion:
        _keep_promises_by_legend(completion, document)
        _drop_definitions(completion, document)
        assumptions = {**completion.assumed, **_guessed(completion)}
        if hints.story() and leaves_rules_unsaid(assumptions):
            completion.unread.append(REST_OF_STORY)
        assumed = list(assumptions.values())
        unread = list(dict.fromkeys(completion.unread))
        spec, warnings = completion.text, completion.warnings
    else:
        assumed, unread = [], [reading.sentence for reading in readings if reading.unknown]
        spec, warnings = _for_the_user_to_finish(draft, readings, samples), []
    assumed += note_on_powers([power for power in document.restored_powers if power in spec])
    comments = [*(ASSUMED + each for each in assumed), *(UNREAD + each for each in unread)]
    if comments:
        comments.insert(0, _HOW_TO_SETTLE)
        spec += "\n" + "".join(f"{' '.join(comment.split())}\n" for comment in comments)
    output = _output_facts(document)
    return SpecSource(
        spec,
        document,
        can_hunt=completion is not None,
        assumed=assumed,
        unread=unread,
        warnings=warnings,
        tolerance=next((fact.error for fact in output if isinstance(fact, Tolerance)), None),
        ignores_case=AnyCase() in output,
        has_many_answers=ManyAnswers() in output,
        time_limit=document.time_limit,
        memory_mib=document.memory_mib,
    )


def _stems(layout: str) -> set[str]:
    return {stem for stem, _ in NAME.findall(layout)}


def _about_the_input(mentions: Sequence[PlacedMention], draft: Draft) -> list[PlacedMention]:
    """Where the input is a few numbers, a Chinese story promises nothing of other things."""
    if not re.search(NO_ARRAYS, draft.layout, re.MULTILINE) or draft.has_strings:
        return list(mentions)
    stems = {stem.lower() for stem in _stems(draft.layout)}
    has_unnamed = any(stem.startswith("value") for stem in stems)
    return [
        each
        for each in mentions
        if has_unnamed
        or not re.search(CJK, each.sentence)
        or names_in(each.sentence) & stems
        or re.search("[个的两三]整?数", each.sentence)
    ]


def _add_english_bounds(groups: Sequence[tuple[Sequence[str], str]], draft: Draft) -> None:
    """USACO's stories have the bounds in brackets. They count for values that have no other."""
    stems = _stems(draft.layout)
    bounded = _stems(" ".join(line.text.rpartition("<")[0] for line in draft.lines))
    for chains, sentence in groups:
        names = _stems(" ".join(chains))
        if names <= stems and any(_stems(x.rpartition("<")[0]) - bounded for x in chains):
            for chain in chains:
                draft.add_guess(chain, sentence)


def _drop_definitions(completion: Completion, document: Document) -> None:
    """A hint that defines other names is harmless, unless it may hold a bound that is missing."""
    if not completion.unread or any("sample" in each for each in completion.assumed.values()):
        return
    hints = replace(document, sections=[each for each in document.sections if each.is_hint])
    among, stems = set(_sentences(hints, *SectionKind)), _stems(completion.layout)
    if not any(stem.startswith(("value", "text", "grid", "row")) for stem in stems):
        completion.unread = [
            x for x in completion.unread if x not in among or not defines_other_names(x, stems)
        ]


def _in_rows(bounds: Sequence[SourcedLine], layout: str) -> Iterator[SourcedLine]:
    """Where the input has both M and M_i, the spec writes the latter as MM_i."""
    for line in bounds:
        for stem in re.findall(r"\b([A-Za-z])\1_1\b", layout):
            if not re.search(rf"\b{stem}_", layout):
                line = line._replace(text=re.sub(rf"\b{stem}(?=_)", stem * 2, line.text))
        yield line


def _sentences(document: Document, *kinds: SectionKind) -> list[str]:
    blocks = (block for each in document.sections if each.kind in kinds for block in each.blocks)
    texts = (block.text for block in blocks if isinstance(block, Paragraph | Preformatted))
    return [sentence for text in texts for sentence in sentences(text)]


def _hints(document: Document, draft: Draft, subtasks: Subtasks) -> Hints:
    kinds = (SectionKind.INPUT, SectionKind.CONSTRAINTS, SectionKind.SUBTASKS)
    blocks = (block for each in document.sections if each.kind in kinds for block in each.blocks)
    tables = (block.rows for block in blocks if isinstance(block, TableRows))
    cells = [
        f"{heading} {cell}"
        for headings, *rows in filter(None, tables)
        for row in rows
        for heading, cell in zip(headings, row, strict=False)
    ]
    return Hints(
        _sentences(document, SectionKind.STORY),
        [*_sentences(document, *kinds), *cells],
        _sentences(document, SectionKind.OUTPUT),
        _sentences(document, SectionKind.NOTES),
        draft.sentence_of,
        {reading.sentence for reading in subtasks.for_all_tests},
    )


def _output_facts(document: Document) -> list[Fact]:
    streams = (TokenStream(tokens(each)) for each in _sentences(document, SectionKind.OUTPUT))
    return [fact for stream in streams for facts in search("output", stream) for fact in facts]


def _completed(draft: Draft, samples: Sequence[bytes], hints: Hints) -> Completion | None:
    number_parents_from_two(draft)
    guessed = list(guesses(draft, hints))
    draft.lines += guessed
    if any("an acyclic graph" in line.text for line in draft.lines) and hints.is_directed():
        # Without the word, the graph would be a forest.
        texts = (x.text.replace("acyclic graph", "acyclic directed graph") for x in draft.lines)
        draft.lines = [x._replace(text=text) for x, text in zip(draft.lines, texts, strict=True)]
    # A graph's line takes the number of its vertices from the bounds above it.
    draft.lines.sort(key=lambda line: line.text.endswith(" graph"))
    completion = Completion(draft, samples, hints)
    try:
        completion.complete()
    except Incomplete:
        return None
    # A connected graph does not make every vertex reachable along one-way edges.
    reaching = [x.sentence for x in completion.lines if " connected" in x.text and not x.is_guess]
    completion.unread += [x for x in reaching if re.search("[达到]", x) and hints.is_directed()]
    has_rows = bool(re.search(r"(?m)^:\n(?!case)", draft.layout))
    may_have_gaps = bool(_ZERO_OR_AN_INDEX.search(completion.text))
    for evidence, sentence in draft.mentions:
        # Where the samples show that no array is a permutation, the word is about something else.
        # A formal statement would guarantee it in so many words if that limited the input.
        is_refuted = evidence in (SOME_PERMUTATION, DISTINCT) and not hints.is_informal
        is_refuted &= any(line.sentence == sentence for line in guessed) and not has_rows
        if (is_refuted and not may_have_gaps) or re.search(evidence, completion.text, re.MULTILINE):
            continue
        if evidence.startswith("is a tree") and "-" not in draft.layout and hints.has_only_plants():
            continue
        if evidence == REALS:
            completion.assumed[SourcedLine("", REALS)] = _WHOLE_REALS
        else:
            completion.unread.append(sentence)
    return completion


def _keep_promises_by_legend(completion: Completion, document: Document) -> None:
    kinds = (SectionKind.STORY, SectionKind.INPUT, SectionKind.CONSTRAINTS)
    statement = _sentences(document, *kinds) if completion.unread else []
    for sentence in dict.fromkeys(completion.unread):
        lines, is_all = free_corners(sentence, completion.text, statement)
        if not lines:
            lines, is_all = counted_things(sentence, completion.text, statement), True
        guessed = [SourcedLine(line, sentence, is_guess=True) for line in lines]
        if guessed and completion.add_if_fitting(guessed) and is_all:
            completion.unread = [each for each in completion.unread if each != sentence]


def _guessed(completion: Completion) -> dict[SourcedLine, str]:
    """A sentence on each guess, unless the statement leaves no doubt of it."""

    def is_sure(guess: SourcedLine) -> bool:
        if guess.text.endswith("is a tree") or not guess.sentence:
            return bool(guess.sentence)
        stated = "\n".join(line.text for line in completion.lines if not line.is_guess)
        array, _, kind = guess.text.partition(" is ")
        is_distinct = re.search(rf"(?m)^{re.escape(array)}(_.*)? is distinct", stated)
        if kind == "a permutation" and is_distinct:
            return True
        # The word "permutation" stands in the sentence that gives this array.
        beside = (line.text for line in completion.lines if line.sentence == guess.sentence)
        return kind == "a permutation" and any(f" {array}_" in text for text in beside)

    return {
        line: f"{line.text}, as the statement suggests and the samples agree"
        for line in completion.lines
        if line.is_guess and not is_sure(line)
    }


def _for_the_user_to_finish(
    draft: Draft | None, readings: Sequence[Reading], samples: Sequence[bytes]
) -> str:
    """The layout that the samples suggest, with the statement's bounds as comments."""
    facts = (fact for reading in readings for fact in reading.facts)
    bounds = [fact.text for fact in facts if isinstance(fact, Constraint) and "@" not in fact.text]
    start = drafted(list(samples), _DRAFT_STEPS) if samples else None
    if not start:
        layout = draft.layout if draft else "# Write the input format in place of the ?.\n?"
        start = f"{layout}\n\n? <= ? <= ?\n"
    elif bounds:
        start += _OTHER_NAMES
    return start + "".join(f"# The statement says: {bound}\n" for bound in bounds)
