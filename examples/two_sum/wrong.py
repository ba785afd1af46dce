"""Wrong two sum solver: it looks for a partner among all the values, so may use a position twice.

Least failing input: the two values 1 and 2 with target 2, which gets "1 1" instead of -1.
"""

import sys


def main() -> None:
    _, target, *values = map(int, sys.stdin.read().split())
    position = {value: i for i, value in enumerate(values, 1)}
    for i, value in enumerate(values, 1):
        if target - value in position:
            print(i, position[target - value])
            return
    print(-1)


if __name__ == "__main__":
    main()
