"""What only Windows has. These run on Windows itself, and under Wine."""

import locale
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fuzz.execute.build import build
from fuzz.execute.resolve import Resolver
from fuzz.model.limits import MIB
from fuzz.model.programs import Role
from tests.platforms import checks
from tests.support import DUIPAI, PROBLEM, SUM, needs

# MinGW can open only the names that the system's code page can spell.
NAME = "错 解" if locale.getencoding() == "cp936" else "my solver"


@pytest.fixture(autouse=True)
def _one_test(project):
    needs("g++")
    project.write("t/1.in", "1\n200000\n")
    project.write("t/1.out", "200000\n")


def in_a_console(project, *arguments):
    program = [sys.executable, Path(__file__).with_name("console.py"), "press", *DUIPAI]
    return project.run(*arguments, program=program, creationflags=subprocess.CREATE_NO_WINDOW).json


def test_the_clocks_of_windows_follow_the_seed(project, runners):
    clocks = ["GetTickCount()", "GetCurrentProcessId()", "_getpid()"]
    clocks.append("[] { _timeb t; _ftime(&t); return t.time; }()")
    clocks.append("[] { SYSTEMTIME t; GetLocalTime(&t); return t.wSecond; }()")
    checks.assert_clocks_follow_the_seed(project, runners, clocks, ["windows.h", "sys/timeb.h"])


def test_a_pause_is_no_output(project):
    text = '#include <bits/stdc++.h>\nint main() { puts("200000"); system("PAUSE"); }'
    assert project.hunt(project.write("a.cpp", text), "--tests", "t").solver["ok"]


def test_an_exe_may_be_named_without_its_ending(project):
    # Wine reports a real stack overflow as status 0.
    project.run(
        project.write("a.c", "int main() { return 0xC00000FD; }"), "-o", "a.exe", program=["gcc"]
    )
    solvers = project.hunt("a.exe", r".\a", "--tests", "t", "--no-shrink", status=1).json["solvers"]
    messages = [solver["counterexamples"][0]["message"] for solver in solvers]
    assert messages == ["crashed with 0xC00000FD (a stack overflow)"] * 2


def test_a_missing_dll_is_not_the_solvers_fault(project):
    project.write("gone.c", "int gone(void) { return 0; }")
    project.write("a.c", "int gone(void); int main(void) { return gone(); }")
    project.run("-shared", "gone.c", "-o", "gone.dll", program=["gcc"])
    project.run("a.c", "gone.dll", "-o", "a.exe", program=["gcc"])
    (project.path / "gone.dll").unlink()
    assert "a DLL that it needs is missing" in project.run("a.exe", "--tests", "t", status=2).err


def test_the_commands_of_a_finding_run_in_cmd(project):
    project.env["DUIPAI_CACHE"] = str(project.path / f"{NAME} cache")
    project.env["TMPDIR"] = str(project.scratch.rename(project.scratch.with_name(NAME)))
    name = project.write(f"{NAME}&1.c", """
        #include <stdio.h>
        int main() {
            int n, x;
            freopen("a.in", "r", stdin), freopen("a.out", "w", stdout);
            scanf("%d%d", &n, &x), printf("%d", x + 1);
        }""")  # fmt: skip
    example = project.hunt(name, "--tests", "t", "--no-shrink", status=1).example
    shell = {"cwd": project.path, "env": project.env, "shell": True, "capture_output": True}
    assert subprocess.run(example["by_hand"], **shell).stdout.endswith(b"200001")
    assert shutil.which("duipai") and subprocess.run(example["command"], **shell).returncode == 1


def test_a_compilers_words_about_a_gbk_source(project):
    project.write("a.cpp", "int main() { return misspelt; } // 中文注释\r\n".encode("gbk"))
    message = project.hunt("a.cpp", "--tests", "t", status=2).out
    assert "misspelt" in message and r"\u4e2d\u6587\u6ce8\u91ca" in message and r"\r" not in message


def test_static_arrays_are_measured(project):
    name = project.write("a.c", "char a[600 << 20]; int main(int n, char** v) { return a[n]; }")
    assert build(Resolver(project.path)(name, Role.SOLVER)).static_size // MIB == 600


def test_a_finding_in_a_gbk_console_and_in_a_pipe(project):
    project.write("a.py", "print('答案\\n😀', file=open(1, 'w', encoding='utf-8'))")
    hunt = ("a.py", "--tests", "t", "--no-shrink")
    shown = in_a_console(project, *hunt)
    assert shown["status"] == 1 and "got '答案'" in shown["screen"] and r"\r" not in shown["screen"]
    project.env["PYTHONIOENCODING"] = "gbk"
    piped = project.start(*hunt).communicate()[0].decode("gbk")
    assert "got '答案'" in piped and r"\U0001f600" in piped


@pytest.mark.parametrize("stuck", ["sol.py", "gen.py"])
def test_ctrl_c_ends_a_hunt_in_the_middle_of_a_run(project, stuck):
    project.sum_problem(SUM)
    project.write(
        stuck, f"import time\nopen({str(project.path / 'press')!r}, 'w')\ntime.sleep(600)"
    )
    shown = in_a_console(project, "sol.py", *PROBLEM, "--time-limit", "100")
    assert shown["status"] == 130 and "Traceback" not in shown["screen"], shown
    assert "Interrupted" in shown["screen"] and not list(project.scratch.iterdir())
