"""The other tools, each on a generator and two solvers.

python -m benchmarks.rivals cyaron|oj ROUNDS JOBS GENERATOR REFERENCE SOLVER exits 1 on a mismatch.
"""

import shlex
import subprocess
import sys
import tempfile

BASH_LOOP = """for ((seed = 1; seed <= $1; seed++)); do
  $2 $seed > in; $3 < in > want; $4 < in > got; diff want got > /dev/null || exit 1
done"""
# oj asks PyPI for updates whenever it starts.
_OJ = (
    "import onlinejudge_command.update_checking as updates; updates.run = lambda: True; "
    "from onlinejudge_command.main import main; main()"
)


def with_cyaron(rounds: int, generator: str, reference: str, solver: str) -> int:
    from cyaron import IO, Compare
    from cyaron.compare import CompareMismatch

    for seed in range(1, rounds + 1):
        with IO() as test:
            test.input_file.write(
                subprocess.check_output([*shlex.split(generator), str(seed)], text=True)
            )
            test.input_file.flush()
            try:
                Compare.program(solver, input=test, std_program=reference)
            except CompareMismatch:
                return 1
    return 0


def with_oj(rounds: int, jobs: str, generator: str, reference: str, solver: str) -> int:
    """oj passes its generator no seed, so a shell passes its process number."""
    with tempfile.TemporaryDirectory() as tests:
        for step in (
            ["generate-input", f"sh -c 'exec {generator} $$'", str(rounds)],
            ["generate-output", "-c", reference],
            ["test", "-c", solver],
        ):
            if subprocess.call([sys.executable, "-c", _OJ, *step, "-d", tests, "-j", jobs]):
                return 1
    return 0


if __name__ == "__main__":
    tool, count, workers, *programs = sys.argv[1:]
    if tool == "cyaron":
        sys.exit(with_cyaron(int(count), *programs))
    sys.exit(with_oj(int(count), workers, *programs))
