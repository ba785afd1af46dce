"""A checker for each file in specs/, written from the spec's text with none of duipai's code.

`check_NAME` reads an input of NAME.spec line by line, as a problem setter's validator would. A
fault that duipai's generator and validator share can only be found by such a second opinion.
"""

import graphlib
import math
import re
from collections import deque
from itertools import pairwise


class Rejected(Exception):
    pass


def require(*conditions):
    if not all(conditions):
        raise Rejected(f"condition {list(map(bool, conditions)).index(False) + 1} is false")


def integer(token, low, high):
    require(re.fullmatch(r"0|-?[1-9][0-9]*", token))
    require(low <= int(token) <= high)
    return int(token)


class Input:
    """Each method reads whole lines, which must have single spaces between their values."""

    def __init__(self, text):
        require(text.endswith("\n"))
        self.lines = deque(text[:-1].split("\n"))

    def line(self):
        require(self.lines)
        return self.lines.popleft()

    def tokens(self, count=None):
        line = self.line()
        tokens = line.split(" ") if line else []
        require(len(tokens) == count if count is not None else tokens)
        return tokens

    def numbers(self, *ranges):
        """One number for each (low, high)."""
        tokens = self.tokens(len(ranges))
        return [integer(token, *ends) for token, ends in zip(tokens, ranges, strict=True)]

    def number(self, low, high):
        return self.numbers((low, high))[0]

    def array(self, length, low, high):
        return [integer(token, low, high) for token in self.tokens(length)]

    def rows(self, count, *ranges):
        return [tuple(self.numbers(*ranges)) for _ in range(count)]

    def string(self, pattern):
        line = self.line()
        require(re.fullmatch(pattern, line))
        return line


def check(name, text):
    """Raises Rejected unless the text is an input of the spec with this name."""
    read = Input(text)
    CHECKERS[name](read)
    require(not read.lines)


def are_distinct(items):
    return len(set(items)) == len(items)


def is_connected(size, edges):
    neighbours = {vertex: [] for vertex in range(1, size + 1)}
    for u, v in edges:
        neighbours[u].append(v)
        neighbours[v].append(u)
    reached, stack = {1}, [1]
    while stack:
        new = set(neighbours[stack.pop()]) - reached
        reached |= new
        stack += new
    return len(reached) == size


def is_balanced(text):
    stack = []
    for letter in text:
        if stack and stack[-1] + letter in ("()", "[]"):
            stack.pop()
        else:
            stack.append(letter)
    return not stack


