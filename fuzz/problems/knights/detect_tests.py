"""Tell whether a folder of tests is for the knights puzzle."""

import re
from pathlib import Path

from fuzz.inputs.existing_tests import TestFiles, find_tests
from fuzz.model.errors import DuipaiError
from fuzz.model.files import decode, read_bytes
from fuzz.problems.knights.inputs import read_boards
from solvers.board import LIMIT

_LARGEST_TEST = 4096
"""Bytes. Ten boards take about 300, so this leaves plenty for spaces and blank lines."""
_ANSWERS = {str(answer) for answer in range(-1, LIMIT + 1)}


def are_knights_tests(folder: Path) -> bool:
    """Tests that have their own answers must fit the puzzle in every way."""
    tests = find_tests(folder)
    if all(test.answers for test in tests):
        return all(map(_is_knights_test, tests))
    # With nothing else to judge by, a test that only looks like ours gets our error messages.
    text = "".join(decode(read_bytes(tests[0].input)[:_LARGEST_TEST]).split())
    return bool(re.fullmatch(r"\d{1,2}[01*]{20,}\x1a?", text)) and "*" in text


def _is_knights_test(test: TestFiles) -> bool:
    if max(file.stat().st_size for file in (test.input, test.answers[0])) > _LARGEST_TEST:
        return False
    try:
        boards = read_boards(read_bytes(test.input), "")
    except DuipaiError:
        return False
    answers = decode(read_bytes(test.answers[0])).removesuffix("\x1a").split()
    return len(answers) == len(boards) and _ANSWERS.issuperset(answers)
