"""Who said what. Of a long dialogue, only the start and the end are kept."""

from collections import deque

from fuzz.model.files import as_text
from fuzz.model.runs import Turn

# A dialogue may be endless. These two bound a transcript at about 800 kB.
_KEPT_TURNS = 200
"""How many turns are kept from the start, and how many from the end."""
_KEPT_BYTES = 2000
"""How much is kept of each turn."""


class Transcript:
    def __init__(self) -> None:
        self._first: list[Turn] = []
        self._last: deque[Turn] = deque(maxlen=_KEPT_TURNS)
        self._turns = self._size = 0
        self._speaker, self._text = "", b""

    def add(self, speaker: str, data: bytes) -> None:
        if speaker != self._speaker:
            self._end_turn()
            self._speaker = speaker
        self._size += len(data)
        self._text += data[: _KEPT_BYTES - len(self._text)]

    def _end_turn(self) -> None:
        if self._text:
            more = self._size - len(self._text)
            text = as_text(self._text) + (f"... ({more:,} more bytes)\n" if more else "")
            kept = self._first if self._turns < _KEPT_TURNS else self._last
            kept.append(Turn(self._speaker, text))
            self._turns += 1
        self._text, self._size = b"", 0

    def turns(self) -> tuple[Turn, ...]:
        self._end_turn()
        left_out = self._turns - len(self._first) - len(self._last)
        gap = [Turn("", f"... ({left_out:,} turns are left out)\n")] if left_out else []
        return (*self._first, *gap, *self._last)