def is_prime(n):
    """Miller and Rabin's test, which is exact with these bases for all 64-bit numbers."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if any(n % base == 0 for base in bases):
        return n in bases
    odd, halvings = n - 1, 0
    while odd % 2 == 0:
        odd, halvings = odd // 2, halvings + 1
    return all(
        pow(base, odd, n) == 1 or any(pow(base, odd << r, n) == n - 1 for r in range(halvings))
        for base in bases
    )


def check_any_parents(read):
    n = read.number(2, 2 * 10**5)
    require(is_connected(n, enumerate(read.array(n - 1, 1, n), 2)))


def check_atcoder(read):
    n, m = read.array(2, 1, 2 * 10**5)
    read.array(n, 0, 2**30 - 1)
    require(m <= n, len(read.string("[a-z]*")) == m)


def check_big_numbers(read):
    for _ in range(read.number(1, 1000)):
        read.string("0|[1-9][0-9]{0,999}")


def check_brackets(read):
    n, s, t = read.number(1, 10**6 - 1), read.string("[()]+"), read.string(r"[][()]{1,999}")
    require(len(s) == n, is_balanced(s), is_balanced(t))


def check_cases(read):
    total = 0
    for _ in range(read.number(1, 10**4)):
        n, k = read.array(2, 1, 2 * 10**5)
        read.array(n, -(10**9), 10**9)
        require(k <= n, n % 2 == 0, len(read.string("[()]*")) == n)
        total += n
    require(total <= 2 * 10**5)


def check_circle(read):
    x, y, r = read.numbers((-(10**6), 10**6), (-(10**6), 10**6), (1, 10**6))
    require(x * x + y * y <= r * r)


def check_commands(read):
    for _ in range(read.number(1, 1000)):
        read.string("(add|del) [A-Z0-9?]{1,100}|count")


def check_conditional(read):
    for t, x in read.rows(read.number(1, 1000), (1, 2), (0, 10**9)):
        require(x >= 1 if t == 1 else x <= 5)


def check_coprime(read):
    require(math.gcd(*read.array(2, 1, 10**9)) == 1)


def check_dag(read):
    n, m = read.numbers((1, 10**5), (0, 2 * 10**5))
    edges = read.rows(m, (1, n), (1, n))
    require(are_distinct(edges))
    sorter = graphlib.TopologicalSorter()
    for a, b in edges:
        sorter.add(b, a)
    try:
        sorter.prepare()
    except graphlib.CycleError:
        raise Rejected("there is a cycle or a loop") from None


def check_empty(read):
    n = read.number(0, 50)
    require(len(read.string("[ab]*")) == n, 0 not in read.array(n, -1, 1))


def check_exact_sum(read):
    n, m = read.numbers((1, 1000), (1, 10**9))
    require(n <= m, sum(read.array(n, 1, m)) == m)


def check_from_zero(read):
    n, m = read.numbers((1, 10**5), (0, 10**5))
    tree = read.rows(n - 1, (0, n - 1), (0, n - 1))
    require(is_connected(n, [(u + 1, v + 1) for u, v in tree]))
    edges = [frozenset(edge) for edge in read.rows(m, (0, n - 1), (0, n - 1))]
    require(are_distinct(edges), all(len(edge) == 2 for edge in edges))


def check_graph(read):
    n, m, q = read.numbers((2, 2 * 10**5), (1, 2 * 10**5), (1, 10**5))
    require(n - 1 <= m <= n * (n - 1) // 2)
    read.array(n, 1, 10**9)
    edges = [(min(u, v), max(u, v)) for u, v, _ in read.rows(m, (1, n), (1, n), (1, 10**9))]
    require(all(u != v for u, v in edges), are_distinct(edges), is_connected(n, edges))
    require(all(left <= right for left, right in read.rows(q, (1, n), (1, n))))


def read_grid(read, height, width):
    grid = [read.string("[.#]*") for _ in range(height)]
    require(all(len(row) == width for row in grid))
    return grid


def check_grid_cases(read):
    total = 0
    for _ in range(read.number(1, 100)):
        h, w = read.array(2, 1, 1000)
        read_grid(read, h, w)
        total += h * w
    require(total <= 10**6)


def check_huge(read):
    a, b = read.array(2, 1, 10**100)
    require(a <= b)


def check_intervals(read):
    n, limit = read.numbers((1, 10**5), (1, 10**9))
    ends = [end for row in read.rows(n, (0, limit), (0, limit)) for end in row]
    require(all(a < b for a, b in pairwise(ends)))


def check_long_queries(read):
    total = 0
    for _ in range(read.number(1, 10**5)):
        kind, value = read.numbers((1, 2), (1, 10**9))
        if kind == 1:
            require(value <= 10**5, are_distinct(read.array(value, 1, 10**9)))
            total += value
    require(total <= 2 * 10**5)


def check_luogu(read):
    n, _ = read.array(2, 1, 10**5)
    require(are_distinct(read.array(n, 1, 10**9)))


def check_matrix(read):
    n = read.number(1, 300)
    a = [read.array(n, 0, 10**9) for _ in range(n)]
    require(all(a[i][i] == 0 for i in range(n)))
    require(all(a[i][j] == a[j][i] for i in range(n) for j in range(i)))


def check_maze(read):
    h, w = read.array(2, 1, 2 * 10**5)
    grid = read_grid(read, h, w)
    r, c = read.numbers((1, h), (1, w))
    require(h * w <= 2 * 10**5, grid[r - 1][c - 1] == ".", grid[0][0] == ".")


def check_million(read):
    read.array(read.number(1, 10**6), 1, 10**9)


def check_multiples(read):
    n, k = read.array(2, 1, 2 * 10**5)
    require(n % k == 0, all(a and a % k == 0 for a in read.array(n, -(10**9), 10**9)))
    x, y = read.array(2, 1, 10**18)
    require(x % y == 0)


def check_neighbours(read):
    n, _ = read.numbers((2, 10**5), (1, 100))
    require(all(a != b for a, b in pairwise(read.array(n, 1, 10**9))))


def check_pairs(read):
    n, m = read.numbers((2, 500), (1, math.inf))
    require(m <= n * (n - 1) // 2)
    pairs = read.rows(m, (1, n), (1, n))
    require(all(a < b for a, b in pairs), are_distinct(pairs))


def check_parents(read):
    n = read.number(1, 200000)
    require(all(p < i for i, p in enumerate(read.array(n - 1, 1, n), 2)))
    read.array(n, -(10**18), 10**18)


def check_parts(read):
    n, k = read.array(2, 1, 10**5)
    a, b, c = (read.array(n, 0, 10**6) for _ in range(3))
    require(k <= n, all(1 <= each <= 9 for each in a[1:]), are_distinct(b[:k]))
    require(all(x < y for x, y in pairwise(c[1:])))


def check_permutation(read):
    n, k = read.array(2, 1, 10**6)
    require(k <= n, are_distinct(read.array(n, 1, n)))


def check_points(read):
    x1, y1, x2, y2 = read.array(4, -(10**9), 10**9)
    _, p = read.string(r"[125] (0|[1-9][0-9]*)\.[0-9]{3}").split()
    require((x1, y1) != (x2, y2), int(p.replace(".", "")) <= 100_000)


def check_prime(read):
    p, x = read.numbers((2, 10**18), (0, math.inf))
    require(is_prime(p), x < p)


def check_queries(read):
    n, q = read.array(2, 1, 10**5)
    read.array(n, 0, 10**9)
    for _ in range(q):
        match read.tokens():
            case ["1", i, x]:
                integer(i, 1, n)
                integer(x, 0, 10**9)
            case ["2", left, right]:
                require(integer(left, 1, n) <= integer(right, 1, n))
            case other:
                require(other == ["3"])


def check_row_lengths(read):
    for k in read.array(read.number(1, 1000), 1, 1000):
        read.array(k, 1, k)


def check_rows(read):
    n, total = read.number(1, 10**5), 0
    for _ in range(n):
        k, *b = read.tokens()
        require(integer(k, 0, n) == len(b), are_distinct([integer(each, 1, n) for each in b]))
        total += len(b)
    require(total <= 3 * 10**5)


def check_sentinel(read):
    *items, end = (integer(token, -5, 5) for token in read.tokens())
    require(1 <= len(items) <= 10**5, 0 not in items, end == 0)
    rows = 0
    while read.array(2, 0, 10**9) != [0, 0]:
        rows += 1
    require(rows <= 10**5)


def check_start_goal(read):
    h, w, k = read.numbers((1, 1000), (1, 1000), (0, 1000))
    cells = "".join(read.string(f"[.#SG]{{{w}}}") for _ in range(h))
    t = read.string(f"[01?]{{{w}}}")
    require(cells.count("S") == cells.count("G") == 1, t.count("1") >= k, t.count("?") <= 2)


def check_steps(read):
    n, d = read.numbers((2, 1000), (1, 100))
    require(all(abs(b - a) <= d for a, b in pairwise(read.array(n, 1, 10**9))))


def check_sums(read):
    n, k = read.numbers((1, 10**5), (1, math.inf))
    require(k <= sum(read.array(n, 1, 10**9)))


def check_tree(read):
    n = read.number(1, 5 * 10**5)
    require(is_connected(n, read.rows(n - 1, (1, n), (1, n))))


def check_tree_cases(read):
    total = 0
    for _ in range(read.number(1, 1000)):
        n = read.number(2, 10**5)
        edges = read.rows(n - 1, (1, n), (1, n))
        require(all(u < v for u, v in edges), is_connected(n, edges))
        total += n
    require(total <= 2 * 10**5)


def check_triangle(read):
    for length in range(1, read.number(1, 1000) + 1):
        read.array(length, 0, 99)


def check_two_strings(read):
    s, t = read.string("[a-z]+"), read.string("[a-z]+")
    require(len(t) <= len(s) <= 10**6, s != t)


def check_typed_rows(read):
    n, q = read.array(2, 1, 2 * 10**5)
    read.rows(q, (0, 1), (1, n), (1, n))


def check_unbounded_cases(read):
    for _ in range(read.number(1, 10**4)):
        read.array(read.number(1, 10**5), 1, 100)


def check_unicode(read):
    n, k = read.array(2, 1, 2 * 10**5)
    require(k <= n)
    read.array(n, -(10**9), 10**9)


def check_until_end(read):
    cases = 0
    while read.lines:
        n = read.number(1, 1000)
        require(all(map(int.__le__, read.array(n, 1, n), read.array(n, 1, n))))
        cases += 1
    require(1 <= cases <= 100)


def check_words(read):
    require(are_distinct([read.string("[a-c]{1,10}") for _ in range(read.number(1, 1000))]))


CHECKERS = {
    name.removeprefix("check_"): function
    for name, function in list(globals().items())
    if name.startswith("check_")
}
