"""Two sum generator, run as `gen.py SEED`.

The values are often drawn from a narrow range, which gives repeats and several valid pairs.
"""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    n = rng.randint(2, 50)
    largest = rng.choice((10, 30, 100))
    print(n, rng.randint(2, 2 * largest))
    print(*(rng.randint(1, largest) for _ in range(n)))


if __name__ == "__main__":
    main()
