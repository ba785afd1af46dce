N M Q
A_1 A_2 ... A_N
u_1 v_1 w_1
:
u_M v_M w_M
l_1 r_1
:
l_Q r_Q

2 <= N <= 2 * 10^5
N - 1 <= M <= min(N(N-1)/2, 2 * 10^5)
1 <= Q <= 10^5
1 <= A_i, w_i <= 10^9
1 <= l_i <= r_i <= N
(u, v) is a simple connected graph on N vertices
