"""Build the table of a puzzle of rules. This runs in a new process of their own."""

import zlib
from array import array
from bisect import bisect_left
from itertools import groupby, pairwise
from pathlib import Path

from fuzz.model.errors import DuipaiError
from fuzz.model.files import as_text
from fuzz.model.programs import Program
from fuzz.model.results import Progress
from fuzz.problems.puzzles.activity import begin_own_work, request, tell
from fuzz.problems.puzzles.distance_table import LOW_BITS, Header, TableFile, reopen, save
from fuzz.problems.puzzles.exploring import BfsLayers, check_sample, explore
from fuzz.problems.puzzles.rulebook import Rulebook
from fuzz.problems.puzzles.rules_search import RulesSearch, settle
from fuzz.problems.puzzles.tracking import Tracker


def build_table(rules: Program, stem: Path, memory: int) -> TableFile:
    """The file's name begins as `stem` does."""
    tracker = Tracker()
    book = Rulebook(rules, memory)

    def advance(states: int, distance: int) -> None:
        often = f"every run, because it {tracker.untracked}" if tracker.untracked else "once"
        stage = f"exploring {rules.name} ({often})"
        tell(Progress(stage, states, None, "states", f"distance {distance}"))

    check_sample(book, book.goals)  # so that a plain mistake costs no search
    layers = explore(book, advance)
    _check_beyond_the_goal(book, layers)
    check_sample(book, layers.values)
    answers = [as_text(book.answer(distance)) for distance in range(len(layers.starts) - 1)]
    text_keys = _text_keys(book, layers)
    hashes = array("q", map(hash, layers.values))
    defined = list(filter(book.has, ("read", "scramble", "unmoves")))
    reads = tracker.finish()
    header = Header(
        layers.starts, layers.is_whole, answers, defined, memory, reads, tracker.untracked
    )
    try:
        table = save(stem, header, hashes, [text_keys, layers.ends, layers.toward, layers.texts])
    except OSError as error:
        raise DuipaiError(
            f"cannot write the table of {rules.name} in {stem.parent}: {error.strerror}. "
            "Make room, or set DUIPAI_CACHE to another folder"
        ) from None
    settle(RulesSearch(book, reopen(table)))
    return table


def _check_beyond_the_goal(book: Rulebook, layers: BfsLayers) -> None:
    """Any solver that prints the goal's answer would pass on a table of goals alone."""
    if len(layers.values) > len(book.goals):
        return
    if not layers.is_whole:
        raise book.error("the states one move from the goal do not fit in memory: shrink a state")
    fix = (
        "if the moves are one-way, define unmoves(state), which gives"
        if book.is_two_way
        else "unmoves(state) must give"
    )
    raise book.error(
        f"no other state leads to the goal {request(book.goals[0])}, so there is nothing to test: "
        f"{fix} the states from which a move leads to this state"
    )


def _text_keys(book: Rulebook, layers: BfsLayers) -> "array[int]":
    begin_own_work()
    texts, spans = memoryview(layers.texts), enumerate(pairwise(layers.ends))
    keys = sorted(zlib.crc32(texts[a:b]) << 32 | number for number, (a, b) in spans)
    clashes = [one >> 32 for one, other in pairwise(keys) if one ^ other <= LOW_BITS]
    for crc, _ in groupby(clashes):
        shown: dict[bytes, int] = {}
        for key in keys[bisect_left(keys, crc << 32) : bisect_left(keys, crc + 1 << 32)]:
            number = key & LOW_BITS
            text = bytes(texts[layers.ends[number] : layers.ends[number + 1]])
            if (other := shown.setdefault(text, number)) != number:
                raise book.error(
                    f"the states {request(layers.values[other])} and {request(layers.values[number])} "
                    f"print alike, as {request(as_text(text))}: show() must tell every two apart"
                )
    return array("Q", keys)
