"""Between a hunt and the corpus: record its findings, and recall those of its problem."""

import base64
import contextlib
import os
import shlex
import subprocess
import tempfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from fuzz.engine.pool import Pool
from fuzz.engine.trial import Subject
from fuzz.errors import DuipaiError
from fuzz.files import as_bytes, relative, shown_path
from fuzz.job import Job
from fuzz.model import Case, Minimal
from fuzz.programs.program import Kind, Role
from fuzz.record.corpus import Corpus, Entry, Note, checksum
from fuzz.results import Counterexample
from fuzz.settings import FLAGS

T = TypeVar("T")
_MOST_DRAW_BYTES, _KEPT_OUTPUT = 48_000, 4000


def subject_name(subject: Subject) -> str:
    return " vs ".join(solver.name for solver in subject)


def _unshrunk(case: Case, entry: Entry) -> Case:
    if not (original := entry.beside(".orig")):
        return case
    if case.answer is not None:
        raise DuipaiError(
            f"{case.origin} may be illegal, so other solvers get the input that it was shrunk "
            "from, whose answer is not recorded: give --ref"
        )
    return case._replace(input=original)


class Recorder:
    def __init__(self, job: Job, warnings: list[str]) -> None:
        self._job, self._warnings = job, warnings
        self.corpus = Corpus(job.settings.corpus)
        self._generators = [p for p in job.problem.programs if p.role is Role.GENERATOR]
        self._digests = {
            role.value: checksum(" ".join(digests).encode())[:16]
            for role in Role
            if (digests := [p.digest for p in job.problem.programs if p.role is role])
        }
        self.recalled: dict[bytes, Entry] = {}

    def recall(self, pool: Pool, originals: bool = False) -> list[Case]:
        """The recorded cases of this problem."""
        entries, complaints = self.corpus.entries()
        self._warnings += complaints
        entries = [entry for entry in entries if entry.note.problem == self._job.problem.name]
        if not self._job.problem.answers:
            # The tests run anyway, and their answers may have changed.
            entries = [entry for entry in entries if not entry.note.answered]
        return self.cases(pool, entries, originals)

    def cases(self, pool: Pool, entries: list[Entry], originals: bool = False) -> list[Case]:
        """The entries that still fit this problem, smallest first.

        A shrunk input that nothing vouches for may be illegal. So any solver but its own, or with
        `originals` every solver, gets the input that it was shrunk from.
        """
        cases: dict[bytes, Case] = {}
        stale, names = 0, {solver.name for solver in self._job.solvers}
        for entry in entries:
            if not (case := self._fitting(entry, pool)):
                stale += 1
                continue
            doubtful = not entry.note.valid and Role.VALIDATOR not in self._digests
            if doubtful and (originals or not names <= set(entry.note.solvers)):
                case = _unshrunk(case, entry)
            cases.setdefault(case.text, case)
            self.recalled.setdefault(case.text, entry)
        if stale:
            self._warnings.append(
                f"skipped {stale} recorded case(s) in {shown_path(self.corpus.folder)} that no "
                "longer fit this problem: its reference or validator has changed"
            )
        return sorted(cases.values(), key=lambda case: self._job.problem.order(case.text))

    def _fitting(self, entry: Entry, pool: Pool) -> Case | None:
        """Its case, unless the same file names now seem to hold another problem."""
        note, problem = entry.note, self._job.problem
        case = Case(f"the recorded case {shown_path(entry.path)}", entry.input, valid=note.valid)
        changed = {role for role, now in self._digests.items() if note.digests.get(role) != now}
        if Role.GENERATOR in changed & note.digests.keys():
            case = case._replace(valid=None)
        elif note.generator in (names := [g.name for g in self._generators]):
            with contextlib.suppress(ValueError, zlib.error):
                tape = zlib.decompress(base64.b64decode(note.draws))
                generator = names.index(note.generator)
                case = case._replace(generator=generator, seed=note.seed, tape=tape)
        expected = entry.beside(".out") if note.answered else None
        if not self._job.problem.answers:
            case = case._replace(answer=expected)
        if changed - {Role.GENERATOR}:
            ready, _ = pool.run(partial(problem.prepare, [case]))
            if not ready or (expected and (ready[0].answer or b"").split() != expected.split()):
                return None
        return case

    def known_minimal(self, subject: Subject, data: bytes) -> Minimal:
        """How far this very input has been shrunk before, for this very solver."""
        entry = self.recalled.get(data)
        if entry and entry.input == data and entry.note.solver == subject_name(subject):
            unchanged = entry.note.digests == self._digests_with(subject)
            return Minimal(entry.note.minimal if unchanged else Minimal.UNSHRUNK)
        return Minimal.UNSHRUNK

    def _digests_with(self, subject: Subject) -> dict[str, str]:
        return {**self._digests, Role.SOLVER.value: " ".join(s.digest[:16] for s in subject)}

    def command(self, subject: Subject, path: Path) -> str:
        """The command that runs this solver on this recorded case again, from where we are."""
        command, base = self._command(subject, path), self._job.settings.base
        elsewhere = command and base != Path.cwd()
        return f"cd {shlex.quote(shown_path(base))} && {command}" if elsewhere else command

    def _command(self, subject: Subject, path: Path) -> str:
        settings = self._job.settings
        if any(p.target.endswith(".pickle") for p in [*subject, *self._job.problem.programs]):
            return ""  # a function that was passed to the API has no name on a command line
        words = ["duipai", "replay", *(solver.name for solver in subject)]
        for name, value in settings.judging().items():
            flag = FLAGS[name]
            if name == "gen":
                words += [word for generator in value for word in (flag, generator)]
            elif name == "files":
                words += [flag, *value]
            elif name == "cflags":
                words.append(f"{flag}={value}")
            else:
                words += [flag] if value is True else [flag, str(value)]
        if path.parent != settings.base / "counterexamples":
            words += ["--out", settings.out if path.parent == settings.corpus else str(path.parent)]
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return quote([*words, "--case", path.stem])

    def record(self, subject: Subject, case: Case, example: Counterexample) -> bool:
        """Write it and fill in its path and command. Returns whether the entry is new."""
        generator = None if case.generator is None else self._generators[case.generator]
        redrawable = (
            generator and generator.kind is Kind.PROCESS and len(case.tape) < _MOST_DRAW_BYTES
        )
        note = Note(
            problem=self._job.problem.name,
            solver=subject_name(subject),
            verdict=example.verdict.value,
            origin=example.origin,
            message=example.message,
            actual=example.actual[:_KEPT_OUTPUT],
            minimal=example.minimal.value,
            valid=example.valid,
            flaky=example.flaky,
            solvers=[solver.name for solver in subject],
            settings=self._job.settings.judging(),
            digests=self._digests_with(subject),
            answered=example.expected is not None,
            generator=generator.name if generator and redrawable else "",
            seed=case.seed,
            draws=base64.b64encode(zlib.compress(case.tape)).decode() if redrawable else "",
        )
        texts = {".in": example.input, ".out": example.expected or "", ".hint": example.unvalidated}
        texts[".orig"] = example.original if example.original != example.input else None
        files = {suffix: as_bytes(text) for suffix, text in texts.items() if text is not None}
        earlier = self.recalled.get(as_bytes(example.original))
        if earlier and (first := earlier.beside(".orig")) and first != files[".in"]:
            files[".orig"] = first

        def write() -> bool:
            path = example.path = self.corpus.path_for(note, files[".in"])
            note.folder = relative(self._job.settings.base, self.corpus.folder)
            note.command, example.command = (
                self._command(subject, path),
                self.command(subject, path),
            )
            old = None
            with contextlib.suppress(DuipaiError):
                old = self.corpus.read(path).note
            if not old or (old.minimal == Minimal.UNSHRUNK and example.minimal != old.minimal):
                self.corpus.write(note, files)
            elif (old.digests, old.settings) != (note.digests, _as_stored(note.settings)):
                note.origin = old.origin
                self.corpus.write(note, files)
            return not old

        if (new := self._somewhere(write)) is None:
            example.path, example.command = None, ""
        return bool(new)

    def save_trouble(self, data: bytes) -> Path | None:
        return self._somewhere(lambda: self.corpus.save_trouble(data))

    def _somewhere(self, write: Callable[[], T]) -> T | None:
        """Write to the corpus or, so that nothing is lost, to a temporary folder."""
        try:
            return write()
        except OSError as error:
            complaint = f"cannot write to {shown_path(self.corpus.folder)} ({error.strerror})"
        try:
            self.corpus = Corpus(Path(tempfile.mkdtemp(prefix="counterexamples-")))
            result = write()
        except OSError:
            self._warnings.append(f"{complaint}, so findings are only shown: choose another --out")
            return None
        self._warnings.append(f"{complaint}, so findings went to {self.corpus.folder}: see --out")
        return result


def _as_stored(settings: dict[str, object]) -> dict[str, object]:
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in settings.items()
    }
