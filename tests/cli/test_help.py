"""What a user can learn with no manual at hand."""

import ast
import re

import pytest

from fuzz.cli import duipai
from tests.support import ROOT


def test_help_starts_with_the_commonest_use(memory):
    text = memory.run("--help").out
    first, second = re.findall(r"^ +duipai .*", text, re.MULTILINE)[:2]
    assert "--" not in first and "--spec" in second and "--ref" in second
    *_, puzzles, clusters = re.split(r"^(?=\S.*:$)", text, flags=re.MULTILINE)
    assert "--distance" in puzzles and "--puzzle" in puzzles and "--cluster" in clusters


def test_no_message_points_to_the_docs_folder(memory):
    texts = {name: memory.run(name, "--help").out for name in duipai.commands}
    texts["help"] = memory.run("--help").out
    for file in (ROOT / "fuzz").rglob("*"):
        if not file.is_file() or file.suffix == ".pyc" or b"docs" not in file.read_bytes():
            continue
        if file.suffix == ".py" and "starter" not in file.parts:
            nodes = list(ast.walk(ast.parse(file.read_bytes())))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            constants = (n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
            texts[file] = " ".join(str(node.value) for node in constants)
        else:
            texts[file] = file.read_text("utf-8", "replace")
    assert [name for name, text in texts.items() if re.search(r"(?<![\w/])docs/", text)] == []


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("s", "plain,shrink plain,sol.cpp"),
        ("A", "file,A"),
        ("--che", "plain,--checker"),
        ("sol.cpp --compare l", "plain,lines"),
        ("sol.cpp --ref b", "file,b"),
        ("shrink big.in s", "file,s"),
    ],
)
def test_the_shell_completes(memory, monkeypatch, words, offered):
    memory.write("sol.cpp", "")
    monkeypatch.setenv("_DUIPAI_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"duipai {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    assert set(offered.split()) <= set(memory.run().out.split())
