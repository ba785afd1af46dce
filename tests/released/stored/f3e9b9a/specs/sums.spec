N K
A_1 ... A_N

1 <= N <= 10^5
1 <= A_i <= 10^9
1 <= K <= sum of A
