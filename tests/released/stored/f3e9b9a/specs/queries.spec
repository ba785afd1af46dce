N Q
A_1 ... A_N
query_1
:
query_Q

query:
1 i x
query:
2 l r
query:
3

1 <= N, Q <= 10^5
0 <= A_i, x <= 10^9
1 <= i <= N
1 <= l <= r <= N
