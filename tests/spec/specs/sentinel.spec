A_1 ... A_N 0
a_1 b_1
:
a_T b_T
0 0

N is not printed
T is not printed
1 <= N <= 10^5
0 <= T <= 10^5
-5 <= A_i <= 5
0 <= a_i, b_i <= 10^9
