N
u_1 v_1
:
u_{N-1} v_{N-1}

1 <= N <= 5 * 10^5
(u, v) is a tree on N vertices
