N K
A_1 ... A_N
x y

1 <= K <= N <= 2 * 10^5
N is a multiple of K
-10^9 <= A_i <= 10^9
A_i != 0
K divides A_i
1 <= x, y <= 10^18
y divides x
