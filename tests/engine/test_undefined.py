"""The check for undefined behaviour in solvers that pass."""

import shutil

import pytest

import fuzz
from fuzz.budget import probe_seconds
from fuzz.engine.loop import HuntLoop
from fuzz.execute.builds import stack_fill
from fuzz.model.cases import Case
from fuzz.model.errors import BuildError
from fuzz.sources.batch import Pass
from fuzz.sources.passed import PassedInputs
from fuzz.sources.source import FixedSolver, InputSource
from tests.shortcuts import UNDEFINED_CHECK
from tests.support import EXAMPLES, SUM, needs

SPEC = "n\na_1 ... a_n\n\n1 <= n <= 3000\n1 <= a_i <= 100\n"
WITH_SPEC = ("--ref", "ref.py", "--spec", "input.spec")
SEEDS = (*WITH_SPEC, "--seeds", "1-16")


def solver(project, extra, name="sol.c", top=""):
    """It prints the right sum `s` of `a`. `extra` is its line 4, and `top` its line 2."""
    needs("gcc")
    project.write("ref.py", SUM)
    project.write("input.spec", SPEC)
    return project.write(
        name,
        "#include <stdio.h>\n"
        f"{top}\n"
        'int a[3000]; int main() { int n, s = 0; scanf("%d", &n);'
        ' for (int i = 0; i < n; i++) scanf("%d", a + i), s += a[i];\n'
        f"{extra}\n"
        'printf("%d\\n", s); }\n',
    )


def only(result):
    (found,) = result.solver["undefined"]
    return found


def summary(result):
    assert not result.solver["undefined"]
    (note,) = [note for note in result.solver["notes"] if "undefined behaviour" in note]
    return note


OVERFLOW = "volatile int unused = s * 100000000;"


def test_it_is_shrunk_named_and_shown_but_is_no_failure(with_sanitizers):
    project = with_sanitizers
    result = project.hunt(solver(project, OVERFLOW), *SEEDS, "--html", "page.html")
    found = only(result)
    assert found["input"] == "1\n22\n" and found["valid"]
    assert found["message"].startswith("sol.c:4: signed integer overflow: 22 * 100000000")
    assert (project.path / found["path"]).read_text() == found["input"]
    assert result.json["ok"] and not result.solver["counterexamples"] and not project.corpus()
    assert "sol.c:4: signed integer overflow" in (project.path / "page.html").read_text()
    shown = project.run("sol.c", *SEEDS, "--no-shrink").out
    assert OVERFLOW in shown and "undefined behaviour" in shown and "ok sol.c" not in shown
    assert "by luck" in shown and "use long long" in shown and "failure" not in shown


def test_an_answer_that_was_not_compared_is_not_said_to_pass(with_sanitizers):
    name = solver(with_sanitizers, "volatile long long unused = s * 9000000000000000000;")
    shown = with_sanitizers.run(name, *SEEDS[2:], "--no-shrink").out
    assert "was not checked, and is probably wrong" in shown
    assert "by luck" not in shown and "use long long" not in shown


def test_the_api_returns_it_and_warns(with_sanitizers, monkeypatch):
    name = solver(with_sanitizers, OVERFLOW)
    monkeypatch.chdir(with_sanitizers.path)
    with pytest.warns(UserWarning, match="sol.c:4: signed integer overflow"):
        report = fuzz.assert_agrees(name, spec="input.spec", seeds="1-16", shrink=False)
    assert isinstance(report.solvers[0].undefined[0], fuzz.UndefinedBehaviour)


def test_an_interactive_solver(project):
    needs("g++")
    del project.shortcuts[UNDEFINED_CHECK]
    shutil.copytree(EXAMPLES / "guess", project.path, dirs_exist_ok=True)
    source = (project.path / "sol.cpp").read_text()
    project.write(
        "sol.cpp", source.replace("(low + high) / 2", "(low + high) / 2, unused = high * 3000")
    )
    flags = "--interactor", "interactor.py", "--gen", "gen.py", "--seeds", "1-2", "--no-shrink"
    assert "signed integer overflow" in only(project.hunt("sol.cpp", *flags))["message"]


def test_an_index_past_the_end_that_only_full_size_reaches(with_sanitizers):
    name = solver(with_sanitizers, "volatile int next = a[n];")
    found = only(with_sanitizers.hunt(name, *WITH_SPEC, "--budget", "0.3", "--no-shrink"))
    assert found["input"].startswith("3000\n") and "sol.c:4: index 3000 out" in found["message"]


