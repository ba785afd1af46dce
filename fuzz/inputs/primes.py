"""Primes, for constraints and for the values that number theory goes wrong on."""

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
"""With the first twelve primes, the test below is exact beyond 64 bits."""


def is_prime(number: int) -> bool:
    """The Miller-Rabin test."""
    if number < 2 or any(number % prime == 0 for prime in _WITNESSES):
        return number in _WITNESSES
    lowest_bit = (number - 1) & -(number - 1)
    twos = lowest_bit.bit_length() - 1
    for witness in _WITNESSES:
        power = pow(witness, (number - 1) >> twos, number)
        if power != 1 and all(pow(power, 1 << step, number) != number - 1 for step in range(twos)):
            return False
    return True


def prime_below(number: int) -> int:
    """The largest prime that is no more than this number, or 2 if there is none."""
    return next(filter(is_prime, range(number, 2, -1)), 2)
