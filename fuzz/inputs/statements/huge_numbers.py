"""Write numbers that are too long for a spec, and digits with no spaces, as strings of digits."""

import re
from collections.abc import Collection, Sequence

from fuzz.inputs.spec.wording.facts import letters_between, over
from fuzz.inputs.statements.draft_model import SourcedLine

# An exponent of five digits or more is far over a spec's limit on numbers.
_HUGE_BOUND = re.compile(
    r"(?:([01]) <= |0 < )?([A-Za-z]+(?:, [A-Za-z]+)*) <=? "
    r"10 ?\^ ?\{(?:([1-9][\d, ]{4,})|10\^([4-7]))\}"
)
_A_STRING = re.compile(r"(\S+) is a string")
_BOUND_ON_DIGITS = re.compile(r"(\d) <= ([A-Za-z]+)_(?:\w|\{[^{}]*\})(?:, \.\.\., \S+)? <= (\d)")


def with_huge_numbers_as_text(lines: Sequence[SourcedLine]) -> list[SourcedLine]:
    """Of 1 <= N <= 10^{100000}, this leaves out only the highest value."""
    written, implied = [], set()
    for line in lines:
        if not (found := _HUGE_BOUND.fullmatch(line.text)):
            written.append(line)
            continue
        lowest = found[1] or "1"  # Where none is given, a positive number is surely legal.
        digits = re.sub("[, ]", "", found[3]) if found[3] else f"10^{found[4]}"
        for name in found[2].split(", "):
            texts = [f"{name} is a string over 0-9", f"1 <= |{name}| <= {digits}"]
            written += [line._replace(text=text) for text in texts]
            first = f"{name}_1 != '0'" if lowest == "1" else f"{name} has no leading zero"
            written.append(SourcedLine(first, line.sentence, is_guess=not line.text[0].isdigit()))
            implied |= {f"{name} is an integer", f"{name} >= {lowest}"}
    strings = {found[1] for line in written if (found := _A_STRING.match(line.text))}
    return [_as_letters(line, strings) for line in written if line.text not in implied]


def _as_letters(line: SourcedLine, texts: Collection[str]) -> SourcedLine:
    """0 <= s_i <= 1 gives the alphabet, if s is one of the strings."""
    found = _BOUND_ON_DIGITS.fullmatch(line.text)
    text = found and next((each for each in texts if each.partition("_")[0] == found[2]), None)
    if not found or not text or not (letters := letters_between(found[1], found[3])):
        return line
    return line._replace(text=over(letters).text.replace("@", text))
