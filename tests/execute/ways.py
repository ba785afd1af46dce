"""Every way of running a program, behind one interface."""

from fuzz.execute.backends import warm
from fuzz.execute.builds import native
from fuzz.execute.resolve import Resolver
from fuzz.execute.runners import Runners
from fuzz.judge.limits import breach
from fuzz.model.limits import MIB, Limits
from fuzz.model.programs import Role
from fuzz.model.runs import Isolation, Request
from tests.shortcuts import take_shortcuts
from tests.support import needs

WAYS = [
    *(f"{path}.{ending}" for path in ("snapshot", "fork", "plain") for ending in ("cpp", "py")),
    *("snapshot.rs", "fork.rs", "warm.java", "warm.js"),
    "no-compiler.py",
]
TOOLS = {"rs": "rustc", "java": "javac", "js": "node"}


class Way:
    def __init__(self, name, folder, monkeypatch):
        needs(TOOLS.get(name.split(".")[1], "g++"))
        monkeypatch.setattr(warm, "_MOST_PENALTY", 0)  # so that every run is tried in a host
        take_shortcuts(monkeypatch)
        self.name, self.folder, self.runners = name, folder, Runners()
        self.isolation = Isolation.PLAIN if name.startswith("plain") else Isolation.FAST
        if name.startswith("fork"):
            monkeypatch.setenv("DUIPAI_NO_SNAPSHOT", "1")
        if name.startswith("no-compiler"):
            monkeypatch.setattr(native, "server_library", lambda: "")

    def runs(self, *inputs, arguments=(), source=None, **limits):
        limits = Limits(**{"seconds": 5, "memory": 100 * MIB} | limits)
        source = source or "a." + self.name.split(".")[1]
        self.program = Resolver(self.folder, limits)(str(source), Role.SOLVER)
        requests = [Request(data.encode(), arguments) for data in inputs]
        runs = []
        while left := requests[len(runs) :]:
            runs += self.runners.run(self.program, left, self.isolation)
        return runs

    def outputs(self, *inputs, **options):
        runs = self.runs(*inputs, **options)
        assert [breach(run, self.program.limits) for run in runs] == [None] * len(runs)
        return [run.output.decode() for run in runs]

    def breach(self, word, **limits):
        """The verdict on one run, after which the next run must still be right."""
        before, run, after = self.runs("state", word, "state", **limits)
        assert before.output == after.output == b"1 1 1 1\n"
        assert not breach(after, self.program.limits)
        return breach(run, self.program.limits)

    def kind(self, word, **limits):
        reason = self.breach(word, **limits)
        return reason.verdict, reason.cause
