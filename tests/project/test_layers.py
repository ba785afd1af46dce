import ast

from tests.support import ROOT


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


def importers(folder, *names):
    prefixes = tuple(f"{name}." for name in names)
    found = (path for path, name in imports(folder) if f"{name}.".startswith(prefixes))
    return {path.relative_to(ROOT).as_posix() for path in found}


def test_imports_go_one_way():
    assert not importers("solvers", "generators", "fuzz")
    assert not importers("generators", "fuzz")
    assert not importers("fuzz/run/guest", "fuzz")


def test_only_the_binding_knows_the_puzzle():
    knowing = importers("fuzz", "solvers", "generators")
    assert knowing and all(path.startswith("fuzz/knights/") for path in knowing)
    outside = {path for path in importers("fuzz", "fuzz.knights") if "/knights/" not in path}
    assert outside == {"fuzz/job.py", "fuzz/cli/puzzle.py"}


def test_the_engine_knows_no_view():
    viewing = importers("fuzz", "fuzz.report", "fuzz.cli", "rich", "click")
    assert all(
        path.startswith(("fuzz/report/", "fuzz/cli/", "fuzz/api", "fuzz/__")) for path in viewing
    )
