"""`duipai shrink`: a hunt over one input that the user already has."""

from fuzz.engine.hunt import run_hunt
from fuzz.engine.job import Job
from fuzz.inputs.case_lists import GivenCases
from fuzz.model.results import Observer, Report
from fuzz.model.runs import Isolation


def shrink(job: Job, data: bytes, name: str, observe: Observer) -> Report:
    if job.problem.rules.oracle:
        job.problem.rules.oracle.open(observe)
    case = job.problem.supply.read(data, name)
    plan = job.options._replace(budget=None, fail_fast=True, isolation=Isolation.FRESH)
    report = run_hunt(job, observe, lambda hunt: hunt.sweep(GivenCases([case]), plan))
    if report.ok:
        report.warnings.append(f"nothing fails on {name}, so there is nothing to shrink")
    return report
