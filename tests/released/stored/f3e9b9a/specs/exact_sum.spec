N M
A_1 ... A_N

1 <= N <= M <= 10^9
N <= 1000
1 <= A_i <= M
sum of A = M
