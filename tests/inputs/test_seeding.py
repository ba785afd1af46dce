"""However a generator seeds itself, its inputs follow duipai's seed."""

import subprocess

import pytest

from tests.support import needs

PYTHON_CLOCKS = [
    *(
        f"time.{name}()"
        for name in ("time", "time_ns", "monotonic", "monotonic_ns", "perf_counter")
    ),
    *("time.process_time()", "time.clock_gettime(0)", "time.localtime().tm_sec", "time.ctime()"),
    *(
        "time.strftime('%S')",
        "datetime.datetime.now().second",
        "datetime.datetime.now().microsecond",
    ),
    *("datetime.datetime.utcnow()", "datetime.datetime.today()", "os.getpid()", "os.urandom(4)"),
    *("uuid.uuid4()", "secrets.randbits(40)", "random.Random().random()"),
    *("numpy.random.default_rng().random()", "numpy.random.rand()"),
]
CPP_CLOCKS = [
    *("time(0)", "clock()", "getpid()", "random_device{}()", 'random_device("/dev/urandom")()'),
    *("chrono::high_resolution_clock::now().time_since_epoch().count()", "(ftime(&b), b.millitm)"),
    *("(timespec_get(&t, TIME_UTC), t.tv_nsec)", "(getrandom(&t, 8, 0), t.tv_sec)", "times(0)"),
]
HEADERS = "chrono ctime iostream random sys/random.h sys/timeb.h sys/times.h unistd.h algorithm"
HEAD = "".join(f"#include <{name}>\n" for name in HEADERS.split()) + "using namespace std;\n"


def columns(project, generator, *flags):
    """What each line of the generator's output was over eight seeds. Twice the same."""
    command = ("gen", "--gen", generator, "--seeds", "1-8", *flags)
    inputs = project.hunt(*command).json["inputs"]
    assert project.hunt(*command).json["inputs"] == inputs
    return [set(column) for column in zip(*map(str.splitlines, inputs), strict=True)]


def test_python_clocks(project):
    lines = [f"print({clock})" for clock in PYTHON_CLOCKS]
    imports = "import datetime, numpy, os, random, secrets, time, uuid"
    found = columns(project, project.write("g.py", "\n".join([imports, *lines])))
    assert [c for c, seen in zip(PYTHON_CLOCKS, found, strict=True) if len(seen) < 8] == []


# The second cannot be compiled with the header that records draws.
@pytest.mark.parametrize("more", ["", "typedef mersenne_twister_engine<uint_fast32_t,32,624,397,31,0x9908b0df,11,0xffffffff,7,0x9d2c5680,15,0xefc60000,18,1812433253> M; static_assert(is_same<M, mt19937>::value);"])  # fmt: skip
@pytest.mark.slow
def test_cpp_clocks(memory, more):
    needs("g++")
    lines = "".join(f"cout << {clock} << endl;" for clock in CPP_CLOCKS)
    memory.write("g.cpp", f"{HEAD}{more}\nint main() {{ timeb b; timespec t; {lines} }}")
    found = columns(memory, "g.cpp", "--cflags=-std=gnu++17")
    assert [c for c, seen in zip(CPP_CLOCKS, found, strict=True) if len(seen) < 8] == []


@pytest.mark.slow
def test_an_address_as_the_seed(memory):
    needs("g++")
    memory.write("g.cpp", '#include <cstdio>\nint main() { printf("%zu\\n", (size_t)new char); }')
    assert len(set(memory.run("gen", "--gen", "g.cpp", "--seeds", "1-8").out.split())) == 8


@pytest.mark.slow
def test_wide_numbers_and_ranges_shuffle_are_as_by_hand_and_can_be_shrunk(memory):
    needs("g++")
    memory.write("g.cpp", """
        #include <algorithm>
        #include <cstdio>
        #include <random>
        using namespace std;
        int main(int, char** argv) {
            mt19937_64 engine(atoi(argv[1]));
            __int128 wide = uniform_int_distribution<__int128>(0, (__int128)1 << 100)(engine);
            __int128 low = uniform_int_distribution<__int128>(-9, -1)(engine);
            printf("%ld %d\\n", long(wide >> 64), low < 0);
            int p[] = {1, 2, 3, 4, 5, 6};
            ranges::shuffle(p, engine);
            for (int x : p) printf("%d", x);
        }""")  # fmt: skip
    subprocess.run(["g++", "-std=gnu++20", "g.cpp"], cwd=memory.path, check=True)
    flags = ("--gen", "g.cpp", "--cflags=-std=gnu++20")
    assert memory.run("gen", *flags).out == memory.run(1, program=["./a.out"]).out
    example = memory.hunt("echo 1", "--ref", "echo 2", *flags, status=1).example
    assert example["input"].endswith("\n123456") and example["valid"]


def test_a_testlib_generator_keeps_its_own_arguments_first(memory):
    memory.write("g.sh", "registerGen() { :; }; echo $@")
    assert memory.run("gen", "--gen", "g.sh 10 20", "--seeds", "7").out == "10 20 7\n"
    memory.write("g.sh", "echo $@")
    assert memory.run("gen", "--gen", "g.sh 10 20", "--seeds", "7").out == "7 10 20\n"


@pytest.mark.parametrize("text", ["print(1)", "import sys\nprint(max(0, int(sys.argv[1]) - 475))"])
def test_inputs_that_are_nearly_all_the_same_are_no_plain_ok(memory, text):
    out = memory.run(
        memory.write("cat.py", "print(input())"),
        "--ref",
        "cat.py",
        "--gen",
        memory.write("g.py", text),
        "--seeds",
        "1-500",
    ).out
    assert "passed only" in out and "no failure" not in out
