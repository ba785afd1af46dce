T
case_1
:
case_T

case:
N K
A_1 ... A_N
S

1 <= T <= 10^4
1 <= K <= N <= 2 * 10^5
N is even
-10^9 <= A_i <= 10^9
S is a string of length N over ()
sum of N <= 2 * 10^5
