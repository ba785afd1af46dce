"""Guess a string's alphabet from its samples and from the letters that the statement shows."""

import re
import string
from collections.abc import Sequence
from typing import NamedTuple

from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.legends import lists_in

# A string with one of these is mostly an expression, and not just any row of its letters.
_BRACKETS = set("()[]{}")
_SAYS_IT_IS_ALL = re.compile("字符集|[仅只](包?含|有|由)|组成|构成|中的一个|之一|(?i:only|consist)")
# Letters such as o and x may be codes that only a picture or a sample explains.
_MOST_UNTOLD_CODES = 3


class LikelyLetters(NamedTuple):
    letters: set[str]
    reason: str
    unread: list[str]
    """The sentences that may give the true alphabet."""


def likely_letters(
    stem: str, seen: set[str], legends: Sequence[set[str]], hints: Hints
) -> LikelyLetters:
    """The samples' letters, and those of each list, legend or class that goes with them."""
    explained = set[str]().union(*(legend for legend in legends if legend & seen))
    explained |= listed_letters(seen, hints)
    explained |= hints.letters_beside(seen - explained)
    letters = seen | explained
    if hints.is_informal and not explained and _is_plain_text(seen, hints):
        reason = "the samples use lowercase letters, and the statement gives them no meaning"
        return LikelyLetters(set(string.ascii_lowercase), reason, [])
    is_known = all(each in "01" or hints.quotes(each) for each in seen - explained)
    # Letters of one case are seldom more than letters, but signs and digits may have a syntax.
    is_known |= hints.is_informal and bool(re.fullmatch("[a-z]+|[A-Z]+", "".join(seen)))
    is_known &= len(letters) > 1  # No problem is about strings of one letter.
    unread = hints.to_check_for(stem) if not is_known or letters & _BRACKETS else []
    reason = "the samples use these characters, or the statement explains them"
    if not explained:
        reason = "the samples use only these characters, and duipai found no list of them in the "
        reason += "statement"
    return LikelyLetters(letters, reason, [*unread, *hints.with_more_letters(letters)])


def _is_plain_text(seen: set[str], hints: Hints) -> bool:
    """Codes are few, and mostly stand alone in the statement. Some others may, as names."""
    is_varied = len(seen) > _MOST_UNTOLD_CODES or seen in (set("ab"), set("abc"))
    is_lowercase = seen <= set(string.ascii_lowercase)
    return is_varied and is_lowercase and 2 * sum(map(hints.quotes, seen)) < len(seen)


def listed_letters(seen: set[str], hints: Hints) -> set[str]:
    """The first list that has all the samples' letters, as in "made of only `A`, `B` and `?`"."""
    sentences = filter(_SAYS_IT_IS_ALL.search, hints.premises())
    lists = (letters for sentence in sentences for letters in lists_in(sentence))
    return next((each for each in lists if seen <= each and len(each) > 1), set())
