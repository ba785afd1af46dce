import os
import tempfile

import pytest

from fuzz.execute.runners import Runners
from tests.shortcuts import take_shortcuts

pytest.register_assert_rewrite("tests.platforms.checks")
collect_ignore = ["test_compilers.py" if os.name == "nt" else "test_windows.py"]


@pytest.fixture
def runners(project, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(project.scratch))
    take_shortcuts(monkeypatch)
    made = Runners()
    yield made
    made.close()
