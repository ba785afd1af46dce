"""From a flat list of headings and blocks to a `Document`: its sections, samples and limits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from fuzz.inputs.statements.damaged_text import repaired
from fuzz.inputs.statements.document_model import (
    Block,
    Document,
    Heading,
    Paragraph,
    Preformatted,
    Sample,
    Section,
    SectionKind,
)
from fuzz.inputs.statements.headings import Part, as_sample, is_prose, kind_of_hint, opened_by
from fuzz.model.files import as_text, tidy

# Luogu gives a range where the tests' limits differ. Its upper end is taken.
_AMOUNT = r"[\s:：$]*(?:[\d.]+ ?\w+ ?~ ?)?(\d+(?:\.\d+)?)[\s$]*"
_TIME_LIMIT = re.compile(
    r"(?im)(?:^|[/|,，] ?)(?:time limit(?: per test)?|时间限制|実行時間制限)"
    rf"{_AMOUNT}(ms|milli|毫秒|s|秒)"
)
_MEMORY_LIMIT = re.compile(
    r"(?im)(?:^|[/|,，] ?)(?:memory limit(?: per test)?|[内空][存间]限制|メモリ制限)"
    rf"{_AMOUNT}([kmg])"
)
_MIB_PER_UNIT = {"k": 1 / 1024, "m": 1, "g": 1024}
_HEADER_LINE = re.compile(
    r"(?i)(?:time limit|memory limit|时间限制|[内空][存间]限制|実行時間制限|score ?:|配点).{0,60}"
)
# In place of a large sample, Luogu says where to download it.
_ELSEWHERE = re.compile(
    r"见.*(?:附件|文件|目录|下发|样例)|\A\s*(?:样例)?[\s\d]*(?:请?[详参]?见|查看|参考)"
)
_OF_THE_PROBLEM = re.compile(
    r"[$≤<=`]|数据|输入|输出|本题|保证|[图树边]|排列|相同|不同|[A-Za-z] ?[个条行]"
)
# \texttt * for \texttt{*}
_BARE_SIGN = re.compile(r"\\texttt (\\#|[*.?+@-])")
_BRACKETED_HEADING = re.compile(r"(【[^】]+】|[^\s：:]{2,8}[：:])[：:]? ?(.+)")


def document_of(pieces: Iterable[Heading | Block]) -> Document:
    pieces = repaired(list(_with_headings(pieces)))
    outline = _Outline()
    for piece in pieces:
        if isinstance(piece, Heading):
            outline.open(piece)
        else:
            outline.add(piece)
    words = "\n".join(each.text for each in pieces if isinstance(each, Heading | Paragraph))
    samples = [each for each in outline.samples if not _ELSEWHERE.search(as_text(each.input))]
    return Document(
        outline.title, outline.finished(), samples, _time_limit(words), _memory_mib(words)
    )


def _time_limit(text: str) -> float | None:
    found = _TIME_LIMIT.search(text)
    if not found:
        return None
    is_in_seconds = found[2].lower() in ("s", "秒")
    return float(found[1]) / (1 if is_in_seconds else 1000) or None


def _memory_mib(text: str) -> int | None:
    found = _MEMORY_LIMIT.search(text)
    return (round(float(found[1]) * _MIB_PER_UNIT[found[2].lower()]) or None) if found else None


def _with_headings(pieces: Iterable[Heading | Block]) -> Iterator[Heading | Block]:
    """Find the headings that are only written as such: in bold, in 【】, or before a colon."""
    for piece in pieces:
        if not isinstance(piece, Paragraph):
            yield piece
        elif opened_by(piece.text):
            yield Heading(piece.text)
        elif (found := _BRACKETED_HEADING.fullmatch(piece.text)) and _may_lead(found[1]):
            yield Heading(found[1])
            yield Paragraph(found[2])
        else:
            yield piece


def _may_lead(words: str) -> bool:
    """A leading "Note:" is about its sentence alone, but "数据范围：" heads what follows."""
    opens = opened_by(words)
    return opens is SectionKind.CONSTRAINTS or (bool(opens) and words.startswith("【"))


class _Outline:
    """Takes the pieces in order, and knows what the text at that place is."""

    def __init__(self) -> None:
        self.title = ""
        self.samples: list[Sample] = []
        self._sections = [Section(SectionKind.STORY, [])]
        self._awaited: Part | None = None
        """The half of a sample that the next preformatted block is."""
        self._seen: set[SectionKind | Part] = set()
        self._is_in_background = False

    def open(self, heading: Heading) -> None:
        opens = opened_by(heading.text)
        if {Part.EXAMPLES, SectionKind.OUTPUT} <= self._seen and Part.TRANSLATION not in self._seen:
            opens = as_sample(opens)
        if opens is None:
            if self.title or self._seen:
                self.add(Paragraph(heading.text))
            else:
                self.title = heading.text
        elif opens is Part.FOOTER and not self.samples:
            self.add(Paragraph(heading.text))
        else:
            self._awaited = opens if opens in (Part.SAMPLE_INPUT, Part.SAMPLE_OUTPUT) else None
            is_hint = Part.HINTS in (opens, *self._seen)
            if self._is_in_background and opens is SectionKind.STORY:
                self._drop_scenery()
            self._is_in_background = "题目背景" in heading.text
            self._sections.append(Section(self._kind(opens), [], is_hint))
            self._seen.add(opens)

    def _drop_scenery(self) -> None:
        """Where a description follows, the background counts only if it speaks of the problem."""
        blocks = self._sections[-1].blocks
        blocks[:] = [
            x for x in blocks if not isinstance(x, Paragraph) or _OF_THE_PROBLEM.search(x.text)
        ]

    def _kind(self, opens: SectionKind | Part) -> SectionKind:
        if Part.TRANSLATION in self._seen and SectionKind.INPUT in self._seen:
            return SectionKind.NOTES  # It only says again what has been read.
        is_early = not self._seen & {SectionKind.INPUT, SectionKind.OUTPUT}
        if is_early and opens in (Part.HINTS, Part.EXAMPLES, Part.TRANSLATION, SectionKind.NOTES):
            return SectionKind.STORY
        if opens is Part.HINTS:
            return SectionKind.CONSTRAINTS
        return opens if isinstance(opens, SectionKind) else SectionKind.NOTES

    def add(self, block: Block) -> None:
        if Part.FOOTER in self._seen:
            return
        if isinstance(block, Preformatted) and self._awaited:
            self._add_to_sample(tidy(block.text.encode()))
            return
        if isinstance(block, Paragraph):
            if not self._seen and _HEADER_LINE.fullmatch(block.text):
                return
            is_hint = Part.HINTS in self._seen and Part.TRANSLATION not in self._seen
            current = self._sections[-1].kind
            kind = kind_of_hint(block.text) if is_hint else None
            if kind and kind is not current and SectionKind.NOTES in (kind, current):
                self._sections.append(Section(kind, [], is_hint))
            block = Paragraph(_BARE_SIGN.sub(r"\\texttt{\1}", block.text))
        self._sections[-1].blocks.append(block)

    def _add_to_sample(self, data: bytes) -> None:
        if self._awaited is Part.SAMPLE_INPUT:
            self.samples.append(Sample(data, None))
        else:
            # All the inputs may come before the first output.
            waiting = (at for at, sample in enumerate(self.samples) if sample.output is None)
            if (first := next(waiting, None)) is not None:
                self.samples[first] = replace(self.samples[first], output=data)
        self._awaited = None

    def finished(self) -> list[Section]:
        first, *others = self._sections
        if not self._seen & {SectionKind.INPUT, SectionKind.STORY}:
            # Text under no heading is all that there is to say what the input is.
            first = Section(SectionKind.INPUT, first.blocks)
        elif SectionKind.STORY in self._seen:
            # Above the story's own heading, a copied page has its menus.
            prose = [each for each in first.blocks if _is_sentence(each)]
            first = Section(first.kind, prose)
        return [section for section in (first, *others) if section.blocks]


def _is_sentence(block: Block) -> bool:
    return isinstance(block, Paragraph) and is_prose(block.text) and block.text[-1] in ".。"
