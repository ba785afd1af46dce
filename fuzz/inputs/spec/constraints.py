"""Give each statement its meaning: a type for a name, or rules."""

import contextlib
import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from fuzz.inputs.formula import Call, Formula, Name, Type, Word, as_code
from fuzz.inputs.spec import sentences
from fuzz.inputs.spec.binding import Binder, Binding
from fuzz.inputs.spec.chains import Clause, Link, clauses_in
from fuzz.inputs.spec.grammar import parse_chain, parse_formulas
from fuzz.inputs.spec.graph_rules import GraphRules
from fuzz.inputs.spec.guards import is_whole, part_of, part_of_pairs, with_subscripts
from fuzz.inputs.spec.layout import Layout, NameEntry, shown
from fuzz.inputs.spec.model import (
    Balanced,
    Condition,
    Distinct,
    LetterCount,
    Origin,
    Relation,
    Rule,
    Sign,
    SpecError,
)
from fuzz.inputs.spec.normalize import LITERAL, protected, unprotected
from fuzz.inputs.spec.ranges import lengths_of, part_length
from fuzz.inputs.spec.sentences import Among, Claim, Decimals, Letters, Statement
from fuzz.inputs.spec.slices import indexed
from fuzz.inputs.spec.string_rules import CLOSING
from fuzz.inputs.spec.unprinted import rules_of_unprinted

# Decimal places of a number. A double holds about 17 digits, so no problem needs more.
_MOST_PLACES = 18
_DECIMAL_BOUND = r"(?:^|[<>=] ?)-?\d+\.\d+ ?(?:$|[<>=,])"
_SIGNS = {"=": Sign.ZERO, "!=": Sign.NONZERO}


