"""Split text into sentences, and a sentence into words and formulas.

A formula is one token, up to the next comparison sign or comma. Between `$` signs every letter is
mathematics. Elsewhere, as in text copied from a browser, a name is known by its look.
"""

import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from fuzz.inputs.spec.normalize import LITERAL, plain, protected, unprotected, without_thousands
from fuzz.inputs.spec.wording.respellings import BRACES, END, OTHER_LATEX, RESPELLINGS, START


class TokenKind(StrEnum):
    """A pattern asks for a token of a kind by its value, as in `<name>`."""

    WORD = "word"
    """An English word in lower case, one Chinese character, or a punctuation mark."""
    NAME = "name"
    NUMBER = "number"
    EXPRESSION = "expression"
    RUN = "run"
    """An array that is written out. Its text is like `a_{1}, ..., a_{n}`."""
    TUPLE = "tuple"
    SET = "set"
    INTERVAL = "interval"
    RELATION = "relation"
    QUOTED = "quoted"
    NTH = "nth"
    """An ordinal with a formula, such as i-th. Its text is the formula."""


class Token(NamedTuple):
    kind: TokenKind
    text: str


class _Atom(NamedTuple):
    """The smallest piece of a sentence. Several of them may make one formula."""

    kind: TokenKind
    text: str
    touches: bool
    """No space comes before it."""
    formula: int
    """The number of the pair of $ signs that encloses it, or 0."""


CJK = "[\u3040-\u30ff\u4e00-\u9fff]"
"""Each pattern that holds this takes a millisecond to compile, so use it alone where you can."""
RUN = re.compile(r"([A-Za-z]+'*)_\{([^{}]*)\}, \.\.\., \1_\{([^{}]*)\}")
"""The text of a run, with its stem and its first and last subscripts."""

_DOLLARS = r"\$+([^$]*)\$(?:\$\$?(?![\w(\\]))?"
_QUOTE = re.compile(
    r"""(?:(?<!\w)['"‘“«]{1,2}\s?)?(?:`([^`]+)`|\$?\\(?:texttt|mathtt|tt)\s*\{((?:\\.|[^{}])+)\}\$?)"""
    r"""(?:\s?['"’”»]{1,2}(?![A-Za-z]))?"""
    r"""|(?<![A-Za-z0-9$}'])['‘]([^'’\s]+)['’](?![A-Za-z])|["“«]([^"”»]{1,60})["”»]"""
)
_TYPEWRITER = re.compile(
    r"\\verb([!|])([^!|{}]+)\1|\{ ?\\tt ([^{}]+)\}"
    r"|\\(?:texttt|mathtt|tt) ([A-Za-z0-9])(?![A-Za-z0-9])"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[ie]\.[eg])(?<!\b[ie]\. [eg])(?<!\b[ie])(?<!\bMrs)(?<!\b[MD]r)"
    r"(?<!\.\.)(?<!\. )[.!?](?:\s+(?![a-z.,)])|(?=[A-Z][a-z]))"
    r"|\.\)\s+(?=[A-Z])|[。！]"
)
_SHORT_SUBSCRIPT = rf" ?_ ?(?:{BRACES}|\d+|[A-Za-z])"
_ATOM = re.compile(
    rf"(?P<quoted>{LITERAL}+)"
    rf"|(?P<run>(?P<stem>[A-Za-z]+'*)(?P<first>{_SHORT_SUBSCRIPT})"
    rf"(?:[ ,]*(?P=stem){_SHORT_SUBSCRIPT})*"
    rf"[ ,]*\.\.\.(?:[ ,]*(?:and )?(?P=stem)(?!_i(?![A-Za-z0-9]))(?P<last>{_SHORT_SUBSCRIPT}))+)"
    rf"|(?P<sum>sum(?: ?_ ?(?:{BRACES}|\w)(?: ?\^ ?(?:{BRACES}|\w))?))"
    rf"|(?P<name>[A-Za-z][A-Za-z0-9]*'* ?_ ?(?:{BRACES}|[A-Za-z0-9]+)'*)"
    r"|(?P<th>-? ?(?:th|st|nd|rd)\b|\^ ?\{ ?th ?\})"
    r"|(?P<word>[ie]\. ?[eg]\.|\\?[A-Za-z][A-Za-z0-9]*(?:['’](?:s|t|ll|re)\b|'*))"
    r"|(?P<number>\d+(?:\.\d+)?(?:e\d+)?)|(?P<relation><=|>=|!=|[<>=])|\.\.\.|--+|[^\s\x01\x02]",
    re.ASCII,
)
_LISTED_FUNCTION = re.compile(r"\b([A-Za-z])\([01]\)[^.]{0,20}\.\.\.\W{0,8}\1\(")
_FUNCTIONS = {"min", "max", "abs", "floor", "ceil", "gcd", "sum"}
_OPERATORS = set("+-*/%^")
_CLOSERS = {"(": ")", "[": "])", "{": "}", "|": "|"}
_WORDS_IN_FORMULAS = {"and", "or", "for", "all", "if", "is", "in", "implies", "odd", "even"}
# Letters of a word that is taken for a name, as "len" is in len <= 9 and "cases" is not.
_LONGEST_BARE_NAME = 3
# The same for a word that stands among Chinese ones where a name would, as in 两个整数 n, vmax.
_LONGEST_LISTED_NAME = 4
# Words and signs of a sentence. A longer one stays a single unknown word: brackets and lists are
# read by recursion, which would be slow or too deep.
_MOST_ATOMS = 400
# Sentences whose tokens are kept. Several steps search each one, and few statements have more.
_REMEMBERED_SENTENCES = 512
# After "a", these show that it is a name and not the article.
_AFTER_A_NAME = (
    r" ?(?:$|[^A-Za-z0-9 \x01\ue000-\ue0ff]"
    r"|(?:and|or|is|are|of|to|has|does|consists|contains|in|divides|equals|forms|denotes)\b)"
)


