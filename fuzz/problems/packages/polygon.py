"""A package from Polygon (problem.xml)."""

import re
import shlex
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fuzz.execute.resolve import split_words
from fuzz.judge.named_checkers import NAMED
from fuzz.model.errors import DuipaiError
from fuzz.model.files import read_bytes, to_utf8
from fuzz.model.limits import MIB
from fuzz.model.outcomes import Verdict
from fuzz.model.promises import ANY, Promise
from fuzz.problems.packages.package_folder import PackageFolder, command
from fuzz.problems.settings import GivenTest, Settings, TestGroup

_MOST_GENERATORS = 12
"""Lines of the script that a hunt uses as generators.

They share its time, so more get less each.
"""
_PROMISES = {
    **dict.fromkeys(("main", "accepted"), Promise()),
    **dict.fromkeys(("wrong-answer", "presentation-error"), Promise("WA", {Verdict.WA})),
    "time-limit-exceeded": Promise("TLE", {Verdict.TLE}),
    "memory-limit-exceeded": Promise("MLE", {Verdict.MLE}),
    "time-limit-exceeded-or-accepted": Promise("AC or TLE", allowed={Verdict.TLE}),
    "time-limit-exceeded-or-memory-limit-exceeded": Promise(
        "TLE or MLE", {Verdict.TLE, Verdict.MLE}
    ),
    "rejected": Promise("rejected", ANY),
}


def read(folder: PackageFolder, file: Path) -> Settings:
    try:
        text = re.sub(rb"^\s*<\?xml.*?\?>", b"", to_utf8(read_bytes(file)))
        return _settings(folder, ElementTree.fromstring(text.decode(errors="replace")))
    except KeyError as error:
        raise DuipaiError(f"{file.name} lacks the attribute {error}") from None
    except (ElementTree.ParseError, ValueError, TypeError) as error:
        raise DuipaiError(f"cannot read {file.name}: {error}") from None


def _settings(folder: PackageFolder, root: Element) -> Settings:
    judging, testsets = root.find("judging"), root.findall("judging/testset")
    if judging is None or not testsets:
        raise DuipaiError("problem.xml has no <testset>")
    testset = min(testsets, key=lambda each: each.get("name") != "tests")
    for other in (each for each in testsets if each is not testset):
        folder.unsupported(f"the further testset {other.get('name')}")
    if judging.get("run-count", "1") != "1" or root.find("files/resources/file/assets") is not None:
        raise DuipaiError("graders, and problems that run a solution twice, are not supported")
    for path in "stresses/list/*", "assets/checker/testset/tests/*", "assets/validators//tests/*":
        if root.findall(path):
            folder.unsupported(f"what stands in <{path.removesuffix('/*')}>")
    reference, promises = _solutions(folder, root)
    validators = [
        folder.required_program(_source(folder, each)) for each in root.iterfind(".//validator")
    ]
    groups = _groups(folder, root, testset, validators)
    interactor = root.find("assets/interactor")
    files = judging.get("input-file", ""), judging.get("output-file", "")
    uses_files = all(files) and files[0] != "stdin" and interactor is None
    settings = Settings(
        ref=reference,
        gen=_generators(folder, root, testset),
        checker=_checker(folder, root.find("assets/checker")),
        interactor=None
        if interactor is None
        else folder.required_program(_source(folder, interactor)),
        time_limit=int(testset.findtext("time-limit", "2000")) / 1000,
        memory_limit=int(testset.findtext("memory-limit", str(256 * MIB))) // MIB,
        files=files if uses_files else None,
        cflags=shlex.quote(f"-I{folder.path / 'files'}"),
        groups=groups,
        promises=promises,
    )
    return replace(settings, validators=tuple(validators))


def _source(folder: PackageFolder, element: Element) -> Path:
    if (source := element.find("source")) is None:
        raise DuipaiError(f"a <{element.tag}> in problem.xml has no <source>")
    return folder.path / source.attrib["path"]