class Constraints:
    """Collects a spec's rules.

    Every statement goes through `declare`, then every `Among` through `declare_choices`, and then
    every statement through `add`.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout, self._binder = layout, Binder(layout)
        self.rules: list[Rule] = list(layout.rules)
        self._origin = Origin(0, "")
        self._equations: list[str] = []
        """The claims that may give a string's length, until `_learn_lengths` has read them."""

    def declare(self, statement: Statement) -> None:
        """Set the names' types, as |S| means one thing for a string and another for a number."""
        match statement:
            case Claim(text, ()) if "|" in text and re.search("(?<![<>!])=", text):
                self._equations.append(text)
            case Letters(subject, alphabet):
                for word, (name, at) in self._entries(subject):
                    self._layout.make_text(name)
                    is_one_letter = len(word.at) > len(at) and word.at[-1].constant is not None
                    if alphabet and not is_one_letter:
                        name.alphabet = bytes(
                            sorted(set(name.alphabet or alphabet) & set(alphabet))
                        )
            case Decimals(subject, places, trimmed):
                if not 1 <= places <= _MOST_PLACES:
                    raise SpecError(f"a number can have from 1 to {_MOST_PLACES} decimals")
                for _, (name, _) in self._entries(subject):
                    name.type, name.places, name.trimmed = Type.DECIMAL, places, trimmed

    def _learn_lengths(self) -> None:
        """Tell the binder that |S| = N, so that (1 <= i <= N) is known to mean all of S."""
        known = len(self.rules)
        while self._equations:
            with contextlib.suppress(SpecError):  # `add` reports it, with its line.
                self._claim(self._equations.pop())
        conditions = [rule for rule in self.rules if isinstance(rule, Condition)]
        del self.rules[known:]
        for name in self._layout.names:
            if name.length and name.length not in self._binder.lengths:
                self._binder.lengths[name.length] = lengths_of(name, conditions)

    def _guards(self, guards: Sequence[str]) -> list[Clause]:
        return [clause for guard in guards for clause in clauses_in(guard, self._binder.meaning)]

    def _is_whole(self, subject: str, guards: Sequence[str]) -> bool:
        """Whether a statement is about every item of its subject."""
        for word, (_, at) in self._entries(subject):
            for given, own in zip(word.at, at, strict=False):
                if given.constant is not None and own.constant is None:
                    return False
        subjects = parse_formulas(subject, self._binder.meaning)
        return is_whole(self._binder, subjects, self._guards(guards))

    def _whole_names(self, subject: str, guards: Sequence[str]) -> list[Name]:
        """The subject's names, for a statement that cannot be about only some of their items."""
        if not self._is_whole(subject, guards):
            raise SpecError(
                f"this can be said only of all of {subject.partition('_')[0].strip('(')}, "
                "and not of a part: a --validator can check it"
            )
        return [name for _, (name, _) in self._entries(subject)]

    def declare_choices(self, among: Among) -> None:
        """Set the words that a name can be. For a string, `S_i is 0 or 1` gives its alphabet."""
        self._learn_lengths()
        words = self._as_words(among)
        if not words or not all(map(sentences.is_about_indices, among.guards)):
            return
        for word, (name, at) in self._entries(among.subject):
            if any(each.constant is not None for each in word.at) and word.at != at:
                continue
            is_of_letters = len(word.at) > len(at) and (name.length or not name.axis.parent)
            if is_of_letters:
                self._layout.make_text(name)
                self._learn_lengths()
            if not self._is_whole(among.subject, among.guards):
                continue
            if is_of_letters or name.first_letter is not None:
                self.declare(Letters(among.subject, b"".join(words)))
            elif not name.length:
                name.type, name.choices = Type.WORD, tuple(sorted(map(as_code, words)))

    def _as_words(self, among: Among) -> list[bytes]:
        """The members as words, or nothing if they are numbers or formulas."""
        known = self._binder.entries
        stems = [re.findall(r"[A-Za-z]+", item) for item in among.items]
        if all(item in known for item in among.items):
            raise SpecError("these are names too: if you mean the letters, put them in quotes")
        is_math = all(re.search(r"\w", item) for item in among.items) and all(
            stem in known or stem in "ij" for found in stems for stem in found
        )
        subject = parse_formulas(among.subject, self._binder.meaning)[0].atom
        is_text = isinstance(subject, Word) and any(
            entry.name.length or (len(subject.at) > len(entry.at) and not entry.name.axis.parent)
            for entry in self._binder.entries_for(subject)
        )
        are_numbers = all(re.fullmatch(r"-?\d+", unprotected(item)) for item in among.items)
        if not is_text and (is_math or are_numbers):
            return []
        if not all(re.fullmatch(r"[!-~]+", unprotected(item)) for item in among.items):
            raise SpecError("each member must be a number, or a word with no spaces")
        return [unprotected(item).encode() for item in among.items]

    def _entries(self, subject: str) -> list[tuple[Word, NameEntry]]:
        words = [formula.atom for formula in parse_formulas(subject, self._binder.meaning)]
        if not all(isinstance(word, Word) for word in words):
            raise SpecError(f"'{subject}' should be a name")
        return [
            (word, entry)
            for word in words
            if isinstance(word, Word)
            for entry in self._binder.entries_for(word)
        ]

    def add(self, statement: Statement, origin: Origin) -> None:
        """Add the rules that a statement makes."""
        self._origin = origin
        if not self._binder.lengths:
            self._learn_lengths()
        match statement:
            case Claim(text, guards):
                self._claim(text, guards)
            case Among():
                self._among(statement)
            case sentences.Whole(subject):
                for word, (name, _) in self._entries(subject):
                    if name.type is not Type.INTEGER:
                        raise SpecError(f"another line says that {shown(word)} is no integer")
            case Letters(subject, alphabet, guards):
                self._whole_names(subject, guards)
                for word, (_, at) in self._entries(subject):
                    if alphabet and len(word.at) > len(at) and word.at[-1].constant is not None:
                        raise SpecError(f"for one letter, write: {shown(word)} in {{'a', 'b'}}")
            case Decimals(subject=subject, guards=guards):
                self._whole_names(subject, guards)
            case sentences.Different(subject, guards):
                items = parse_chain(subject, self._binder.meaning).groups[0]
                self._different(items, self._guards(guards))
            case sentences.Permutation(subject, ends, guards):
                self._permutation(subject, ends, guards)
            case sentences.Sorted(subject, relation, guards):
                for formula in parse_formulas(subject, self._binder.meaning):
                    self._sorted(formula, relation, self._guards(guards))
            case sentences.Edges(subject=subject, guards=guards):
                names = self._whole_names(subject, guards) if subject else []
                GraphRules(self._binder, self.rules).add(statement, tuple(names), origin)
            case sentences.Brackets(subject, guards):
                self.rules += map(self._balanced, self._whole_names(subject, guards))
            case sentences.Occurrences():
                self._occurrences(statement)
            case sentences.NoLeadingZero(subject, guards):
                self._no_leading_zero(subject, guards)
            case sentences.Unprinted(subject, guards):
                for name in self._whole_names(subject, guards):
                    if name.is_printed:
                        raise SpecError(f"give it a line of its own: {name.text} is not printed")
                    self.rules += rules_of_unprinted(name, self._layout.shape, origin)

    def _balanced(self, name: Name) -> Balanced:
        pairs = [(a, b) for a, b in CLOSING.items() if a in name.alphabet]
        if set(name.alphabet) != {bracket for pair in pairs for bracket in pair}:
            raise SpecError("its letters must be pairs of brackets, as in: over ()[]")
        return Balanced(self._origin, name)

    def _occurrences(self, statement: sentences.Occurrences) -> None:
        subject, comparison, count, letter, guards = statement
        self._whole_names(subject, guards)
        code = ord(unprotected(letter))
        for word, (name, at) in self._entries(subject):
            if not name.length or len(word.at) > len(at) or code not in name.alphabet:
                raise SpecError(
                    f"{shown(word)} must be a string with '{chr(code)}' among its letters"
                )
            # S is the whole grid, and S_i is one of its rows.
            unnamed = len(name.indices) if not word.at else len(at) - len(word.at)
            scope = name.axis.path[-1 - unnamed]
            formulas = [Formula.of(word), *parse_formulas(count, self._binder.meaning)]
            for binding in self._binder.bindings(formulas):
                _, times, *others = binding.formulas
                self._require_known([times])
                is_known = all(each.axis in scope.path for each in times.names())
                if others or times.denominator > 1 or not is_known:
                    raise SpecError(f"'{count}' must be one whole number for each {shown(word)}")
                least = Formula() if comparison == "at most" else times
                most = None if comparison == "at least" else times
                self.rules.append(LetterCount(self._origin, name, scope, code, least, most))

    def _no_leading_zero(self, subject: str, guards: Sequence[str]) -> None:
        for word, (name, at) in self._entries(subject):
            if name.length:  # A number never has one.
                given = [f"{index}" for index in "ijk"[: len(at)]]
                whole = f"{word.text}_{{{','.join(given)}}}" if given else word.text
                first = 1 if name.first_letter is None else name.first_letter
                letter = f"{word.text}_{{{','.join([*given, str(first)])}}}"
                self._whole_names(subject, guards)
                self._claim(f"{letter} != {protected('0')} or |{whole}| = 1")

    def _sorted(self, subject: Formula, relation: str, guards: Sequence[Clause]) -> None:
        """Compare each item with the next, where both lie in the part that the guards give."""
        (subject,), conditions = part_of(self._binder, [subject], guards)
        word = subject.atom
        if not isinstance(word, Word):
            raise SpecError("only an array can be sorted: a --validator can check this")
        depth = max(1, len(self._binder.entries_for(word)[0].at))
        at = (*word.at, *(Formula.of(Word(f"axis {n}")) for n in range(len(word.at), depth)))
        if (index := at[-1].atom) is None:
            raise SpecError(f"{shown(word)} is one value: write {word.text} is sorted")
        item = Formula.of(Word(word.text, at))
        conditions += [each.replaced(index, at[-1] + 1) for each in conditions]
        link = Link(item, relation, Formula.of(Word(word.text, (*at[:-1], at[-1] + 1))))
        self._condition((link,), conditions=list(dict.fromkeys(conditions)))

    def _claim(self, text: str, guards: Sequence[str] = ()) -> None:
        clauses = clauses_in(text, self._binder.meaning)
        guard_clauses = self._guards(guards)
        known = len(self.rules)
        for clause in clauses:
            if row := self._distinct_row(clause):
                part = part_of_pairs(self._binder, clause[0], guard_clauses)
                if part is not None:
                    self._different([tuple(link.left for link in clause) if part else row], part)
                    continue
            if any(len(guard) > 1 for guard in guard_clauses):
                raise SpecError("a condition cannot have alternatives: write a line for each")
            self._condition(clause, [link.opposite for (link,) in guard_clauses])
        names = [name for rule in self.rules[known:] for name in rule.names]
        if re.search(_DECIMAL_BOUND, text) and not any(name.places for name in names):
            raise SpecError(
                "this bounds an integer by a fraction. For a real number, add a line such as: "
                f"{names[0].text if names else 'x'} has 3 decimals"
            )

    def _distinct_row(self, clause: Clause) -> tuple[Formula, ...] | None:
        """The row that the clause calls distinct, if it is like (x_i, y_i) != (x_j, y_j)."""
        row = []
        for link in clause:
            one, other = link.left.atom, link.right.atom
            if link.relation != "!=" or not (isinstance(one, Word) and isinstance(other, Word)):
                return None
            renamed = [each for each in other.at if each not in one.at]
            kept = len(one.at) - len(renamed)
            are_indices = all(
                each.atom is not None and self._binder.is_index(each.atom)
                for each in (*renamed, *one.at[kept:])
            )
            # A_{i,j} != A_{k,j} is about a column, which is no row of the layout.
            is_a_row = one.at[:kept] == other.at[:kept]
            if one.text != other.text or not renamed or not are_indices or not is_a_row:
                return None
            if any(entry.at == other.at for entry in self._binder.entries_for(other)):
                return None
            row.append(Formula.of(Word(one.text, one.at[:kept] or one.at)))
        return tuple(row)

    def _condition(
        self, clause: Clause, exceptions: Sequence[Link] = (), conditions: Sequence[Formula] = ()
    ) -> None:
        """Add a rule for each way in which the clause's words can be bound to names.

        It holds where none of the exceptions does, and each of the conditions is at least 0.
        """
        for left, relation, right, text in clause:
            if relation == "!=" and self._is_array(left) and self._is_array(right):
                raise SpecError(
                    f"{text} is about whole arrays, which a --validator can check. "
                    "If each item must differ, give the subscripts"
                )
        guards = [(link,) for link in exceptions]
        links = [*clause, *exceptions]
        sides = [
            with_subscripts(self._binder, s, guards) for link in links for s in self._sides(link)
        ]
        sides, within_slices = indexed(sides)
        conditions = [*conditions, *within_slices]
        for binding in self._binder.bindings([*sides, *conditions]):
            outside = [
                Relation(-each - 1, Sign.AT_LEAST_0)
                for each in binding.formulas[len(sides) :]
                if not self._binder.always_holds(each, binding)
            ]
            self._require_known([each.formula for each in outside])
            binding = binding._replace(formulas=binding.formulas[: len(sides)])
            differences = [
                a - b for a, b in zip(binding.formulas[::2], binding.formulas[1::2], strict=True)
            ]
            comparisons = []
            for place, (link, difference) in enumerate(zip(links, differences, strict=True)):
                unbound = [atom for atom in difference.atoms() if isinstance(atom, Word)]
                is_guard = place >= len(clause)
                if unbound and not (is_guard and all(w.text in "ijk" for w in unbound)):
                    raise self._binder.unknown(unbound[0])
                comparison = self._comparison(link, difference)
                if not unbound and not (is_guard and _is_outside_an_array(comparison, binding)):
                    comparisons.append(comparison)
            is_sorted_part = bool(outside) and len(comparisons) == 1
            comparisons += outside
            is_bound = len(comparisons) == 1 and clause[0].relation not in _SIGNS
            bound = clause[0].text if is_bound else ""
            claim, *others = comparisons
            self.rules.append(
                Condition(self._origin, binding.axis, claim, tuple(others), bound, is_sorted_part)
            )

    def _require_known(self, formulas: Sequence[Formula]) -> None:
        for word in (a for formula in formulas for a in formula.atoms() if isinstance(a, Word)):
            raise self._binder.unknown(word)

    def _is_array(self, side: Formula) -> bool:
        word = side.atom
        if not isinstance(word, Word) or word.at or word.text not in self._binder.entries:
            return False
        return bool(self._binder.entries_for(word)[0].name.indices)

    def _is_text(self, side: Formula) -> bool:
        atom = side.atom
        if isinstance(atom, Word) and atom.text in self._binder.entries:
            return self._binder.entries_for(atom)[0].name.type in (Type.TEXT, Type.WORD)
        return isinstance(atom, Call) and atom.function == "text"

    def _sides(self, link: Link) -> Iterator[Formula]:
        """The link's two sides, with any text as the number that its bytes spell."""
        textual = self._is_text(link.left) or self._is_text(link.right)
        for side in (link.left, link.right):
            if isinstance(side.atom, Call) and side.atom.function == "text":
                side = side.atom.arguments[0]
            elif textual and side.constant is not None:
                side = Formula.of(as_code(str(side.constant).encode()))
            yield side
        if textual and link.relation not in _SIGNS:
            raise SpecError(
                "text compares only by = and !=. For its length write |S|, "
                "and for its letters: S is a string over 0-9"
            )

    def _comparison(self, link: Link, difference: Formula) -> Relation:
        """The link as a relation to zero. `difference` is its left side minus its right."""
        is_text = self._is_text(link.left) or self._is_text(link.right)
        texts = [name for name in difference.names() if name.type in (Type.TEXT, Type.WORD)]
        if (texts and not is_text) or any(
            getattr(a, "function", "") == "text" for a in difference.atoms()
        ):
            raise SpecError("text takes no arithmetic: for its length write |S|")
        whole = difference * difference.denominator
        if link.relation in _SIGNS:
            return Relation(whole, _SIGNS[link.relation])
        margin = whole if link.relation.startswith(">") else -whole
        is_strict = "=" not in link.relation
        return Relation(margin - 1 if is_strict else margin, Sign.AT_LEAST_0)

    def _among(self, among: Among) -> None:
        words = self._as_words(among)
        items = [protected(word.decode()) for word in words] or [
            unprotected(item) if re.match(LITERAL, item) else item for item in among.items
        ]
        if words and all(
            name.alphabet == bytes(sorted(b"".join(set(words)))) and name.length
            for _, (name, _) in self._entries(among.subject)
        ):
            return  # It gave the alphabet.
        known = len(self.rules)
        self._claim(" or ".join(f"{among.subject} = {item}" for item in items), among.guards)
        for rule in self.rules[known:]:
            if isinstance(rule, Condition):
                _record_choices(rule)

    def _different(self, items: list[tuple[Formula, ...]], guards: Sequence[Clause] = ()) -> None:
        """Each item is a name, or a row of names. No two of all their values are equal."""
        tables, singles, scopes = [], [], set()
        outside: list[Relation] = []
        for item in items:
            if not item:
                raise SpecError("write the list as: A_1, ..., A_K are distinct")
            subjects, conditions = part_of(self._binder, item, guards)
            if all(self._binder.covers(subjects, [each]) for each in conditions):
                subjects, conditions = list(item), []
            for binding in self._binder.bindings([*subjects, *conditions]):
                outside += [
                    Relation(-each - 1, Sign.AT_LEAST_0)
                    for each in binding.formulas[len(item) :]
                    if not self._binder.always_holds(each, binding)
                ]
                binding = binding._replace(formulas=binding.formulas[: len(item)])
                names = tuple(formula.names()[0] for formula in binding.formulas if formula.names())
                is_single = len(items) > 1 and binding.axis is self._layout.root
                is_plain = is_single or all(map(_is_plain, binding.formulas, names))
                if (
                    len(names) < len(item)
                    or not is_plain
                    or any(len(f.terms) > 1 for f in binding.formulas)
                ):
                    raise SpecError("only names can be distinct: a --validator can check this")
                word = item[0].atom
                given = len(word.at) if isinstance(word, Word) else 0
                axes = names[0].indices
                in_rows = 0 < given < len(axes)  # A_i of a matrix is a row.
                scopes.add(axes[given - 1] if in_rows else binding.axis.enclosing)
                tables.append(names)
                singles.append(None if axes else binding)
        self._require_known([each.formula for each in outside])
        deciding = {name.axis for each in outside for name in each.formula.names()}
        if outside and (len(tables) > 1 or not deciding <= set(tables[0][0].axis.path[:-1])):
            raise SpecError("say it of one part of one array, as in: A_1, ..., A_K are distinct")
        if len(tables) > 1 and any(singles):
            if not all(singles) or len({len(table) for table in tables}) > 1:
                raise SpecError("say it of the single values and the rows apart, as: A_i != K")
            for one, other in combinations(filter(None, singles), 2):
                pairs = zip(one.formulas, other.formulas, strict=True)
                claim, *others = (
                    Relation((a - b) * (a - b).denominator, Sign.NONZERO) for a, b in pairs
                )
                if one.axis in other.axis.path:
                    self.rules.append(Condition(self._origin, other.axis, claim, tuple(others)))
            return
        if len(items) > 1 and all(getattr(item[0].atom, "at", ()) for item in items):
            raise SpecError(
                "say whether they differ in each row, as in l_i != r_i, "
                "or all their values do, as in: l, r is distinct"
            )
        if len(scopes) > 1 or any(
            name.axis is not table[0].axis for table in tables for name in table
        ):
            raise SpecError("these names are not in the same rows: a --validator can check this")
        if not tables[0][0].axis.parent:
            raise SpecError("there is only one of those, so say what it differs from: A != B")
        self.rules.append(Distinct(self._origin, scopes.pop(), tuple(tables), tuple(outside)))

    def _permutation(
        self, subject: str, ends: tuple[str, str] | None, guards: Sequence[str]
    ) -> None:
        (formula,) = parse_formulas(subject, self._binder.meaning)
        self._different([(formula,)], self._guards(guards))
        distinct = self.rules[-1]
        if ends:
            self._claim(f"{ends[0]} <= {subject} <= {ends[1]}", guards)
            if isinstance(distinct, Distinct):
                self._use_every_member(distinct, ends)
            return
        if not self._is_whole(subject, guards):
            raise SpecError("say which numbers the part holds, as in: a permutation of 1 to K")
        entries = self._entries(subject)
        for _, (name, _) in entries:
            count = name.axis.length if name.indices else Formula.of(len(entries))
            from_zero = Relation(Formula.of(name), Sign.AT_LEAST_0)
            starts_at_zero = any(getattr(rule, "claim", None) == from_zero for rule in self.rules)
            first = 0 if starts_at_zero else 1
            for side in (Formula.of(name) - first, count + first - 1 - name):
                self.rules.append(
                    Condition(self._origin, name.axis, Relation(side, Sign.AT_LEAST_0))
                )

    def _use_every_member(self, distinct: Distinct, ends: tuple[str, str]) -> None:
        """A permutation of 1 to M has M items."""
        first, last = (parse_formulas(end, self._binder.meaning)[0] for end in ends)
        if any(
            self._binder.entries_for(w)[0].name.indices and not w.at
            for w in self._binder.words([last])
        ):
            raise SpecError("it can be a permutation of a range, as of 1 to N, but not of an array")
        members = self._binder.bindings([last - first + 1])[0].formulas[0]
        axis = distinct.names[0].axis
        lengths = [each.length for each in axis.path[len(distinct.scope.path) :]]
        if distinct.exceptions:
            lengths[-1:] = filter(None, [part_length(axis, axis.first, distinct.exceptions)])
        surplus = math.prod(lengths, start=Formula.of(len(distinct.tables))) - members
        axes = (a.axis if isinstance(a, Name) else a for a in surplus.atoms())
        if surplus.terms and all(each in distinct.scope.path for each in axes):
            self.rules.append(Condition(self._origin, distinct.scope, Relation(surplus, Sign.ZERO)))


def _is_plain(formula: Formula, name: Name) -> bool:
    """Whether it is the name, or a multiple of it. |A_i| and the one item A_1 are not."""
    return len(formula.terms) == 1 and formula.terms[0][0] == (name,)


def _is_outside_an_array(exception: Relation, binding: Binding) -> bool:
    """Whether the exception only says that a subscript lies outside its array.

    The guard (1 <= i <= N) gives such exceptions, which can never hold.
    """
    outside = (
        side
        for axis, at in binding.subscripts
        for side in (axis.first - at - 1, at - axis.last - 1)
    )
    margins = ((exception.formula - side).constant for side in outside)
    return exception.sign is Sign.AT_LEAST_0 and any(m is not None and m <= 0 for m in margins)


def _record_choices(rule: Condition) -> None:
    """Where a name must be one of some numbers, the generator picks among them."""
    found = [each.formula.shifted_atom() for each in rule.comparisons]
    names = {each[0] if each else None for each in found}
    name = names.pop()
    if not names and isinstance(name, Name) and name.type is not Type.TEXT:
        members = {-each[1] for each in found if each}
        name.choices = tuple(sorted(members & set(name.choices or members)))