@pytest.mark.parametrize(
    "flags",
    [("--gen", "gen.py", "--ref", "ref.py", "--seeds", "1-5"), ("--tests", "t")],
    ids=["generator", "tests"],
)
def test_other_sources_of_inputs(with_sanitizers, flags):
    project = with_sanitizers
    project.write("gen.py", project.generator)
    for number in range(25):
        project.write(f"t/{number}.in", f"1\n{number}\n")
        project.write(f"t/{number}.out", f"{number}\n")
    found = only(project.hunt(solver(project, OVERFLOW), *flags))
    assert "sol.c:4: signed integer overflow" in found["message"]
    assert bool(found["valid"]) == ("--gen" in flags)


def test_a_brute_force_is_not_waited_for_on_the_inputs_that_were_too_large_for_it(
    with_sanitizers, monkeypatch
):
    limits = []

    def loop(pool, budget, settings, sources):
        limits.append(settings.rules.oracle.program.limits.seconds)
        return HuntLoop(pool, budget, settings, sources)

    monkeypatch.setattr("fuzz.engine.undefined.HuntLoop", loop)
    assert summary(with_sanitizers.hunt(solver(with_sanitizers, ""), *SEEDS))
    assert limits == [probe_seconds(0)]


def test_the_assertions_of_the_library_and_the_status_under_sanitize(with_sanitizers):
    extra = "std::vector<int> v; v.reserve(9); volatile int first = v[0];"
    name = solver(with_sanitizers, extra, "sol.cpp", "#include <vector>")
    result = with_sanitizers.hunt(name, *SEEDS, "--sanitize", "--no-shrink", status=1)
    assert only(result)["message"].startswith("sol.cpp:4: an index is out of range")


# The ordinary build prints the right sum whatever it reads, so these pass on any machine.
USE = "\n#ifndef __OPTIMIZE__\nif (%s) s++;\n#endif"
UNINITIALISED = {
    "maximum": ("int top; for (int i = 0; i < n; i++) top = a[i] > top ? a[i] : top;", "top > 100"),
    "bool": ("_Bool seen; if (n > 5000) seen = 1;", "seen"),
    "array": ("int counts[2000];", "counts[a[0]]"),
    "variable length": ("int counts[n];", "counts[0]"),
    "heap": ("int *counts = __builtin_malloc(4 * n);", "counts[0]"),
}


@pytest.mark.parametrize("kind", UNINITIALISED)
def test_uninitialised_memory(with_sanitizers, kind):
    declaration, condition = UNINITIALISED[kind]
    name = solver(with_sanitizers, declaration + USE % condition)
    message = only(with_sanitizers.hunt(name, *SEEDS, "--no-shrink"))["message"]
    assert "reads uninitialised memory" in message


def test_a_function_that_is_first_called_after_millions_of_others(with_sanitizers):
    top = "int same(int x) { return x; } int late() { int unset; return unset; }"
    extra = "for (int i = 0; i < 3000000; i++) same(i);" + USE % "late()"
    name = solver(with_sanitizers, extra, top=top)
    assert "uninitialised" in only(with_sanitizers.hunt(name, *SEEDS, "--no-shrink"))["message"]


@pytest.mark.parametrize("way", ["hook", "pragma", "clang"])
def test_the_compilers_warning_names_the_variable(with_sanitizers, monkeypatch, way):
    if way == "clang":
        needs("clang")
        monkeypatch.setattr("fuzz.execute.build.find_tool", lambda *_: shutil.which("clang"))
    top = '#pragma GCC optimize("O2")' if way == "pragma" else ""
    name = solver(with_sanitizers, "int extra; s += extra;", top=top)
    # At -O2 a compiler may make anything of that sum, so no answer is compared.
    found = only(with_sanitizers.hunt(name, "--spec", "input.spec", "--seeds", "1-3"))
    assert found["message"].startswith("sol.c:4: it reads uninitialised memory, probably 'extra'")
    assert found["input"] == "1\n1\n"


HABITS = r"""
#pragma GCC optimize("O3")
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define int long long
int big[30000000];
inline int digit(int c) { return c ^ 48; }
int read() {
    int x = 0, c = getchar();
    while (c < '0') c = getchar();
    while (c >= '0') x = (x << 3) + (x << 1) + digit(c), c = getchar();
    return x;
}
int depth(int n) { return n ? depth(n - 1) + (n & 1) : 0; }
signed main() {
    freopen("sum.in", "r", stdin);
    int n = read(), s = 0, *leaked = malloc(8 * n), none[n - n];
    unsigned long long hash = 0;
    for (int i = 0; i < n; i++) leaked[i] = read(), s += leaked[i], hash = hash * ~7ULL + s;
    memcpy(big, (void *)(n - n), n - n);
    big[29999999] = (-n << 2) + depth(200000) + (hash & 1);
    fprintf(stderr, "runtime error: no, this is only a log\n");
    printf("%lld\n", s);
}
"""


