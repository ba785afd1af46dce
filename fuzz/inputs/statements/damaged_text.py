"""Repair the English paragraphs of Luogu's statements, which were pasted from PDFs and plain text.

Sentences are cut into paragraphs, words stand inside formulas, and names stand outside them. A
repair never changes what a sentence says.
"""

import re
from collections.abc import Iterator, Sequence

from fuzz.inputs.spec.wording.tokens import CJK
from fuzz.inputs.statements.document_model import Block, Heading, Paragraph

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
    r"\\text\{[`'‘]([^{}\s])['’]\}": r"\\texttt{\1}",
}
# Xi and x(i), where they are listed or compared. "Hi" alone is a word.
_BARE_ITEM = re.compile(
    r"(?:(?<=[,:=≤] )|(?<=and ))([A-Z])i\b(?=,|\.|$|\)| [<≤(]| and)|(?<![\w\\])([A-Za-z])\(i\)"
)
_FORMULA_OR_CODE = r"\$[^$]*\$|`[^`]*`"
# A word with a capital or a lost subscript, between two signs of a bound, as in 1 <= Tc <= 60.
_BOUNDED_WORD = re.compile(r"[<≤]=? ?((?=[a-z]*[A-Z])[A-Za-z][A-Za-z0-9]+|[a-z][ijk]) ?(?=[<≤])")
_LOST_SUBSCRIPT = re.compile("(?=i$)|(?<=^[a-z])(?=[jk]$)")
# Characters. A shorter line was not cut for its width.
_SHORTEST_CUT_LINE = 50


def repaired(pieces: Sequence[Heading | Block]) -> Sequence[Heading | Block]:
    """Only Luogu puts Chinese headings over English text."""
    if not any(isinstance(x, Heading) and re.search(CJK, x.text) for x in pieces):
        return pieces
    pieces = [Paragraph(_rewritten(text)) if (text := _english(x)) else x for x in _whole(pieces)]
    prose = re.sub(_FORMULA_OR_CODE, "$", " ".join(map(_english, pieces)))
    names = set(_BOUNDED_WORD.findall(prose))
    return [
        Paragraph(_with_names_marked(text, names)) if (text := _english(each)) else each
        for each in pieces
    ]


def _english(piece: Heading | Block) -> str:
    """Its text, if it is a paragraph with no Chinese."""
    return piece.text if isinstance(piece, Paragraph) and not re.search(CJK, piece.text) else ""


def _rewritten(text: str) -> str:
    for pattern, replacement in _USUAL_ENGLISH.items():
        text = re.sub(pattern, replacement, text)
    return _BARE_ITEM.sub(lambda found: f"{found[1] or found[2]}_i", text)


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
    is_within_words = re.search("[a-z] [a-z]+,?$", first) and re.match(r"[a-z]|\$?\d", second)
    return is_in_brackets or bool(is_before_word or is_before_name or is_within_words)


def _with_names_marked(text: str, names: set[str]) -> str:
    """Put each of these names between $ signs, as it would be taken for a word."""

    def marked(found: re.Match[str]) -> str:
        return f"${_LOST_SUBSCRIPT.sub('_', found[0])}$" if found[0] in names else found[0]

    return re.sub(rf"{_FORMULA_OR_CODE}|\w+", marked, text)
