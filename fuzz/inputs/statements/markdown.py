"""From Markdown to headings and blocks. It is first rendered as HTML, as statements mix the two.

Its library is slow to load, so this module is only imported once a file is known to need it.
"""

import html
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from fuzz.inputs.statements.document_model import Block, Heading
from fuzz.inputs.statements.markup import rendered_pieces, with_single_dollars

# A line that gives a limit never goes on from the line above it, such as a title.
_LIMIT_LINE = re.compile(
    r"(?i)(?:(?:time|memory) limit(?: per test)?|时间限制|[内空][存间]限制|実行時間制限)"
    r"[\s:：]*(?:\d|$)"
)
# Markdown that was made from Codeforces's page has this, and HTML in its samples.
_LEFT_FROM_A_PAGE = 'class="input-specification"'
_LUOGU_SECTION = re.compile(r"(?m)^(?=## (?:题目描述|输[入出]格式|样例)$)")
_ESCAPED_IN_SAMPLES = re.compile(r"(?m)^<br>$|(&(?:lt|gt|amp);)")


def markdown_pieces(text: str) -> list[Heading | Block]:
    text = with_single_dollars(text)
    tokens = _markdown().parse(text)
    if any(x.type == "fence" and _LUOGU_SECTION.search(x.content) for x in tokens):
        # A fence was never closed, and must not swallow the later sections.
        tokens = [x for part in _LUOGU_SECTION.split(text) for x in _markdown().parse(part)]
    for token in tokens:
        if token.type == "fence" and _LEFT_FROM_A_PAGE in text:
            token.content = _ESCAPED_IN_SAMPLES.sub(
                lambda x: html.unescape(x[1] or ""), token.content
            )
        if token.type == "html_block":  # It must not go on from the text before it.
            token.content = f"<br>{token.content}"
    page = _markdown().renderer.render(tokens, _markdown().options, {})
    return rendered_pieces(page)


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
