"""The manual's examples, run as written but for shorter budgets."""

import re
import shlex
import shutil
import sys
from types import ModuleType
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from selectolax.lexbor import LexborHTMLParser

from fuzz.cli import duipai
from fuzz.execute import languages
from fuzz.problems.knights import KIND
from fuzz.shrinking import text_passes
from fuzz.sources import registry
from tests.support import DEDUPLICATING, EXAMPLES, PROBLEM, ROOT, needs

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = {"README", "guide", "guide.zh-CN", "setters"}
"""test_guides.py runs their examples."""


def blocks(page, *languages):
    pattern = rf"^```(?:{'|'.join(languages)})\n(.*?)^```"
    return re.findall(pattern, page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        if page.stem not in GUIDES
        for number, block in enumerate(blocks(page, language))
    ]


# What each command must print, where the manual only describes its output.
PRINTS = {
    "audit": r"(?i)admissible|overestimate",
    "gen": r"\A\d+\n-?\d+( -?\d+)*\n\Z",
    "init": r"duipai\.toml|cd my-problem",
    "prove": r"right on all [\d,]+ ",
    "slowest": r"saved as ",
    "solve": r"\A7\b(?s:.*)\n-1\b",
    "spec": r"\An\na_\{?1",
    "suite": r"tests\.zip",
}


def assert_prints_as_described(words, status, out):
    if words and words[0] in duipai.commands:
        assert re.search(PRINTS[words[0]], out), out
    elif status:
        finding = rf"^(WA|DIFF) {re.escape(words[0])}: (?s:.*)\n  reproduce: duipai replay "
        assert re.search(finding, out, re.MULTILINE), out
    else:
        assert re.search(r"(?m) ok +[1-9]|^ok .*: no failure was found on (about )?[1-9]", out), out


def shortening(words, status):
    """Flags that end a command's searches sooner. A hunt with no --budget keeps all of its time."""
    return ["--budget", "0.3"] * ("--budget" in words) + ["--shrink-budget", "0.1"] * status


def output_shown(page):
    """The last block of text on a page of the manual."""
    return blocks(ROOT / "docs" / page, "text")[-1]


@pytest.mark.parametrize("block", examples("console"))
@pytest.mark.slow
def test_commands(request, block):
    needs("g++")
    # A dialogue needs real pipes.
    place = request.getfixturevalue("project" if "--interactor" in block else "memory")
    shutil.copytree(EXAMPLES, place.path / "examples")
    for line in block.splitlines():
        _, program, *words = shlex.split(line, comments=True)
        if program == "cd":
            place.path /= words[0]
        else:
            status = int(line.endswith("# exits 1"))
            result = place.run(*words, *shortening(words, status), status=status)
            assert_prints_as_described(words, status, result.out)


@pytest.mark.parametrize("block", examples("spec"))
def test_specs(memory, block):
    spec = ("--spec", memory.write("s", block))
    memory.run("validate", "-", *spec, input=memory.run("gen", *spec).out.encode())


@pytest.mark.parametrize("block", examples("rules"))
def test_rules(memory, block):
    puzzle = ("--puzzle", memory.write("rules.py", block))
    state = memory.run("gen", *puzzle, "--distance", "3").out
    assert memory.run("solve", *puzzle, input=state.encode()).out == "3\n"


def test_python(project):
    """Each example is a file of tests. One pytest runs them all, as it is slow to start."""
    names = [
        project.write(f"test_{each.id}.py".replace("-", "_"), *each.values)
        for each in examples("python")
    ]
    out = project.run("-rp", "--assert=plain", *names, program=[sys.executable, "-m", "pytest"]).out
    assert names and all(f"PASSED {name}::" in out for name in names), out


@pytest.mark.slow
def test_the_groups_example(memory):
    needs("g++")
    (block,) = blocks(ROOT / "docs" / "test-sets.md", "ini")
    shutil.copytree(EXAMPLES / "max_sum", memory.path, dirs_exist_ok=True)
    memory.write("hand/1.in", "2\n3 4\n")
    memory.write("duipai.toml", block)
    assert "0 points, as declared" in memory.run("suite", "--format", "luogu").out


@pytest.mark.parametrize("block", examples("toml"))
@pytest.mark.slow
def test_problem_files(memory, block):
    needs("g++")
    shutil.copytree(EXAMPLES / "two_sum", memory.path, dirs_exist_ok=True)
    memory.write("duipai.toml", block)
    assert "as declared" in memory.run("--seeds", "1-30", "--no-shrink").out


@pytest.mark.slow
def test_the_knights_page_shows_real_output(memory):
    def steady(text):
        return [re.sub(r"[\d.]+ ms", "", line).split() for line in text.splitlines()]

    shown = steady(blocks(ROOT / "docs" / "knights.md", "text")[1])
    assert steady(memory.run("--seeds", "1-400", "--walk", "12").out)[: len(shown)] == shown


def test_the_statements_page_shows_real_output(memory):
    page = ROOT / "docs" / "statements.md"
    statement, shown = blocks(page, "md", "text")[:2]
    assert memory.run("spec", memory.write("A.md", statement)).out.endswith(shown)


