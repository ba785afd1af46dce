"""Two sum validator: exits 0 if stdin is a valid input, or 3 with the reason on stderr.

Line 1 is `n target`, with n in 2..50 and the target in 2..200. Line 2 is n values in 1..100.
"""

import re
import sys

NUMBER = rb"(?:0|[1-9][0-9]{0,8})"
LAYOUT = re.compile(rb"%b %b\r?\n%b(?: %b)*(?:\r?\n)?" % ((NUMBER,) * 4))


def fault(data: bytes) -> str | None:
    """Say what is wrong with an input, or return None if it is valid."""
    if not LAYOUT.fullmatch(data):
        return "expected a line `n target` and a line of values, separated by single spaces"
    n, target, *values = map(int, data.split())
    if not 2 <= n <= 50:
        return f"n is {n}, outside 2..50"
    if not 2 <= target <= 200:
        return f"the target is {target}, outside 2..200"
    if len(values) != n:
        return f"expected {n} values, found {len(values)}"
    for value in values:
        if not 1 <= value <= 100:
            return f"the value {value} is outside 1..100"
    return None


if __name__ == "__main__":
    if reason := fault(sys.stdin.buffer.read()):
        print(reason, file=sys.stderr)
        sys.exit(3)
