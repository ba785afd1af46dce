"""The command under a finding reproduces it, and runs the source as it is after an edit."""

import subprocess

import pytest

from tests.support import needs

JAVA = "public class Main { public static void main(String[] a) { System.out.println(ANSWER); } }"
DEEP = """#include <cstdio>
int f(int n) { volatile char a[999]; a[0] = 0; return n ? f(n - 1) + a[0] : 0; }
int main() { printf("%d\\n", f(50000) + ANSWER); }"""
SOURCES = {
    "deep.CPP": ("g++", DEEP),
    "Main.java": ("javac", JAVA),
    "other name.java": ("javac", JAVA),
    "Marked.java": ("javac", "\ufeff" + JAVA),
    "a b.rs": ("rustc", 'fn main() { println!("{}", ANSWER); }'),
    "a_test.go": ("go", 'package main\nimport "fmt"\nfunc main() { fmt.Println(ANSWER) }'),
    "a.js": ("node", "console.log(process.env.ONLINE_JUDGE ? ANSWER : 0)"),
    "a.py": ("sys", "import sys\nprint(0 if sys.flags.hash_randomization else ANSWER)"),
}


@pytest.mark.parametrize("name", SOURCES)
def test_it_runs_the_edited_source(project, name):
    tool, text = SOURCES[name]
    needs(tool)
    project.write("t/1.in", "1\n")
    project.write("t/1.out", "2\n")
    project.write(name, text.replace("ANSWER", "1"))
    example = project.hunt(name, "--tests", "t", status=1).example
    assert example["actual"] == "1\n"
    project.write(name, text.replace("ANSWER", "2"))
    command = ["bash", "-c", example["by_hand"]]
    assert subprocess.check_output(command, cwd=project.path) == b"2\n"


def test_it_never_runs_on_an_older_input_of_the_same_name(project):
    project.write("t/1.in", "1\n")
    project.write("t/1.out", "2\n")
    project.write("a.in", "mine\n")
    solver = project.write("a.py", "print(open('a.in').read(), end='')")
    command = ["bash", "-c", project.hunt(solver, "--tests", "t", status=1).example["by_hand"]]
    refused, allowed, again = (
        subprocess.run(command, cwd=project.path, input=reply, capture_output=True)
        for reply in (b"n\n", b"y\n", b"")
    )
    assert refused.returncode and b"mine" not in refused.stdout
    assert allowed.stdout == again.stdout == b"1\n"
