"""Repair the paragraphs of a Markdown statement, so that its formulas and sentences can be found.

Any statement may have LaTeX that only changes how a formula looks. Luogu's English statements have
more faults, as they were pasted from PDFs and plain text: sentences are cut into paragraphs, words
stand inside formulas, and names stand outside them. A repair never changes what a sentence says.
"""

import re
from collections.abc import Iterator, Sequence

from fuzz.inputs.spec.wording.tokens import CJK
from fuzz.inputs.statements.document_model import Block, Heading, Paragraph

_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_USUAL_LATEX = {
    r"\\color ?\{#?\w+\}": " ",
    rf"(\\[dt]?frac ?{_GROUP}) ?([A-Za-z0-9])": r"\1{\2}",
    r"(\\[dt]?frac)(?: ([A-Za-z])| ?(\d)) ?(?=\{)": r"\1{\2\3}",
    r"\\lbrack(?![a-z])": "[",
    r"\\rbrack(?![a-z])": "]",
    r"\^ ?(?:\\prime|\{ ?(?:\\prime|') ?\})": "'",
    r"(?<=[\w ])([<>]) =(?=[\w ])": r"\1=",
    r"(?<![\w^}])\{(\d{1,3}(?:\\, ?\d{3})+)\}": r"\1",
}
_USUAL_ENGLISH = {
    # These full stops would end a sentence.
    r"\bProf\. ": "Prof ",
    r"\b(?:no|No)\. ?(?=\$|\d|[A-Za-z]i?\b)": "number ",
    r"(?<=\d) \.\. (?=\d)": "..",
    r"(?<!\S)\$((?:(?:[Tt]he|[Ee]ach|of|[Nn]ext|following|first|last) )+)(?=[^$]*\$)": r"\1$",
    r"(?<=[a-z] )(\$?[1-9]\d{0,2}),(\d{3})(?![\d,]\d|\d)": r"\1\2",
    r"(?<=[\w)}])\.\$(?= [A-Z]|$)": "$.",
    r"(?i) ?\(ascii:? \d+\)": "",
    r"(?<=to )\+(?=\d)": "",
    r"\^ ?(?:\\text ?\{(th)\}|\{ ?\\(?:text|mathrm) ?\{(th)\} ?\})": r"^{\1\2}",
}
_FORMULA_OR_CODE = r"\$[^$]*\$|`[^`]*`"
# A word with a capital or a lost subscript, between two signs of a bound, as in 1 <= Tc <= 60.
_BOUNDED_WORD = re.compile(r"[<≤]=? ?((?=[a-z]*[A-Z])[A-Za-z][A-Za-z0-9]+|[a-z][ijk]) ?(?=[<≤])")
_LOST_SUBSCRIPT = re.compile("(?=i$)|(?<=^[a-z])(?=[jk]$)")
# Characters. A shorter line was not cut for its width.
_SHORTEST_CUT_LINE = 50


def repaired(pieces: Sequence[Heading | Block]) -> list[Heading | Block]:
    pieces = [_rewritten(each, _USUAL_LATEX) for each in pieces]
    is_from_luogu = any(isinstance(x, Heading) and re.search(CJK, x.text) for x in pieces)
    if not is_from_luogu:
        return pieces
    pieces = [_rewritten(x, _USUAL_ENGLISH) if _english(x) else x for x in _whole(pieces)]
    prose = re.sub(_FORMULA_OR_CODE, "$", " ".join(map(_english, pieces)))
    names = set(_BOUNDED_WORD.findall(prose))
    return [
        Paragraph(_with_names_marked(text, names)) if (text := _english(each)) else each
        for each in pieces
    ]


def _english(piece: Heading | Block) -> str:
    """Its text, if it is a paragraph with no Chinese."""
    return piece.text if isinstance(piece, Paragraph) and not re.search(CJK, piece.text) else ""


def _rewritten(piece: Heading | Block, rules: dict[str, str]) -> Heading | Block:
    if not isinstance(piece, Paragraph):
        return piece
    text = piece.text
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return Paragraph(text)


def _whole(pieces: Sequence[Heading | Block]) -> Iterator[Heading | Block]:
    """The pieces, with each sentence that was cut between two paragraphs in one again."""
    start = ""
    for piece, following in zip(pieces, [*pieces[1:], Heading("")], strict=True):
        text = _english(piece)
        if _goes_on(f"{start}{text}", _english(following)) and text:
            start += f"{text} "
        else:
            yield Paragraph(start + text) if start else piece
            start = ""


def _goes_on(first: str, second: str) -> bool:
    if len(first) < _SHORTEST_CUT_LINE or not second:
        return False
    is_in_brackets = first.count("(") > first.count(")") and second.count(")") > second.count("(")
    is_before_word = re.search(r"[\w$),]$", first) and re.match(r"[a-z]{2,} [a-z]|\(\$?\d", second)
    is_before_name = re.search(r" [a-z]{2,}$", first) and re.match(
        r"(?:\$[^$]+\$|[B-HJ-Z]) [a-z]", second
    )
    return is_in_brackets or bool(is_before_word or is_before_name)


def _with_names_marked(text: str, names: set[str]) -> str:
    """Put each of these names between $ signs, as it would be taken for a word."""

    def marked(found: re.Match[str]) -> str:
        is_name = found[0] in names and not re.fullmatch("[A-Z]i", found[0])  # `sections` has Xi.
        return f"${_LOST_SUBSCRIPT.sub('_', found[0])}$" if is_name else found[0]

    return re.sub(rf"{_FORMULA_OR_CODE}|\w+", marked, text)
