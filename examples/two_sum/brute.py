"""Two sum: the reference, which tries every pair in order.

Input is `n target`, then n values. Output is any two distinct 1-based positions whose values add
up to the target, or -1 if there are none.
"""

import sys
from itertools import combinations


def main() -> None:
    n, target, *values = map(int, sys.stdin.read().split())
    for i, j in combinations(range(n), 2):
        if values[i] + values[j] == target:
            print(i + 1, j + 1)
            return
    print(-1)


if __name__ == "__main__":
    main()
