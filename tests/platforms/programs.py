"""Programs that build on every system, even with a compiler that lacks C++17."""


def _head(*headers):
    return "".join(f"#include <{name}>\n" for name in headers) + "using namespace std;\n"


# It takes seconds to compile, so only one solver and one generator include it.
_CONTEST_HEAD = _head("bits/stdc++.h")
SUM_CPP = """#include <cstdio>
int main() {
    int n, x, sum = 0;
    for (scanf("%d", &n); n-- && scanf("%d", &x) == 1;) sum += x;
    printf("%d\\n", sum);
}"""
REOPENING_DEDUPLICATING_CPP = (
    _CONTEST_HEAD
    + """int main() {
    freopen((string("a") + ".in").c_str(), "r", stdin); freopen("a.out", "w", stdout);
    int n, x;
    set<int> a;
    for (cin >> n; n-- && cin >> x;) a.insert(x);
    cout << accumulate(a.begin(), a.end(), 0) << endl;
}"""
)
# The helper serves two sites. Only a shrinker that edits draws knows that no number is below 10.
CLOCK_SEEDED_CPP = (
    _CONTEST_HEAD
    + """__attribute__((noinline))
int rnd(int low, int high) { return low + rand() % (high - low + 1); }
int times;
int main() {
    srand(time(0));
    freopen("data.in", "w", stdout);
    times = rnd(1, 6);
    cout << times << endl;
    for (int i = 1; i <= times; i++) cout << rnd(10, 12) << " \\n"[i == times];
}"""
)

CLOCKS = [
    *("time(0)", "clock()", "getpid()", "random_device{}()"),
    *(f"chrono::{name}_clock::now().time_since_epoch().count()" for name in ("steady", "system")),
]
# Two draws of each kind, from engines that are seeded as by hand.
DRAWING_CPP = (
    _head("algorithm", "cstdlib", "iostream", "random")
    + """__attribute__((noinline)) int below(int bound) { return rand() % bound; }
int main(int, char** argv) {
    srand(atoi(argv[1]));
    mt19937_64 engine(atoi(argv[1]));
    int p[] = {1, 2, 3};
    cout << below(1000) << ' ';
    cout << below(1000) << ' ';
    cout << engine() % 1000 << ' ';
    cout << uniform_int_distribution<long long>(0, 1LL << 40)(engine) << ' ';
    shuffle(p, p + 3, engine);
    cout << p[0] << p[1] << p[2] << endl;
}"""
)


def printing(expressions, headers=()):
    head = _head("unistd.h", *headers, "chrono", "ctime", "iostream", "random")
    lines = "".join(f"cout << {expression} << endl;" for expression in expressions)
    return f"{head}int main() {{ {lines} }}"
