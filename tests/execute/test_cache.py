import os
import signal
import time

import pytest

from fuzz.execute.builds import cache
from fuzz.execute.builds.python import PythonFile
from fuzz.execute.resolve import Resolver
from fuzz.model.limits import MIB
from fuzz.model.programs import Role
from tests.support import PROBLEM, needs, wait_for

SOLVER = '#include <{}>\nint main(){{int n,x,s=0;scanf("%d",&n);while(n--)scanf("%d",&x),s+=x;printf("%d",s);}}'


@pytest.fixture
def folder(project):
    """A cache of the test's own, not yet made, for C++ solvers of the sum problem."""
    needs("g++")
    project.sum_problem()
    return project.own_cache()


def test_builds_are_reused_and_damage_is_repaired(project, folder):
    hunt = (project.write("a.cpp", SOLVER.format("cstdio")), *PROBLEM, "--seeds", "1-3")
    project.hunt(*hunt)
    (program,) = folder.rglob("program")
    built = program.stat().st_mtime_ns
    project.hunt(*hunt)
    assert program.stat().st_mtime_ns == built
    for file in [program, *folder.rglob("guest.o")]:
        file.write_bytes(file.read_bytes()[:3000])
    assert project.hunt(*hunt).solver["cases"] == 3


def test_an_unusable_cache_costs_only_time(project, folder):
    folder.write_text("a file where the folder should be")
    solver = project.write("a.cpp", SOLVER.format("cstdio"))
    result = project.hunt(solver, *PROBLEM, "--seeds", "1-3", "-j", "1")
    assert result.solver["cases"] == 3 and "set DUIPAI_CACHE" in result.err
    project.assert_clean()


def test_the_header_is_precompiled_in_the_background_and_used(project, folder):
    project.write(
        "gen.py", "import time\ntime.sleep(0.1)\nprint('1 1')"
    )  # It leaves the core free.
    project.write("ref.py", "print(1)")
    name = project.write("a.cpp", SOLVER.format("bits/stdc++.h"))
    hunt = (name, *PROBLEM, "--cflags=-Wl,--emit-relocs")  # A traced build has this flag too.
    long = project.start(*hunt, "--budget", "200")
    (made,) = wait_for(lambda: [f for f in folder.rglob("*.gch") if "partial" not in str(f)], 200)
    long.kill()
    assert made.read_bytes().startswith(b"gpch")  # gcc writes this mark last
    project.write("a.cpp", SOLVER.format("bits/stdc++.h") + "\n// edited")
    again = project.start(*hunt, "--seeds", "1")
    assert wait_for(lambda: project.running(f"-I{folder}"))
    project.finish(again, 0)


@pytest.mark.parametrize("compiler", ["cc1plus", "guest.o"])
def test_a_kill_during_a_compile_leaves_nothing(project, folder, compiler):
    tool = project.start(project.write("a.cpp", SOLVER.format("bits/stdc++.h")), *PROBLEM)
    wait_for(lambda: project.running(compiler))
    tool.kill()
    project.assert_clean()
    assert not list(folder.rglob("*.gch"))


def test_a_compiler_cut_short_leaves_no_build(project, folder):
    hunt = (project.write("a.cpp", SOLVER.format("bits/stdc++.h")), *PROBLEM)
    tool = project.start(*hunt, "--budget", "200")
    wait_for(lambda: project.running("cc1plus") and project.running("c++-header"))
    wait_for(lambda: any(file.stat().st_size for file in project.scratch.glob("*/build-*/bits/*")))
    tool.send_signal(signal.SIGINT)
    project.finish(tool, 130)
    assert all(file.read_bytes().startswith(b"gpch") for file in folder.rglob("*.gch"))


def test_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path))
    monkeypatch.setenv("DUIPAI_CACHE_MIB", "3")
    (cache.root() / "mine").mkdir(parents=True)
    os.utime(cache.root() / "mine", (1, 1))
    for number in range(6):
        folder, _ = cache.fetch(f"{number:032}", lambda f: (f / "x").write_bytes(bytes(MIB)) and {})
        os.utime(folder, (time.time() - 1000 + number,) * 2)
    assert sorted(f.name.lstrip("0") for f in cache.root().iterdir()) == ["4", "5", "mine"]


@pytest.mark.parametrize(
    ("text", "is_function"),
    [
        ("def solve(board, depth=0): pass", True),
        ("def solve(input): return len(input)", True),
        ("def solve(): pass", False),
        ("def solve(a, b): pass", False),
        ("def solve(b): pass\nif __name__ == '__main__': solve(input())", False),
        ("from sys import stdin\ndef solve(b): pass", False),
        ("def solve(b): pass\nsolve(open(0).read())", False),
        ("read = input\ndef solve(b): pass", False),
    ],
)
def test_function_or_script_is_decided_by_reading(tmp_path, text, is_function):
    (tmp_path / "a.py").write_text(text)
    code = PythonFile(tmp_path / "a.py")
    assert (code.defines("solve", 1) and not code.reads_standard_input()) == is_function


@pytest.mark.parametrize(
    ("name", "text", "needed"),
    [
        ("Main.java", "import util.K;", "util/K.java"),
        ("Main.java", "import util.*;", "util/K.java"),
        ("a.rs", "mod util;", "util/mod.rs"),
        ("a.js", "require('./util/k')", "util/k.js"),
        ("a.py", "from util import (j,\n k)", "util/k.py"),
    ],
)
def test_local_imports_count_as_source(project, name, text, needed):
    project.write(name, text)
    digests = set()
    for version in "12":
        project.write(needed, version)
        digests.add(Resolver(project.path)(name, Role.SOLVER).digest)
    assert len(digests) == 2
