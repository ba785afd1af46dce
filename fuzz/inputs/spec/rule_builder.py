"""Turn comparisons into rules, and look up a statement's subject in the layout."""

from collections.abc import Iterator, Sequence

from fuzz.inputs.formula import Call, Formula, Name, Type, Word, as_code
from fuzz.inputs.spec.binding import Binder, Binding
from fuzz.inputs.spec.chains import Clause, Link, clauses_in
from fuzz.inputs.spec.grammar import parse_formulas
from fuzz.inputs.spec.guards import is_whole, with_subscripts
from fuzz.inputs.spec.layout import Layout, NameEntry
from fuzz.inputs.spec.model import (
    Condition,
    Origin,
    Relation,
    Rule,
    Sign,
    SpecError,
)
from fuzz.inputs.spec.slices import indexed

_SIGNS = {"=": Sign.ZERO, "!=": Sign.NONZERO}


class RuleBuilder:
    """Holds a spec's rules so far. Each new one is given `origin`, the line that is being read."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.binder = layout, Binder(layout)
        self.rules: list[Rule] = list(layout.rules)
        self.origin = Origin(0, "")

    def add_comparison(self, text: str, guards: Sequence[str] = ()) -> None:
        for clause in clauses_in(text, self.binder.meaning):
            self.add_guarded(clause, self.guards(guards))

    def add_guarded(self, clause: Clause, guards: Sequence[Clause]) -> None:
        if any(len(guard) > 1 for guard in guards):
            raise SpecError("a condition cannot have alternatives: write a line for each")
        self.add_condition(clause, [link.opposite for (link,) in guards])

    def entries(self, subject: str) -> list[tuple[Word, NameEntry]]:
        words = [formula.atom for formula in parse_formulas(subject, self.binder.meaning)]
        if not all(isinstance(word, Word) for word in words):
            raise SpecError(f"'{subject}' should be a name")
        return [
            (word, entry)
            for word in words
            if isinstance(word, Word)
            for entry in self.binder.entries_for(word)
        ]

    def guards(self, guards: Sequence[str]) -> list[Clause]:
        return [clause for guard in guards for clause in clauses_in(guard, self.binder.meaning)]

    def is_whole(self, subject: str, guards: Sequence[str]) -> bool:
        """Whether a statement is about every item of its subject."""
        for word, (_, at) in self.entries(subject):
            for given, own in zip(word.at, at, strict=False):
                if given.constant is not None and own.constant is None:
                    return False
        subjects = parse_formulas(subject, self.binder.meaning)
        return is_whole(self.binder, subjects, self.guards(guards))

    def whole_names(self, subject: str, guards: Sequence[str]) -> list[Name]:
        """The subject's names, for a statement that cannot be about only some of their items."""
        if not self.is_whole(subject, guards):
            raise SpecError(
                f"this can be said only of all of {subject.partition('_')[0].strip('(')}, "
                "and not of a part: a --validator can check it"
            )
        return [name for _, (name, _) in self.entries(subject)]

    def require_known(self, formulas: Sequence[Formula]) -> None:
        for word in (a for formula in formulas for a in formula.atoms() if isinstance(a, Word)):
            raise self.binder.unknown(word)

    def exceptions_outside(self, conditions: Sequence[Formula], binding: Binding) -> list[Relation]:
        """The exceptions that leave out the items at which a part's condition is below 0."""
        return [
            Relation(each, Sign.AT_LEAST_0).opposite
            for each in conditions
            if not self.binder.always_holds(each, binding)
        ]

    def add_condition(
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
            with_subscripts(self.binder, s, guards) for link in links for s in self._sides(link)
        ]
        sides, within_slices = indexed(sides)
        conditions = [*conditions, *within_slices]
        for binding in self.binder.bindings([*sides, *conditions]):
            outside = self.exceptions_outside(binding.formulas[len(sides) :], binding)
            self.require_known([each.formula for each in outside])
            binding = binding._replace(formulas=binding.formulas[: len(sides)])
            differences = [
                a - b for a, b in zip(binding.formulas[::2], binding.formulas[1::2], strict=True)
            ]
            comparisons = []
            for place, (link, difference) in enumerate(zip(links, differences, strict=True)):
                unbound = [atom for atom in difference.atoms() if isinstance(atom, Word)]
                is_guard = place >= len(clause)
                if unbound and not (is_guard and all(w.text in "ijk" for w in unbound)):
                    raise self.binder.unknown(unbound[0])
                comparison = self._comparison(link, difference)
                if not unbound and not (is_guard and _is_outside_an_array(comparison, binding)):
                    comparisons.append(comparison)
            is_sorted_part = bool(outside) and len(comparisons) == 1
            comparisons += outside
            is_bound = len(comparisons) == 1 and clause[0].relation not in _SIGNS
            bound = clause[0].text if is_bound else ""
            claim, *others = comparisons
            self.rules.append(
                Condition(self.origin, binding.axis, claim, tuple(others), bound, is_sorted_part)
            )

    def _is_array(self, side: Formula) -> bool:
        word = side.atom
        if not isinstance(word, Word) or word.at or word.text not in self.binder.entries:
            return False
        return bool(self.binder.entries_for(word)[0].name.indices)

    def _is_text(self, side: Formula) -> bool:
        atom = side.atom
        if isinstance(atom, Word) and atom.text in self.binder.entries:
            return self.binder.entries_for(atom)[0].name.type in (Type.TEXT, Type.WORD)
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
