"""A spec on its way from a statement: its layout, its lines, and where each line comes from."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fuzz.inputs.spec.wording.facts import (
    GraphIs,
)
from fuzz.inputs.spec.wording.resolving import (
    NAME,
    line_of_graph,
)

# |s| = n, n = |s|, |s| = n - 1, or a sum with a name.
_NAMED_LENGTH = re.compile(
    r"(?:(?P<before>[A-Za-z]+) = )?(?P<length>\|\w+\||sum\w*\(.+\))"
    r"(?(before)| = (?P<after>[A-Za-z]+)(?P<less> ?- ?1)?)"
)
# A name that equals a formula of the items of a row.
_DEFINITION = re.compile(r"([A-Za-z]+)(?:_\w|_\{[^{}]*\})? = [^<>=]*_[i\d][^<>=]*")


class SourcedLine(NamedTuple):
    """A line of the strict notation, and the sentence that it comes from."""

    text: str
    sentence: str
    is_guess: bool = False
    """The sentence only suggests it, so it is kept only if every sample agrees."""


class PlacedMention(NamedTuple):
    evidence: str
    sentence: str


@dataclass
class Draft:
    """A spec that has not been checked yet, and may lack bounds."""

    layout: str
    lines: list[SourcedLine] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    mentions: list[PlacedMention] = field(default_factory=list)
    edges: list[tuple[str, str]] = field(default_factory=list)
    """For each table that might hold a graph: its first two names, as (u, v), and its row count."""
    has_unsaid_rows: bool = False
    """No sentence on the input names the values of some rows, so the story may give their kinds."""
    widest: dict[str, int] = field(default_factory=dict)
    """The subtasks' upper bounds. See `Subtasks`."""
    subtasks: list[dict[str, int]] = field(default_factory=list)
    """Each subtask's own."""
    legends: list[set[str]] = field(default_factory=list)
    """Groups of letters whose meanings the statement gives."""
    sentence_of: dict[str, str] = field(default_factory=dict)
    """The sentence that gives each value, by its stem."""

    @property
    def has_strings(self) -> bool:
        return any(" is a string" in line.text for line in self.lines)

    @property
    def has_tree_table(self) -> bool:
        """Whether a table of pairs has a count such as n - 1, as a tree's edges have."""
        return any("-" in count for _, count in self.edges)

    def add_guess(self, text: str, sentence: str) -> None:
        """The sentence is unread if the samples refuse this reading of it."""
        self.lines.append(SourcedLine(text, sentence, is_guess=True))
        self.mentions.append(PlacedMention(f"^{re.escape(text)}$", sentence))

    def replace_names_of_lengths(self, printed: Collection[str]) -> None:
        """In "a string s of length n", the input may not give n. It is then a name for |s|."""
        for place in range(len(self.lines)):
            found = _NAMED_LENGTH.fullmatch(self.lines[place].text)
            if not found or (name := found["before"] or found["after"]) in printed:
                continue
            length = f"({found['length']} + 1)" if found["less"] else found["length"]
            used = re.compile(rf"(?<![\w'])(?<!over )(?<!is ){name}(?![\w'])")
            self.lines = [line._replace(text=used.sub(length, line.text)) for line in self.lines]
            self.lines[place] = SourcedLine("", "")
        self.lines = [line for line in self.lines if line.text]

    def line_of_graph(self, graph: GraphIs, ends: str) -> str:
        """The line for the graph in this table, whose bounds tell how its vertices are numbered."""
        second_end = ends.strip(")").split()[-1]
        bounds = rf"\b([01]) <= .*\b{second_end}_i (<= \w|< \w|<= \w ?- ?1)(?:$|,)"
        for line in self.lines:
            found = re.search(bounds, line.text)
            if found and (found[1] == "1") == bool(re.fullmatch("<= .", found[2])):
                vertices = graph.vertices or found[2].split()[1][0]
                text = line_of_graph(replace(graph, vertices=vertices), ends)
                return f"{text} numbered from 0" if found[1] == "0" else text
        return line_of_graph(graph, ends)

    def drop_definitions(self, printed: Collection[str]) -> None:
        """ "The point p_i = (x_i, y_i)" only gives a name, if no constraint uses that."""
        known = {stem.lower() for stem in printed}
        defined = {
            line: found[1]
            for line in self.lines
            if (found := _DEFINITION.fullmatch(line.text))
            and (found[1].lower() not in known or (found[1] not in printed and "= (" in line.text))
        }
        others = (line.text for line in self.lines if line not in defined)
        used = {stem for text in others for stem, _ in NAME.findall(text)}
        self.lines = [line for line in self.lines if line not in defined or defined[line] in used]
