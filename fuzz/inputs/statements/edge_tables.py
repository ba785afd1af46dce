"""Find the tables of a layout that may hold a graph's edges."""

from collections.abc import Collection, Iterator, Sequence

from fuzz.inputs.spec.wording.facts import Sort
from fuzz.inputs.statements.layout_model import InputLine, Loop


def edge_tables(root: Loop) -> Iterator[tuple[str, str]]:
    """Each table's first two names, as (u, v), and its number of rows."""
    for loop in root.loops():
        line = loop.body[0]
        if len(loop.body) == 1 and isinstance(line, InputLine):
            ends = [item for item in line.items[:2] if item.reference.endswith("_i")]
            if len(ends) == 2 and all(item.sort in (Sort.INTEGER, Sort.UNSAID) for item in ends):
                yield f"({ends[0].stem}, {ends[1].stem})", loop.count


def tables_of_graph(edges: Sequence[tuple[str, str]], words: Collection[str]) -> list[str]:
    """The ends of each table, with those first that these words about a graph most likely mean."""

    def unlikeliness(table: tuple[str, str]) -> tuple[bool, bool]:
        ends, count = table
        is_of_a_tree = "tree" in words or set(words) == {"connected"}
        # A table with a row for each vertex, or of ranges, seldom holds the edges.
        return is_of_a_tree != ("-" in count), count in ("n", "N") or ends.lower() == "(l, r)"

    return [ends for ends, _ in sorted(edges, key=unlikeliness)]
