"""Shared fixtures: a scratch project in which to run the command, for real or in memory."""

import os
import signal
import tempfile

import pytest
from hypothesis import settings

from fuzz.engine import undefined
from fuzz.execute import instruments

pytest.register_assert_rewrite("tests.support", "tests.execute.ways", "tests.judge.dialogues")

from tests.execute.ways import Way  # noqa: E402
from tests.memory import MemoryProject  # noqa: E402
from tests.shortcuts import BUILDS_FOR_CLUES, UNDEFINED_CHECK, budgets_at  # noqa: E402
from tests.support import Project  # noqa: E402
from tests.work_clock import WorkClock, machine_speed  # noqa: E402

# A shell starts a background job with SIGINT ignored, and the programs under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Each xdist worker keeps to one core, so a command starts one worker unless its test asks for more.
if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})
# Or every command would compile our modules anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# With this, every node would first parse all certificates, and take three times as long to start.
os.environ.pop("NODE_EXTRA_CA_CERTS", None)
settings.register_profile("duipai", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("duipai")


_SLOW_FIXTURES = {"project", "with_clues", "with_sanitizers", "browser"}
_SLOW_TESTS = (
    "tests/engine/test_corpus.py",
    "tests/knights/",
    "tests/puzzles/",
    "tests/released/test_f3e9b9a.py::test_json_keys",
    "tests/report/test_api_and_plugin.py",
    "tests/report/test_clues.py::test_queries_are_not_test_cases",
    "tests/search/test_least.py",
    "tests/search/test_losses.py",
    "tests/search/test_quality.py",
    "tests/search/test_shrinking.py",
    "tests/search/test_steering.py",
    "tests/setting/test_sets.py",
    "tests/spec/test_commands.py",
)
"""The starts of their ids. They search for long, or start processes without `project`."""
_LONGEST_FILES = (
    "tests/solvers/test_table.py",  # It builds the table, which others would have to wait for.
    "tests/execute/test_paths.py",
    "tests/spec/test_commands.py",
    "tests/project/test_docs.py",
    "tests/project/test_guides.py",
    "tests/knights/test_audit.py",
    "tests/search/test_quality.py",
    "tests/search/test_steering.py",
    "tests/execute/test_warm.py",
    "tests/execute/test_languages.py",
)
"""They run first, so that no worker is still busy with one when the others have finished."""


def pytest_addoption(parser):
    words = "how many times as fast budgets pass, to find the tests that depend on that"
    parser.addoption("--clock-rate", type=float, default=1, help=words)


def pytest_configure(config):
    # A file's tests share programs and fixtures, which two workers would each have to build.
    if config.getoption("dist", None) == "load":
        config.option.dist, config.option.loadscopereorder = "loadfile", False


@pytest.fixture
def project(tmp_path, request):
    made = Project(tmp_path)
    # A slow machine gets more time. A fast one gets no less, as it may start processes no sooner.
    made.shortcuts |= budgets_at(request.config.getoption("clock_rate") * min(1, machine_speed()))
    yield made
    made.end_started()


@pytest.fixture
def work_clock(request):
    """Budgets and deadlines in this process go by the work done, and not by the time."""
    clock = WorkClock(request.config.getoption("clock_rate"))
    with clock.in_use():
        yield clock


@pytest.fixture
def memory(tmp_path, monkeypatch, work_clock):
    """A project whose commands run in this process."""
    return MemoryProject(tmp_path, monkeypatch, work_clock)


@pytest.fixture
def with_clues(memory, monkeypatch):
    """`memory`, where a failing C or C++ solver is also built with the sanitizers and at -O0."""
    monkeypatch.setattr(BUILDS_FOR_CLUES, instruments.inspected)
    return memory


@pytest.fixture
def with_sanitizers(request, monkeypatch):
    """`memory`, where a passing C or C++ solver is checked for undefined behaviour."""
    can_be_checked = undefined.can_be_checked  # before `memory` takes its shortcuts
    memory = request.getfixturevalue("memory")
    monkeypatch.setattr(UNDEFINED_CHECK, can_be_checked)
    return memory


def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if fixtures & _SLOW_FIXTURES or item.nodeid.startswith(_SLOW_TESTS):
            item.add_marker(pytest.mark.slow)
    places = {file: place for place, file in enumerate(_LONGEST_FILES)}
    items.sort(key=lambda item: places.get(item.nodeid.partition("::")[0], len(places)))


@pytest.fixture
def way(request, project, monkeypatch):
    """One way of running a program, named by an indirect parameter."""
    monkeypatch.setattr(tempfile, "tempdir", str(project.scratch))
    made = Way(request.param, project.path, monkeypatch)
    yield made
    made.runners.close()


@pytest.fixture(scope="session")
def table():
    from solvers.table import table

    return table()


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in [name for name in os.environ if name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS")]:
        monkeypatch.delenv(name)
