"""The parts of patterns that more than one of the English tables use."""

from enum import StrEnum

MADE_OF = "[only] (contains?/containing|uses? only|(consists?/consisting/composed/made/comprised) [up] [only/solely/entirely/exclusively] [of/from/in]|(is/are) (composed/made) [up] [only] of) [only/just]"
THINGS = "integers?/numbers?/values?/elements?"
TEXT = "strings?/words?/names?/sequences?"
LETTERS = "letters?/characters?/symbols?/chars?"
EXPLAINS = "denotes?/denoting/represents?/representing/describes?/describing/indicates?/indicating/means?/meaning/corresponds?/corresponding/specifies/specifying/stands/standing/defines?/defining/shows/showing/signifying/giving"
DESCRIBED = "described/given/represented/specified/written/denoted/presented/characterized/defined"
EDGES = "edges?/roads?/streets?/trails?/tunnels?/bridges?/corridors?/passages?/wires?/cables?/links?/channels?/connections?/branches/highways?/railways?/railroads?/flights?/pipes?/pathways?/tracks?"
QUERIES = "query/queries/operations?/events?/commands?/requests?/actions?"
LIKEWISE = "@ likewise"
"""The text of a constraint that repeats the one before it, for another subject."""


class Meant(StrEnum):
    """What is asked of a noun in the pronoun `facts.called`. The noun follows it there."""

    ITEMS = "all: "
    """The values or rows that are such things."""
    NAMED_ITEMS = "named: "
    """The same, only if the sentence that gives them has the noun."""
    ITEMS_OF_A_ROW = "in a row: "
    LATEST_ROW = "latest row"
    """The values of the line before, if that is an array or one of many rows. It needs no noun."""
    SIZE = "size: "
    """The number of items in one such thing."""
    KINDS = "kinds"
    """What tells the kinds of query apart. It needs no noun."""
    KINDS_FROM_ONE = "numbered kinds"
    """The same, if "the second kind" is the one that starts with 2."""
