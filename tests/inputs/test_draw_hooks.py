"""With an empty tape, a hooked call must give just what the real one gives, and be recorded."""

import subprocess
import sys

from fuzz.execute.guest import FOLDER as GUESTS
from tests.support import needs

RECORDED = [
    "rng.integers(1, [2, 30, 400])",
    "rng.integers((1, 2), (30, 400), endpoint=True)",
    "rng.integers(range(2, 9))",
    "rng.integers([1, 2], 50, size=(3, 2))",
    "rng.integers(0, 1, 30, np.int64, True)",
    "rng.integers(0, np.int8(127), 5, np.int8, endpoint=True)",
    "rng.integers(0, 2**64, 3, np.uint64)",
    "rng.integers(-2**63, [5, 2**63], dtype=np.int64)",
    "rng.integers(2, size=9, dtype=bool)",
    "[rng.integers(1, 9), rng.random(), rng.uniform(1, 5)]",
    "rng.uniform([1, 2], (5, 9))",
    "rng.random(3, np.float32)",
    "[rng.choice(9), rng.choice(9, replace=False), rng.choice(3, p=[0.5, 0, 0.5])]",
    "[rng.choice(list('abc')), rng.choice(range(5, 9), 3), rng.choice([(1, 2), (3, 4)])]",
    "rng.permutation(range(9))",
    "[rng.shuffle(x := deque(range(9))), x]",
    "[rng.shuffle(x := np.arange(8).reshape(4, 2)), x]",
    "np.random.randint(1, [5, 60, 700])",
    "[np.random.randint(9), np.random.rand(2), np.random.uniform(), np.random.choice(9)]",
    "[np.random.choice(9, 3, False), np.random.choice(9, replace=False)]",
    "[np.random.shuffle(x := [[1], [2, 3], [4]]), x]",
    "[random.shuffle(x=(x := list(range(9)))), x]",
    "[random.SystemRandom().shuffle(x := list(range(9))), x]",
    "random.getrandbits(np.int64(64))",
    "[random.randint(1, 10**30), random.sample(range(10**9), 3), random.choices('abc', k=4)]",
]
LEFT_TO_NUMPY = [
    "rng.integers(1, [], size=0)",
    "rng.permutation(np.arange(6).reshape(2, 3), 1)",
    "rng.choice(np.arange(6).reshape(2, 3), 2, True, None, 1)",
]
SCRIPT = """
import random, sys
from collections import deque
import numpy as np
import duipai_draws, duipai_numpy

tape = duipai_draws.TapePlayer(bytes(24))
if sys.argv[1] == "hooked":
    tape.install()
for call in sys.argv[2:]:
    duipai_draws.seed_everything(1), np.random.seed(1)
    rng, before = np.random.default_rng(1), len(tape.trace)
    print(call, "gives", *repr(eval(call)).split())
    print(len(tape.trace) > before, file=sys.stderr)
"""


def test_hooked_calls_give_the_real_results():
    needs("numpy")
    real, hooked = (
        subprocess.run(
            [sys.executable, "-B", "-c", SCRIPT, way, *RECORDED, *LEFT_TO_NUMPY],
            cwd=GUESTS,
            capture_output=True,
            text=True,
        )
        for way in ("real", "hooked")
    )
    assert (real.returncode, hooked.returncode) == (0, 0), real.stderr + hooked.stderr
    assert hooked.stdout.splitlines() == real.stdout.splitlines()
    assert hooked.stderr.split()[: len(RECORDED)] == ["True"] * len(RECORDED)