def _solutions(folder: PackageFolder, root: Element) -> tuple[str | None, dict[str, Promise]]:
    """The name of the reference, and what each solution must get."""
    main, promises = None, {}
    for solution in root.iterfind("assets/solutions/solution"):
        path, tag = _source(folder, solution), solution.attrib["tag"]
        if tag not in _PROMISES:
            folder.unsupported(f"{folder.name(path)} has the tag {tag}, and")
        elif any(re.match(r"python\.(pypy)?2", each.get("type", "")) for each in solution):
            folder.unsupported(f"{folder.name(path)} is Python 2, and")
        elif name := folder.optional_program(path):
            promises[name] = _PROMISES[tag]
            if tag == "main":
                main = name
    accepted = (name for name, promise in promises.items() if not promise.permitted)
    return main or next(accepted, None), promises


def _checker(folder: PackageFolder, checker: Element | None) -> str | None:
    if checker is None:
        return None
    name = checker.get("name", "")
    standard = name.removeprefix("std::").removesuffix(".cpp")
    is_ours = name.startswith("std::") and standard in NAMED
    return standard if is_ours else folder.required_program(_source(folder, checker))


def _generator(folder: PackageFolder, root: Element, test: Element) -> tuple[str, ...]:
    name, *words = split_words(test.attrib["cmd"]) or [""]
    for executable in root.iterfind("files/executables/executable"):
        if (path := _source(folder, executable)).stem == Path(name).stem:
            return folder.required_program(path), *words
    raise DuipaiError(f"problem.xml names no generator {name!r}")


def _generators(folder: PackageFolder, root: Element, testset: Element) -> tuple[str, ...]:
    """Generators from the script's lines.

    Lines that differ only in their last word count as one, since that word is a seed.
    """
    lines: dict[tuple[str, ...], tuple[str, ...]] = {}
    for test in testset.iterfind("tests/test[@cmd]"):
        if "from-file" not in test.attrib:
            words = _generator(folder, root, test)
            lines.setdefault(words[: max(1, len(words) - 1)], words)
    chosen = list(lines.values())[:: 1 + len(lines) // _MOST_GENERATORS]
    return tuple(command(name, [*words, "{seed}"]) for name, *words in chosen)


def _groups(
    folder: PackageFolder, root: Element, testset: Element, validators: list[str]
) -> tuple[TestGroup, ...]:
    given: defaultdict[str, list[GivenTest]] = defaultdict(list)
    points: defaultdict[str, float] = defaultdict(float)
    inputs = testset.findtext("input-path-pattern", "tests/%02d")
    answers = testset.findtext("answer-path-pattern", "tests/%02d.a")
    for number, test in enumerate(testset.iterfind("tests/test"), 1):
        path, group = folder.path / (inputs % number), test.get("group", "")
        points[group] += float(test.get("points", 0))
        if path.is_file() or "cmd" not in test.attrib:
            given[group].append(GivenTest(path, folder.path / (answers % number)))
        elif "from-file" in test.attrib:
            folder.unsupported(f"test {number} is one of several files of a generator, and")
        else:
            given[group].append(GivenTest(_generator(folder, root, test)))
    described = {each.get("name"): each for each in testset.iterfind("groups/group")}
    groups = []
    for name, tests in given.items():
        about = described.get(name, Element("group"))
        if points[name] and about.get("points-policy") != "complete-group":
            folder.unsupported(f"points for each test. Group {name!r}", "scores all or nothing")
        needs = tuple(each.attrib["group"] for each in about.iterfind("dependencies/dependency"))
        words = ["--testset", testset.get("name", "tests"), "--group", name] if name else []
        own = {"validators": tuple(command(validator, words) for validator in validators)}
        worth = float(about.get("points", points[name]))
        groups.append(TestGroup(name, worth, given=tuple(tests), needs=needs, settings=own))
    return tuple(groups)
