"""Notice an input for which the task may have no answer, by what the brute force prints for it.

A statement often takes for granted that an answer exists, and no spec can keep that promise. A
brute force that finds none mostly prints the value with which it began its search for a minimum.
"""

import re
from collections.abc import Iterable

from fuzz.model.files import as_text

_USUAL_INFINITIES = {
    *(10**power - less for power in range(6, 19) for less in (0, 1)),
    *(2**power for power in (20, 29, 30, 60, 62)),  # An overflow is found at 2^31 or 2^63.
    10**9 + 7,
    2 * 10**9,
    2**31 - 1,
    2**63 - 1,
    *(int(byte * width, 16) for byte in ("3f", "7f") for width in (4, 8)),  # from memset
}
# These patterns are not compiled here, as every command imports this file.
_INFINITY = (
    rf"(?<!\S)-?(?:inf|nan|{'|'.join(map(str, sorted(_USUAL_INFINITIES)))})(?:\.0+)?(?!\S)".encode()
)
# Numbers of five digits or more may well add up to such a value, or multiply to it.
_LARGE_NUMBER = rb"\d{5}"


def doubts_of_an_answer(data: bytes, answer: bytes, usual_answers: Iterable[bytes]) -> list[str]:
    """A sentence for the user if the answer looks like infinity, and no usual answer does."""
    if re.search(_LARGE_NUMBER, data):  # This goes first, as such an input's answer may be long.
        return []
    found = re.search(_INFINITY, answer)
    if not found or any(re.search(_INFINITY, each) for each in usual_answers):
        return []
    return [
        f"the brute force printed {as_text(found[0])}, which programs often use for infinity, so "
        "check that this input has an answer"
    ]
