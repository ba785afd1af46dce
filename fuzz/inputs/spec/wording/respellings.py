"""The less usual ways to write a formula, each with the form that `tokens` reads."""

import re

START, END = "\x01", "\x02"
"""The marks that stand around each formula of a sentence."""
BRACES = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_GAP = f"[ {START}{END}]*"
# Other spellings of a run, and marks that would join a word to a formula.
RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b([A-Za-z])_?1[ ,]+\1_?2[ ,]*\.\.\.[ ,]*\1([A-Za-z])\b", r"\1_1, ..., \1_\2"),
        (r"([A-Za-z])_\{ ?(\d) ?(?:\.\.\.|~) ?([^{},]+)\}", r"\1_\2, ..., \1_{\3}"),
        (rf"(?<![A-Za-z])(([A-Za-z])_[01]{_GAP})[~到至](?={_GAP}\2_)", r"\1, ..., "),
        (r"(?<![\w^}])\{ ?([A-Za-z]{2,}) ?\}", r" \1 "),
        (r"(?<![\w^}\\/] )(?<![\w^}])\{([A-Za-z]_[a-z])\}(?! ?[_^])", r"\1"),
        (r"\\?& ?\\?&", ";"),
        (r"(?<=[A-Za-z]), ?(?=<=? ?\d)", " "),  # a comma too many, as in n, m, <= 9
        (r"\b(?:len|length) ?\( ?([A-Za-z]) ?\)", r"|\1|"),
        (r"\| ([A-Za-z](?:_\w)?) ?\|(?! ?[A-Za-z])", r"|\1|"),
        (r"(?<![\w^}])\{(10|2)\}(?= ?\^)", r"\1"),
        (r" in ?(?:\\mathbb ?\{?P\}?|prime\b)", " is prime "),
        (r"\b([A-Za-z])_([ij]) ?_\{([^{}]+)\}", r"\1_{\2,\3}"),  # from a_i[j]
        (r"\(([A-Za-z])_i\) ?_ ?(?:\{([^{}]+)\}|(\w))", r"\1_{i,\2\3}"),
        (r"_\{\{([^{}]*)\}\}", r"_{\1}"),
        (r"_\{ji\}", "_{j,i}"),
        (r"(\w) ?\\not ?\\equiv ?(\d+) ?\\pmod ?\{([^{}]+)\}", r"\1 % (\3) != \2"),
        (r"(\w) ?\\equiv ?(\d+) ?\\pmod ?\{?(\d+)\}?", r"\1 % \3 = \2"),
        (r"([<>]) =", r"\1="),
        (r", ?\* ?,", ", ...,"),  # \cdot for \cdots
        (r"(?<=sum)( ?_ ?)\{?(\d)\}?(?= ?\^)", r"\1{i=\2}"),
        (r"(sum ?_ ?\{[^{}]*\} ?\^ ?\{) ?i ?= ?", r"\1"),
        (r" ?\\cap ?\\mathbb ?(?:[ZN]|\{[ZN]\})", ""),
        (r"(?<=_\{[a-z]) (?=[a-z]\})", ","),
        (r"\\(?:textbf|mathbf|bm|red|boldsymbol)(?![A-Za-z])", " "),
        (r"(?i)\b(subtask|testcase)(?=\d)", r"\1 "),
    )
]
_ARGUMENT = rf" ?({BRACES}|\w)"
# LaTeX that `plain` does not know, in a form that it does.
OTHER_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\color ?\{#?\w+\}(?! ?\{)", " "),
        (rf"\\[dt]?frac{_ARGUMENT}(?<=\}}) ?(\w)", r"\\frac\1{\2}"),
        (rf"\\[dt]?frac ?(\w) ?({BRACES})", r"\\frac{\1}\2"),
        (r"\\lbrack", "["),
        (r"\\rbrack", "]"),
        (r"\^ ?(?:\\prime|\{ ?(?:\\prime|') ?\})", "'"),
        (r"(?<![\w^}])\{(\d{1,3}(?:\\, ?\d{3})+)\}", r"\1"),
        (rf"\\sum(?:\\limits)? ?\^{_ARGUMENT} ?_{_ARGUMENT}", r"\\sum_\2^\1"),
        # A length or a subscript shows that a letter in a typewriter font is a name.
        (r"\\texttt ?\{([A-Za-z])\}(?= ?[|_])", r"\1"),
    )
]
