"""Take cases as far as they can go without a solver: generate, validate and answer them."""

from typing import NamedTuple

from fuzz.execute.runners import Runners
from fuzz.inputs.generator import generate
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError


class Prepared(NamedTuple):
    cases: list[Case]
    """The first few of those asked for."""
    fault: CaseError | None
    """What stopped the next."""
    warnings: list[str]


def prepare(rules: Rules, cases: list[Case], runners: Runners) -> Prepared:
    """A test with two readings is prepared in both, and one that works is enough."""
    ready, fault, warnings = _through_stages(rules, cases, runners)
    for place, case in enumerate(cases[: len(ready) + bool(fault)]):
        if not (other_reading := case.other_reading):
            continue
        others, trouble, _ = _through_stages(rules, [other_reading.case], runners)
        if place < len(ready):
            kept = other_reading._replace(case=others[0]) if others else None
            ready[place] = ready[place]._replace(other_reading=kept)
            if trouble:
                warnings.append(
                    f"{case.origin} works {other_reading.usual}, but {other_reading.other}, {trouble}"
                )
        elif others:
            warnings.append(
                f"{case.origin} is used {other_reading.other}, since {other_reading.usual}, {fault}"
            )
            ready, fault = ready + others, None
    return Prepared(ready, fault, warnings)


def _through_stages(rules: Rules, cases: list[Case], runners: Runners) -> Prepared:
    stages = [generate]
    if rules.validator:
        stages.append(rules.validator.validated)
    if rules.oracle:
        stages.append(rules.oracle.answered)
    fault = None
    for stage in stages:
        passed: list[Case] = []
        try:
            passed.extend(stage(cases, runners) if cases else [])
            if len(passed) < len(cases):
                fault = None  # Its slice of time ended first, so the faulty case is not the next.
        except CaseError as error:
            fault = error
        cases = passed
    return Prepared(cases, fault, [])
