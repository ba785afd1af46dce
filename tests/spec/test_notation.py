"""Each subscript, condition and bound of the strict notation is kept, or else refused."""

import pytest

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.spec.reading import Invalid
from fuzz.model.errors import DuipaiError

PAIR = "a b\n\n0 <= a, b <= 9\n"
ARRAY = "N K\nA_1 ... A_N\n\n3 <= N <= 5\n1 <= K <= N\n0 <= A_i <= 9\n"
ROWS = "N K\nl_1 r_1\n:\nl_N r_N\n\n2 <= N <= 3\n1 <= K <= N\n0 <= l_i, r_i <= 9\n"
MATRIX = "N\nA_{1,1} ... A_{1,N}\n:\nA_{N,1} ... A_{N,N}\n\n2 <= N <= 3\n1 <= A_{i,j} <= 9\n"
TEXT = "N\nS\n\n2 <= N <= 4\nS is a string of length N over abc\n"
GRID = "H W\nS_1\n:\nS_H\n\n1 <= H, W <= 3\nS_i is a string of length W over .#\n"
CASES = "T\ncase_1\n:\ncase_T\n\ncase:\nx_1 x_2\nn\n\n1 <= T <= 3\n1 <= x_i, n <= 5\n"
TREE = "N\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n\n2 <= N <= 5\n(u, v) is a tree on N vertices"
LONG_CHAIN = [f"{a}{b}" for a in "xyz" for b in "abcdefghkl"]

# A slash ends a line of the input.
READINGS = [
    (ARRAY + "1 <= A_2, A_3, ..., A_N <= 9", "3 1/0 1 2", "3 1/1 0 2"),
    (ARRAY + "1 <= A_{2..N} <= 9", "3 1/0 1 2", "3 1/1 1 0"),
    (ARRAY + "1 <= A (2 <= i <= N)", "3 1/0 1 2", "3 1/1 0 2"),
    (ARRAY + "A_2, ..., A_N are even", "3 1/1 2 4", "3 1/2 2 1"),
    (ARRAY + "A_2 < A_3 < ... < A_N", "3 1/5 1 2", "3 1/0 2 2"),
    (ARRAY + "1 <= A_2 < ... < A_N", "3 1/0 1 2", "3 1/0 0 2"),
    (ARRAY + "A_1 < A_2 < ... < A_{N-1}", "3 1/1 2 0", "3 1/2 2 3"),
    (ARRAY + "A_N < A_{N-1} < ... < A_1", "3 1/3 2 1", "3 1/1 2 3"),
    (ARRAY + "5 <= A_1 > A_2 > ... > A_N", "3 1/5 2 1", "3 1/4 2 1"),
    (ARRAY + "A_1 < ... < A_K\nA_K > ... > A_N", "3 2/1 5 0", "3 2/1 5 6"),
    (ARRAY + "A is sorted (1 <= i <= K)", "3 2/1 2 0", "3 2/2 1 3"),
    (ARRAY + "A_1, A_2, ..., A_K are distinct", "3 2/1 2 1", "3 2/1 1 2"),
    (ARRAY + "A is distinct (1 <= i <= K)", "3 2/1 2 1", "3 2/1 1 2"),
    (ARRAY + "A_i != A_j (1 <= i < j <= K)", "3 2/1 2 1", "3 2/1 1 2"),
    (ARRAY + "A_i != A_j (2 <= i, j <= N, i != j)", "3 2/1 2 1", "3 2/1 2 2"),
    (ARRAY + "A_i != A_j (1 <= i < N, i < j <= N)", "3 2/1 2 3", "3 2/1 2 1"),
    (ARRAY + "A_1, ..., A_K is a permutation of 1 to K", "3 2/2 1 1", "3 2/1 3 2"),
    (ARRAY + "A is a permutation of 1 to K + 1", "3 2/2 1 3", "3 3/1 4 2"),
    (ARRAY + "A_i in {1, 2} (2 <= i <= N)", "3 1/7 1 2", "3 1/1 7 2"),
    (ROWS + "(l_1, r_1), ..., (l_K, r_K) are distinct", "2 1/1 2/1 2", "2 2/1 2/1 2"),
    (ROWS + "l_1 < r_1 < l_2 < ... < l_N", "2 1/1 2/3 0", "2 1/1 2/2 5"),
    (ROWS + "l_1 <= r_1 < l_2 <= ... < l_N <= r_N", "2 1/1 1/2 2", "2 1/1 2/2 5"),
    (MATRIX + "A_{1,j} < ... < A_{N,j}", "2/2 1/3 2", "2/1 2/1 3"),
    (MATRIX + "A_{i,1}, ..., A_{i,N} are distinct", "2/1 2/1 2", "2/1 1/2 3"),
    (MATRIX + "A_{1,1}, ..., A_{N,N} are distinct", "2/1 2/3 4", "2/1 2/1 3"),
    (MATRIX + "A_1 is sorted", "2/1 2/4 3", "2/2 1/3 4"),
    (TEXT + "S_i is 'a' or 'b' (2 <= i <= N)", "2/ca", "2/ac"),
    (TEXT + "S_i is 'a' or 'b' (1 <= i <= N)", "2/ba", "2/ca"),
    ("N\nS\n\n1 <= N <= 3\nS_i is 'a' or 'b' (1 <= i <= N)\n|S| = N", "2/ab", "2/ac"),
    (GRID + "S_i has exactly 1 '#'", "2 2/.#/#.", "2 2/../#."),
    (GRID + "S has at least H '#'", "2 2/../##", "2 2/../#."),
    (CASES + "The sum of x over all test cases <= 9", "2/2 2/1/2 3/1", "2/2 3/1/2 3/1"),
    (CASES + "n_i = 1 (2 <= i <= T)", "2/1 1/5/1 1/1", "2/1 1/1/1 1/5"),
    (CASES + "n_i != n_j (1 <= i < j <= T)", "2/1 1/5/1 1/1", "2/1 1/5/1 1/5"),
    (PAIR + "a divides b", "3 9", "9 3"),
    (ARRAY + "A_i + 1 divides N", "4 1/0 1 3 3", "4 1/0 1 2 3"),
    (PAIR + "a = 0, b = 0 or a = 1, b = 2", "1 2", "0 2"),
    (TREE + " numbered from 0\n0 <= u_i, v_i < N", "2/1 0", "2/1 2"),
    ("T\nS_1\n:\nS_T\n'END'\n\nT is not printed\n1 <= T <= 2\n"
     "S_i is a string of length 3 over DEN", "DEN/END", "END/DEN/END"),
    ("A_1 ... A_N\nB_1 ... B_N\n\nN is not printed\n1 <= N, A_i, B_i <= 3", "1 2/3 1", "1 2/3"),
    (f"{' '.join(LONG_CHAIN)}\n\n1 <= {' < '.join(LONG_CHAIN)} <= 31",
     " ".join(map(str, range(2, 32))), " ".join(map(str, range(3, 33)))),
]  # fmt: skip


