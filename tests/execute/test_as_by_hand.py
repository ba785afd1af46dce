"""Many small probes. On every path, each must do just what it does when started by hand."""

import os
import subprocess
import sys

import pytest

from tests.execute.ways import WAYS
from tests.support import needs

INPUT = "3 4\nsecond line\n中\n"
DEPTH = "def depth(n=1):\n    try: return depth(n + 1)\n    except RecursionError: return n\n"
PYTHON = {
    "builtins": "import sys\n__builtins__.input = sys.stdin.readline\nprint(type(__builtins__), input())",
    "names": "print(sorted(globals()), __name__, __doc__, __package__, __spec__, type(__loader__))",
    "file": "import os, sys\nprint(__file__, sys.argv, os.path.exists(__file__))",
    "path": "import sys\nprint(sys.path)",
    "neighbour": "import helper\nprint(helper.X)",
    "hidden/standard": "import struct, bisect\nprint(struct.X, bisect.X)",
    "hidden/indirectly": "import statistics\nprint(statistics.mean([1, 3]))",
    "depth": DEPTH + "import sys\nprint(depth(), sys.getrecursionlimit())",
    "own_depth": DEPTH + "import sys\nsys.setrecursionlimit(5000)\nprint(depth(), sys.getrecursionlimit())",
    "thread_depth": DEPTH + "import threading\nthreading.Thread(target=lambda: print(depth())).start()",
    "large_stack": "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 26)\n"
    "f = lambda n: n and 1 + f(n - 1)\nthreading.Thread(target=lambda: print(f(50000), input())).start()",
    "daemon": "import threading, time\nthreading.Thread(target=time.sleep, args=(99,), daemon=True).start()",
    "pool": "from concurrent.futures import ThreadPoolExecutor\nThreadPoolExecutor().submit(print, 1)",
    "processes": "import multiprocessing as m\nif __name__ == '__main__':\n"
    "    with m.get_context('fork').Pool(1) as p: print(p.map(abs, [-1]))",
    "open_0": "print(open(0).read())",
    "dev_stdin": "print(open('/dev/stdin').read(), file=open('/dev/stdout', 'w'))",
    "os_read": "import io, os\nos.write(1, io.BytesIO(os.read(0, os.fstat(0).st_size)).readline())",
    "mmap": "import mmap\nprint(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())",
    "buffer": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
    "streams": "import sys\nfor s in sys.stdin, sys.stdout: print(s.encoding, s.errors, s.isatty(), s.line_buffering)",
    "end_of_input": "while True: print(input())",
    "atexit": "import atexit, io, sys\nsys.stdout = kept = io.StringIO()\n"
    "atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))\nprint(1)",
    "held_writer": "write = open(1, 'w').write\ndef main(): write(input())\nmain()",
    "del": "class Out:\n    def __del__(self): print('late')\nout = Out()",
    "exit": "print(1)\nexit()\nprint(2)",
    "quit_3": "print(1)\nquit(3)",
    "exit_words": "import sys\nsys.exit('words')",
    "exit_256": "import sys\nsys.exit(256)",
    "hard_exit": "import os\nprint('lost')\nos._exit(0)",
    "hook": "import sys\nsys.excepthook = lambda *a: (print('hooked'), sys.exit(0))\n1 / 0",
    "closed": "import sys\nprint(1)\nsys.stdout.close()\nsys.stdin.close()",
    "closed_beneath": "import os\nprint(1)\nos.close(1)",
    "none": "import sys\nprint(1)\nsys.stdout = None\nprint(2)",
    "wrapped": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\nprint('中')",
    "reopened": "import os, sys\nsys.stdout = os.fdopen(1, 'w', 1 << 20)\nprint(1)",
    "own_writer": "import os, sys\nclass W:\n    text = ''\n    def write(self, s): self.text += s\n"
    "    def flush(self): os.write(1, self.text.encode()); self.text = ''\nsys.stdout = W()\nprint(1)",
    "numpy": "import numpy as np\nprint(np.array(input().split(), int) @ np.eye(2))",
    "pickle": "import pickle\nclass A: x = 1\nprint(pickle.loads(pickle.dumps(A())).x)",
    "main_module": "import __main__\nx = 5\nprint(__main__.x)",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass A: x: int\nprint(A(1))",
    "exec": "exec('y = 2')\ndef f(): return y\nprint(f(), locals() is globals())",
    "hash": "print({'a', 'b', 'c', 'd'})",
    "signal": "import signal, time\nsignal.signal(signal.SIGALRM, lambda *a: exit(print('rang')))\n"
    "signal.setitimer(0, 0.01)\ntime.sleep(9)",
    "collector": "import gc\nprint(gc.isenabled())",
    "digits": "print(int('1' * 5000) > 0)",
    "encoded": "# coding: latin-1\nprint(len('é'))",
}  # fmt: skip
CPP = {
    "scanf": 'int a, b; scanf("%d %d", &a, &b); printf("%d", a + b);',
    "unsynced": "ios::sync_with_stdio(0); cin.tie(0); string s; while (getline(cin, s)) cout << s << '|';",
    "fread": 'static char b[1 << 20]; fwrite(b, 1, fread(b, 1, sizeof b, stdin), stdout);',
    "mmap": "struct stat s; fstat(0, &s); write(1, mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0), s.st_size);",
    "dev_stdin": 'ifstream f("/dev/stdin"); cout << f.rdbuf();',
    "rewind": "getchar(); rewind(stdin); putchar(getchar());",
    "initialisers": "cout << order;",
    "exit": 'atexit([] { cout << "after"; }); cout << "before"; exit(0);',
    "hard_exit": 'printf("lost"); _Exit(0);',
    "status": 'cout << "x"; return 256 + 7;',
    "destructor": 'static struct Out { ~Out() { cout << "late"; } } out;',
    "thread_local": "thread_local int n; cout << ++n; thread([] { cout << ++n; }).join();",
    "rand": "cout << rand() << ' ' << mt19937()() << ' ' << drand48();",
    "rounding": "volatile double x = 1; printf(\"%a\", x / 3); fesetround(FE_UPWARD);",
    "formatting": "cout << 1.0 / 3; cout << fixed << setprecision(2) << hex;",
    "errno": "cout << errno; errno = 5;",
    "caught": 'try { vector<int>().at(1); } catch (exception&) { cout << "caught"; }',
    "uncaught": 'printf("lost"); throw 1;',
    "signal": 'signal(SIGFPE, [](int) { _Exit(write(1, "rang", 4) - 4); }); raise(SIGFPE);',
    "arguments": "cout << argc << !argv[1];",
    "heap": "int* p = (int*)calloc(1 << 22, 4); cout << p[99999]++; cout << (new int[9]())[3]++;",
    "setvbuf": 'static char b[99]; setvbuf(stdout, b, _IOFBF, 99); printf("held");',
    "wide": 'setlocale(LC_ALL, "C.UTF-8"); wprintf(L"%lc", 0x4e2d);',
    "closed": 'cout << "x"; fclose(stdin); fclose(stdout);',
    "null_errors": 'freopen("/dev/null", "w", stderr); cerr << 1; cout << 2;',
    "long_double": "printf(\"%.20Lf %f\", sqrtl(2), pow(10, 0.3));",
}  # fmt: skip
HEADERS = "cerrno cfenv clocale cmath csignal cstdio cwchar fstream iomanip iostream random thread"
CPP_HEAD = """
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
using namespace std;
string order;
struct Early { Early(char c) { order += c; } } second('2');
int probe = (cin >> probe, probe);  // reads its input before main
Early third('3');
int main(int argc, char** argv) { switch (probe) {
"""


