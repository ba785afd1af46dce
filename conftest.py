"""Shared fixtures: a scratch project in which to run the real command."""

import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support import Project  # noqa: E402

settings.register_profile("duipai", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("duipai")


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path)
    yield made
    made.end_started()


@pytest.fixture(scope="session")
def table():
    from solvers.table import table

    return table()


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in [name for name in os.environ if name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS")]:
        monkeypatch.delenv(name)
