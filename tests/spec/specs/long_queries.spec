Q
query_1
:
query_Q

query:
1 K
B_1 ... B_K
query:
2 x

1 <= Q, K <= 10^5
1 <= B_i, x <= 10^9
B is distinct
sum of K <= 2 * 10^5
