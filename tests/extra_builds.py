"""The builds that a hunt makes on the side, which cost seconds and which few tests look at."""

from fuzz.execute import instruments
from fuzz.execute.builds import header
from fuzz.judge import inspection


def leave_out_extra_builds(patch):
    """No precompiled header, and no builds for the clues. `patch` works like `setattr`."""
    patch(header, "start_wanted", lambda: None)
    patch(inspection, "inspected", lambda program, sanitize: None)


def make_builds_for_clues(patch):
    patch(inspection, "inspected", instruments.inspected)
