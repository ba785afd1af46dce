"""Undo what a browser does to formulas when their text is copied.

- KaTeX (AtCoder, Luogu) puts each subscript and superscript on a line of its own.
- Both it and MathJax (Codeforces) break the line before or after a formula.
- A page may hold a formula two or three times: as drawn, for screen readers, and as LaTeX.
- MathJax drops the lowering of a subscript, so that a_i becomes ai.

It drops the raising of a power too. But 105 may be meant, so that is left to the grammar, which
says what it assumes.
"""

import re
import unicodedata
from typing import NamedTuple

# Stands for a line break that was removed, so that the later lines keep their numbers.
_GONE = "\0"
_SCRIPT = r"([^\n\u200b]{1,30})"
_SCRIPTS = {
    re.compile(rf"(∑|∏) ?\n{_SCRIPT}\n{_SCRIPT}\n\u200b(?:\n ?|\Z)"): "{}_{{{}}}^{{{}}} ",
    re.compile(rf" ?\n{_SCRIPT}\n\u200b(?:\n ?|\Z)"): "_{{{}}}",
    re.compile(r"(?<=[\w)}]) \n([^\s\u200b]{1,12})\n(?: |\Z)"): "^{{{}}}",
    # The same, once an editor has removed the spaces at the ends of the lines.
    re.compile(r"(?<=[≤<×⋅−=]10) ?\n(−?\d\d?)(?=\n|\Z)"): "^{{{}}}",
}
_BREAK_BEFORE_FORMULA = re.compile(r"(?<=[^\s.:。：]) \n(?=\S)")
_BREAK_IN_SENTENCE = re.compile(r"[a-z]{2},? \n\S")
_SENTENCE_GOES_ON = re.compile(r"\0*(?: \S|[),;，。）]|-th\b|[.:](?: [A-Z(]|\s*$))")
_UNFINISHED_SENTENCE = re.compile(r".*[a-z]{2} .*(?<![.。])$|.*[\u4e00-\u9fff].*(?<![.。])$")

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\.\.\.|.")
_SHOWN_AS = {
    "≤": r"\le \leq \leqslant",
    "≥": r"\ge \geq \geqslant",
    "≠": r"\ne \neq",
    "<": r"\lt",
    ">": r"\gt",
    "×": r"\times",
    "⋅": r"\cdot",
    "…": r"\dots \ldots \cdots ⋯ ...",
    "⋮": r"\vdots",
    "∑": r"\sum",
    "∈": r"\in",
    "∼": r"\sim",
    "-": "−",
    "|": r"∣ \vert \lvert \rvert",
    "%": r"\%",
    "min": r"\min",
    "max": r"\max",
    "": r"^ _ { } \{ \} \, \; \left \right \text \mathrm \texttt",
}
_SHOWN = {written: shown for shown, ways in _SHOWN_AS.items() for written in ways.split()}
_BOUND = re.compile("[≤≥<>]")
_WORD = re.compile(r"[A-Za-z]{4}|[\u3000-\u9fff，；：（）]")
# Characters of one copy of a formula, as it is shown. Each length is tried at each place.
_LONGEST_FORMULA = 80

_LOST_SUBSCRIPTS = {
    re.compile(r"(?<=…,)([A-Za-z])(\d?[a-z](?:[−+-]\d)?)\b"): r"\1_{\2}",
    re.compile(r"\b([A-Za-z])i([≤<>≥≠=])\1(i[−+-]1)\b"): r"\1_i\2\1_{\3}",
    re.compile(r"\b([A-Za-z])(i,?j|\d,\d(?=,))\b"): r"\1_{\2}",
    re.compile(r"(?<![\w\"'{])([A-Za-z])([ij\d])(?![\w\"'])"): r"\1_\2",
}


