"""From Markdown or HTML to a flat list of headings and blocks.

Markdown is first rendered as HTML, since statements mix the two. One walk over the HTML's tree
then collects the text. It writes every formula as LaTeX, whether the page has it as `<var>`,
as `<sup>`, or as typeset by MathJax or KaTeX.

This module imports the libraries, so it is only imported once a file is known to need them.
"""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from fuzz.inputs.statements.document_model import (
    IMAGE,
    Block,
    Heading,
    Paragraph,
    Preformatted,
    TableRows,
)

# Marks within a paragraph's text while it is collected. No statement has these characters.
_MATH_START = "\x02"
_MATH_END = "\x03"
_CODE_START = "\x04"
_CODE_END = "\x05"

_HEADING_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HEADING_CLASSES = {"section-title", "title", "h2"}
# A line that gives a limit never goes on from the line above it, such as a title.
_LIMIT_LINE = re.compile(
    r"(?i)(?:(?:time|memory) limit(?: per test)?|时间限制|[内空][存间]限制|実行時間制限)"
    r"[\s:：]*(?:\d|$)"
)
_BLOCK_TAGS = {"p", "div", "li", "ul", "ol", "br", "hr", "section", "center", "blockquote", "dt"}
_BLOCK_TAGS |= {"dd", "article", "main", "details", "summary"}
_CODE_TAGS = {"code", "tt", "kbd", "samp"}
_SKIPPED_TAGS = {"head", "script", "style", "nav", "footer", "button", "select", "textarea", "svg"}
_SKIPPED_TAGS |= {"s", "del", "noscript", "mjx-math"}
# Buttons, Codeforces's "input: standard input", and formulas as drawn, beside their LaTeX.
_SKIPPED_CLASSES = {"input-output-copier", "btn", "btn-copy", "div-btn-copy", "input-file"}
_SKIPPED_CLASSES |= {"output-file", "tex-font-style-striked", "MathJax", "MathJax_Preview"}
_SKIPPED_CLASSES |= {"MathJax_Display", "MathJax_SVG", "MathJax_CHTML"}
# Rows or columns that one cell may cover. More is a mistake, and would only fill the memory.
_WIDEST_CELL = 100

_SAMPLE_FENCE = re.compile(r"language-(input|output)\d")
_OTHER_DELIMITERS = re.compile(r"(?<!\\)\\\((.+?)\\\)|(?<!\\)\\\[([^\n]*[\\^_][^\n]*?)\\\]")
_BASE_AND_SCRIPT = re.compile(f"([A-Za-z0-9]+){_MATH_START}(?=[_^])")
_SPLIT_THOUSANDS = re.compile(rf"(?<=\d){_MATH_END} {_MATH_START}(?=000)")
_QUOTED_CODE = re.compile(f"(?<=[\"'“‘«]){_CODE_START}([^{_CODE_END}]*){_CODE_END}(?=[\"'”’»])")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060-\u2064\ufeff]")


def markdown_pieces(text: str) -> list[Heading | Block]:
    tokens = _markdown().parse(_with_single_dollars(text))
    for token in tokens:
        if token.map and token.nesting >= 0:
            token.attrSet("data-line", token.map[0] + 1)
        if token.map and token.type == "html_block":
            token.content = f'<br data-line="{token.map[0] + 1}">{token.content}'
    page = _markdown().renderer.render(tokens, _markdown().options, {})
    return _Walk(BeautifulSoup(page, "html.parser"), is_rendered=True).pieces


def html_pieces(text: str) -> list[Heading | Block]:
    page = BeautifulSoup(_with_single_dollars(text), "html.parser")
    if page.find(class_="lang-en"):
        for japanese in page.find_all(class_="lang-ja"):
            japanese.decompose()
    statement = page.find(class_="problem-statement")
    if atcoder := page.find(id="task-statement"):
        statement = atcoder.parent  # That has the title and the limits too.
    return _Walk(statement or page, is_rendered=False).pieces


