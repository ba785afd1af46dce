"""The `duipai` command, which `python -m fuzz` runs too."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    if sys.argv[1:2] == ["spec"]:  # It has no workers, and ends before its garbage matters.
        gc.disable()
    # If a standard stream is closed, a worker's pipe would take its place.
    elif sys.stdin and sys.stdout and sys.stderr:
        from fuzz.engine import head_start

        head_start.begin(sys.argv[1:])
    from fuzz import cli  # The compiler is at work while this loads.

    cli.main()


if __name__ == "__main__":
    # -m put the working folder first, where a user's `random.py` would hide the real one.
    if not sys.flags.safe_path:
        del sys.path[0]
    main()
