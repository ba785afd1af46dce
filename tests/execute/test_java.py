import os

import pytest

from tests.support import needs

PRINT = "System.out.println(new java.util.Scanner(System.in).nextInt() + 1);"
MAIN = f"public static void main(String[] a) {{ {PRINT} }}"
OTHER = 'public static void main(String... a) { System.out.println("the wrong class"); }'
SOURCES = {
    "indented.java": f"// public class Old\n   import java.util.*; final public\nclass Solution {{ {MAIN} }}",
    "several.java": f"package a.b; class Aid {{ {OTHER} }} class Main {{ static class In {{ {OTHER} }} {MAIN} }}",
    "heap-1.JAVA": "public class Main { static int[] t = new int[60_000_000]; public static void main(String[] a) {"
    f" new Thread(null, new Runnable() {{ public void run() {{ {PRINT} }} }}, \"\", 1 << 26).start(); }} }}",
}  # fmt: skip
MODERN = {
    "compact-1.java": f"void main() {{ {PRINT} }}",
    "instance.java": f"class Aid {{ }} class Sol {{ void main(String[] a) {{ {PRINT} }} }}",
}


def hunt(project, sources, status=0, mib=256):
    project.write("t/1.in", "1\n")
    project.write("t/1.out", "2\n")
    names = [project.write(name, text) for name, text in sources.items()]
    limits = ("--memory-limit", mib, "--time-limit", "9")
    return project.hunt(*names, "--tests", "t", *limits, status=status)


@pytest.mark.slow
def test_the_class_to_start_and_a_heap_as_large_as_the_limit(memory):
    needs("javac")
    solvers = hunt(memory, SOURCES).by_name()
    assert [name for name, solver in solvers.items() if solver["ok"]] == list(SOURCES)
    heap = {"heap-1.JAVA": SOURCES["heap-1.JAVA"]}  # Its array takes 229 MiB.
    assert hunt(memory, heap, status=1, mib=192).example["verdict"] == "MLE"


@pytest.mark.slow
def test_a_class_that_cannot_be_started_gets_no_verdict(memory):
    needs("javac")
    result = hunt(memory, {"a.java": "class Main { public static void main(int a) { } }"}, status=2)
    assert "no class has" in result.solver["error"]


def test_java_25_needs_no_class(project):
    """.ci/run installs a second JDK, and names its folder of programs."""
    if not (folder := os.environ.get("DUIPAI_TEST_JAVA_25")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("DUIPAI_TEST_JAVA_25 is not set")
    project.env["PATH"] = folder + os.pathsep + project.env["PATH"]
    assert hunt(project, MODERN).json["cases"] == 1
