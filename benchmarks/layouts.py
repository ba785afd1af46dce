"""How many real layouts read all their samples: python -m benchmarks.layouts FOLDER [--misses]

FOLDER has a folder for each task, with its layout in format.txt and its samples in ex_*.txt.
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks.measure import heading, row
from fuzz.inputs.spec.layout import Layout
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.normalize import lines_of, plain
from fuzz.inputs.spec.reading import InputReader, Invalid

READ = "every sample is read"


def result(task: Path) -> tuple[str, str]:
    """With the error's words. There are no constraints, so a name may hold any one token."""
    lines = lines_of((task / "format.txt").read_text("utf-8"))
    lines = [line._replace(text=plain(line.text)) for line in lines if line.text]
    try:
        if not lines:
            return "the layout is empty", ""
        layout = Layout(lines)
        for sample in task.glob("ex_*.txt"):
            InputReader(sample.read_bytes()).read(layout.shape)
    except SpecError as error:
        return "the layout is refused", str(error)
    except Invalid as error:
        return "a sample does not fit", str(error)
    return READ, ""


def main(folder: str, *flags: str) -> None:
    results = {task: result(task) for task in sorted(Path(folder).iterdir())}
    heading("result", "tasks", "share")
    for name, count in Counter(name for name, _ in results.values()).most_common():
        row(name, f"{count:,}", f"{count / len(results):.1%}")
    for task, (name, words) in results.items():
        if name != READ and "--misses" in flags:
            print(task.name, repr((task / "format.txt").read_text("utf-8")[:150]), words[:70])


if __name__ == "__main__":
    main(*sys.argv[1:])
