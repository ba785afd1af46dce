"""What a statement suggests of its values, apart from the rules that the grammar has read.

The hints choose what is assumed where a rule is missing. They also show where a statement gives a
bound that was not read, so that no assumption takes its place in silence.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.reader import GRAMMAR, search
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.spec.wording.tokens import CJK, Token, TokenKind, tokens
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.comparisons import FORMULAS, Comparison, comparisons_in
from fuzz.inputs.statements.document_model import IMAGE
from fuzz.inputs.statements.signs import signs_in

_RANGE = re.compile(rf"\[ ?-?\d[^,\]]*, ?\d|\d ?(-|~|\.\.\.) ?\d\d|{CJK} <=? \d|^\d : ")
# Things that are numbered up to a multiple of a size, as in 1 到 2n.
_NUMBERING = re.compile(
    r"\b1 (?:到|至|~|, 2 ,(?: 3 ,)? \.\.\. ,?) (?:\d ?\*? ?[A-Za-z]|[A-Za-z] ?\* ?[A-Za-z])"
)


class Hints:
    """Nothing is searched for until it is asked for, as most statements leave out nothing."""

    def __init__(
        self,
        story: Sequence[str],
        about_input: Sequence[str],
        about_output: Sequence[str],
        notes: Sequence[str],
        sentence_of: Mapping[str, str],
        of_all_tests: Collection[str],
    ) -> None:
        """`sentence_of` has the sentence that gives each value, by its stem.

        `of_all_tests` are those of `about_input` that are not only about a subtask.
        """
        self._of_all_tests = of_all_tests
        self._story, self._about_input, self._about_output = story, about_input, about_output
        self._notes, self._sentence_of = notes, sentence_of
        self._topics: dict[str, set[Topic]] = {}
        self.is_informal = any(re.search(CJK, each) for each in (*about_input, *story))
        """Chinese statements often leave the usual rules unsaid. The others have a validator."""

    @cached_property
    def _streams(self) -> dict[str, TokenStream]:
        sentences = [*self._story, *self._about_input, *self._about_output]
        sentences += self._sentence_of.values()
        return {sentence: TokenStream(tokens(sentence)) for sentence in sentences}

    def _topics_in(self, sentences: Iterable[str]) -> set[Topic]:
        found: set[Topic] = set()
        for sentence in sentences:
            if sentence not in self._topics:
                words = filter(None, search("topic", self._streams[sentence]))
                self._topics[sentence] = set(map(Topic, words))
            found |= self._topics[sentence]
        return found

    def has(self, topic: Topic) -> bool:
        """Whether any sentence is about it."""
        return topic in self._topics_in(self._streams)

    def found(self, kind: str, stem: str = "") -> list[Any]:
        """The meanings of such phrases in the sentence that gives the value, or else in any."""
        among = self.sentence_of(stem) if stem else self._streams
        return [x for sentence in among for x in search(kind, self._streams[sentence])]

    def is_said_of(self, kind: str, stem: str) -> bool:
        """Whether any sentence that gives the value, or names it, has such a phrase."""
        return self._is_in(kind, (*self.sentence_of(stem), *self._naming(stem)))

    def _is_in(self, kind: str, sentences: Iterable[str]) -> bool:
        return any(any(search(kind, self._streams[each])) for each in sentences)

    def told(self, kind: str) -> list[Any]:
        """The meanings of such phrases in the story and the input's section, before any task."""
        streams = (self._streams[each] for each in self.premises())
        return [
            x
            for each in streams
            if any(search(kind, each))
            for x in search(kind, before_the_task(each))
        ]

    def premises(self) -> list[str]:
        """The sentences of the story and on the input, but for those on only some of the tests."""
        return [*self._story, *(x for x in self._about_input if x in self._of_all_tests)]

    def calls_prime(self, name: str) -> bool:
        """Whether an aside says so, even within the task. It may start with a bracket."""
        return any(
            name in signs_in("prime_value", sentence)
            for sentence, stream in self._streams.items()
            if re.search("[质素]数", sentence) and not any(x.text in "若则否" for x in stream)
        )

    def divides_by(self, name: str) -> bool:
        """Whether the value is a modulus or a divisor."""
        word = rf"[\s${{}}]*(?<![A-Za-z]){re.escape(name)}(?![A-Za-z_])[\s${{}}]*"
        pattern = rf"(mod(ulo)?}}?|[模除]以?|模数)(\\[ ,;])?{word}|{word}取[模余]"
        return any(re.search(pattern, sentence) for sentence in self._streams)

    def is_directed(self) -> bool:
        """Whether the statement speaks of one-way edges, and of no others."""
        return self.has(Topic.DIRECTED) and not self.has(Topic.UNDIRECTED)

    def may_have_no_answer(self) -> bool:
        """Whether the output has a mark for that, such as -1."""
        return self._is_in("no_answer", self._about_output)

    def unkept_by_any_spec(self) -> list[str]:
        """The sentences whose promises no line can keep, wherever they stand.

        Such are a story that is only a picture, a test's number, which promises its own bounds,
        and a query that is encoded with an earlier answer.
        """
        is_a_picture = all(each == IMAGE for each in self._story)
        given = self._sentence_of.values() if self.is_informal else ()
        numbers = [each for each in given if Topic.TEST_NUMBER in self._topics_in([each])]
        encoded = [x for x in self._streams if self.is_informal and self._is_in("encoding", [x])]
        return [*(self._story if is_a_picture else ()), *numbers, *encoded[:1]]

    def gives_places(self) -> bool:
        """Whether a sentence on the input has a word for a place."""
        return self._is_in("place", self._about_input)

    def has_only_plants(self) -> bool:
        """Whether a Chinese statement has no word for a part of a tree, such as a vertex."""
        return self.is_informal and not any(self.found("part_of_tree"))

    def topics_of_line(self, stem: str) -> set[Topic]:
        """Those of the sentence that gives the value."""
        return self._topics_in(self.sentence_of(stem))

    def topics_of(self, stem: str) -> set[Topic]:
        """Those of each sentence that gives the value or names it."""
        return self.topics_of_line(stem) | self._topics_in(self._naming(stem))

    def _naming(self, stem: str) -> Iterator[str]:
        for sentence in (*self._story, *self._about_input):
            if any(stem in _stems(token) for token in self._streams[sentence]):
                yield sentence

    def sentence_of(self, stem: str) -> list[str]:
        """The one that gives the value, if any does."""
        return [self._sentence_of[stem]] if stem in self._sentence_of else []

    def to_check_for(self, stem: str) -> list[str]:
        """What to read if only the samples show a value's range. Its own sentence is best."""
        bounds = [each for each in self._about_input if any(comparisons_in(self._streams[each]))]
        return self.sentence_of(stem) or bounds or list(self._about_input)

    def may_bound(self, stem: str, stems: Collection[str]) -> list[str]:
        """The sentences that may bound the value, though by another name or by none.

        `stems` are the input's. Only an informal statement may leave a value with no bound.
        """
        if not self.is_informal:
            return self.to_check_for(stem)
        known = {each.lower() for each in stems if each != stem} | {"i", "j"}
        for sentence in (*self._story, *self._about_output, *self._notes):
            stream = TokenStream(tokens(sentence))
            if re.match("(本题|题目)?(翻?译自|来自|来源)", sentence):  # Its numbers are years.
                continue
            lows = (x.low.lower() for x in comparisons_in(stream) if re.match(r"\W*\d", x.high))
            has_stranger = any(name not in known for low in lows for name, _ in NAME.findall(low))
            if has_stranger or Topic.RANGE in search("topic", stream) or _has_range(stream):
                return [sentence]
        if own := [each for each in self.sentence_of(stem) if _has_range(self._streams[each])]:
            return own
        for sentence in self._about_input:
            if any(search("shared_bound", self._streams[sentence])):
                return [sentence]
        return [each for each in (*self._about_input, *self._notes) if IMAGE in each][:1]

    def numbers_a_thing(self, stem: str) -> bool:
        """Whether its own sentence uses it as a thing's number, as in 编号为 x 的猫."""
        return any(x.partition("_")[0] == stem for x in self.found("numbered_thing", stem))

    def letters_beside(self, seen: set[str]) -> set[str]:
        """The classes of letters that are named anywhere, and that some of these belong to."""
        classes = self.found("letter_class")
        # The word for digits is also the one for numbers, and says nothing of a string of bits.
        return {x for each in classes if (seen - set("01")) & set(each) for x in each}

    def with_more_letters(self, letters: set[str]) -> Iterator[str]:
        """The sentences on the input that quote some of these letters beside others."""
        for sentence in self._about_input:
            words = (x.text for x in self._streams[sentence] if x.kind is TokenKind.QUOTED)
            quoted = {word for word in words if len(word) == 1}
            if quoted & letters and quoted - letters:
                yield sentence

    def with_inequation(self, stem: str) -> list[str]:
        """The story's sentences that name the value and have a !=, which no bound can keep."""
        named = (each for each in self._naming(stem) if each in self._story)
        return [each for each in named if any(x.text == "!=" for x in self._streams[each])]

    def equates(self, one: str, other: str) -> bool:
        """Whether one = other stands anywhere, as in a subtask."""
        texts = (" ".join(token.text for token in stream) for stream in self._streams.values())
        return any(f" {one} = {other} " in f" {text} " for text in texts)

    def are_ends(self, low: str, high: str) -> bool:
        """Whether there is a range or a sum from one value to the other, or a least and a most."""

        def is_of(formula: str, name: str) -> bool:  # A unit may follow, as in $A\text{kg}$.
            return bool(re.fullmatch(rf"{re.escape(name)}(_\S+| ?[a-z]+)?", formula.strip()))

        first, last = map(re.escape, (low, high))
        summed = rf"_\{{\w ?= ?{first}\}} ?\^\{{? ?{last}\b|\({first}\) ?\+[^$]*\+ ?\w\({last}\)"
        if any(re.search(summed, sentence) for sentence in self._streams):
            return True
        ranges = self.found("range_ends")
        if not any(map(self.has, (Topic.EDGE, Topic.DIRECTED, Topic.UNDIRECTED))):
            ranges += self.found("run_of_items")  # In a graph, these words are for a journey.
        if any(is_of(ends[0], low) and is_of(ends[-1], high) for ends in ranges):
            return True
        is_least = any(is_of(each, low) for each in self.found("least_amount"))
        return is_least and any(is_of(each, high) for each in self.found("most_amount"))

    def quotes(self, letter: str) -> bool:
        """Whether the letter stands anywhere by itself."""
        return any(x.text == letter for stream in self._streams.values() for x in stream)

    def broken_promises(self, spec: str) -> Iterator[str]:
        """The story's sentences that promise something of which this spec's text shows no sign."""
        for sentence in self._story if self.is_informal else ():
            promises = search("premise", before_the_task(self._streams[sentence]))
            is_broken = any(not re.search(x, spec, re.MULTILINE) for x in promises)
            if is_broken and not re.search("当且仅当|即使", sentence):
                yield sentence

    def story(self) -> dict[str, TokenStream]:
        """Each sentence of the story, with its tokens."""
        return {sentence: self._streams[sentence] for sentence in self._story}

    def comparisons_of(self, stem: str) -> list[Comparison]:
        """All that name the value, even if they are about a subtask or were not read."""
        streams = (self._streams[sentence] for sentence in self._naming(stem))
        return [each for stream in streams for each in comparisons_in(stream)]

    def on_the_range_of(self, stem: str) -> list[str]:
        """The sentences that may bound the value: by a formula, in words, or in a picture."""
        # Statements mix k and K, unless both are names.
        spellings = {stem, *({stem.swapcase()} - set(self._sentence_of))}
        by_formula = [
            sentence
            for sentence, stream in self._streams.items()
            for each in comparisons_in(stream)
            if spellings.intersection(name for name, _ in NAME.findall(each.low))
        ]
        near = [*self._naming(stem), *self.sentence_of(stem)]
        in_words = [each for each in near if Topic.RANGE in self._topics_in([each])]
        return by_formula or in_words or [each for each in self._about_input if IMAGE in each]


def before_the_task(stream: TokenStream) -> TokenStream:
    """What follows "find" or "if" is about the task, and not about the input."""
    return before("task", stream)


def before(kind: str, stream: TokenStream) -> TokenStream:
    """The tokens before the first such phrase."""
    end = next((at for at in range(len(stream)) if GRAMMAR.match(kind, stream, at)), None)
    return stream if end is None else TokenStream(stream[:end])


def _has_range(stream: Sequence[Token]) -> bool:
    """Whether it has two ends, as in [-9, 9] or 1-200, bounds a noun, or explains a code."""
    text = " ".join(token.text for token in stream)
    return bool(_RANGE.search(text) or _NUMBERING.search(text))


def _stems(token: Token) -> list[str]:
    return [stem for stem, _ in NAME.findall(token.text)] if token.kind in FORMULAS else []
