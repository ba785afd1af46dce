import pytest

from fuzz.problems.puzzles import bfs, loaded_puzzle


@pytest.fixture(autouse=True)
def _small_tables(monkeypatch, tmp_path, table):
    monkeypatch.setattr(bfs, "SEARCH_MEMORY", 60_000)
    monkeypatch.setattr(loaded_puzzle, "_current", {})
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path / "cache"))
    yield
    for loaded in loaded_puzzle._current.values():
        loaded.close()