@pytest.mark.parametrize("source", [HABITS, HABITS.replace("#pragma", "//")], ids=["O3", "plain"])
def test_the_habits_of_right_programs_raise_no_alarm(with_sanitizers, source):
    with_sanitizers.write(solver(with_sanitizers, ""), source)
    note = summary(with_sanitizers.hunt("sol.c", *WITH_SPEC, "--seeds", "1-4"))
    assert note.startswith("checked: undefined behaviour on") and "but not" not in note


@pytest.mark.parametrize(
    "coin",
    ["(timespec_get(&t, TIME_UTC), t.tv_nsec >> 10)", "(long)&t >> 12"],
    ids=["clock", "address"],
)
def test_a_random_solver_is_not_taken_for_one_that_reads_garbage(with_sanitizers, coin):
    extra = f'struct timespec t; if (({coin}) & 1) printf(" ");'
    name = solver(with_sanitizers, extra, top="#include <time.h>")
    assert summary(with_sanitizers.hunt(name, *SEEDS)).startswith("checked: undefined")


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("for (;;);", "it was too slow with those checks"),
        ("__builtin_abort();", "it failed only with those checks (ABRT)"),
        ("void deep() { deep(); } deep();", "it failed only with those checks"),
        ("void missing(); missing();", "does not build or start with the sanitizers"),
    ],
    ids=["slow", "abort", "stack", "link"],
)
def test_it_says_why_it_could_not_check(with_sanitizers, monkeypatch, extra, words):
    monkeypatch.setattr("fuzz.engine.undefined._LEAST_RUN_SECONDS", 0.3)
    name = solver(with_sanitizers, f"#ifdef __SANITIZE_ADDRESS__\n{extra}\n#endif")
    limits = ("--time-limit", "0.3", "--memory-limit", "16")
    note = summary(with_sanitizers.hunt(name, *WITH_SPEC, "--seeds", "1", *limits))
    assert note.startswith("not checked: undefined behaviour") and words in note


def test_a_compiler_with_no_sanitizers(with_sanitizers, monkeypatch):
    name = solver(with_sanitizers, "")
    tool = with_sanitizers.path / with_sanitizers.write(
        "cc",
        """\
        #!/bin/sh
        case " $* " in
        *" -c "*) ;;
        *-fsanitize=address*) echo "ld: cannot find -lasan"; exit 1;;
        esac
        exec gcc "$@"
        """,
    )
    tool.chmod(0o755)
    monkeypatch.setattr("fuzz.execute.build.find_tool", lambda *_: str(tool))
    assert "install libasan" in summary(with_sanitizers.hunt(name, *SEEDS))


def test_a_compiler_that_cannot_fill_the_stack_still_fills_the_heap(with_sanitizers, monkeypatch):
    monkeypatch.setattr(stack_fill, "accepts", lambda tool, flags: False)
    note = summary(with_sanitizers.hunt(solver(with_sanitizers, ""), *SEEDS))
    assert "cannot show uninitialised local variables" in note
    declaration, condition = UNINITIALISED["heap"]
    name = solver(with_sanitizers, declaration + USE % condition)
    assert "uninitialised" in only(with_sanitizers.hunt(name, *SEEDS, "--no-shrink"))["message"]


def test_a_failure_that_shrinking_meets_is_reported(with_sanitizers):
    project = with_sanitizers
    name = solver(project, f"{OVERFLOW} s += n == 1 && s == 22;")
    project.write("t/1.in", "3\n50 60 70\n")
    result = project.hunt(name, *WITH_SPEC, "--tests", "t", "--seeds", "2", status=1)
    assert result.example["verdict"] == "WA" and only(result)


def test_a_wrong_solver_is_not_built_for_the_check(with_sanitizers, monkeypatch):
    def refuse(solver, runners):
        raise BuildError("it was built")

    monkeypatch.setattr("fuzz.engine.undefined.build_for_check", refuse)
    result = with_sanitizers.hunt(solver(with_sanitizers, "s++;"), *SEEDS, status=1)
    assert not any("undefined behaviour" in note for note in result.solver["notes"])


def test_the_first_inputs_of_every_source_and_the_longest_go_first():
    passed, status = PassedInputs(keeps_few=False), FixedSolver(())
    many, late = InputSource("many", status), InputSource("late", status)
    passed.add(many, [Pass(Case("many", b"%d" % n), 0) for n in range(9000)])
    passed.add(many, [Pass(Case(f"long {n}", b"1" * (9000 + n)), 0) for n in range(200)])
    passed.add(late, [Pass(Case("late", b"x"), 0), Pass(Case("late", b"2" * 5000), 0)])
    small, large = passed.sources(status)
    owed = {}
    for source in small, large:
        while source.is_owed and (batch := source.next_batch()):
            owed.setdefault(source, []).extend(case.origin for case in batch.cases)
    assert "late" in owed[small] and owed[large][:2] == ["long 199", "late"]
