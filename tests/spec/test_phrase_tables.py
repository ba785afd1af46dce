"""Each row of the tables of phrases matches its own example."""

from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.reader import GRAMMAR, PHRASES
from fuzz.inputs.spec.wording.tokens import tokens

# A phrase that only looks ahead at its last tokens leaves them for the next one.
LOOKS_AHEAD = "&<"


def is_matched(phrase):
    stream = TokenStream(tokens(phrase.example + " ."))
    result = GRAMMAR.parser_of(phrase)(stream, 0)
    may_stop_early = LOOKS_AHEAD in phrase.pattern or phrase.kind == "stop"
    return result.status and (result.index == len(stream) or may_stop_early)


def test_each_phrase_matches_its_example():
    assert [(each.kind, each.example) for each in PHRASES if not is_matched(each)] == []
