"""Trace a script's statements and comparisons, by rewriting it before it is compiled.

fuzz/sources/steering/coverage.py describes the report. coverage.c does the same for C and C++.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import os
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

MARK = 0x6475697061693032  # "duipai02", which ends a report
# The low byte of a comparison's feature.
LESS = 8
EQUAL = 9
GREATER = 10
FIRST_COMPARISON = 1 << 20
"""The places below this are lines."""
_ORDERS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)

counts: list[int] = []
lefts: dict[int, Any] = {}
outcomes: set[int] = set()
gaps: dict[int, int] = {}


def traced_left(place: int, value: Any) -> Any:
    lefts[place] = value
    return value


def traced_right(place: int, right: Any) -> Any:
    left = lefts.pop(place, None)
    if type(left) is type(right) is int:
        gap = left - right
        outcomes.add(place << 8 | (LESS if gap < 0 else GREATER if gap else EQUAL))
        if abs(gap) < abs(gaps.get(place, 1 << 62)):
            gaps[place] = gap
    elif type(left) is type(right) and isinstance(left, str | float):
        outcomes.add(place << 8 | (LESS if left < right else GREATER if left > right else EQUAL))
    return right


def is_traced(statement: ast.stmt) -> bool:
    """A docstring and a `from __future__` must stay first."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_text and not isinstance(statement, ast.ImportFrom | ast.Global | ast.Nonlocal)


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._place = FIRST_COMPARISON

    def visit(self, node: ast.AST) -> Any:
        node = super().visit(node)
        if not isinstance(node, ast.stmt) or not is_traced(node):
            return node
        return [ast.parse(f"duipai_counts[{node.lineno}] += 1").body[0], node]

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        for at, operator in enumerate(node.ops):
            if isinstance(operator, _ORDERS):
                self._place += 1
                for side, hook in ((at, "duipai_left"), (at + 1, "duipai_right")):
                    arguments = [ast.Constant(self._place), sides[side]]
                    sides[side] = ast.Call(ast.Name(hook, ast.Load()), arguments, [])
        node.left, *node.comparators = sides
        return node


def compiled(source: bytes, path: str) -> CodeType:
    tree = ast.fix_missing_locations(_Rewriter().visit(ast.parse(source)))
    counts.extend([0] * (len(source.splitlines()) + 2))
    vars(builtins).update(duipai_counts=counts, duipai_left=traced_left, duipai_right=traced_right)
    atexit.register(_write_report)
    return compile(tree, path, "exec", dont_inherit=True)


def _write_report() -> None:
    report = array("q", outcomes)
    for line, count in enumerate(counts):
        if count:  # The counts fall into seven classes: 1, 2, 3, 4-7, 8-15, 16-31, and more.
            report.append(line << 8 | (count if count < 4 else min(7, count.bit_length() + 1)))
    features, apart = len(report), [pair for pair in gaps.items() if pair[1]]
    report.extend(number for pair in apart for number in pair)
    report.extend((features, len(apart), MARK))
    os.write(2, report.tobytes())
