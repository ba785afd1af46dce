"""Tell whether an array that has no bound is a permutation, by its samples and by the words."""

from itertools import pairwise

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.number_formulas import size_of
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name
from fuzz.inputs.statements.signs import signs_in

# Items in all the samples together. Fewer are often a permutation by chance: the first is the least
# where the array is called one, and the second where the story only speaks of an order.
_ITEMS_IF_CALLED_ONE = 3
_ITEMS_OTHERWISE = 5


def as_permutation(name: Name, sampled: SampledSpec, hints: Hints) -> list[str]:
    """The lines that make it one, or none."""
    texts = [sampled.count_of(axis) for axis in name.indices]
    product = " * ".join(f"({x})" if " " in x and texts[1:] else x for x in texts)
    size = size_of(product, {x.text: x for x in sampled.single_values(name)})
    if not size or sampled.row_of(name) != [name] or not sampled.is_permutation(name, size.formula):
        return []
    seen, own = sampled.seen(name), hints.sentence_of(stem_of_name(name))
    words = {x for sentence in hints.premises() for x in signs_in("word_for_order", sentence)}
    is_called_one = any(signs_in("word_for_order", sentence) for sentence in own)
    # Amounts are often 1, 2, 3 and so on in a sample.
    is_shuffled = any(later not in (1, earlier + 1) for earlier, later in pairwise([0, *seen]))
    is_told = "permutation" in words or ("order" in words and len(seen) >= _ITEMS_OTHERWISE)
    if max(seen) < _ITEMS_IF_CALLED_ONE or not (is_called_one or (is_told and is_shuffled)):
        return []
    distinct = [] if sampled.relates_items(name) else [f"{name.text} is distinct"]
    return [f"{shown_name(name)} <= {size.text}", *distinct]