def sentences(text: str) -> Iterator[str]:
    """The text's sentences, as they are written. None ends inside a formula or a quotation."""
    masked = text
    for pattern in (_QUOTE, re.compile(_DOLLARS)):
        masked = pattern.sub(lambda found: "X" * len(found[0]), masked)
    start = 0
    for end in (*(found.end() for found in _SENTENCE_END.finditer(masked)), len(text)):
        if sentence := text[start:end].strip():
            yield sentence
        start = end


def tokens(sentence: str, names: Collection[str] = ()) -> list[Token]:
    """The sentence's tokens, without its full stop. `names` are known to be names."""
    return list(_tokens(sentence, frozenset(names)))


@lru_cache(maxsize=_REMEMBERED_SENTENCES)
def _tokens(sentence: str, names: frozenset[str]) -> list[Token]:
    atoms = list(_atoms(_marked(sentence), names))
    if len(atoms) > _MOST_ATOMS:
        return [Token(TokenKind.WORD, sentence)]
    found: list[Token] = []
    at = 0
    while at < len(atoms):
        end = _formula_end(atoms, at)
        token = _formula(atoms[at:end]) if end else _single(atoms, at)
        at = end or at + 1
        if token.text == "-th" and found:
            token = Token(TokenKind.NTH, found.pop().text)
        is_hyphen = token.text == "-" and at < len(atoms) and atoms[at].touches
        if not (is_hyphen and token.kind is TokenKind.WORD and atoms[at].text.isalpha()):
            found.append(token)
    if found and found[-1].kind is TokenKind.WORD and found[-1].text in ".;:!,":
        last = found.pop()
        ends_a_list = len(found) > 1 and found[-1].text in ("and", "or", ",", "和", "或")
        if last.text == "." and ends_a_list and not found[-2].text.isalpha():  # as in "# and ."
            found.append(Token(TokenKind.QUOTED, "."))
    return found


def _marked(sentence: str) -> str:
    """The sentence in plain signs, with quotations protected and each formula between marks."""

    def quoted(found: re.Match[str]) -> str:
        inside = next(filter(None, found.groups()))
        dollars = "$" * (found[0].count("$") - inside.count("$") == 1)
        if len(inside) > 2 and re.search(r"[≤≥]|\\le|\w ?[<=]+ ?\w", inside):
            return inside + dollars
        if inside.count("$") > 1:
            inside = plain(inside)
        inside = re.sub(r"\\(\W)", r"\1", inside).replace("`", "").strip() or " "
        if re.fullmatch(r"""(['"])[^'"]+\1""", inside):  # Quotes in a typewriter font.
            inside = inside[1:-1]
        if re.fullmatch(r"[^\s,](?:, ?[^\s,]){2,}", inside) and inside.isascii():  # "a,b,c"
            return f" {', '.join(protected(each.strip()) for each in inside.split(','))} {dollars}"
        return f" {protected(inside)} {dollars}" if inside.isascii() else found[0]

    for pattern, usual in OTHER_LATEX if re.search(r"[\\^]", sentence) else ():
        sentence = pattern.sub(usual, sentence)
    text = _QUOTE.sub(quoted, _with_usual_fonts(sentence))
    text = re.sub(r"\\\((.*?)\\\)", r"$\1$", text)
    # In a formula, ~ is a space.
    text = re.sub(_DOLLARS, lambda found: START + found[1].replace("~", " ") + END, text)
    text = re.sub(r"(?<=[\d}]) ?\\q?quad ?(?=-?\d+ ?(?:\\le|≤|<))", "; ", text)
    text = without_thousands(plain(text))
    for name in _LISTED_FUNCTION.findall(text):  # f(1), ..., f(9) are the items of an array.
        text = re.sub(rf"\b{name}\((\w)\)", rf"{name}_\1", text)
    for pattern, replacement in RESPELLINGS:
        text = pattern.sub(replacement, text)
    # Among Chinese words, ai can only be a_i.
    return (
        re.sub(r"(?<![A-Za-z_\\{])([A-Za-z])i(?![A-Za-z0-9_])", r"\1_i", text)
        if re.search(CJK, text)
        else text
    )


