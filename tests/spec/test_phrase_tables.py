"""Each row of the tables of phrases matches its own example."""

from collections import defaultdict

import pytest

from fuzz.inputs.spec.wording.engine import Grammar, Phrase, TokenStream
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


def test_the_phrases_of_one_kind_mean_the_same_sort_of_thing():
    """All tables share their kinds, so two that choose one name by chance would be mixed."""
    sorts = defaultdict(set)
    for phrase in PHRASES:
        if match := GRAMMAR.match(phrase.kind, TokenStream(tokens(phrase.example + " ."))):
            sorts[phrase.kind].add(isinstance(match.meaning, str))
    assert [kind for kind, found in sorts.items() if len(found) > 1] == []


def end_of_match(pattern, sentence):
    match = Grammar([Phrase("it", pattern, "")]).match("it", TokenStream(tokens(sentence)))
    return match and match.end


@pytest.mark.parametrize(
    ("pattern", "sentence", "end"),
    [
        ("整/整数 数组", "整数组", 3),
        ("整/整数 数组", "整数数组", 4),
        ("整数组", "整数 n 组", None),
        ("子任务/subtask <number>", "Subtask 2", 2),
        ("子任务/subtask <number>", "子任务 2", 4),
        ("[one ('('|two [']'])] three", "one ( three", 3),
        ("[one ('('|two [']'])] three", "three", 1),
    ],
)
def test_a_pattern_takes_its_longest_match(pattern, sentence, end):
    assert end_of_match(pattern, sentence) == end


@pytest.mark.parametrize("pattern", ["(one two", "one] two", "(" * 9 + "one" + ")" * 9])
def test_a_bracket_that_cannot_be_paired_is_an_error(pattern):
    with pytest.raises(ValueError, match="no partner"):
        end_of_match(pattern, "one two")
