T
case_1
:
case_T

case:
N
A_1 ... A_N

1 <= T <= 10^4
1 <= N <= 10^5
1 <= A_i <= 100
