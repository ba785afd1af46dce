"""The pytest plugin's entry point.

pytest imports this in every project, so it imports nothing of ours until it meets a problem file.
It stands outside `fuzz` because a project may have a module of that name.
"""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != "duipai.toml":
        return None
    from fuzz.report.pytest_items import ProblemFile

    return ProblemFile.from_parent(parent, path=file_path)