def _with_usual_fonts(sentence: str) -> str:
    """LaTeX's other ways to write in a typewriter font become \\texttt{...}, or plain Chinese."""
    if "tt" not in sentence and "\\verb" not in sentence and "`" not in sentence:
        return sentence
    sentence = re.sub(rf"\\texttt ?\{{({CJK}+)\}}", r"\1", sentence)
    sentence = re.sub(r"(?<=\\texttt\{)'?\\(?:text)?backslash'?(?=\})", r"\\\\", sentence)
    sentence = _with_letters_apart(sentence)
    return _TYPEWRITER.sub(lambda found: rf"\texttt{{{found[found.lastindex or 0]}}}", sentence)


def _with_letters_apart(sentence: str) -> str:
    """`'A','B'` and \\texttt{A,B} each list two letters, and no comma or quote is among them."""
    sentence = re.sub(r"`('[^`]'(?:,'[^`]')+)`", r"\1", sentence)
    return re.sub(
        r"\\texttt\{([^\\{},](?:, ?[^\\{},])+)\}",
        lambda found: ",".join(rf"\texttt{{{x.strip()}}}" for x in found[1].split(",")),
        sentence,
    )


def _atoms(marked: str, names: Collection[str]) -> Iterator[_Atom]:
    text = re.sub(f"[{START}{END}]", " ", marked)
    # A run or a subscript may reach over several formulas, so the marks count as spaces.
    squeezed = [at for at in range(len(text)) if text[at] != " " or text[at - 1 : at] != " "]
    text = "".join(text[at] for at in squeezed)
    for found in _ATOM.finditer(text):
        before, after = marked[: squeezed[found.start()]], marked[squeezed[found.end() - 1] + 1 :]
        number = before.count(START) if before.count(START) > before.count(END) else 0
        kind, shown = TokenKind.WORD, found[0]
        match found.lastgroup:
            case "quoted":
                kind, shown = TokenKind.QUOTED, unprotected(shown)
            case "run":
                first, last = (found[end].strip(" _").strip("{}") for end in ("first", "last"))
                if re.fullmatch(r"i\d", first):  # a_{i1} is a_{i,1}.
                    first, last = f"i,{first[1:]}", f"i,{last[1:]}"
                kind, shown = (
                    TokenKind.RUN,
                    "{0}_{{{1}}}, ..., {0}_{{{2}}}".format(found["stem"], first, last),
                )
            case "name":
                kind = TokenKind.NAME
                shown = re.sub(r"_\{?ij\}?$", "_{i,j}", re.sub(" ?_ ?", "_", shown))
            case "number" | "relation":
                kind = TokenKind(found.lastgroup)
            case "th":
                shown = shown if number and shown.isalpha() else "-th"
                kind = TokenKind.NAME if shown.isalpha() else kind
            case "word" if _is_name(shown, before, after, bool(number), names):
                kind = TokenKind.NAME
            case "word":
                shown = shown.lower().replace("’", "'").replace(" ", "")
        touches = not before.endswith((" ", START, END))
        yield _Atom(kind, shown, touches, number)


def _is_name(word: str, before: str, after: str, in_formula: bool, names: Collection[str]) -> bool:
    if word in _FUNCTIONS or word in _WORDS_IN_FORMULAS or not word.rstrip("'").isalnum():
        return False
    if in_formula:
        return word.lower() != "subtask"
    if word in ("a", "A", "I"):
        if re.match(CJK, before.removesuffix(" ")[-1:]):
            return True
        return bool(re.match(_AFTER_A_NAME, after) or re.search(r"[<>=+*/^|]\s?$|\d$", before))
    if len(word) <= _LONGEST_LISTED_NAME and _is_listed(before, after):
        return word.lower() not in ("int", "long")
    gap = " ?" if len(word) <= _LONGEST_BARE_NAME else ""
    beside_a_sign = re.match(f"{gap}[<>=!]=", after) or re.search(f"[<>]={gap}$", before)
    return len(word.rstrip("'0123456789")) == 1 or word in names or bool(beside_a_sign)


