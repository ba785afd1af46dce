"""One suite for every way of running a program."""

import platform
import shutil
from pathlib import Path

import psutil
import pytest

from fuzz.execute.backends import warm
from fuzz.judge.limits import breach
from fuzz.model.limits import MIB, Limits
from tests.execute.ways import WAYS
from tests.support import wait_for

# One program a language, told by its input what to do: it is compiled once for all the tests.
CPP = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <csignal>
#include <ctime>
#include <iostream>
#include <string>
#include <thread>
#include <vector>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
int counter, large[20000000], seeded = rand();
int deep(int n) { volatile char pad[200]; pad[0] = 1; return n ? deep(n - 1) + pad[0] : 0; }
int main(int argc, char** argv) {
    char word[20] = "";
    if (scanf("%19s", word) != 1) return 9;
    std::string w = word;
    if (w == "state") {
        int* heap = (int*)calloc(1 << 20, 4);
        printf("%d %d %d %d\n", ++counter, ++large[12345678], ++heap[5000], seeded == 1804289383);
    }
    if (w == "echo") { static char b[65536]; for (size_t n; (n = fread(b, 1, 65536, stdin));) fwrite(b, 1, n, stdout); }
    if (w == "args") for (int i = 1; i < argc; i++) printf("[%s]", argv[i]);
    if (w == "buffered") { std::ios::sync_with_stdio(false); std::cout << "kept"; }
    if (w == "closed") { printf("early"); fclose(stdin); fclose(stdout); fclose(stderr); write(1, "late", 4); }
    if (w == "litter") { printf("%d", access("left", F_OK) == 0); close(creat("left", 0600)); }
    if (w == "clock") printf("%d", clock() < CLOCKS_PER_SEC / 10);
    if (w == "thread") std::thread([] { printf("joined"); }).join();
    if (w == "deep") printf("%d", deep(200000));
    if (w == "spin") for (volatile int i = 0;; i = i + 1) {}
    if (w == "sleep") sleep(100);
    if (w == "spike") { std::vector<char> v(150 << 20, 1); printf("%d", v[counter]); }
    if (w == "plateau") { std::vector<char> v(150 << 20, 1); usleep(200000); printf("%d", v[counter]); }
    if (w == "hog") for (;;) memset(*(char* volatile*)&argv[0] = (char*)malloc(1 << 20), 1, 1 << 20);
    if (w == "flood") for (;;) puts("flooding the output with a line of no use at all");
    if (w == "crash") { fprintf(stderr, "last words"); raise(SIGSEGV); }
    if (w == "fail") return 3;
    if (w == "child") { int pid = fork(); if (!pid) { sleep(100); return 0; } printf("%d", pid); }
    if (w == "wrapper") { if (!fork()) for (volatile int i = 0;; i = i + 1) {} wait(0); }
    if (w == "brood") { fork(); fork(); std::vector<char> v(40 << 20, 1); sleep(3); printf("%d", v[counter]); }
    if (w == "shared") { std::vector<char> v(40 << 20, 1); int second = fork(); if (fork() && second) printf("%d", v[counter]); usleep(200000); }
    if (w == "swarm") { for (int i = 0; i < 400 && fork(); i++) {} sleep(3); }
    if (w == "daemon") { int pid = fork(); if (!pid) { setsid(); sleep(100); return 0; } usleep(150000); printf("%d", pid); }
}
"""
PYTHON = r"""
import atexit, os, random, signal, sys, threading, time
word = b""
while (byte := os.read(0, 1)).strip():
    word += byte
w = word.decode()
def deep(n): return deep(n - 1) + 1 if n else 0
if w == "state":
    os.count = getattr(os, "count", 0) + 1
    print(os.count, os.count, os.count, int(__name__ == "__main__"))
if w == "echo":
    os.write(1, b"\n")
    while chunk := os.read(0, 65536): sys.stdout.buffer.write(chunk)
if w == "args": print("".join(f"[{a}]" for a in sys.argv[1:]), end="")
if w == "buffered":
    out = open(1, "w", closefd=False)
    out.write("ke")
    atexit.register(out.write, "pt")
if w == "closed": print("early", end="", flush=True); os.close(0); os.close(1); os.close(2)
if w == "litter": print(int(os.path.exists("left")), end=""); open("left", "w").close()
if w == "clock": print(int(time.process_time() < 0.5), end="")
if w == "thread": threading.Thread(target=lambda: (time.sleep(0.05), print("joined", end=""))).start()
if w == "deep": sys.setrecursionlimit(10**6); print(deep(200000), end="")
if w == "spin":
    while True: pass
if w == "sleep": time.sleep(100)
if w == "spike": v = b"1" * (150 << 20); del v
if w == "plateau": v = b"1" * (150 << 20); time.sleep(0.2)
if w == "hog":
    v = []
    while True: v.append(b"1" * (1 << 20))
if w == "flood":
    while True: print("flooding the output with a line of no use at all" * 20)
if w == "crash": os.write(2, b"last words"); os.kill(os.getpid(), signal.SIGSEGV)
if w == "fail": sys.exit(3)
if w in ("child", "daemon"):
    if not (pid := os.fork()):
        if w == "daemon": os.setsid()
        time.sleep(100)
    time.sleep(0.05)
    print(pid)
if w == "wrapper":
    if not os.fork():
        while True: pass
    os.wait()
