"""Find the codes whose meanings a statement gives, as in 0 表示空地，1 表示墙."""

from fuzz.inputs.formula import Name
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name, written_stem
from fuzz.inputs.statements.signs import signs_in


def explained_codes(name: Name, sampled: SampledSpec, hints: Hints) -> set[int]:
    """They count only if there are several, and if the samples have no other value.

    A code with no name belongs to the last value that had a code, or that the value's own sentence
    named. Otherwise it belongs to a value that is alone on its line: in that value's own sentence,
    or anywhere if it is an array whose samples show all such codes.
    """
    row, seen = sampled.row_of(name), set(sampled.seen(name))
    stems, sentences = set(map(written_stem, row)), hints.sentence_of(stem_of_name(name))
    own: set[int] = set()
    loose: set[int] = set()
    # Of a value that comes once, a story gives examples, as in "when n = 4, the answer is 2".
    is_single = not name.indices and not name.axis.is_alternative
    examples = hints.story() if is_single else ()
    others = (x for x in hints.premises() if x not in examples)
    for sentence in dict.fromkeys([*sentences, *others]):
        is_own = sentence in sentences
        owner = written_stem(name) if is_own and row == [name] else ""
        for sign in signs_in("code_or_name", sentence):
            stem = sign.name.partition("_")[0]
            if stem and (sign.numbers or (is_own and stem in stems)):
                owner = stem
            if owner == written_stem(name):
                own |= sign.numbers
            elif not owner and row == [name] and name.indices:
                loose |= sign.numbers
    codes = own or (loose if loose == seen else set())
    return codes if len(codes) > 1 and seen <= codes and name not in sampled.counts else set()
