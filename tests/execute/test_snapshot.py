"""What the runs from a snapshot share, and what they must not."""

import platform
from random import Random

import pytest

pytestmark = [
    pytest.mark.skipif(platform.machine() != "x86_64", reason="snapshots are for x86-64"),
    pytest.mark.parametrize("way", ["snapshot.cpp"], indirect=True),
]
HEAD = """
#include <cstdio>
#include <cstdlib>
#include <ctime>
using namespace std;
"""
# Each input lists places to look at and then spoil, in memory of every kind.
SCRIBBLER = """
#include <vector>
const int N = 1 << 21;
int zeros[8 * N], given[N] = {7}, filled[N];
vector<int> mapped(N, 5), small(20000, 6);
int main() {
    int local[N / 8];
    for (int i = 0; i < N; i++) filled[i] = i;
    int kind, at, sum = 0;
    while (scanf("%d %d", &kind, &at) == 2) {
        if (kind == 0) sum += zeros[8 * at]++;
        if (kind == 1) sum += given[at]++ - 7 * !at;
        if (kind == 2) sum += filled[at]++ - at;
        if (kind == 3) sum += mapped[at]++ - 5;
        if (kind == 4) sum += small[at % 20000]++ - 6;
        if (kind == 5) sum += ((volatile int*)local)[at / 16 + 999]++;
        if (kind == 6) sum += ((int*)calloc(at % 99999 + 1, 4))[at % 99999]++;
        if (kind == 7) mapped.resize(mapped.size() + 1, 5);
    }
    printf("%d", sum);
}
"""


def served(way, source, *inputs, **options):
    (way.folder / "p.cpp").write_text(HEAD + source)
    return way.outputs(*inputs, source="p.cpp", memory=512 << 20, **options)


def test_no_written_page_reaches_a_later_run(way):
    rng = Random(1)
    places = [(kind, rng.randrange(1 << 21) // 16 * 16) for kind in range(8) for _ in range(150)]
    places = list({(kind, at % 20000 if kind == 4 else at) for kind, at in places})
    inputs = [rng.sample(sorted(places), rng.choice([0, 1, 1, 3, 40])) for _ in range(500)]
    texts = ["".join(f"{kind} {at}\n" for kind, at in each) for each in inputs]
    assert set(served(way, SCRIBBLER, *texts)) == {"0"}


def test_a_prologue_runs_once_and_counts_for_every_run(way):
    # Written so, the instruction is hidden from duipai, and its number marks each prologue.
    source = """int main() { unsigned long long seed; asm volatile("rd" "rand %0" : "=r"(seed));
    for (volatile int i = 0; i < 10000000; i = i + 1) {} getchar(); printf("%llu %d", seed, clock() > 2000); }"""
    outputs = served(way, source, *["x"] * 100)
    assert len(set(outputs)) < 50 and {output[-1] for output in outputs} == {"1"}


@pytest.mark.parametrize(
    ("header", "fresh"),
    [
        ("chrono", "chrono::steady_clock::now().time_since_epoch().count()"),
        ("random", "random_device()()"),
        ("cstdio", "__builtin_ia32_rdtsc()"),
    ],
)
def test_a_seed_taken_before_the_input_is_new_in_every_run(way, header, fresh):
    source = f"""#include <{header}>
    unsigned long long seed = {fresh}; int main() {{ getchar(); printf("%llu", seed); }}"""
    assert len(set(served(way, source, *["x"] * 20))) == 20


def test_arguments_that_are_read_before_the_input(way):
    source = 'int main(int n, char** v) { int x = n > 1 ? atoi(v[1]) : 0; getchar(); printf("%d %d", n, x); }'
    for words, said in [((), "1 0"), (("4",), "2 4"), (("5",), "2 5"), (("6", ""), "3 6")]:
        assert served(way, source, "x", "y", arguments=words) == [said] * 2


def test_memory_from_the_prologue_faults_once_it_is_freed(way):
    source = """int main() { volatile int* p = (int*)calloc(1 << 20, 4); int c = getchar();
    free((void*)p); if (c == 'y') printf("%d", p[5000]); }"""
    assert served(way, source, "n", "n") == ["", ""]
    assert [run.status for run in way.runs("n", "y", "n", source="p.cpp")] == [0, -11, 0]
