import os
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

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


@pytest.fixture
def hunt_with_header(project, folder):
    """The arguments of a hunt whose solver includes a small stand-in for bits/stdc++.h."""
    project.write("include/bits/stdc++.h", "#include <cstdio>\n")
    project.env["CPATH"] = str(project.path / "include")
    project.write(
        "gen.py", "import time\ntime.sleep(0.1)\nprint('1 1')"
    )  # It leaves the core free.
    project.write("ref.py", "print(1)")
    return project.write("a.cpp", SOLVER.format("bits/stdc++.h")), *PROBLEM


def wrap_the_compiler(project, script):
    """Put a shell script in front of g++. In it, `$real` is the real one."""
    wrapper = project.write("bin/g++", f"#!/bin/sh\nreal={shutil.which('g++')}\n{script}\n")
    (project.path / wrapper).chmod(0o755)
    project.env["PATH"] = f"{project.path / 'bin'}{os.pathsep}{project.env['PATH']}"


def test_the_header_is_precompiled_in_the_background_and_used(project, folder, hunt_with_header):
    log = project.path / "log"
    wrap_the_compiler(project, f'$real -H "$@" 2>> {log}')  # -H lists the headers that it reads
    hunt = (*hunt_with_header, "--cflags=-Wl,--emit-relocs")  # A traced build has this flag too.
    long = project.start(*hunt, "--budget", "200")
    (made,) = wait_for(lambda: [f for f in folder.rglob("*.gch") if "partial" not in str(f)])
    long.kill()
    assert made.read_bytes().startswith(b"gpch")  # gcc writes this mark last
    project.write("a.cpp", SOLVER.format("bits/stdc++.h") + "\n// edited")
    project.run(*hunt, "--seeds", "1")
    assert f"! {made}" in log.read_text()  # gcc's mark for a precompiled header that it used


@pytest.mark.parametrize(
    ("compiler", "header"), [("cc1plus", "bits/stdc++.h"), ("guest.o", "cstdio")]
)
def test_a_kill_during_a_compile_leaves_nothing(project, folder, compiler, header):
    tool = project.start(project.write("a.cpp", SOLVER.format(header)), *PROBLEM)
    wait_for(lambda: project.running(compiler))
    tool.kill()
    project.assert_clean()
    assert not list(folder.rglob("*.gch"))


def test_a_compiler_cut_short_leaves_no_build(project, folder, hunt_with_header):
    half_done = "echo half > bits/stdc++.h.gch; sleep 987"
    wrap_the_compiler(project, f'case "$*" in *c++-header*) {half_done};; *) $real "$@";; esac')
    tool = project.start(*hunt_with_header, "--budget", "200")
    wait_for(lambda: project.running("sleep 987"))
    assert list(project.scratch.rglob("*.gch"))
    tool.send_signal(signal.SIGINT)
    project.finish(tool, 130)
    project.assert_clean()
    assert list(folder.rglob("program")) and not list(folder.rglob("*.gch"))


def test_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path))
    monkeypatch.setenv("DUIPAI_CACHE_MIB", "3")
    (cache.root() / "mine").mkdir(parents=True)
    os.utime(cache.root() / "mine", (1, 1))
    for number in range(6):
        folder, _ = cache.fetch(f"{number:032}", lambda f: (f / "x").write_bytes(bytes(MIB)) and {})
        os.utime(folder, (time.time() - 1000 + number,) * 2)
    assert sorted(f.name.lstrip("0") for f in cache.root().iterdir()) == ["4", "5", "mine"]


def test_small_builds_seldom_wait_for_the_cache_to_be_added_up(tmp_path, monkeypatch):
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path))
    monkeypatch.setenv("DUIPAI_CACHE_MIB", "1")
    monkeypatch.setattr(cache, "_evict", partial((sweeps := []).append, None))
    for number in range(200):
        cache.fetch(f"{number:032}", lambda f: (f / "x").write_bytes(bytes(1000)) and {})
    assert 4 <= len(sweeps) <= 30  # 200 kB are 13 of a MiB's 64 shares.


def test_a_header_that_is_cut_short_or_blank_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path))
    whole, name = b"x" * 9 * MIB, "0" * 32
    folder, _ = cache.fetch(name, lambda f: (f / "h.gch").write_bytes(whole) and {})
    for data in (whole[:-1], whole[: 2 * MIB].ljust(len(whole), b"\0"), whole):
        (folder / "h.gch").write_bytes(data)
        assert bool(cache.find(name)) == (data is whole)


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
def test_local_imports_count_as_source(memory, name, text, needed):
    memory.write(name, text)
    digests = set()
    for version in "12":
        memory.write(needed, version)
        digests.add(Resolver(memory.path)(name, Role.SOLVER).digest)
    assert len(digests) == 2


def test_two_who_want_the_same_build_make_it_once(tmp_path, monkeypatch):
    monkeypatch.setenv("DUIPAI_CACHE", str(tmp_path))
    made, both_missed, find = [], threading.Barrier(2, timeout=10), cache.find
    seen = set()

    def find_together(name):
        found = find(name)
        if threading.get_ident() not in seen:
            seen.add(threading.get_ident())
            both_missed.wait()
        return found

    monkeypatch.setattr(cache, "find", find_together)
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(cache.fetch, ["a" * 32] * 2, [lambda f: made.append(f) or {}] * 2)
    assert one == other and len(made) == 1
    assert not list(tmp_path.glob("*.lock"))
