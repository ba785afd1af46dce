"""What one run may use."""

from dataclasses import replace

from fuzz.model.records import record

MIB = 1 << 20
MAX_DATA = 128 * MIB
"""The bytes of the largest input, output or test file. Each is held in memory whole."""


@record
class Limits:
    seconds: float = 2.0
    """CPU time, of all the run's threads and processes together."""
    memory: int = 512 * MIB
    """Peak resident bytes. Memory that is asked for but never touched does not count."""
    output: int = MAX_DATA
    """The bytes that it may write to any one stream or file."""
    error_tail: int = 4096
    """How many bytes are kept from the end of standard error."""

    @property
    def clearly_over(self) -> float:
        """The CPU time at which a run is killed. A run that ends before it is borderline."""
        return self.seconds * 1.5 + 0.05

    @property
    def wall(self) -> float:
        """The seconds of real time after which a program that sleeps or blocks is killed."""
        return self.seconds * 3 + 1

    def helper_limits(self) -> "Limits":
        """Limits for the programs that are trusted and not tested, such as the reference.

        They are generous, because a brute force is slow and only a runaway has to be stopped.
        """
        return Limits(max(10 * self.seconds, 10), max(4 * self.memory, 2048 * MIB))

    def scaled(self, factor: int) -> "Limits":
        return replace(self, seconds=self.seconds * factor, memory=self.memory * factor)
