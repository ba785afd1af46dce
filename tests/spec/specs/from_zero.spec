N M
u_1 v_1
:
u_{N-1} v_{N-1}
a_1 b_1
:
a_M b_M

1 <= N <= 10^5
0 <= M <= 10^5
(u, v) is a tree on N vertices numbered from 0
(a, b) is a simple graph on N vertices numbered from 0