def test_the_specs_page_shows_real_output(memory):
    spec = memory.write("input.spec", "N\nA_1 ... A_N\n\n1 <= N <= 9\n1 <= A_i <= 10^9")
    result = memory.run("validate", memory.write("3.in", "2\n5 0\n"), "--spec", spec, status=1)
    assert result.out.startswith(output_shown("specs.md"))


def test_the_search_page_shows_real_output(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write(
        "gen.py", "from random import *\nprint(2)\nprint(randint(1, 10**9), randint(1, 10**9))"
    )
    example = memory.hunt("sol.py", *PROBLEM, "--budget", "0.5", status=1).example
    assert output_shown("search.md").strip() in example["notes"]


@pytest.mark.slow
def test_the_findings_page_shows_real_output(project):
    _, generator = blocks(ROOT / "docs" / "solvers.md", "py")
    project.write("gen.py", generator)
    project.write("ref.py", "input()\nprint(max(map(int, input().split())))")
    project.write("sol.py", "input()\nprint(max(0, *map(int, input().split())))")
    out = project.run("sol.py", *PROBLEM, "--seeds", "2", status=1).out
    assert out.startswith(output_shown("findings.md").removesuffix("  ...\n"))


def test_the_checker_in_the_manual_judges(memory):
    checker, _ = blocks(ROOT / "docs" / "solvers.md", "py")
    memory.write("t/1.in", "5\n")
    problem = ("--tests", "t", "--checker", memory.write("checker.py", checker), "--no-shrink")
    memory.run(memory.write("right.py", "print(1, int(input()) - 1)"), *problem)
    wrong = memory.hunt(memory.write("wrong.py", "print(0, input())"), *problem, status=1)
    assert "expected two positive numbers" in wrong.example["message"]


def test_the_interactor_in_the_manual_is_the_examples():
    (shown,) = blocks(ROOT / "docs" / "interactive.md", "py")
    assert (EXAMPLES / "guess" / "interactor.py").read_text("utf-8").endswith(shown)


def test_every_link_leads_somewhere():
    markdown = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
    pages = {
        page: LexborHTMLParser(markdown.render(page.read_text("utf-8")))
        for page in {*PAGES, *ROOT.glob("README*.md")}
    }
    anchors = {page: {node.id for node in html.css("[id]")} for page, html in pages.items()}

    def is_broken(page, link):
        url = urlsplit(link)
        if url.scheme:
            return False
        target = (page.parent / unquote(url.path)).resolve() if url.path else page
        if url.fragment:
            return unquote(url.fragment) not in anchors.get(target, ())
        return not target.exists()

    links = [(page, a.attributes["href"]) for page, html in pages.items() for a in html.css("a")]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if is_broken(page, link)] == []


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    flags = {p.opts[0] for command in duipai.commands.values() for p in command.params}
    assert [flag for flag in flags if flag.startswith("-") and flag not in manual] == []


def test_the_architectures_examples_plug_in(memory, monkeypatch):
    _, _, row, move, kind = blocks(ROOT / "docs" / "architecture.md", "py")
    module = ModuleType("doubling")
    monkeypatch.setitem(sys.modules, "doubling", module)
    exec(kind, vars(module))
    monkeypatch.setattr("fuzz.problems.kinds._kinds", lambda: [module.KIND, KIND])
    solver = memory.write("sol.py", "print(min(10, 2 * int(input())))")
    assert memory.hunt(solver, "--ref", "doubling", status=1).example["expected"] == "12\n"

    names = vars(text_passes).copy()
    exec(move, names)
    monkeypatch.setattr(text_passes, "PASSES", (names["sort_the_last_line"],))
    memory.sum_problem("print(0)")
    memory.write("f.in", "4\n7 9 9 8\n")
    shrunk = memory.hunt("shrink", "f.in", "sol.py", "--ref", "ref.py", status=1)
    assert shrunk.example["input"] == "4\n7 8 9 9\n"

    needs("perl")
    perl = eval(row, vars(languages))
    monkeypatch.setitem(languages.BY_NAME, perl.name, perl)
    monkeypatch.setitem(languages.BY_SUFFIX, ".pl", perl)
    doubled = memory.hunt(
        memory.write("a.pl", "print 2 * <>"), "--ref", "doubling", "--seeds", "1-3"
    )
    assert (doubled.solver["kind"], doubled.solver["cases"]) == ("Perl", 3)


def test_the_architectures_source_of_inputs_plugs_in(memory, monkeypatch):
    module = ModuleType("reversed_tests")
    source, its_test, *_ = blocks(ROOT / "docs" / "architecture.md", "py")
    exec(f"{source}\n{its_test}", vars(module))
    module.test_a_batch_that_is_cut_short_loses_no_test()
    monkeypatch.setattr(registry, "_makers", lambda: [module.make_sources])
    memory.sum_problem("input()\na = input().split()\nprint(sum(map(int, a)) + (a[0] > a[-1]))")
    memory.write("t/1.in", "2\n4 7\n")
    problem = ("--ref", "ref.py", "--gen", "gen.py", "--tests", "t", "--no-shrink")
    found = memory.hunt(
        "sol.py", *problem, "--validator", memory.write("v.py", ""), status=1
    ).example
    assert found["input"] == "2\n7 4\n" and found["origin"].endswith("1.in, reversed")
