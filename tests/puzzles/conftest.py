import pytest

from fuzz.problems.puzzles import exploring, loading


@pytest.fixture(autouse=True)
def _small_tables(monkeypatch, tmp_path, table):
    monkeypatch.setattr(exploring, "MEMORY", 60_000)
    monkeypatch.setattr(loading, "_latest", {})
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path / "cache"))
    yield
    for loaded in loading._latest.values():
        loaded.close()