class CopiedFormulas:
    """Learns from a statement's whole text how it was copied, and then repairs its parts."""

    def __init__(self, text: str) -> None:
        joined = _with_scripts(text)
        self._breaks_before_formulas = bool(_BREAK_IN_SENTENCE.search(joined))
        # "nn" or "11" may be meant, so nothing is halved unless a bound is seen to be doubled.
        lines = joined.replace(_GONE, "").splitlines()
        self._is_doubled = any(
            _BOUND.search(copies.shown) for line in lines for copies in _repeated_formulas(line)
        )
        self._has_lost_scripts = not re.search("[_^]", joined) and "≤" in joined

    def restored(self, lines: list[str], first_line: int) -> list[tuple[int, str]]:
        """Whole lines, each with its number in the file."""
        text = _with_scripts("\n".join(lines))
        if self._breaks_before_formulas:
            text = _BREAK_BEFORE_FORMULA.sub(" " + _GONE, text)
        restored, number = [], first_line
        for line in _whole_sentences(text.split("\n")):
            restored.append((number, self._repaired(line.replace(_GONE, ""))))
            number += 1 + line.count(_GONE)
        return restored

    def _repaired(self, line: str) -> str:
        line = _in_plain_letters(line)
        if self._is_doubled:
            for copies in reversed(_repeated_formulas(line)):
                line = line[: copies.start] + copies.best + line[copies.end :]
        if self._has_lost_scripts:
            for pattern, with_subscript in _LOST_SUBSCRIPTS.items():
                line = pattern.sub(with_subscript, line)
        return line


def _with_scripts(text: str) -> str:
    """A subscript may have one of its own, so the innermost are joined first, and then again."""
    before = None
    while text != before:
        before = text
        for pattern, form in _SCRIPTS.items():
            for found in reversed(list(pattern.finditer(text))):
                script = form.format(*found.groups()) + _GONE * found[0].count("\n")
                text = text[: found.start()] + script + text[found.end() :]
    return text


def _whole_sentences(lines: list[str]) -> list[str]:
    whole: list[str] = []
    for line in lines:
        if whole and _SENTENCE_GOES_ON.match(line) and _UNFINISHED_SENTENCE.match(whole[-1]):
            whole[-1] += _GONE + line
        else:
            whole.append(line)
    return whole


def _in_plain_letters(line: str) -> str:
    """Without invisible signs, and with n for the italic 𝑛 of mathematics."""
    line = re.sub("[\u200b\u2061-\u2064]", "", line)
    return re.sub("[ℎ\U0001d400-\U0001d7ff]", lambda f: unicodedata.normalize("NFKC", f[0]), line)


class _Copies(NamedTuple):
    start: int
    end: int
    shown: str
    best: str
    """The copy with the most markup, which is the one that has kept its powers."""


def _repeated_formulas(line: str) -> list[_Copies]:
    """The places where the same formula stands two or three times, with no space between."""
    line = _in_plain_letters(line)
    # Each character as it is shown, and the place of the token that it comes from.
    shown, places = "", list[int]()
    for token in _TOKEN.finditer(line):
        characters = _SHOWN.get(token[0], token[0]).strip()
        shown += characters
        places += [token.start()] * len(characters)
    places.append(len(line))
    found, at = [], 0
    while at < len(shown):
        copies, length = _copies_at(line, shown, places, at)
        found += [copies] if copies else []
        at += length
    return found


def _copies_at(line: str, shown: str, places: list[int], at: int) -> tuple[_Copies | None, int]:
    """The longest repeated formula that starts here, and how many shown characters to go on by."""
    if _is_inside_word(line, places[at]):
        return None, 1
    for length in range(min(_LONGEST_FORMULA, (len(shown) - at) // 2), 0, -1):
        formula = shown[at : at + length]
        if not shown.startswith(formula, at + length):
            continue
        for count in (3, 2):
            if not shown.startswith(formula * count, at):
                continue
            edges = [places[at + length * copy] for copy in range(count + 1)]
            copies = [line[start:end] for start, end in zip(edges, edges[1:], strict=False)]
            copies[-1] = copies[-1].rstrip()
            end = edges[-2] + len(copies[-1])
            best = max(copies, key=lambda copy: len(re.findall("[_^]", copy)))
            is_spaced = any(copy[-1:] in ("", " ") for copy in copies)
            has_words = any(_WORD.search(re.sub(r"\\[a-z]+", "", copy)) for copy in copies)
            is_formula = re.search("[A-Za-z0-9…⋮]", formula) and not has_words
            if is_formula and not is_spaced and not _is_inside_word(line, end):
                return _Copies(edges[0], end, formula, best), length * count
    return None, 1


def _is_inside_word(line: str, place: int) -> bool:
    """Whether a cut here would part a word, a number or a quoted text from its quotes."""
    return bool(re.fullmatch("[A-Za-z0-9\"'“”]{2}", line[max(place - 1, 0) : place + 1]))
