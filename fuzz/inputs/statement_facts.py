"""What a problem's statement says besides its spec, and how far that spec can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

from fuzz.inputs.no_answer import doubts_of_an_answer
from fuzz.model.cases import Case

REST_OF_STORY = "the rest of the problem's story, which may have more rules"
"""It stands among the unread sentences if the story may hold a promise that was not found."""


class StatementFacts(NamedTuple):
    """The defaults are those of a problem that has no statement."""

    samples: Sequence[Case] = ()
    assumed: Sequence[str] = ()
    """What the spec says although the statement does not, such as a missing lower bound."""
    unread: Sequence[str] = ()
    """The statement's sentences that the spec leaves out. Each may forbid some of its inputs."""
    summary: str = ""
    """What was taken from the statement, in a sentence for the user."""

    def is_sample(self, data: bytes) -> bool:
        return any(sample.input == data for sample in self.samples)

    def things_to_check(self) -> list[str]:
        """Why an input that keeps the spec may still be illegal."""
        return [
            *map(_request_to_check, self.unread),
            *(f"duipai assumed this, so check it in the statement: {s}" for s in self.assumed),
        ]

    def doubts_of_the_answer(self, case: Case) -> list[str]:
        """Why the input may have no answer. Only a statement's samples show what is usual."""
        if not self.samples or not case.answer:
            return []
        usual = (sample.answer for sample in self.samples if sample.answer)
        return doubts_of_an_answer(case.text, case.answer, usual)


def _request_to_check(unread: str) -> str:
    if unread == REST_OF_STORY:
        return f"duipai did not read {unread}, so check the input against it"
    return f'duipai could not read this sentence, so check the input against it: "{unread}"'
