case_1
:
case_T

case:
N
A_1 ... A_N
B_1 ... B_N

T is not printed
1 <= T <= 100
1 <= N <= 1000
1 <= A_i <= B_i <= N
