"""What one run may use."""

from dataclasses import dataclass, replace

MIB = 1 << 20
MAX_DATA = 128 * MIB
"""The largest input, output or test file."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 2.0
    memory: int = 512 * MIB
    output: int = MAX_DATA
    error_tail: int = 4096

    @property
    def clearly_over(self) -> float:
        """The CPU time at which a run is killed. A run that ends before it is borderline."""
        return self.seconds * 1.5 + 0.05

    @property
    def wall(self) -> float:
        """The backstop for a program that sleeps or blocks."""
        return self.seconds * 3 + 1

    def helper_limits(self) -> "Limits":
        """Limits for the programs that are trusted, not tested."""
        return Limits(max(10 * self.seconds, 10), max(4 * self.memory, 2048 * MIB))

    def scaled(self, factor: int) -> "Limits":
        return replace(self, seconds=self.seconds * factor, memory=self.memory * factor)
