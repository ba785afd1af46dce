"""Search a sentence for phrases that may start with a formula, and may overlap."""

from functools import lru_cache
from typing import Any

from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.reader import GRAMMAR
from fuzz.inputs.spec.wording.tokens import tokens

# Searches whose results are kept. Each round of completion asks for the same ones again.
_REMEMBERED_SEARCHES = 1024


@lru_cache(maxsize=_REMEMBERED_SEARCHES)
def signs_in(kind: str, sentence: str) -> tuple[Any, ...]:
    """The meaning of the longest phrase of this kind that starts at each token."""
    stream = _stream(sentence)
    matches = (GRAMMAR.match(kind, stream, at) for at in range(len(stream)))
    return tuple(match.meaning for match in matches if match)


@lru_cache(maxsize=_REMEMBERED_SEARCHES)
def _stream(sentence: str) -> TokenStream:
    return TokenStream(tokens(sentence))