def _with_single_dollars(text: str) -> str:
    """Codeforces's source has $$$x$$$, and MathJax also knows \\(x\\) and \\[x\\]."""
    outside_triples = text.replace("$$$", "").count("$")
    if text.count("$$$") > outside_triples:
        text = text.replace("$$$", "$")
    if "$" in text:
        return text
    return _OTHER_DELIMITERS.sub(lambda found: f"${found[1] or found[2]}$", text)


@cache
def _markdown() -> MarkdownIt:
    def formula(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        # Among HTML, a formula's < is written as &lt; already.
        latex = re.sub(r"&\w+;", lambda found: html.unescape(found[0]), tokens[index].content)
        return f"<var>{html.escape(latex)}</var>"

    def line_break(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        before = tokens[index - 1].content[-1:]
        after = tokens[index + 1].content[:1] if index + 1 < len(tokens) else ""
        if index + 1 < len(tokens) and _LIMIT_LINE.match(tokens[index + 1].content):
            return "<br>\n"
        # People rarely mark the end of a line, so only a sentence that plainly goes on is joined.
        is_word_before = before.isascii() and (before.isalpha() or before == ",")
        is_word_after = after.islower() and tokens[index + 1].type == "text"
        return "\n" if is_word_before or is_word_after else "<br>\n"

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    markdown.use(front_matter_plugin).use(dollarmath_plugin, double_inline=True)
    # Indented text is seldom meant as code, and a $$ block would swallow the text after it.
    markdown.disable(["code", "math_block", "lheading"])
    markdown.add_render_rule("math_inline", formula)
    markdown.add_render_rule("math_inline_double", formula)
    markdown.add_render_rule("softbreak", line_break)
    return markdown


class _Walk:
    """Collects the pieces under a tag. Text gathers until a tag ends the paragraph."""

    def __init__(self, root: Tag, is_rendered: bool) -> None:
        self.pieces: list[Heading | Block] = []
        self._is_rendered = is_rendered
        self._line = 1
        self._text: list[str] = []
        self._visit_children(root)
        self._end_paragraph()

    def _visit_children(self, tag: Tag) -> None:
        for child in tag.children:
            if isinstance(child, Tag):
                self._visit(child)
            else:
                self._text.append(_inline(child))

    def _visit(self, tag: Tag) -> None:
        classes = _classes(tag)
        is_heading = tag.name in _HEADING_TAGS or bool(classes & _HEADING_CLASSES)
        if not is_heading and tag.name not in (*_BLOCK_TAGS, "pre", "table"):
            if tag.find([*_BLOCK_TAGS, *_HEADING_TAGS, "pre"]) and not _is_one_piece(tag):
                self._visit_children(tag)
            else:
                self._text.append(_inline(tag))
            return
        if _is_skipped(tag) or self._is_repeated(classes):
            return
        self._end_paragraph()
        self._move_to(tag)
        if is_heading:
            self.pieces.append(Heading(_finished(_inside(tag)), self._line))
        elif tag.name == "pre":
            self._add_preformatted(tag)
        elif tag.name == "table":
            self.pieces.append(TableRows(_rows(tag), self._line))
        else:
            self._visit_children(tag)
            self._end_paragraph()

    def _is_repeated(self, classes: set[str]) -> bool:
        """Markdown that was made from Codeforces's page has these under their headings again."""
        return self._is_rendered and bool(classes & {"input-specification", "output-specification"})

    def _move_to(self, tag: Tag) -> None:
        if not self._is_rendered:
            self._line = tag.sourceline or self._line
            return
        marked = (tag.code if tag.name == "pre" else None) or tag
        line = str(marked.get("data-line", ""))
        self._line = int(line) if line.isdecimal() else self._line + (tag.name == "br")

    def _add_preformatted(self, tag: Tag) -> None:
        language = " ".join(_classes(tag.code)) if tag.code else ""
        if sample := _SAMPLE_FENCE.match(language):
            self.pieces.append(Heading(f"Sample {sample[1]}", self._line))
        text = _with_dollars(_inside(tag)).replace("\xa0", " ")
        text = text.replace(_CODE_START, "").replace(_CODE_END, "")
        self.pieces.append(Preformatted(text.removeprefix("\n").rstrip(), self._line))

    def _end_paragraph(self) -> None:
        if text := _finished("".join(self._text)):
            self.pieces.append(Paragraph(text, self._line))
        self._text = []


def _classes(tag: Tag) -> set[str]:
    return set(tag.get_attribute_list("class"))


def _is_skipped(tag: Tag) -> bool:
    return tag.name in _SKIPPED_TAGS or bool(_classes(tag) & _SKIPPED_CLASSES)


def _is_one_piece(tag: Tag) -> bool:
    return _is_skipped(tag) or tag.name == "var" or "katex" in _classes(tag)


def _inside(tag: Tag) -> str:
    return "".join(map(_inline, tag.children))


def _inline(node: PageElement) -> str:
    """The text of a node, with marks around its formulas and its code."""
    if not isinstance(node, Tag):
        return str(node) if type(node) is NavigableString else ""  # A comment is a subclass.
    classes = _classes(node)
    if node.name == "script" and str(node.get("type")).startswith("math/tex"):
        return _formula(html.unescape(node.string or ""))
    if _is_skipped(node):
        return ""
    if ("katex" in classes or node.name == "math") and node.annotation:
        return _formula(node.annotation.get_text())
    if node.name in ("var", "math") or "tex-span" in classes:
        return _formula(_inside(node))
    if node.name in ("sup", "sub"):
        return _formula(f"{'^' if node.name == 'sup' else '_'}{{{_inside(node)}}}")
    if node.name in ("msup", "msub"):
        base, *scripts = map(_inline, node.find_all(recursive=False))
        return f"{base}{'^' if node.name == 'msup' else '_'}{{{''.join(scripts)}}}"
    if node.name in _CODE_TAGS or "tex-font-style-tt" in classes:
        return f"{_CODE_START}{_inside(node)}{_CODE_END}"
    if node.name == "img":
        return IMAGE
    if node.name in _BLOCK_TAGS:
        return _inside(node).removesuffix("\n") + "\n"
    return _inside(node)


def _formula(latex: str) -> str:
    return _MATH_START + re.sub(f"[{_MATH_START}-{_CODE_END}$]", "", latex) + _MATH_END


def _with_dollars(text: str) -> str:
    """Join the parts of a formula, as in 10<sup>5</sup>, and put it between single $."""
    text = _BASE_AND_SCRIPT.sub(rf"{_MATH_START}\1", _INVISIBLE.sub("", text))
    text = re.sub(rf"(\\[A-Za-z]+){_MATH_END}{_MATH_START}", r"\1 ", text)
    text = _SPLIT_THOUSANDS.sub(r"\\,", text)
    text = text.replace(_MATH_END + _MATH_START, "").replace(_MATH_START + _MATH_END, "")
    return text.replace(_MATH_START, "$").replace(_MATH_END, "$")


def _finished(text: str) -> str:
    text = re.sub(r"\$\$([^$]+)\$\$", r"$\1$", text)
    text = _with_dollars(_QUOTED_CODE.sub(r"\1", text))
    return " ".join(text.replace(_CODE_START, "`").replace(_CODE_END, "`").split())


def _rows(table: Tag) -> list[list[str]]:
    cells: dict[tuple[int, int], str] = {}
    rows = table.find_all("tr")
    for top, row in enumerate(rows):
        left = 0
        for cell in row.find_all(["td", "th"], recursive=False):
            while (top, left) in cells:
                left += 1
            text = _finished(_inside(cell))
            # Luogu's Markdown merges a cell with the one above it by ^, or to its left by <.
            merged = {"^": (top - 1, left), "<": (top, left - 1)}
            text = cells.get(merged[text], text) if text in merged else text
            cells.update(dict.fromkeys(_covered(cell, top, left), text))
    width = max((left + 1 for _, left in cells), default=0)
    return [[cells.get((top, left), "") for left in range(width)] for top in range(len(rows))]


def _covered(cell: Tag, top: int, left: int) -> Iterator[tuple[int, int]]:
    def span(name: str) -> range:
        written = str(cell.get(name, ""))
        return range(min(int(written), _WIDEST_CELL) or 1 if written.isdecimal() else 1)

    return ((top + down, left + right) for down in span("rowspan") for right in span("colspan"))