def as_input(text):
    return (text.replace("/", "\n") + "\n").encode()


@pytest.mark.parametrize(("text", "legal", "illegal"), READINGS)
def test_it_is_read_as_it_is_written(text, legal, illegal):
    plan = SpecText.checked(text, "s").plan
    validated(plan.spec, as_input(legal))
    with pytest.raises(Invalid):
        validated(plan.spec, as_input(illegal))
    for seed in range(1, 10):
        validated(plan.spec, draw(plan, seed, DrawRequest()).input)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PAIR + "a = 0 or b = 0, a + b >= 1", "how far the 'or' reaches"),
        (PAIR + "a <= 2, 5", "one number or several"),
        (PAIR + "a in {1, 2, 4, ..., 8}", "equal steps"),
        (PAIR + "If a is even, then b = 1", "as a comparison"),
        (ARRAY + "A_i = 1 for all odd i", "as a comparison"),
        (ARRAY + "A_1, A_3, ..., A_N <= 5", "count up by one"),
        (ARRAY + "A_1 < A_3 < ... < A_N", "count up by one"),
        (ARRAY + "A_1 < A_2 <= ... < A_N", "one pattern"),
        (ARRAY + "A_i % 7 is distinct", "only names"),
        (ARRAY + "A_i has 2 decimals (2 <= i <= N)", "only of all of A"),
        (ARRAY + "sum of A_2, ..., A_N <= 9", "a part of an array"),
        (ARRAY + "A_1, ..., A_K is a permutation", "which numbers"),
        (ROWS + "l is a permutation of r", "not of an array"),
        (MATRIX + "A_1 is distinct", "only names"),
        (MATRIX + "A_{i,j} != A_{k,j} (i != k)", "--validator"),
        (MATRIX + "sum of A_i <= 20", "one row or of all"),
        (TEXT + "S_1 is a string over a", "for one letter"),
        (TEXT + "S has exactly 1 'z'", "among its letters"),
        (CASES + "n_i <= n_{i+1}", "between cases or queries"),
        (TREE + "\n(u, v) is a graph on N + 1 vertices", "other vertices"),
        ("N\nu_1 v_1\n:\nu_N v_N\n\nv_i in {a, b}\n(u, v) is a tree", "must be integers"),
        ("A_1\n:\nA_N\nK\n\nN is not printed\n1 <= N, K, A_i <= 5", "nothing shows where"),
        ("K\nB_1 ... B_K\n\n4 <= K <= 8\n0 <= B_i <= 2\nB is distinct", "lines 4, 5 and 6"),
    ],
)
def test_what_cannot_be_kept_is_refused(text, words):
    with pytest.raises(DuipaiError) as raised:
        SpecText.checked(text, "s")
    assert words in str(raised.value)
