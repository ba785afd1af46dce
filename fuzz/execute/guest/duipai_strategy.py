"""Host a Hypothesis strategy: send each example to the parent, and learn whether it fails.

Drawing and shrinking are one conversation. While the parent says no, Hypothesis draws; after a
yes it shrinks. Its examples depend on the modules loaded, so this host loads the user's alone.
"""

import os
from typing import Any

from duipai_host import ParentChannel, start
from duipai_loading import describe


class Fails(Exception):
    pass


def draw_examples(channel: ParentChannel, strategy: Any, seed: int, examples: int) -> None:
    import hypothesis
    from hypothesis import HealthCheck, Phase, strategies

    if callable(strategy):
        strategy = strategy()
    if not isinstance(strategy, strategies.SearchStrategy):
        raise TypeError(f"expected a Hypothesis strategy, not {type(strategy).__name__}")

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),  # not the one that a CI variable selects
        max_examples=examples,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        database=None,
        deadline=None,
        report_multiple_bugs=False,
    )
    @hypothesis.given(strategy)
    def ask(text: object) -> None:
        if not isinstance(text, str | bytes):
            kind = type(text).__name__
            channel.send(
                f"it made {kind}, but must make the input as str: add .map(...) to format it"
            )
            os._exit(0)
        data = text.encode(errors="replace") if isinstance(text, str) else text
        channel.send(data if data.endswith(b"\n") else data + b"\n")
        if channel.receive():
            raise Fails

    try:
        ask()
    except (Fails, hypothesis.errors.Flaky):
        return


def main() -> None:
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = os.getcwd()
    channel, strategy = start()
    try:
        while True:
            draw_examples(channel, strategy, *channel.receive())
            channel.send(None)
    except EOFError:
        pass
    except BaseException as error:
        channel.send(describe(error))
    os._exit(0)


if __name__ == "__main__":
    main()
