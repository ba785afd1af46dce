N
K_1 B_{1,1} ... B_{1,K_1}
:
K_N B_{N,1} ... B_{N,K_N}

1 <= N <= 10^5
0 <= K_i <= N
1 <= B_{i,j} <= N
sum of K <= 3 * 10^5
B_i is distinct
