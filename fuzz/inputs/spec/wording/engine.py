"""Turn a table of phrases into parsers, with the combinators of the parsy library.

A pattern is a row of these parts, with spaces between them:

    word          that word. Chinese needs no spaces, as each character is a token
    lines?        line or lines
    has/holds     one of these words
    '('           a punctuation mark
    (a b|c)       one of these rows
    [a b|c]       the same, or nothing
    <kind>        a phrase of that kind, or a token (see `TokenKind`). `<label:kind>` renames it
    <~kind>       one or more tokens of any sort, up to where a phrase of that kind starts
    <words>       the same as <words:~stop>
    <end>         nothing, but only where the sentence or a bracket ends
    <start>       nothing, but only where the sentence starts
    &<kind>       nothing, but only where such a phrase starts
    !<kind>       nothing, but only where no such phrase starts

Wherever there is a choice, the longest match wins, and of equally long ones the first in the table.
A phrase may refer to its own kind, but not as its first part.

A statement uses few of the phrases, and building a parser takes longer than running it. So a phrase
is built and tried only where the sentence has the words that it needs, and only as far as it fits.
That is told by keys: each token has a few, and each part of a pattern can start only with some.
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

import parsy

from fuzz.inputs.spec.wording.tokens import Token, TokenKind

_MARK = r"'[^' ]+'(?!\w)"
_DEEPEST_BRACKET = 6
"""A regular expression cannot count brackets, but it finds their ends faster than a loop does."""


def _bracket(depth: int) -> str:
    inner = f"|{_bracket(depth - 1)}" if depth > 1 else ""
    return rf"[(\[](?:[^()\[\]']+|{_MARK}|'{inner})*+[)\]]"


_PART = re.compile(rf"{_MARK}|[!&]?<[\w:~]+>|[^\s()\[\]|<]+|{_bracket(_DEEPEST_BRACKET)}|\S")
_SLOT = re.compile(r"\{([a-z_]+)\}")
_TOKEN_KINDS = frozenset(TokenKind)
_Keys = frozenset[str]
# Beside the keys of tokens, a pattern may start with any token or with none.
_ANY, _NOTHING = frozenset({"<any>"}), frozenset({"<nothing>"})
_ALWAYS = _ANY | _NOTHING
_Slots = dict[str, Any]
_Row = list[str]
"""The parts of a pattern, where a whole bracket is one part."""


class Phrase(NamedTuple):
    """One row of a table."""

    kind: str
    pattern: str
    example: str
    """Words that the pattern matches from end to end. A test checks that."""
    meaning: str | Callable[..., Any] = ""
    """What a match stands for. A function gets the matched slots that it has arguments for, and
    may return None to refuse the match. A text is filled in, as with "{low} <= {high}". A text that
    is only one slot, such as "{number}", passes on that slot's meaning, whatever its type."""


class Match(NamedTuple):
    meaning: Any
    end: int
    """The place of the first token after it."""


