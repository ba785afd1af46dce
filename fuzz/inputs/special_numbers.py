"""Make one number of about a given size, of a kind that arithmetic often goes wrong on.

styles.py fills columns with them. As there, what a spec prints for a seed depends on every random
call and on their order, so none may change.
"""

import math
from bisect import bisect_right
from random import Random

from fuzz.inputs.primes import prime_below

_MODULI = (10**9 + 7, 998244353, 2**31, 2**32)
"""The usual moduli of contest problems, and those at which 32-bit integers overflow."""
_SEQUENCES = (
    [n**n for n in range(1, 20)],
    [math.factorial(n) for n in range(1, 22)],
    [sum(math.comb(n - k, k) for k in range(n + 1)) for n in range(1, 92)],  # Fibonacci's
)
"""Fast-growing sequences, each up to about 64 bits."""


def _root(number: int, degree: int) -> int:
    """Roughly that root, but at least 2."""
    if degree == 2:
        root = math.isqrt(number)
    elif number.bit_length() < 1000:  # It fits a float.
        root = int(number ** (1 / degree) + 1e-6)
    else:
        root = 1 << number.bit_length() // degree
    return max(2, root)


def round_number(size: int, rng: Random) -> int:
    """A number of about this size at which the digits, the bits or a root change."""
    digits, kind = str(size), rng.randrange(9)
    if kind < 2:  # a power of two
        return 1 << size.bit_length() - 1
    if kind == 2:  # with zeros at its end
        kept = rng.randint(0, len(digits) - 1)
        return int((digits[:kept] or "1").ljust(len(digits), "0"))
    if kind == 3:  # one digit repeated, or a palindrome
        half = digits[: (len(digits) + 1) // 2]
        return int(rng.choice([digits[0] * len(digits), half + half[::-1][len(digits) % 2 :]]))
    if kind == 4:  # a multiple of a modulus, or else a power of ten
        modulus = rng.choice(_MODULI)
        return size - size % modulus or 10 ** len(digits) // 10
    if kind == 5:
        terms = rng.choice(_SEQUENCES)
        return terms[rng.randrange(bisect_right(terms, size))]
    degree = rng.choice([2, 2, 3, 3, rng.randint(2, 18)])
    return int(_root(size, degree) ** degree)


def made_of_primes(size: int, rng: Random) -> int:
    """A prime, a power of one, a product of two, or a number with many divisors."""
    size, kind = min(size, 1 << 64), rng.randrange(5)
    if kind < 2:
        return prime_below(size)
    if kind == 2:
        degree = rng.choice([2, 2, 3, rng.randint(2, max(2, size.bit_length() - 1))])
        return int(prime_below(_root(size, degree)) ** degree)
    if kind == 3:
        one = prime_below(rng.randint(2, _root(size, 2)))
        return one * prime_below(size // one)
    product = 1
    while product * (factor := rng.choice([2, 2, 2, 3, 3, 5, 7, 11, 13])) <= size:
        product *= factor
    return product
