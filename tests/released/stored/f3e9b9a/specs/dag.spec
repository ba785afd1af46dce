N M
A_1 B_1
:
A_M B_M

1 <= N <= 10^5
0 <= M <= 2 * 10^5
(A, B) is a simple directed acyclic graph on N vertices
