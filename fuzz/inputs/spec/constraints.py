"""Give each statement its meaning: a type for a name, or rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from fuzz.inputs.formula import Call, Formula, Name, Type, Word, as_code
from fuzz.inputs.spec import sentences
from fuzz.inputs.spec.binding import Binder, Binding
from fuzz.inputs.spec.chains import Clause, Link, clauses_in
from fuzz.inputs.spec.grammar import parse_chain, parse_formulas
from fuzz.inputs.spec.layout import Layout, NameEntry, shown
from fuzz.inputs.spec.model import (
    Condition,
    Distinct,
    Graph,
    Origin,
    Relation,
    Rule,
    Sign,
    SpecError,
)
from fuzz.inputs.spec.normalize import LITERAL, protected, unprotected
from fuzz.inputs.spec.sentences import Among, Claim, Decimals, Letters, Statement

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

    def declare(self, statement: Statement) -> None:
        """Set the names' types, as |S| means one thing for a string and another for a number."""
        match statement:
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

    def declare_choices(self, among: Among) -> None:
        """Set the words that a name can be. For a string, `S_i is 0 or 1` gives its alphabet."""
        words = self._as_words(among)
        if not words or not all(map(sentences.is_about_indices, among.guards)):
            return
        for word, (name, at) in self._entries(among.subject):
            if any(each.constant is not None for each in word.at) and word.at != at:
                continue
            is_of_letters = len(word.at) > len(at) and (name.length or not name.axis.parent)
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
        match statement:
            case Claim(text, guards):
                self._claim(text, guards)
            case Among():
                self._among(statement)
            case sentences.Whole(subject):
                for word, (name, _) in self._entries(subject):
                    if name.type is not Type.INTEGER:
                        raise SpecError(f"another line says that {shown(word)} is no integer")
            case sentences.Different(subject):
                self._different(parse_chain(subject, self._binder.meaning).groups[0])
            case sentences.Permutation(subject, ends):
                self._permutation(subject, ends)
            case sentences.Sorted(subject, relation):
                for word, (_, at) in self._entries(subject):
                    row = f"{word.text}_{{{'row, ' * (len(at) - 1)}"
                    self._claim(f"{row}i}} {relation} {row}i + 1}}")
            case sentences.Edges():
                self._graph(statement)

    def _claim(self, text: str, guards: Sequence[str] = ()) -> None:
        clauses = clauses_in(text, self._binder.meaning)
        guard_clauses = [
            clause for guard in guards for clause in clauses_in(guard, self._binder.meaning)
        ]
        known = len(self.rules)
        for clause in clauses:
            if (row := self._distinct_row(clause)) and all(
                map(self._covers_every_pair, guard_clauses)
            ):
                self._different([row])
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

    def _covers_every_pair(self, guard: Clause) -> bool:
        """Whether a guard lets every two items be compared.

        (i != j) and (1 <= i < j <= N) do, and (|i - j| = 1) does not.
        """
        left, relation, right, _ = guard[0]
        is_plain = all(isinstance(atom, Word) and not atom.at for atom in (left - right).atoms())
        is_of_two = sum(map(self._binder.is_index, (left - right).atoms())) > 1
        return is_plain and relation != "=" and (not is_of_two or bool(left.atom and right.atom))

    def _distinct_row(self, clause: Clause) -> tuple[Formula, ...] | None:
        """The row that the clause calls distinct, if it is like (x_i, y_i) != (x_j, y_j)."""
        row = []
        for link in clause:
            one, other = link.left.atom, link.right.atom
            if link.relation != "!=" or not (isinstance(one, Word) and isinstance(other, Word)):
                return None
            renamed = [each for each in other.at if each not in one.at]
            are_indices = all(
                each.atom is not None and self._binder.is_index(each.atom) for each in renamed
            )
            if one.text != other.text or not renamed or not are_indices:
                return None
            if any(entry.at == other.at for entry in self._binder.entries_for(other)):
                return None
            row.append(Formula.of(Word(one.text, one.at[: len(one.at) - len(renamed)] or one.at)))
        return tuple(row)

    def _condition(self, clause: Clause, exceptions: Sequence[Link] = ()) -> None:
        """Add a rule for each way in which the clause's words can be bound to names."""
        for left, relation, right, text in clause:
            if relation == "!=" and self._is_array(left) and self._is_array(right):
                raise SpecError(
                    f"{text} is about whole arrays, which a --validator can check. "
                    "If each item must differ, give the subscripts"
                )
        links = [*clause, *exceptions]
        sides = [side for link in links for side in self._sides(link)]
        for binding in self._binder.bindings(sides):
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
            is_bound = len(comparisons) == 1 and clause[0].relation not in _SIGNS
            bound = clause[0].text if is_bound else ""
            claim, *others = comparisons
            self.rules.append(Condition(self._origin, binding.axis, claim, tuple(others), bound))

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

    def _different(self, items: list[tuple[Formula, ...]]) -> None:
        """Each item is a name, or a row of names. No two of all their values are equal."""
        tables, singles, scopes = [], [], set()
        for item in items:
            for binding in self._binder.bindings(item):
                names = tuple(formula.names()[0] for formula in binding.formulas if formula.names())
                if len(names) < len(item) or any(len(f.terms) > 1 for f in binding.formulas):
                    raise SpecError("only names can be distinct: a --validator can check this")
                word = item[0].atom
                given = len(word.at) if isinstance(word, Word) else 0
                axes = names[0].indices
                in_rows = 0 < given < len(axes)  # A_i of a matrix is a row.
                scopes.add(axes[given - 1] if in_rows else binding.axis.enclosing)
                tables.append(names)
                singles.append(None if axes else binding)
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
        self.rules.append(Distinct(self._origin, scopes.pop(), tuple(tables)))

    def _permutation(self, subject: str, ends: tuple[str, str] | None) -> None:
        (formula,) = parse_formulas(subject, self._binder.meaning)
        self._different([(formula,)])
        if ends:
            self._claim(f"{ends[0]} <= {subject} <= {ends[1]}")
            return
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

    def _graph(self, edges: sentences.Edges) -> None:
        """Add a graph's rule, or add properties to the one that an earlier line made."""
        graphs = [rule for rule in self.rules if isinstance(rule, Graph)]
        if edges.subject:
            ends = tuple(entry.name for _, entry in self._entries(edges.subject))
        else:
            ends = graphs[0].ends if len(graphs) == 1 else self._only_edges()
        if len(ends) != 2 or ends[0].axis is not ends[1].axis or not ends[0].indices:
            raise SpecError("name the two ends of each edge, as in: (u, v) is a tree on N vertices")
        graph = next((each for each in graphs if each.ends == ends), None)
        if graph:
            self.rules.remove(graph)
        else:
            graph = Graph(self._origin, (ends[0], ends[1]), self._vertices(edges, ends[0]))
            for side in (s for end in ends for s in (Formula.of(end) - 1, graph.vertices - end)):
                self.rules.append(
                    Condition(self._origin, ends[0].axis, Relation(side, Sign.AT_LEAST_0))
                )
        self.rules.append(replace(graph, **dict.fromkeys(edges.words - {"tree", "loopless"}, True)))  # type: ignore[arg-type]
        if "loopless" in edges.words:
            apart = Relation(Formula.of(ends[0]) - ends[1], Sign.NONZERO)
            self.rules.append(Condition(self._origin, ends[0].axis, apart))
        if "tree" in edges.words:
            claim = Relation(ends[0].axis.length - graph.vertices + 1, Sign.ZERO)
            self.rules.append(Condition(self._origin, ends[0].axis.parent or ends[0].axis, claim))

    def _vertices(self, edges: sentences.Edges, end: Name) -> Formula:
        """The number of vertices: as it is stated, or else by the edges' count or their bound."""
        if edges.vertices:
            binding, *_ = self._binder.bindings(
                parse_formulas(edges.vertices, self._binder.meaning)
            )
            for word in (atom for atom in binding.formulas[0].atoms() if isinstance(atom, Word)):
                raise self._binder.unknown(word)
            return binding.formulas[0]
        if "tree" in edges.words:
            return end.axis.length + 1
        if upper := self._upper_bound_name(end):
            return Formula.of(upper)
        raise SpecError("say how many vertices it has, as in: (u, v) is a graph on N vertices")

    def _upper_bound_name(self, name: Name) -> Name | None:
        """The name that bounds this one from above: the N of u <= N, or of u < v <= N."""
        for rule in self.rules:
            if isinstance(rule, Condition) and not rule.exceptions:
                above, _ = (rule.claim.formula + name).shifted_atom() or (None, 0)
                if isinstance(above, Name) and above.serial != name.serial:
                    if above.axis is not name.axis:
                        return above
                    if above.serial > name.serial:
                        return self._upper_bound_name(above)
        return None

    def _only_edges(self) -> tuple[Name, ...]:
        """For "the graph is simple": the one pair of names that can be its edges."""
        names = [
            name for name in self._layout.names if name.indices and self._upper_bound_name(name)
        ]
        pairs = [
            (one, other)
            for one, other in combinations(names, 2)
            if one.axis is other.axis
            and self._upper_bound_name(one) is self._upper_bound_name(other)
        ]
        if len(pairs) != 1:
            raise SpecError("say which names are its edges, as in: (u, v) is a tree on N vertices")
        return pairs[0]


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
