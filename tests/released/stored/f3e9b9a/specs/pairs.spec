N M
A_1 B_1
:
A_M B_M

2 <= N <= 500
1 <= M <= N(N-1)/2
1 <= A_i < B_i <= N
(A_i, B_i) != (A_j, B_j) (i != j)
