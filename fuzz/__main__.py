"""`python -m fuzz` is the `duipai` command."""

import sys

if __name__ == "__main__":
    # -m put the working folder first, where a user's `random.py` would hide the real one.
    if not sys.flags.safe_path:
        del sys.path[0]
    from fuzz.cli import main

    main()