class TokenStream(list[Token]):
    """A sentence's tokens. It remembers each kind's match at each place, to try it only once."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        super().__init__(tokens)
        self.results: dict[tuple[str, int], parsy.Result] = {}
        self.characters = "".join(
            text if kind is TokenKind.WORD and len(text) == 1 else " " for kind, text in self
        )
        """One for each token, to find a Chinese word in. A token of another sort is a space."""
        keys = (_keys_of(token, self.characters[at : at + 2]) for at, token in enumerate(self))
        self.keys_at = [*keys, _ALWAYS]
        """A pattern can match at a place only if it can start with one of the keys there."""

    @cached_property
    def keys_from(self) -> list[_Keys]:
        """For each place, the keys of all the tokens from there on."""
        keys = [_ALWAYS]
        for earlier in reversed(self.keys_at[:-1]):
            keys.append(keys[-1] | earlier)
        return keys[::-1]


@cache
def _keys_of(token: Token, characters: str) -> _Keys:
    """Its kind, its text, and the first two characters of a Chinese word that starts with it."""
    words = [token.text, characters] if token.kind is TokenKind.WORD else []
    return _ALWAYS.union(words, [f"<{token.kind}>"])


_NO_MATCH = parsy.Result.failure(-1, "")


def _longer(best: parsy.Result, other: parsy.Result) -> parsy.Result:
    return other if other.status and other.index > best.index else best


@cache
def _one_of(part: str) -> parsy.Parser:
    allowed = {Token(TokenKind.WORD, word) for word in _words(part)}
    return parsy.test_item(allowed.__contains__, "")


def _one_of_chinese(part: str, rest: parsy.Parser) -> parsy.Parser:
    """A Chinese word is a row of tokens, and may be the start of another. `rest` follows it."""
    words = _words(part)

    def parse(stream: TokenStream, at: int) -> parsy.Result:
        best = _NO_MATCH
        for word in words:
            if stream.characters.startswith(word, at):
                best = _longer(best, rest(stream, at + len(word)))
            elif word.isascii() and stream[at : at + 1] == [Token(TokenKind.WORD, word)]:
                best = _longer(best, rest(stream, at + 1))
        return best

    return parsy.Parser(parse)


def _then(first: parsy.Parser, rest: parsy.Parser) -> parsy.Parser:
    return first.bind(lambda _: rest)


def _when_needed(build: Callable[[], parsy.Parser]) -> parsy.Parser:
    built: list[parsy.Parser] = []

    def parse(stream: TokenStream, at: int) -> parsy.Result:
        if not built:
            built.append(build())
        return built[0](stream, at)

    return parsy.Parser(parse)


def _wanted_by(function: Callable[..., Any], slots: _Slots) -> _Slots:
    arguments = inspect.getargs(function.__code__)
    return {
        name: value for name, value in slots.items() if arguments.varkw or name in arguments.args
    }


@cache
def _rows(pattern: str) -> list[_Row]:
    """The rows between the | signs."""
    rows: list[_Row] = [[]]
    for part in _PART.findall(pattern):
        if part == "|":
            rows.append([])
        elif part in "()[]<":
            raise ValueError(f"this {part} has no partner, or lies too deep: {pattern}")
        else:
            rows[-1].append(part)
    return rows


def _inside(bracket: str) -> str:
    """The pattern that a bracket stands for."""
    return bracket[1:-1] + "|" * bracket.startswith("[")


def _words(part: str) -> list[str]:
    """The words that a part such as lines?/rows or '(' allows."""
    if part.startswith("'"):
        return [part[1:-1]]
    words = part.split("/")
    if "?" not in part:
        return words
    shortened = [word[:-2] for word in words if word.endswith("?")]
    return [*shortened, *(word.rstrip("?") for word in words)]


class Grammar:
    """The parsers of a table. Each kind's are built when it is first needed, to start quickly."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases: defaultdict[str, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            self._phrases[phrase.kind].append(phrase)
        self._parsers: dict[str, parsy.Parser] = {
            kind: parsy.test_item(lambda token, kind=kind: token.kind is kind, "").map(
                lambda token: token.text
            )
            for kind in TokenKind
        }
        self._starts = cache(self._find_starts)
        self._starts_of_part = cache(self._find_starts_of_part)
        self._starts_of_kind = cache(self._find_starts_of_kind)
        self._slot = cache(self._new_slot)
        self._parsers["end"] = parsy.eof | parsy.peek(_one_of(")/;"))
        self._parsers["start"] = parsy.index.bind(
            lambda at: parsy.fail("") if at else parsy.success("")
        )
        self._parsers["words"] = self._slot("~stop")

    def match(self, kind: str, stream: TokenStream, at: int = 0) -> Match | None:
        """The longest phrase of this kind that starts at this token."""
        if stream.keys_at[at].isdisjoint(self._starts_of_kind(kind)):
            return None
        try:
            result = self._slot(kind)(stream, at)
        except RecursionError:  # A list of hundreds of items is left unread.
            return None
        return Match(result.value, result.index) if result.status else None

    def parser_of(self, phrase: Phrase) -> parsy.Parser:
        def meant(slots: _Slots) -> parsy.Parser:
            if callable(phrase.meaning):
                meaning = phrase.meaning(**_wanted_by(phrase.meaning, slots))
            elif only := _SLOT.fullmatch(phrase.meaning):
                meaning = slots.get(only[1], "")
            else:
                meaning = _SLOT.sub(lambda slot: slots.get(slot[1], ""), phrase.meaning)
            return parsy.fail("") if meaning is None else parsy.success(meaning)

        return self._choice(phrase.pattern, parsy.success({})).bind(meant)

    def _new_slot(self, kind: str) -> parsy.Parser:
        def parse(stream: TokenStream, at: int) -> parsy.Result:
            if (kind, at) not in stream.results:
                if kind not in self._parsers:
                    self._parsers[kind] = self._built(kind)
                stream.results[kind, at] = self._parsers[kind](stream, at)
            return stream.results[kind, at]

        return parsy.Parser(parse)

    def _built(self, kind: str) -> parsy.Parser:
        if kind.startswith("~"):
            return _then(self._slot(kind[1:]).should_fail(""), parsy.any_char).at_least(1)
        starts = [(each, self._starts(each.pattern)) for each in self._phrases_of(kind)]
        parser_of = cache(self.parser_of)

        @cache
        def starting_with(keys: _Keys) -> list[Phrase]:
            return [phrase for phrase, first in starts if not keys.isdisjoint(first)]

        def parse(stream: TokenStream, at: int) -> parsy.Result:
            best = _NO_MATCH
            for phrase in starting_with(stream.keys_at[at]):
                if self._may_fit(phrase.pattern, stream.keys_from[at]):
                    best = _longer(best, parser_of(phrase)(stream, at))
            return best

        return parsy.Parser(parse)

    def _phrases_of(self, kind: str) -> list[Phrase]:
        if kind not in self._phrases:
            raise KeyError(f"no phrase has the kind {kind}")
        return self._phrases[kind]

    def _may_fit(self, pattern: str, keys: _Keys) -> bool:
        """False if each of its rows has a part that no token with one of these keys can start."""
        for row in _rows(pattern):
            for part in row:
                if keys.isdisjoint(self._starts_of_part(part)):
                    break
            else:
                return True
        return False

    def _find_starts(self, pattern: str) -> _Keys:
        """The keys of the tokens that can start it, and `_NOTHING` if it may be empty."""
        first, *others = map(self._starts_of_row, _rows(pattern))
        return first.union(*others) if others else first

    def _starts_of_row(self, row: _Row) -> _Keys:
        if not row:
            return _NOTHING
        first = self._starts_of_part(row[0])
        return first - _NOTHING | self._starts_of_row(row[1:]) if first >= _NOTHING else first

    def _find_starts_of_part(self, part: str) -> _Keys:
        if part[0] in "([":
            return self._starts(_inside(part))
        if part.startswith(("!<", "&<")):
            return _NOTHING
        if part[0] == "<":
            return self._starts_of_kind(part[1:-1].rpartition(":")[2])
        return frozenset([word if word.isascii() else word[:2] for word in _words(part)])

    def _find_starts_of_kind(self, kind: str) -> _Keys:
        if kind in ("start", "end"):
            return _NOTHING
        if kind == "words" or kind.startswith("~"):
            return _ANY
        if kind in _TOKEN_KINDS:
            return frozenset({f"<{kind}>"})
        return frozenset().union(*[self._starts(each.pattern) for each in self._phrases_of(kind)])

    def _choice(self, pattern: str, rest: parsy.Parser) -> parsy.Parser:
        """The parser for the longest of its rows, each followed by `rest`."""
        rows = _rows(pattern)
        if len(rows) == 1:
            return self._row(rows[0], rest)
        built: dict[int, parsy.Parser] = {}
        starts = list(map(self._starts_of_row, rows))

        def parse(stream: TokenStream, at: int) -> parsy.Result:
            keys, best = stream.keys_at[at], _NO_MATCH
            for number, first in enumerate(starts):
                if not keys.isdisjoint(first):
                    if number not in built:
                        built[number] = self._row(rows[number], rest)
                    best = _longer(best, built[number](stream, at))
            return best

        return parsy.Parser(parse)

    def _row(self, parts: _Row, rest: parsy.Parser) -> parsy.Parser:
        """Most rows fail at their first part, so the others are built only when reached."""
        if len(parts) < 2:
            return self._part(parts[0], rest) if parts else rest
        return self._part(parts[0], _when_needed(lambda: self._row(parts[1:], rest)))

    def _part(self, part: str, rest: parsy.Parser) -> parsy.Parser:
        """The parser for one part or one bracket, followed by the rest of the pattern.

        As the rest is inside each choice, a choice that leads nowhere is given up for another.
        """
        if part[0] in "([":
            return self._choice(_inside(part), rest)
        if part.startswith("!<"):
            return _then(self._slot(part[2:-1]).should_fail(""), rest)
        if part.startswith("&<"):
            return _then(parsy.peek(self._slot(part[2:-1])), rest)
        if part.startswith("<"):
            label, _, kind = part[1:-1].partition(":")
            if label in ("end", "start"):
                return _then(self._slot(label), rest)
            return self._slot(kind or label).bind(
                lambda value: rest.map(lambda slots: {label: value, **slots})
            )
        return _then(_one_of(part), rest) if part.isascii() else _one_of_chinese(part, rest)
