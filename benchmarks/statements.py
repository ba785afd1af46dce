"""How many of a folder's statements a hunt can start from, and how long reading one takes.

    python benchmarks/statements.py FOLDER [--sample 200] [--causes 20]

A hunt starts if the spec parses, reads the layout of every sample, and draws inputs that it then
accepts. A sample may break a bound, as that does not stop a hunt. Whether the spec is what the
statement means is not measured here.
"""

import argparse
import random
import re
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.model import DeadEnd
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.spec.reading import InputReader, Invalid
from fuzz.inputs.statement_facts import REST_OF_STORY
from fuzz.inputs.statements.source_model import SpecSource
from fuzz.inputs.statements.spec_source import spec_source
from fuzz.model.errors import DuipaiError
from fuzz.model.files import decode

_SEEDS = range(1, 6)
"""The inputs that are drawn from each spec. More would mostly cost time."""
_CAUSE_WORDS = 9
"""The first words of a message, by which causes are grouped."""


class Reading(NamedTuple):
    name: str
    seconds: float
    """CPU time from the file's text to the spec's."""
    obstacle: str
    """Why no hunt starts, or nothing."""
    unread: list[str]
    has_assumptions: bool


def reading_of(file: Path) -> Reading:
    text, started = decode(file.read_bytes()), time.process_time()
    try:
        source = spec_source(text)
        seconds = time.process_time() - started
        return Reading(
            file.name, seconds, _obstacle(source), [*source.unread], bool(source.assumed)
        )
    except Exception as error:  # A crash is one more cause, and must not end the measurement.
        return Reading(file.name, time.process_time() - started, f"crash: {error!r}", [], False)


def _obstacle(source: SpecSource) -> str:
    if not source.document:
        return "it was taken for a plain spec"
    if not source.can_hunt:
        return f"only a draft: {next(iter([*source.warnings, *source.unread]), '')}"
    try:
        plan = SpecText.checked(source.spec, "the spec").plan
        for sample in source.samples:
            InputReader(sample.input).read(plan.spec.shape)
    except DuipaiError as error:
        return str(error)
    except Invalid as error:
        return f"a sample has another layout: {error}"
    drawn = 0
    for seed in _SEEDS:
        try:
            validated(plan.spec, draw(plan, seed, DrawRequest()).input)
            drawn += 1
        except DeadEnd:  # A hunt goes on to the next seed too.
            continue
        except Invalid as error:
            return f"it draws an invalid input: {error}"
    return "" if drawn else "it draws no input"


def print_commonest(title: str, causes: list[tuple[str, str]], most: int) -> None:
    """Each cause is a file's name and a message. Those that differ only in formulas are one."""
    alike = defaultdict(list)
    for name, message in causes:
        words = re.findall(r"[A-Za-z]{2,}|[\u4e00-\u9fff]", re.sub(r"\$[^$]*\$", " ", message))
        alike[tuple(words[:_CAUSE_WORDS])].append((name, message))
    print(f"\n{title}")
    for group in sorted(alike.values(), key=len, reverse=True)[:most]:
        names = " ".join(name for name, _ in group[:3])
        print(f"{len(group):5}  {' '.join(group[0][1].split())[:150]}  [{names}]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="It holds one statement a file.")
    parser.add_argument("--sample", type=int, metavar="N", help="Take only N, chosen at random.")
    parser.add_argument("--seed", type=int, default=1, help="For that choice. Default 1.")
    parser.add_argument("--causes", type=int, metavar="N", help="List the N commonest failures.")
    arguments = parser.parse_args()
    files = sorted(file for file in arguments.folder.glob("*") if file.is_file())
    random.Random(arguments.seed).shuffle(files)
    if not (files := files[: arguments.sample]):
        parser.error(f"{arguments.folder} holds no statement")

    first, *others = readings = [reading_of(file) for file in files]
    started = [reading for reading in readings if not reading.obstacle]
    unquoted = [reading for reading in started if set(reading.unread) <= {REST_OF_STORY}]
    whole = [reading for reading in started if not reading.unread]
    sure = [reading for reading in whole if not reading.has_assumptions]
    print(f"{len(readings):,} statements")
    shares = {
        "a hunt starts": started,
        "no sentence quoted": unquoted,
        "with nothing unread": whole,
        "nor assumed": sure,
    }
    for words, part in shares.items():
        print(f"{words:22}{len(part):6,}  {len(part) / len(readings):6.1%}")
    times = sorted(reading.seconds * 1000 for reading in others or [first])
    print(
        f"reading, in CPU ms: median {statistics.median(times):.0f}, "
        f"99th percentile {times[len(times) * 99 // 100]:.0f}, most {times[-1]:.0f}; "
        f"the first, with the imports, {first.seconds * 1000:.0f}"
    )
    if arguments.causes:
        obstacles = [(each.name, each.obstacle) for each in readings if each.obstacle]
        print_commonest("Why no hunt starts", obstacles, arguments.causes)
        unread = [(each.name, sentence) for each in started for sentence in each.unread]
        print_commonest("What is not read where one does", unread, arguments.causes)


if __name__ == "__main__":
    main()