if w == "brood": os.fork(); os.fork(); v = b"1" * (40 << 20); time.sleep(3)
if w == "shared":
    v, second = b"1" * (40 << 20), os.fork()
    if os.fork() and second: print(1, end="")
    time.sleep(0.2)
if w == "random": print(random.random())
"""
every_way = pytest.mark.parametrize("way", WAYS, indirect=True)
# For slow tests of what a server does. These three share theirs with fork.cpp and plain.cpp.
each_server = pytest.mark.parametrize(
    "way", [way for way in WAYS if way not in ("fork.py", "fork.rs", "plain.py")], indirect=True
)


@pytest.fixture(autouse=True)
def _programs(project):
    project.write("a.cpp", CPP)
    project.write("a.py", PYTHON)
    shutil.copytree(Path(__file__).with_name("programs"), project.path, dirs_exist_ok=True)


@every_way
def test_every_run_starts_clean(way):
    words = ["state", "state", "closed", "state", "litter", "litter", "clock", "state"]
    clean = "1 1 1 1\n"
    assert way.outputs(*words) == [clean, clean, "early", clean, "0", "0", "1", clean]


@every_way
def test_streams_arguments_and_exit(way):
    assert way.outputs("echo\na long input", "echo\nshort") == ["\na long input", "\nshort"]
    assert way.outputs("args", arguments=("a b", "", "$HOME;中")) == ["[a b][][$HOME;中]"]
    assert way.outputs("buffered", "thread", "unread " + "x" * MIB) == ["kept", "joined", ""]


@every_way
def test_the_stack_is_as_large_as_the_memory_limit(way):
    assert way.outputs("deep") == ["200000"]


@each_server
def test_fifty_megabytes_in_and_out(way):
    text = "\n" + "0123456789" * 5_000_000
    (output,) = way.outputs("echo" + text)
    assert len(output) == len(text) and hash(output) == hash(text)


@each_server
def test_time(way, monkeypatch):
    monkeypatch.setattr(warm, "_LEAST_TIMEOUT", 0.1)
    is_warm = way.name.startswith("warm")  # Their start-up counts.
    assert way.kind("spin", seconds=0.6 if is_warm else 0.15) == ("TLE", "")
    monkeypatch.setattr(Limits, "wall", 1.5 if is_warm else 0.5)
    assert way.kind("sleep", seconds=1) == ("TLE", "blocked")


@pytest.mark.parametrize("way", [way for way in WAYS if "warm" not in way], indirect=True)
def test_the_time_of_children_counts(way):
    (run,) = way.runs("wrapper", seconds=0.05)
    assert run.seconds > 0.05 and "CPU time" in breach(run, way.program.limits).message


@pytest.mark.parametrize("way", [way for way in WAYS if way.endswith(("cpp", "py"))], indirect=True)
def test_the_memory_of_children_counts_but_a_shared_page_only_once(way):
    assert way.breach("brood").verdict == "MLE" and way.runs("brood")[0].memory > 100 * MIB
    assert way.outputs("shared") == ["1"]


@pytest.mark.parametrize("way", ["snapshot.cpp", "plain.cpp"], indirect=True)
def test_a_run_that_keeps_starting_processes_is_stopped(way):
    assert way.kind("swarm", memory=512 * MIB) == ("RE", "processes")


@pytest.mark.parametrize("way", ["plain.cpp"], indirect=True)
def test_a_small_limit_is_not_passed_by_the_size_of_the_supervisor(way):
    assert way.outputs("state", memory=6 * MIB) == ["1 1 1 1\n"]


@each_server
def test_memory(way):
    ballast = b"1" * (150 * MIB)  # our own size must not count against the run
    assert way.breach("hog").verdict == "MLE"
    assert way.breach("plateau").verdict == "MLE"
    del ballast


@every_way
def test_a_spike_of_memory_too_short_to_poll(way):
    assert way.breach("spike").verdict == "MLE"


@every_way
def test_output(way):
    assert way.breach("flood", output=MIB).verdict == "OLE"


@every_way
def test_crashes(way):
    crash = way.breach("crash")
    cause = {"warm.java": "IllegalStateException", "warm.js": "RangeError"}.get(way.name, "SIGSEGV")
    assert crash.verdict == "RE" and cause in crash.message and "last words" in crash.message
    assert way.kind("fail") == ("RE", "status 3")


# A Java program that can start a process is never served warm: see test_warm.py.
@pytest.mark.parametrize("way", [way for way in WAYS if way != "warm.java"], indirect=True)
def test_children_die_with_their_run(way):
    def gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    pids = way.outputs("child", "daemon")
    assert wait_for(lambda: all(gone(int(pid)) for pid in pids), 3)


@pytest.mark.parametrize("way", [way for way in WAYS if way.endswith("py")], indirect=True)
def test_a_script_gets_fresh_randomness(way):
    assert len(set(way.outputs(*["random"] * 4))) == 4


@pytest.mark.parametrize("way", [way for way in WAYS if "snapshot" in way], indirect=True)
def test_quick_runs_really_use_a_snapshot(way):
    if platform.machine() != "x86_64":
        pytest.skip("snapshots are for x86-64")

    def resident():
        way.outputs(*["state"] * 20)
        return psutil.Process(way.runners.get(way.program).pid()).children()

    assert wait_for(resident, 20)
