"""`--debug`: show the engine's log on standard error."""

import contextlib
import logging
from collections.abc import Iterator

from fuzz.report.words import one_line


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A message may quote the user's text, which must not act on the terminal."""
        return f"debug: {record.relativeCreated / 1000:7.3f} s  {one_line(record.getMessage())}"


@contextlib.contextmanager
def debug_log() -> Iterator[None]:
    logger, handler = logging.getLogger("fuzz"), logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