def _is_listed(before: str, after: str) -> bool:
    """Whether a word between these texts stands where a Chinese sentence lists names."""
    earlier_name = re.search(f"[A-Za-z]{END}? ?[,和] ?$", before)
    is_in_list = earlier_name and re.search(CJK, before[: earlier_name.start()])
    if not is_in_list and not re.search("(?:整数|个数|实数) ?$", before):
        return False
    following = after.removeprefix(" ")[:1]
    return following in ("", ",", "(") or bool(re.match(CJK, following))


def _single(atoms: list[_Atom], at: int) -> Token:
    """The token of an atom that is no part of a formula."""
    kind, text, _, formula = atoms[at]
    if kind is not TokenKind.WORD:
        return Token(kind, text)
    if text == "," and not formula and 0 < at < len(atoms) - 1:
        # In "$1 < k$, $m < 9$" the comma ends a chain, and in "$1 < k, m < 9$" it does not.
        compared = {atom.formula for atom in atoms if atom.kind is TokenKind.RELATION} - {0}
        after = [atom for atom in atoms if atom.formula == atoms[at + 1].formula]
        before = [atom for atom in atoms if atom.formula == atoms[at - 1].formula]
        is_open = sum(atom.kind is TokenKind.RELATION for atom in before) == 1 and (
            before[0].text.lstrip("-").isdigit() or before[0].text == "-"
        )
        if {before[0].formula, after[0].formula} <= compared and not is_open:
            text = ";"
    return Token(kind, "—" if text.startswith("--") or text == "―" else text)


def _operand_end(atoms: list[_Atom], at: int) -> int:
    """Where the value that starts here ends, or 0 if none starts here."""
    if at >= len(atoms):
        return 0
    kind, text, _, formula = atoms[at]
    if kind in (TokenKind.NAME, TokenKind.NUMBER, TokenKind.RUN):
        return at + 1
    if kind is not TokenKind.WORD:
        return 0
    following = atoms[at + 1] if at + 1 < len(atoms) else atoms[at]
    is_sum = text.startswith("sum") and (formula or text != "sum")
    is_minus = text == "-" and (formula or following.touches or following.text.isdigit())
    if is_minus or is_sum or (text in _FUNCTIONS and following.text in "({"):
        return _operand_end(atoms, at + 1)
    if text not in _CLOSERS:
        return 0
    inner = at + 1
    while inner < len(atoms):
        if atoms[inner].text in _CLOSERS[text] and inner > at + 1:
            return inner + 1
        if end := _operand_end(atoms, inner):
            inner = end
        elif atoms[inner].text in (*_OPERATORS, ",", "...") or (
            text == "{" and atoms[inner].kind is TokenKind.QUOTED
        ):
            inner += 1
        else:
            return 0
    return 0


def _formula_end(atoms: list[_Atom], at: int) -> int:
    """Where the formula that starts here ends, or 0 if none starts here."""
    end = _operand_end(atoms, at)
    while 0 < end < len(atoms):
        atom, further = atoms[end], 0
        if atom.kind is TokenKind.WORD and atom.text in _OPERATORS:
            has_dots = [each.text for each in atoms[end + 1 : end + 3]] == ["...", atom.text]
            is_dash = atom.text == "-" and not atom.formula and atoms[end - 1].formula
            further = 0 if is_dash else _operand_end(atoms, end + (3 if has_dots else 1))
        elif atom.touches or (atom.formula and atom.formula == atoms[end - 1].formula):
            further = _operand_end(atoms, end)
        if not further:
            break
        end = further
    return end


def _formula(atoms: list[_Atom]) -> Token:
    if len(atoms) == 1:
        return Token(atoms[0].kind, atoms[0].text)
    text = ""
    for atom in atoms:
        shown = f"'{atom.text}'" if atom.kind is TokenKind.QUOTED else atom.text
        is_tight = atom.touches or shown in "^,)" or text.endswith(("^", "("))
        text += shown if is_tight or not text else f" {shown}"
    inner = atoms[1:-1]
    has_comma = any(atom.text == "," or atom.kind is TokenKind.RUN for atom in inner)
    kind = TokenKind.EXPRESSION
    if has_comma and _operand_end(atoms, 0) == len(atoms):
        kinds = {"(": TokenKind.TUPLE, "{": TokenKind.SET, "[": TokenKind.INTERVAL}
        kind = kinds.get(atoms[0].text, kind)
    if len(inner) == 1 and inner[0].kind is TokenKind.RUN and atoms[0].text in _CLOSERS:
        return Token(TokenKind.RUN, inner[0].text)
    return Token(
        kind,
        re.sub(r"\b(min|max|gcd) ?\{(?:\(([^{}]*)\)|((?:[^{}]|\{[^{}]*\})*))\}", r"\1(\2\3)", text),
    )
