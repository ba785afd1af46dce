"""Primes, for constraints and for the values that number theory goes wrong on."""

import math

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
"""With the first twelve primes, the test below is exact beyond 64 bits."""
_PRODUCT = math.prod(_WITNESSES)
_FOUR_SUFFICE_BELOW = 3_215_031_751
"""The least composite number that passes for a prime with the first four."""


def is_prime(number: int) -> bool:
    """The Miller-Rabin test."""
    if number < 2 or math.gcd(number, _PRODUCT) > 1:
        return number in _WITNESSES
    lowest_bit = (number - 1) & -(number - 1)
    twos = lowest_bit.bit_length() - 1
    for witness in _WITNESSES[:4] if number < _FOUR_SUFFICE_BELOW else _WITNESSES:
        power = pow(witness, (number - 1) >> twos, number)
        if power != 1 and all(pow(power, 1 << step, number) != number - 1 for step in range(twos)):
            return False
    return True


def prime_below(number: int) -> int:
    """The largest prime that is no more than this number, or 2 if there is none."""
    return next(filter(is_prime, range(number, 2, -1)), 2)
