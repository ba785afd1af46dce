"""Let Hypothesis shrink what its strategy drew."""

import contextlib

from fuzz.errors import DuipaiError
from fuzz.programs.program import Program
from fuzz.shrink.gate import Gate
from fuzz.sources.strategy import converse


def shrink_strategy(gate: Gate, strategy: Program) -> bool:
    """Draw the failure's seed again up to its input, then say which attempts fail.

    Returns False if the strategy no longer draws that input.
    """
    case, reached = gate.best.case, False
    with contextlib.closing(converse(strategy, case.seed)) as talk:
        try:
            seed, data = next(talk)
            while seed == case.seed:
                gate.seconds_left()
                reached |= data == case.input
                seed, data = talk.send(
                    reached and gate.fails(case._replace(input=data, answer=None))
                )
        except StopIteration:
            pass
        except DuipaiError as error:
            gate.notes.append(f"shrinking stopped early: {error}")
    return reached
