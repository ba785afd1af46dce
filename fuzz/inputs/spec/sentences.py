"""Split a line of the strict notation into statements.

A line is cut into sentences, and a sentence into its guards (the "if" or "for all" parts) and its
clauses. `predicates` reads each clause, and its statements are then given the sentence's guards.
"""

import re
from collections.abc import Iterator

from fuzz.inputs.spec.grammar import RELATION, split_outside
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.normalize import protected, unprotected
from fuzz.inputs.spec.predicates import statements_of_clause
from fuzz.inputs.spec.statement_kinds import Among, Claim, Statement, Whole

_BRACKETED = rf"\((?P<guard>(?:[^()]|\([^()]*\))*(?:{RELATION})(?:[^()]|\([^()]*\))*)\)"
_WORD, _SUBSCRIPT = r"[A-Za-z]+", r"_(\{[^{}]*\}|\w+)"
# What may follow "for all" without narrowing it: names, and plain nouns.
_EVERYWHERE = (
    r"(?:\b(?:[A-Za-z](?:_\w|_\{[\w, ]+\})?|valid|integers?|index|indices|pairs?|of|and|tests?"
    r"|cases?|query|queries|edges?|rows?)\b|[ ,()])*"
)
_WORDS = """
    if then or and is are has an of in on over from to at most least exactly no not sum length
    integer integers string strings even odd prime multiple distinct permutation sorted
    strictly non increasing decreasing decimals graph tree forest simple connected directed
    acyclic loopless vertices numbered balanced bracket sequence printed leading zero zeros
    parent array for all
"""
NOTATION_WORDS = frozenset(_WORDS.split())
"""A line with any other word is prose, which `prose_lines` turns into the notation."""


def statements(line: str) -> Iterator[Statement]:
    """The statements in one line of plain text. Raises SpecError."""
    for sentence in split_outside(line, r";|(?<=[\w)}])\. (?=[A-Z])"):
        sentence = re.sub(r"(?<=[^\s.]) ?\.$", _full_stop(sentence), sentence)
        if brackets := _two_constraints(sentence):
            yield from (statement for each in brackets for statement in statements(each))
            continue
        sentence, guards = _guards(sentence)
        for clause in _clauses(sentence):
            if clause := clause.removeprefix("and ").strip(" :,"):
                yield from _guarded(list(statements_of_clause(clause)), guards)


def _two_constraints(sentence: str) -> list[str]:
    """The separate constraints, if the sentence ends in a bracket that is one.

    The bracket of `1 <= a, b <= 9 (a != b)` is a constraint. That of `A_i > 0 (i < N)` is a guard.
    """
    found = re.fullmatch(rf"(.+?[^=<>!,\s]) ?{_BRACKETED}", sentence)
    if not found or re.search(r"(?i)\bfor\b|^(?:if|when) ", sentence):
        return []
    claim, aside = found.groups()
    in_claim, in_aside = (set(re.findall(_WORD, re.sub(_SUBSCRIPT, "", t))) for t in (claim, aside))
    subscripts = set(re.findall(r"\b[a-z]\b", " ".join(re.findall(_SUBSCRIPT, claim))))
    if in_aside & (subscripts | ({"i", "j"} - in_claim)):
        return []
    if not in_aside <= in_claim:
        raise SpecError(
            f"({aside}) may be a condition or one more constraint: "
            "write 'If ..., then ...', or give it a line of its own"
        )
    return [claim, aside] if re.search(rf"{RELATION}|\b(?:is|are)\b", claim) else [aside]


def _full_stop(sentence: str) -> str:
    """What replaces a sentence's last dot: nothing, unless it is a letter, as in "# and ."."""
    return f" {protected('.')}" if re.search(r"(?:\band|\bor|,) ?\.$", sentence) else ""


def _guarded(found: list[Statement], guards: tuple[str, ...]) -> Iterator[Statement]:
    are_on_indices = all(map(is_about_indices, guards))
    for statement in found:
        if not are_on_indices and not isinstance(statement, Claim | Among):
            raise SpecError("only a comparison can have a condition: a --validator can check this")
        yield statement if isinstance(statement, Whole) else statement._replace(guards=guards)


def is_about_indices(text: str) -> bool:
    """Whether a guard speaks only of subscripts, as 1 <= i <= N and i != j do."""
    return bool(re.search(r"\b[ijk]\b", text)) and "_" not in text


def _guards(text: str) -> tuple[str, tuple[str, ...]]:
    """Split a sentence into its claim and the guards under which that must hold."""
    if found := re.fullmatch(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)", text):
        return _guards(found[1]) if re.search(RELATION, found[1]) else (text, ())
    every = r"for (?:all|each|every|any)"
    forms = (
        r"(?:if|when) ?(?P<guard>.+?),? ?then (?P<claim>.+)",
        r"(?:if|when) (?P<guard>(?:[^,(]|\([^()]*\))+), (?P<claim>.+)",
        r"(?P<guard>.+) implies (?P<claim>.+)",
        r"(?P<claim>.+?),? (?:if|when) (?P<guard>.+)",
        rf"{every} ?"
        r"(?P<guard>[^,]*(?:, ?[jk]\b[^,]*)?)[,:] ?(?P<claim>.+)",
        rf"(?P<claim>.+?),? {every} (?!(?:test )?cases)(?P<guard>.+)",
        rf"(?P<claim>.+?[^=<>!,\s]) ?{_BRACKETED}",
        r"(?P<claim>.+_.+), ?(?P<guard>\d ?<=? ?[ij](?:(?:,| ?<=?) ?j)? ?<=? ?[^_,]+)",
        r"(?P<guard>\d ?<=? ?[ij](?:(?:,| ?<=?) ?j)? ?<=? ?[^_,]+), ?(?P<claim>.+_.+)",
    )
    for form in forms:
        if found := re.fullmatch(form, text, re.IGNORECASE):
            claim, more = _guards(found["claim"])
            guard = re.sub(
                r"^[ijk, ]+(?:\((.*)\)|(?:such that|with) (.*))$", r"\1\2", found["guard"]
            )
            guard = re.sub(r"\b([ijk]) ?= ?(\w+),[^.]*\.\.\., ?", r"\2 <= \1 <= ", guard)
            if re.search(RELATION, guard):
                return claim, (*split_outside(guard, " and "), *more)
            if not re.fullmatch(_EVERYWHERE, guard):
                raise SpecError(f"write '{unprotected(guard)}' as a comparison, such as i % 2 = 1")
            return claim, more
    return text, ()


def _clauses(text: str) -> Iterator[str]:
    """Split a sentence at each comma or "and" that ends a clause. Others stand inside one."""
    clause = ""
    for piece in split_outside(text, r",|(?= and )"):
        if clause and _starts_a_clause(piece, clause):
            yield clause
            clause = ""
        if piece and clause:
            clause += " " if piece.startswith("and ") else ", "
        clause += piece
    yield clause


def _starts_a_clause(piece: str, before: str) -> bool:
    follows_a_chain = re.search(RELATION, before) and not re.search(r"\b(?:is|are)\b", before)
    has_words = re.search(r"\b(?:is|are|has)\b", piece) or piece.startswith("and ")
    return bool(follows_a_chain and has_words)
