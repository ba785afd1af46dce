"""Build the table of a puzzle of rules. This runs in a new watched process."""

import zlib
from array import array
from bisect import bisect_left
from itertools import groupby, pairwise
from pathlib import Path

from fuzz.model.errors import DuipaiError
from fuzz.model.files import as_text
from fuzz.model.programs import Program
from fuzz.model.results import Progress
from fuzz.problems.puzzles.bfs import BfsLayers, check_sample, explore
from fuzz.problems.puzzles.dependency_tracker import DependencyTracker
from fuzz.problems.puzzles.distance_table import LOW_BITS, Header, TableFile, reopen, save
from fuzz.problems.puzzles.rulebook import Rulebook
from fuzz.problems.puzzles.rules_search import RulesSearch, set_search
from fuzz.problems.puzzles.watchdog_child import announce_own_work, send_to_parent, short_repr


def build_table(rules: Program, stem: Path, memory: int) -> TableFile:
    """Search and check the rules, and save the table under a name that begins with `stem`."""
    tracker = DependencyTracker()
    book = Rulebook(rules, memory)

    def on_progress(states: int, distance: int) -> None:
        often = f"every run, because it {tracker.untracked}" if tracker.untracked else "once"
        stage = f"exploring {rules.name} ({often})"
        send_to_parent(Progress(stage, states, None, "states", f"distance {distance}"))

    check_sample(book, book.goals)  # so that a plain mistake costs no search
    layers = explore(book, on_progress)
    _check_beyond_the_goal(book, layers)
    check_sample(book, layers.values)
    answers = [as_text(book.answer(distance)) for distance in range(len(layers.starts) - 1)]
    text_keys = _text_keys(book, layers)
    hashes = array("q", map(hash, layers.values))
    defined = list(filter(book.has, ("read", "scramble", "unmoves")))
    dependencies = tracker.finish()
    header = Header(
        layers.starts, layers.is_complete, answers, defined, memory, dependencies, tracker.untracked
    )
    try:
        table = save(stem, header, hashes, [text_keys, layers.ends, layers.toward, layers.texts])
    except OSError as error:
        raise DuipaiError(
            f"cannot write the table of {rules.name} in {stem.parent}: {error.strerror}. "
            "Make room, or set DUIPAI_CACHE to another folder"
        ) from None
    set_search(RulesSearch(book, reopen(table)))
    return table


def _check_beyond_the_goal(book: Rulebook, layers: BfsLayers) -> None:
    """Any solver that prints the goal's answer would pass on a table of goals alone."""
    if len(layers.values) > len(book.goals):
        return
    if not layers.is_complete:
        raise book.error("the states one move from the goal do not fit in memory: shrink a state")
    fix = (
        "if the moves are one-way, define unmoves(state), which gives"
        if book.is_two_way
        else "unmoves(state) must give"
    )
    raise book.error(
        f"no other state leads to the goal {short_repr(book.goals[0])}, so there is nothing to "
        f"test: {fix} the states from which a move leads to this state"
    )


def _text_keys(book: Rulebook, layers: BfsLayers) -> "array[int]":
    """The sorted keys that find a state by its text. Raises if two states print alike."""
    announce_own_work()
    texts, spans = memoryview(layers.texts), enumerate(pairwise(layers.ends))
    keys = sorted(zlib.crc32(texts[a:b]) << 32 | number for number, (a, b) in spans)
    # Two states can print alike only if their keys have the same CRC, in the high bits.
    clashes = [one >> 32 for one, other in pairwise(keys) if one ^ other <= LOW_BITS]
    for crc, _ in groupby(clashes):
        shown: dict[bytes, int] = {}
        for key in keys[bisect_left(keys, crc << 32) : bisect_left(keys, crc + 1 << 32)]:
            number = key & LOW_BITS
            text = bytes(texts[layers.ends[number] : layers.ends[number + 1]])
            if (other := shown.setdefault(text, number)) != number:
                raise book.error(
                    f"the states {short_repr(layers.values[other])} and "
                    f"{short_repr(layers.values[number])} print alike, as "
                    f"{short_repr(as_text(text))}: show() must tell every two apart"
                )
    return array("Q", keys)
