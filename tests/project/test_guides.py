"""The README and the guides, followed block by block as a reader would.

The words after a block's language, which a reader does not see, say what is done with it:

    ```console exit=1 --budget 2   Its commands run. The last must end with that status, by
                                   default 0. It gets those flags too, to keep the test short.
    ```cpp A.cpp                   It must be a part of that file.
    ```python B_checker.py new     It is saved as that file.
    ```diff A.cpp                  It is applied to that file.

`duipai suite` also gets a short time limit, as each of its TLEs is waited out.

What a command prints, with standard error last, must start with the lines shown, except that

- `...` stands for any text in its line, and a line that is only `...` for any lines;
- a time, which is a number that has a decimal point or `ms` after it, stands for any number;
- any run of spaces stands for any other, as the widths of a table depend on its numbers;
- in a block with the word `varies`, which tells how far a hunt got, a line counts only up to its
  first colon.
"""

import re
import shlex
import shutil

import pytest
from markdown_it import MarkdownIt

from tests.support import DUIPAI, EXAMPLES, ROOT, needs, wait_for

TRANSLATED = ["README.md", "docs/guide.md"]


def parsed(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text("utf-8"))


def blocks(page):
    return [(token.info, token.content) for token in parsed(page) if token.type == "fence"]


def pattern_of(line):
    if line.strip() == "...":
        return r"(?:.*\n)*?"
    pattern = ""
    for part in re.split(r"(\.\.\.|\d+\.\d+|[\d,]+ ms| +)", line):
        if part == "...":
            pattern += ".*"
        elif re.fullmatch(r"\d+\.\d+|[\d,]+ ms", part):
            pattern += r"[\d.,]+(?: ms)?"
        else:
            pattern += " +" if part.isspace() else re.escape(part)
    return pattern + "\n"


def is_shown_by(shown, printed):
    return bool(re.match("".join(map(pattern_of, shown.splitlines())), printed))


class Reader:
    def __init__(self, place, example):
        self._place, self._files = place, place.path / "examples" / example
        shutil.copytree(
            EXAMPLES, place.path / "examples", ignore=shutil.ignore_patterns("counter*")
        )

    def follow(self, page):
        for info, text in blocks(page):
            language, *words = info.split()
            if language == "console":
                self._type(text, words)
            elif language == "diff":
                self._edit(self._files / words[0], text)
            elif "new" in words:
                (self._files / words[0]).write_text(text, "utf-8")
            elif language != "sh":  # Those install duipai.
                assert text in (self._files / words[0]).read_text("utf-8"), info

    def _type(self, session, words):
        status = int(words.pop(0).removeprefix("exit=")) if "exit=" in "".join(words) else 0
        if "varies" in words:
            words.remove("varies")
            session = re.sub(":.*", ":...", session)
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)
        assert steps, session
        for command, shown in steps:
            program, *arguments = shlex.split(command)
            if program == "cd":
                self._place.path = (self._place.path / arguments[0]).resolve()
                continue
            assert program == "duipai"
            is_last = command == steps[-1][0]
            arguments += words if is_last else []
            if arguments[0] == "suite":
                arguments += ["--time-limit", "0.3"]
            if "--watch" in arguments:
                printed = self._watch(arguments)
            else:
                result = self._place.run(*arguments, status=status if is_last else 0)
                printed = result.out + result.err
            assert is_shown_by(shown, printed), f"$ {command}\n{printed}"

    def _watch(self, arguments):
        """What is printed up to the first wait for a change."""
        log = self._place.scratch.with_name("watch.log")
        with log.open("wb") as file:
            process = self._place.start(*arguments, program=DUIPAI, stdout=file, stderr=file)
        try:
            wait_for(lambda: b"Ctrl-C stops" in log.read_bytes() or process.poll() is not None, 240)
        finally:
            self._place.end_started()
        return log.read_text("utf-8")

    def _edit(self, path, diff):
        def side(sign):
            return "".join(line[1:] for line in diff.splitlines(True) if line[0] in (" ", sign))

        source = path.read_text("utf-8")
        assert source.count(side("-")) == 1, diff
        path.write_text(source.replace(side("-"), side("+")), "utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "example"),
    [("README.md", "contest"), ("docs/guide.md", "contest"), ("docs/setters.md", "setter")],
)
def test_a_page_shows_what_really_happens(memory, page, example):
    needs("g++")
    Reader(memory, example).follow(page)


@pytest.mark.parametrize("page", TRANSLATED)
def test_the_chinese_page_is_in_step(page):
    def outline(page):
        tokens = parsed(page)
        inline = [child for token in tokens for child in token.children or ()]
        links = [each.attrs["href"] for each in inline if each.type == "link_open"]
        headings = [each.tag for each in tokens if each.type == "heading_open"]
        return blocks(page), headings, [re.sub(r"\.zh-CN|#.*", "", link) for link in links]

    assert outline(page.replace(".md", ".zh-CN.md")) == outline(page)


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w.-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    pages = {page.name for page in (ROOT / "docs").glob("*.md")}
    assert linked | {"guide.zh-CN.md"} == pages


@pytest.mark.parametrize(
    ("shown", "matches"),
    [
        ("WA in 0.5 s\n  7 8", True),
        ("WA ...\n...\nok", True),
        ("...\n  7 9", False),
        ("WA in 0.5 s\nok", False),
        ("WA in", False),
        ("  7 8", False),
    ],
)
def test_only_what_varies_may_differ(shown, matches):
    assert is_shown_by(shown, "WA in 12 s\n    7 8\nok\nmore\n") == matches
