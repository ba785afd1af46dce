T
case_1
:
case_T

case:
n
u_1 v_1
:
u_{n-1} v_{n-1}

1 <= T <= 1000
2 <= n <= 10^5
1 <= u_i < v_i <= n
(u, v) is a tree on n vertices
The sum of n over all test cases does not exceed 2 * 10^5.