def by_hand(command, text, folder):
    (folder / "input").write_text(text, "utf-8")
    variables = {**os.environ, "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
    for unusual in ("PYTHONUNBUFFERED", "PYTHONSAFEPATH"):
        variables.pop(unusual, None)
    with (folder / "input").open() as given, (folder / "output").open("w") as output:
        streams = {"stdin": given, "stdout": output, "stderr": subprocess.DEVNULL}
        status = subprocess.run(command, cwd=folder, env=variables, **streams).returncode
    return status, (folder / "output").read_bytes()


@pytest.fixture(scope="module")
def python_probes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probes")
    (folder / "hidden").mkdir()
    for name in ("helper", "hidden/struct", "hidden/bisect"):
        (folder / f"{name}.py").write_text("X = 'mine'")
    results = {}
    for name, text in PYTHON.items():
        path = folder / f"{name}_probe.py"
        path.write_text(text + "\n", "utf-8")
        results[path] = by_hand([sys.executable, "-B", path], INPUT, folder)
    return results


@pytest.fixture(scope="module")
def cpp_probes(tmp_path_factory):
    needs("g++")
    folder = tmp_path_factory.mktemp("probes")
    includes = "".join(f"#include <{name}>\n" for name in HEADERS.split())
    cases = "".join(f"case {n}: {{ {body} }} break;\n" for n, body in enumerate(CPP.values()))
    (folder / "probes.cpp").write_text(includes + CPP_HEAD + cases + "}}")
    subprocess.run(["g++", "-O2", "-w", "-pthread", "probes.cpp"], cwd=folder, check=True)
    inputs = {name: f"{number}\n{INPUT}" for number, name in enumerate(CPP)}
    results = {name: by_hand(["./a.out"], text, folder) for name, text in inputs.items()}
    return folder / "probes.cpp", inputs, results


def seen(runs):
    return {(run.status, run.output) for run in runs}


@pytest.mark.parametrize("way", [way for way in WAYS if way.endswith("py")], indirect=True)
def test_python(way, python_probes):
    # Twice where a server lives on, as one run could spoil the next.
    inputs = [INPUT] * (1 if way.name.startswith("plain") else 2)
    found = {path.stem: seen(way.runs(*inputs, source=path)) for path in python_probes}
    assert found == {path.stem: {result} for path, result in python_probes.items()}


@pytest.mark.parametrize("way", [way for way in WAYS if way.endswith("cpp")], indirect=True)
def test_cpp(way, cpp_probes):
    source, inputs, results = cpp_probes
    found = {}
    for name, text in inputs.items():
        found[name] = seen(way.runs(text, text, text, source=source))
        way.runners.close()  # so that each probe meets a server that still tries snapshots
    assert found == {name: {result} for name, result in results.items()}
