N K
P_1 ... P_N

1 <= K <= N <= 10^6
P is a permutation
