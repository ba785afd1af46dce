"""Two sum checker, run as `checker.py INPUT OUTPUT ANSWER` (the testlib protocol).

It exits 0 for accepted, 1 for wrong, 2 for badly formed and 3 for a fault of its own, with a
message on stderr. It decides for itself whether a pair exists, so ANSWER may be empty. An ANSWER
that is given and wrong counts as the checker's fault, as in testlib.
"""

import sys
from itertools import combinations
from pathlib import Path

ACCEPTED, WRONG, BADLY_FORMED, FAULT = range(4)


def judge(target: int, values: list[int], output: bytes) -> tuple[int, str]:
    """Return the exit code and message that one output earns."""
    try:
        numbers = [int(token) for token in output.split()]
    except ValueError:
        return BADLY_FORMED, "expected only integers"
    if numbers == [-1]:
        for (i, a), (j, b) in combinations(enumerate(values, 1), 2):
            if a + b == target:
                return WRONG, f"printed -1, but positions {i} and {j} add up to {target}"
        return ACCEPTED, "no pair exists"
    if len(numbers) != 2:
        return BADLY_FORMED, "expected two positions or -1"
    i, j = numbers
    for position in numbers:
        if not 1 <= position <= len(values):
            return WRONG, f"position {position} is outside 1..{len(values)}"
    if i == j:
        return WRONG, f"position {i} is used twice"
    total = values[i - 1] + values[j - 1]
    if total != target:
        return WRONG, f"positions {i} and {j} add up to {total}, not {target}"
    return ACCEPTED, f"positions {i} and {j} add up to {target}"


def check(paths: list[str]) -> tuple[int, str]:
    if len(paths) != 3:
        return FAULT, "usage: checker.py INPUT OUTPUT ANSWER"
    try:
        problem, output, answer = (Path(path).read_bytes() for path in paths)
        n, target, *values = map(int, problem.split())
    except (OSError, ValueError) as error:
        return FAULT, f"cannot read the test: {error}"
    if len(values) != n:
        return FAULT, f"the input has {len(values)} values, not {n}"
    if answer.strip():
        code, message = judge(target, values, answer)
        if code != ACCEPTED:
            return FAULT, f"the reference answer is wrong: {message}"
    return judge(target, values, output)


if __name__ == "__main__":
    exit_code, verdict = check(sys.argv[1:])
    print(verdict, file=sys.stderr)
    sys.exit(exit_code)
